-- Sutton and Barto, Figure 4.2: policy iteration on Jack's car rental
--
-- "Reinforcement Learning: An Introduction", second edition. The book shows five policies, the last
-- optimal. The other numbers are reference values. The top value of 612 that is often quoted does
-- not fit the stated model.
local rdt = require "redoubt"

local model, sites = rdt.domains.car_rental()
local policies = rdt.table { name = "policies", columns = { "policy", "first", "second", "moved" } }
local policy, changes = function() return 0 end, {} ---@type function|table, integer[]
local solution
repeat
  solution = rdt.evaluate(model, policy, { discount = 0.9, tolerance = 1e-8 })
  for state, moved in pairs(solution.actions) do
    local first, second = sites.coordinates(state)
    policies:add { policy = #changes, first = first, second = second, moved = moved }
  end
  policy, changes[#changes + 1] = solution:improve()
until changes[#changes] == 0

rdt.compare { "policies", #changes, published = 5 }
rdt.compare { "states that each step changes", changes, reference = { 318, 272, 79, 8, 0 } }
for _, case in ipairs { { 0, 421.414063 }, { 10, 574.948324 }, { 20, 636.989607 } } do
  rdt.compare { ("value of %d cars at each site"):format(case[1]), solution.values[sites.state(case[1], case[1])],
    reference = case[2], within = 1e-6 }
end
for _, edge in ipairs {
  { "first", 20, { 5, 5, 5, 5, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2, 2, 1, 1, 1, 0, 0, 0 } },
  { "first", 0, { 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -2, -2, -2, -3, -3, -3, -3, -3, -4, -4, -4 } },
  { "second", 0, { 0, 0, 0, 0, 0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5 } },
} do
  local site, cars, moves = table.unpack(edge)
  rdt.compare { ("moves with %d at the %s"):format(cars, site),
    policies:where { policy = #changes - 1, [site] = cars }:column "moved", reference = moves }
end

local ACROSS, UP = "cars at the second site", "cars at the first site"
policies:plot { kind = "policy", x = "second", y = "first", z = "moved", facet = "policy", labels = false,
  xlabel = ACROSS, ylabel = UP, zlabel = "moved to the second" }
sites.table({ value = solution.values }, "values"):round(5)
  :plot { kind = "heatmap", x = "second", y = "first", z = "value", xlabel = ACROSS, ylabel = UP }
