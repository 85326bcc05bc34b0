-- Threads and workers, on a quiet machine and a busy one.
local rdt = require "redoubt"
local bench = require "bench"

local groups = {}

---@param spec rdt.SweepSpec
---@return Timing
local function sweep(spec)
  collectgarbage()
  local began = rdt.seconds()
  rdt.sweep(bench.merge(spec, { fresh = true }))
  return { seconds = rdt.seconds() - began }
end

---What rdt.sweep costs, with its journal and its CSV, and what a second worker gains.
function groups.workers()
  for subject in bench.subjects({ "garnet" }, 0.2) do
    local solves = {
      name = "solves", over = { radius = rdt.linspace(0.1, 0.5, bench.scaled(40)) }, jobs = 1,
      run = function(cell)
        local set = rdt.sets.l1 { radius = cell.radius }
        local solution = rdt.solve(subject.model, { discount = subject.discount, set = set, threads = 1 })
        return { value = solution.initial_value }
      end,
    }
    bench.baseline(subject, "one worker", sweep(solves))("two workers", sweep, bench.merge(solves, { jobs = 2 }))
  end
  if bench.wants_model "none" then
    local function trivial(cells)
      local spec = { name = "trivial", replications = cells, run = function(cell) return { y = cell.replication } end }
      return { seconds = sweep(spec).seconds / cells }
    end
    local try = bench.baseline({ name = "none", transitions = 0 }, "a cell of 10,000", trivial(bench.scaled(10000)))
    try("a cell of 200,000", trivial, bench.scaled(200000))
  end
end

-- A loop on each core, which ends with the shell that started it. That shell ends when its input does.
local LOAD = [[for core in $(seq "$(nproc)"); do while kill -0 $$; do :; done 2>/dev/null & done; read -r line]]

---@param subject Subject
---@param state string
local function threads_against_one(subject, state)
  for _, set in ipairs { { "nominal" }, { "l1", "l1:radius=0.2" } } do
    local function mean(threads) -- the least time would hide the runs that lose their cores
      local options = { discount = subject.discount, set = set[2], threads = threads, accept_uncertified = true,
        max_seconds = bench.options.max_seconds }
      local began, runs = rdt.seconds(), 0
      local status
      repeat
        runs, status = runs + 1, rdt.solve(subject.model, options).status
      until rdt.seconds() - began >= 2 * bench.options.patience or status ~= "certified"
      return { seconds = (rdt.seconds() - began) / runs, status = status }
    end
    bench.against(subject, "one thread, " .. state, mean(1).seconds)(set[1] .. ", " .. state, mean, 0)
  end
end

---All threads against one, alone and then beside a busy process on each core.
function groups.busy()
  for subject in bench.subjects { "garnet", "dense", "grid", "queue" } do
    threads_against_one(subject, "quiet")
    local _ <close> = assert(io.popen(LOAD, "w"))
    threads_against_one(subject, "busy")
  end
end

return groups
