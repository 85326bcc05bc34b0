-- Sutton and Barto, Figures 3.2 and 3.5: the gridworld's random and optimal values
--
-- "Reinforcement Learning: An Introduction", second edition. The book prints one decimal, and the
-- tables below follow transcriptions of its figures.
local rdt = require "redoubt"

local PUBLISHED = {
  ["3.2"] = { { 3.3, 8.8, 4.4, 5.3, 1.5 }, { 1.5, 3.0, 2.3, 1.9, 0.5 }, { 0.1, 0.7, 0.7, 0.4, -0.4 },
    { -1.0, -0.4, -0.4, -0.6, -1.2 }, { -1.9, -1.3, -1.2, -1.4, -2.0 } },
  ["3.5"] = { { 22.0, 24.4, 22.0, 19.4, 17.5 }, { 19.8, 22.0, 19.8, 17.8, 16.0 }, { 17.8, 19.8, 17.8, 16.0, 14.4 },
    { 16.0, 17.8, 16.0, 14.4, 13.0 }, { 14.4, 16.0, 14.4, 13.0, 11.7 } },
}

local model, grid = rdt.domains.gridworld {
  map = [[ . A . B .
           . . . . .
           . . . b .
           . . . . .
           . a . . . ]],
  step_reward = 0, bump_reward = -1,
  jumps = { { from = "A", to = "a", reward = 10 }, { from = "B", to = "b", reward = 5 } },
}
local OPTIONS, RANDOM = { discount = 0.9, tolerance = 1e-9 }, { up = 0.25, right = 0.25, down = 0.25, left = 0.25 }
local optimal = rdt.solve(model, OPTIONS)

local values = rdt.table { name = "values", columns = { "figure", "row", "column", "value" }, decimals = 1 }
for _, case in ipairs {
  { "3.2", "the random policy", rdt.evaluate(model, function() return RANDOM end, OPTIONS) },
  { "3.5", "an optimal policy", optimal },
} do
  local figure, policy, solution = table.unpack(case)
  for row = 0, 4 do
    local found = {}
    for column = 0, 4 do
      found[column + 1] = solution.values[grid.state(row, column)]
      values:add { figure = figure .. ", " .. policy, row = row, column = column, value = found[#found] }
    end
    rdt.compare { ("Figure %s, row %d"):format(figure, row), found, published = PUBLISHED[figure][row + 1],
      within = 0.05 }
  end
end
rdt.compare { "A's optimal value", optimal.values[grid.state(0, 1)], reference = 10 / (1 - 0.9 ^ 5), within = 1e-6 }
values:plot { kind = "heatmap", x = "column", y = "row", z = "value", facet = "figure", labels = true, flipy = true }

local arrows = rdt.table { name = "policy", columns = { "row", "column", "action" } }
for _, state in ipairs(model.states) do
  local row, column = grid.coordinates(state)
  for action, q in pairs(optimal.q[state]) do
    if q > optimal.values[state] - 1e-6 then
      arrows:add { row = row, column = column, action = action }
    end
  end
end
arrows:sort { "row", "column", "action" }:plot { kind = "policy", x = "column", y = "row", z = "action", flipy = true,
  title = "Figure 3.5: every optimal action", zlabel = "the first of them" }
