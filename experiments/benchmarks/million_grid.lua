-- Robust reach and total reward on a slippery grid, with a million states by default.
--
-- The agent crosses from the top left corner to the bottom right one, over ground whose roughness
-- varies from cell to cell. For reach, roughness is a chance of breaking down; for total, it is the
-- cost of a step. Every probability is known only within an interval, and nature works against the
-- agent. Run one objective at a time for its own peak memory.
local rdt = require "redoubt"

local opt = rdt.options {
  size = { 1000, "cells on each side" },
  objectives = { { "reach", "total" }, "the objectives to solve" },
  slip = { 0.2, "the chance of moving sideways" },
  width = { 0.1, "the share by which a probability may be off" },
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

local MOVES = { { "up", -1, 0 }, { "right", 0, 1 }, { "down", 1, 0 }, { "left", 0, -1 } }
local last, goal = opt.size - 1, opt.size * opt.size - 1

---@param cell integer
---@param direction integer
---@return integer
local function neighbour(cell, direction)
  local move = MOVES[(direction - 1) % 4 + 1]
  local row, column = cell // opt.size + move[2], cell % opt.size + move[3]
  return math.min(math.max(row, 0), last) * opt.size + math.min(math.max(column, 0), last)
end

---@param objective string
---@return rdt.Model
local function grid(objective)
  math.randomseed(1)
  local function transitions(add)
    for cell = 0, goal - 1 do
      local roughness = 0.5 + math.random()
      local breakdown = objective == "reach" and 0.2 * roughness / opt.size or 0
      local function lead(action, to, chance)
        add(cell, action, to, chance * (1 - opt.width), math.min(chance * (1 + opt.width), 1), roughness)
      end
      for direction, move in ipairs(MOVES) do
        lead(move[1], neighbour(cell, direction), (1 - breakdown) * (1 - opt.slip))
        lead(move[1], neighbour(cell, direction - 1), (1 - breakdown) * opt.slip / 2)
        lead(move[1], neighbour(cell, direction + 1), (1 - breakdown) * opt.slip / 2)
        if breakdown > 0 then
          lead(move[1], goal + 1, breakdown)
        end
      end
    end
  end
  return rdt.model { transitions = transitions, columns = { "lower", "upper", "reward" }, start = 0 }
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
    objective = objective, target = { goal }, minimize = objective == "total",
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
