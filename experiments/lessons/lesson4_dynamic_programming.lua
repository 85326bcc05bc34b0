-- Lesson 4: dynamic programming.
--
-- Evaluation finds a policy's values. Improvement takes the best action against them, and the new
-- policy is worth at least as much in every state. Policy iteration alternates the two.
local rdt = require "redoubt"

-- Jack's car rental: each night he may move up to five cars between his two sites.
local OPTIONS = { discount = 0.9 }
local rental, sites = rdt.domains.car_rental()

local function move_nothing()
  return 0
end

-- 1. Policy iteration, by hand. `redoubt reproduce sutton_car_rental` draws each of its policies.
local steps = rdt.table { name = "steps", columns = { "policy", "mean_value", "states_changed" }, decimals = 5 }
local current = rdt.evaluate(rental, move_nothing, OPTIONS)
while true do
  local improved, changes = current:improve()
  steps:add { policy = #steps, mean_value = current.initial_value, states_changed = changes }
  if changes == 0 then
    break
  end
  local better = rdt.evaluate(rental, improved, OPTIONS)
  for state, value in pairs(better.values) do
    rdt.check(value >= current.values[state] - 2e-6, "improvement loses nothing in any state")
  end
  current = better
end
steps:print "Policy iteration from moving nothing":save()
rdt.check(table.concat(steps:column "states_changed", " ") == "318 272 79 8 0", "five policies, the last optimal")
for cars, value in pairs { [0] = 421.414063, [10] = 574.948324, [20] = 636.989607 } do
  rdt.check_near(current.values[sites.state(cars, cars)], value, 2e-6, ("the value of %d cars at each"):format(cars))
end
sites.table({ value = current.values }, "values"):plot {
  kind = "heatmap", x = "second", y = "first", z = "value",
  title = "The optimal values", xlabel = "cars at the second site", ylabel = "cars at the first site",
}

-- 2. Value iteration evaluates no policy, and reaches the same values by many cheap sweeps.
local iterated = rdt.solve(rental, { discount = OPTIONS.discount, algorithm = "vi" })
for state, value in pairs(iterated.values) do
  rdt.check_near(value, current.values[state], 2e-6, "value iteration's value")
  rdt.check(iterated.actions[state] == current.actions[state], "value iteration finds the same policy")
end
print(("Value iteration agrees after %d sweeps.\n"):format(iterated.iterations))

-- 3. Jack expects seven requests a day, but is unsure how they split between the sites. Each pair
-- of rates is a version of the model, and nature picks the worst one every day.
local uncertain = rdt.domains.car_rental { requests = { { 3, 4 }, { 2, 5 }, { 5, 2 } } }
local solutions = { nominal = current, robust = rdt.solve(uncertain, OPTIONS) }
local compared = rdt.table { name = "robust_policy", columns = { "policy", "first", "second", "moved" } }
local price = rdt.table { name = "price", columns = { "policy", "as_expected", "at_worst" }, decimals = 5 }
for _, name in ipairs { "nominal", "robust" } do
  for state, moved in pairs(solutions[name].actions) do
    local first, second = sites.coordinates(state)
    compared:add { policy = name, first = first, second = second, moved = moved }
  end
  price:add {
    policy = name,
    as_expected = rdt.evaluate(rental, solutions[name], OPTIONS).initial_value,
    at_worst = rdt.evaluate(uncertain, solutions[name], OPTIONS).initial_value,
  }
end
price:print "Mean value of each policy when demand is uncertain":save()
compared:plot {
  kind = "policy", x = "second", y = "first", z = "moved", facet = "policy", labels = false,
  xlabel = "cars at the second site", ylabel = "cars at the first site", zlabel = "moved to the second",
}
rdt.check(price[2].at_worst > price[1].at_worst + 1, "the robust policy does better at worst")
rdt.check(price[2].as_expected < price[1].as_expected - 1, "it pays for that when demand is as expected")
