-- Sutton and Barto, Figure 4.1: iterative policy evaluation on the small gridworld
--
-- "Reinforcement Learning: An Introduction", second edition. The tables below follow transcriptions
-- of the figure's top two rows; a half turn gives the rest. The book prints -1.75 as -1.7.
local rdt = require "redoubt"

local PUBLISHED = {
  [2] = { 0, -1.7, -2.0, -2.0, -1.7, -2.0, -2.0, -2.0 },
  [3] = { 0, -2.4, -2.9, -3.0, -2.4, -2.9, -3.0, -2.9 },
  [10] = { 0, -6.1, -8.4, -9.0, -6.1, -7.7, -8.4, -8.4 },
  infinite = { 0, -14, -20, -22, -14, -18, -20, -20 },
}

local model, grid = rdt.domains.gridworld { size = 4, exits = { { at = { { 0, 0 }, { 3, 3 } } } } }

local function random()
  return { up = 0.25, right = 0.25, down = 0.25, left = 0.25 }
end

local maps = rdt.table { name = "values", columns = { "sweeps", "row", "column", "value" }, decimals = 2 }

---@param sweeps integer|string
---@param solution rdt.Solution
local function record(sweeps, solution)
  local top = {}
  for state, value in pairs(solution.values) do
    local row, column = grid.coordinates(state)
    maps:add { sweeps = tostring(sweeps), row = row, column = column, value = value }
    top[#top + 1] = row < 2 and value or nil
  end
  if PUBLISHED[sweeps] then
    rdt.compare { sweeps .. " sweeps", top, published = PUBLISHED[sweeps], within = 0.05 }
  end
end

local values = {}
for _, state in ipairs(model.states) do
  values[state] = 0
end
for k = 1, 30 do
  values = rdt.backup(model, values, { discount = 1, policy = random })
  if k <= 3 or k == 10 or k == 30 then
    record(k, values)
  end
  if k == 3 then
    local greedy = rdt.evaluate(model, rdt.backup(model, values, { discount = 1 }), { objective = "total" })
    rdt.compare { "then the greedy policy is optimal",
      greedy.initial_value > rdt.solve(model, { objective = "total" }).initial_value - 1e-5, reference = true }
  end
end
record("infinite", rdt.evaluate(model, random, { objective = "total", tolerance = 1e-9 }))
maps:plot { kind = "heatmap", x = "column", y = "row", z = "value", facet = "sweeps", facet_columns = 2, labels = true,
  flipy = true, size = { 7, 7.5 } }
