-- What a sweep costs: the time and memory of cells that do nothing, the gain from a second worker,
-- and the start-up of a run. Times are by the wall clock, so run it on a quiet machine.
local rdt = require "redoubt"

local opt = rdt.options {
  sizes = { { 10000, 100000, 1000000 }, "numbers of trivial cells, rising" },
  solves = { 40, "solver-bound cells" },
  starts = { 200, "runs of a trivial script" },
}

---@param field string
---@return number
local function status(field)
  local file <close> = assert(io.open "/proc/self/status")
  return tonumber(file:read "a":match("\n" .. field .. ":%s*(%d+)")) or 0
end

---@param spec rdt.SweepSpec
---@return number seconds
local function timed(spec)
  spec.fresh = true
  collectgarbage()
  local began = rdt.seconds()
  rdt.sweep(spec)
  return rdt.seconds() - began
end

local overhead = rdt.table {
  name = "overhead", columns = { "cells", "seconds", "microseconds_per_cell", "peak_megabytes" }, decimals = 2,
}

-- Before the memory grows, since that slows a fork.
local trivial = rdt.output "trivial.lua"
assert(io.open(trivial, "w")):write('local rdt = require "redoubt"\n'):close()
local began = rdt.seconds()
assert(os.execute(("for i in $(seq %d); do /proc/%d/exe run '%s' || exit; done")
  :format(opt.starts, status "Pid", trivial:gsub("'", [['\'']]))))
local start_up = (rdt.seconds() - began) / opt.starts
rdt.table { name = "start_up", decimals = 2, rows = { { milliseconds = 1e3 * start_up } } }:print "Start-up":save()

local model = rdt.domains.garnet { size = 5000, branching = 20 }
local speedup = rdt.table { name = "speedup", columns = { "workers", "seconds", "speedup" }, decimals = 2 }
for workers = 1, 2 do
  local seconds = timed {
    name = "solves", over = { radius = rdt.linspace(0.1, 0.5, opt.solves) }, jobs = workers,
    run = function(cell)
      local set = rdt.sets.l1 { radius = cell.radius }
      return { value = rdt.solve(model, { discount = 0.99, set = set, threads = 1 }).initial_value }
    end,
  }
  speedup:add { workers = workers, seconds = seconds, speedup = workers == 1 and 1 or speedup[1].seconds / seconds }
end
speedup:print "Solver-bound cells, each on one thread":save()

for _, size in ipairs(opt.sizes) do
  local seconds = timed {
    name = "trivial", over = { x = rdt.linspace(0, 1, 100) }, replications = size // 100,
    run = function(cell) return { y = cell.x } end,
  }
  overhead:add {
    cells = size, seconds = seconds, microseconds_per_cell = 1e6 * seconds / size,
    peak_megabytes = status "VmHWM" / 1024,
  }
end
overhead:print "Trivial cells, with the journal and the CSV":save()
