-- Russell and Norvig: the 4x3 world's utilities, and where the step reward changes its policy
--
-- "Artificial Intelligence: A Modern Approach". The published numbers follow transcriptions. Two
-- more thresholds are often quoted, -1.6284 and -0.4278, but the policy changes at -1.6497 and
-- -0.4526 instead; the last comparison shows that nothing happens at the quoted ones.
local rdt = require "redoubt"

---@param step_reward number
---@return rdt.Solution
---@return rdt.Plane
local function solve(step_reward)
  local model, grid = rdt.domains.gridworld {
    map = [[ . . . +
             . # . -
             S . . . ]],
    slip = 0.2, step_reward = step_reward, exit_action = true,
    exits = { { at = "+", reward = 1 }, { at = "-", reward = -1 } },
  }
  return rdt.solve(model, { objective = "total", tolerance = 1e-9 }), grid
end

local solution, grid = solve(-0.04)
local map = grid.table({ utility = solution.values, action = solution.actions }, "utilities"):round(6)
for row, utilities in ipairs { { 0.812, 0.868, 0.918, 1 }, { 0.762, 0.660, -1 }, { 0.705, 0.655, 0.611, 0.388 } } do
  rdt.compare { "utilities, row " .. row - 1, map:where { row = row - 1 }:column "utility", published = utilities,
    within = 5e-4 }
end
map:round(3):plot { kind = "heatmap", x = "column", y = "row", z = "utility", labels = true, flipy = true }

local flips = rdt.flips { over = rdt.linspace(-2, -0.01, 200), solve = function(reward) return (solve(reward)) end,
  tolerance = 1e-8 }
flips:round(5):print "Where the policy changes":save()
local at = flips:column "at"
rdt.compare { "the fifth and the last threshold", { at[5], at[#at] }, published = { -0.0850, -0.0221 }, within = 5e-5 }
rdt.compare { "the first four", { table.unpack(at, 1, 4) }, reference = { -1.6497, -1.5643, -0.7311, -0.4526 },
  within = 1e-4 }
rdt.compare { "the rest", { table.unpack(at, 5) }, reference = { -0.0850, -0.0448, -0.0274, -0.0221 }, within = 1e-4 }
rdt.compare { "changes within 0.01 of -1.6284 or -0.4278", #flips:where(function(flip)
  return math.abs(flip.at + 1.6284) < 0.01 or math.abs(flip.at + 0.4278) < 0.01
end), reference = 0 }

-- The policy in each range between thresholds.
local policies = rdt.table { name = "policies", columns = { "r", "row", "column", "action" } }
for i = 0, #at do
  local low, high = at[i] or -2, at[i + 1] or 0
  local range = ("%.4f to %.4f"):format(low, high)
  for _, cell in ipairs(grid.table { action = solve((low + high) / 2).actions }) do
    policies:add { r = range, row = cell.row, column = cell.column, action = cell.action }
  end
end
policies:plot { kind = "policy", x = "column", y = "row", z = "action", facet = "r", flipy = true,
  title = "The optimal policy for each step reward r" }
