-- Robust reach and total reward on a slippery grid, with a million states by default.
--
-- The agent crosses from the top left corner to the bottom right one. For reach, pits are
-- scattered over the grid, and it maximises its chance of missing them all. For total, every step
-- costs 1. Nature works against it in both. Run one objective at a time for its own peak memory.
local rdt = require "redoubt"

local opt = rdt.options {
  size = { 1000, "cells on each side" },
  objectives = { { "reach", "total" }, "the objectives to solve" },
  set = { "l1:radius=0.1", "the uncertainty set" },
  slip = { 0.2, "the chance of moving sideways" },
  pits = { 0.1, "the share of cells that are pits, for reach" },
  threads = { 0, "the most threads to use; 0 is one for each core" },
  tolerance = { 1e-6, "the bound on every value's error" },
  max_seconds = { 600, "the limit on each solve" },
}

---@return number? megabytes nil where the system does not tell
local function peak_memory()
  local status <close> = io.open "/proc/self/status"
  local kilobytes = status and status:read "a":match "VmHWM:%s*(%d+)"
  return kilobytes and tonumber(kilobytes) / 1024
end

---@param objective string
---@return rdt.Model
local function grid(objective)
  local last = opt.size - 1
  local function is_pit(row, column) -- none near either corner, which two pits would seal off
    return math.random() < opt.pits and row + column > 4 and row + column < 2 * last - 4
  end
  math.randomseed(1)
  return (rdt.domains.gridworld {
    size = opt.size, slip = opt.slip, start = { 0, 0 },
    exits = { { at = { last, last }, label = "goal" }, objective == "reach" and { at = is_pit } or nil },
  })
end

local results = rdt.table {
  name = "times",
  columns = {
    "objective", "states", "transitions", "value", "error_bound", "status", "iterations",
    "build_seconds", "solve_seconds", "solve_cpu_seconds", "peak_megabytes",
  },
}
for _, objective in ipairs(opt.objectives) do
  collectgarbage()
  local began = os.clock()
  local model = grid(objective)
  local built = os.clock()
  local solution = rdt.solve(model, {
    objective = objective, target = objective == "reach" and "goal" or nil, set = opt.set,
    threads = opt.threads, tolerance = opt.tolerance, max_seconds = opt.max_seconds, accept_uncertified = true,
  })
  results:add {
    objective = objective, states = model.state_count, transitions = model.transition_count,
    value = solution.initial_value, error_bound = solution.error_bound, status = solution.status,
    iterations = solution.iterations, build_seconds = built - began, solve_seconds = solution.seconds,
    solve_cpu_seconds = os.clock() - built, peak_megabytes = peak_memory(),
  }
end
results:print():save()
rdt.check(#results:where { status = "certified" } == #results, "every solve is certified")
