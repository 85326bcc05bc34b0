-- Badger, Huang and Petrik 2026: naive robust policy iteration cycles, and RCPI does not
--
-- "Convergence of Fast Policy Iteration in Markov Games and Robust MDPs", AAAI 2026. The naive
-- method (Pollatschek and Avi-Itzhak) freezes both sides' greedy choices and values their chain.
-- RCPI keeps that step only if it shrinks the residual by the discount, and else takes a sweep.
local rdt = require "redoubt"

---@alias Problem { model: rdt.Model, options: table }

---@param problem Problem
---@param values rdt.ByState
---@return rdt.Solution sweep
---@return number residual
---@return number squares the sum of the squared changes
local function backup(problem, values)
  local sweep, residual, squares = rdt.backup(problem.model, values, problem.options), 0, 0
  for state, value in pairs(sweep.values) do
    local change = value - values[state]
    residual, squares = math.max(residual, math.abs(change)), squares + change ^ 2
  end
  return sweep, residual, squares
end

local METHODS = {} ---@type table<string, fun(problem: Problem, values: rdt.ByState): rdt.ByState>

function METHODS.naive(problem, values)
  local sweep = backup(problem, values)
  return rdt.evaluate(sweep.nature, sweep, { discount = problem.options.discount, tolerance = 1e-10 }).values
end

function METHODS.RCPI(problem, values)
  local candidate, sweep, residual = METHODS.naive(problem, values), backup(problem, values)
  return select(2, backup(problem, candidate)) <= problem.options.discount * residual and candidate or sweep.values
end

-- 1. A cycle. This model is redoubt's own, not the paper's. Its iterates can be worked out by hand.
local game = { options = { discount = 0.75 }, model = rdt.model {
  columns = { "outcome", "probability", "reward" },
  transitions = {
    { "play", "bet", "play", 1, 1, 3 }, { "play", "bet", "play", 2, 1 / 3, 6 }, { "play", "bet", "over", 2, 2 / 3, 6 },
    { "play", "wait", "play", 1, 1, 0.9 },
  },
} }
local EXPECTED = { naive = { 0, 12, 3.6, 12, 3.6, 12, 3.6, 12 }, RCPI = { 0, 12, 9.9, 8, 8, 8, 8, 8 } }
local iterates = rdt.table { name = "cycle", columns = { "method", "iteration", "value" }, decimals = 6 }
for _, method in ipairs { "naive", "RCPI" } do
  local values = { play = 0, over = 0 }
  for iteration = 0, 7 do
    iterates:add { method = method, iteration = iteration, value = values.play }
    values = METHODS[method](game, values)
  end
  rdt.compare { method .. " iterates", iterates:where { method = method }:column "value",
    reference = EXPECTED[method], within = 1e-6 }
end
rdt.compare { "rdt.solve's value", rdt.solve(game.model, game.options).values.play, reference = 8, within = 1e-5 }
iterates:plot { x = "iteration", y = "value", by = "method", yrange = { 0, 13 } }

-- 2. The paper's Example 4.1, where Filar and Tolwinski's line search never accepts a step. Nature
-- sends state 1 to 2 or 3. At zero they tie, and its choice of 3 gives the direction of the search.
local cost = math.sqrt(2) / 2
local example = {
  model = rdt.model { { 1, "go", 2, 0, -cost }, { 1, "go", 3, 1, -cost },
    { 2, "go", 2, 1, -0.5 }, { 3, "go", 3, 1, 0.5 } },
  options = { discount = 0.6, set = "l1:radius=2", tolerance = 1e-10 },
}
local direction = rdt.solve(example.model, { discount = 0.6, tolerance = 1e-10 }).values
local search = rdt.table { name = "line_search", columns = { "step", "squares" }, decimals = 6 }
for _, step in ipairs(rdt.linspace(0, 1, 51)) do
  local values = { step * direction[1], step * direction[2], step * direction[3] }
  search:add { step = step, squares = select(3, backup(example, values)) }
end
rdt.compare { "4.1: every step raises the squared residual", search:sort "squares"[1].step == 0, published = true }
search:plot { x = "step", y = "squares", title = "Example 4.1: no step descends", xlabel = "step from zero",
  ylabel = "sum of squared residuals" }

local SOLUTION, found = { -0.75 - cost, -1.25, 1.25 }, { 0, 0, 0 }
for _ = 1, 5 do
  found = METHODS.RCPI(example, found)
end
local solved = rdt.solve(example.model, example.options).values
rdt.compare { "4.1: RCPI's values", { found[1], found[2], found[3] }, published = SOLUTION, within = 1e-6 }
rdt.compare { "4.1: rdt.solve's values", { solved[1], solved[2], solved[3] }, published = SOLUTION, within = 1e-6 }
