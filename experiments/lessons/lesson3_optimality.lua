-- Lesson 3: the optimality equations.
--
-- Q*(s, a) = sum of p(s', r | s, a) * (r + discount * V*(s')), and V*(s) = max of Q*(s, a) over the
-- actions that s has. A policy that takes a maximising action in every state is worth V*.
local rdt = require "redoubt"

-- The recycling robot: a search pays most but drains the battery, and a flat one costs a rescue.
local DISCOUNT = 0.9
local EXACT = { discount = DISCOUNT, tolerance = 1e-10 }
local robot = rdt.domains.recycling_robot { alpha = 0.8, beta = 0.4 }
local best = rdt.solve(robot, EXACT)

-- 1. Both equations, worked by hand from the model's rows.
local q_values = rdt.table { name = "q_values", columns = { "state", "action", "q", "v", "greedy" }, decimals = 6 }
for state, value in pairs(best.values) do
  local largest = -math.huge
  for _, action in ipairs(robot:actions(state)) do
    local q = 0
    for _, move in ipairs(robot:row(state, action)) do
      q = q + move.probability * (move.reward + DISCOUNT * best.values[move.next_state])
    end
    rdt.check_near(best.q[state][action], q, 1e-9, "Q*")
    largest = math.max(largest, q)
    q_values:add { state = state, action = action, q = q, v = value, greedy = action == best.actions[state] }
  end
  rdt.check_near(largest, value, 1e-9, "the largest Q* in state " .. state)
end
q_values:print "Q*, V* and the greedy policy":save()

-- 2. Of all six policies, the greedy one is worth V*, and each of the others less in some state.
rdt.sweep {
  name = "policies",
  over = { high = robot:actions "high", low = robot:actions "low" },
  decimals = 6,
  run = function(cell)
    local values = rdt.evaluate(robot, { high = cell.high, low = cell.low }, EXACT).values
    local high, low = best.values.high - values.high, best.values.low - values.low
    local greedy = cell.high == best.actions.high and cell.low == best.actions.low
    rdt.check(math.min(high, low) > -1e-9, "no policy beats V* in any state")
    rdt.check((math.max(high, low) < 1e-9) == greedy, "the greedy policy, and no other, is worth V*")
    return { value_high = values.high, value_low = values.low }
  end,
}:print "Every policy's values"

-- 3. Value iteration from zero. Its iterates creep up at the rate of the discount, but the bounds
-- that each sweep proves close on the answer long before they arrive.
local trace = rdt.table { name = "trace", columns = { "sweep", "iterate", "lower", "upper" }, decimals = 6 }
rdt.solve(robot, {
  discount = DISCOUNT, algorithm = "vi",
  on_iteration = function(step)
    local iterate, truth = (step.values.high + step.values.low) / 2, best.initial_value
    rdt.check(step.lower - 1e-9 <= truth and truth <= step.upper + 1e-9, "every sweep's bounds hold V*")
    trace:add { sweep = step.iteration, iterate = iterate, lower = step.lower, upper = step.upper }
  end,
})
trace:plot {
  x = "sweep", y = { "upper", "lower", "iterate" },
  title = "Value iteration and its bounds", ylabel = "mean value of the two states",
}

-- 4. The optimal policy over both battery probabilities. A high robot always searches. That leaves
-- three policies, each with a closed form, against which the solver's choice is checked.
rdt.sweep {
  name = "policy_map",
  over = { alpha = rdt.linspace(0.05, 0.95, 19), beta = rdt.linspace(0.05, 0.95, 19) },
  run = function(cell)
    local actions = rdt.solve(rdt.domains.recycling_robot { alpha = cell.alpha, beta = cell.beta }, EXACT).actions
    local high = 2 / (1 - DISCOUNT * cell.alpha - DISCOUNT ^ 2 * (1 - cell.alpha))
    local worth = { -- V(low), by the action taken there
      recharge = DISCOUNT * high,
      wait = 1 / (1 - DISCOUNT),
      search = ((5 * cell.beta - 3) * (1 - DISCOUNT * cell.alpha) + 2 * DISCOUNT * (1 - cell.beta))
        / ((1 - DISCOUNT) * (1 + DISCOUNT * (1 - cell.alpha - cell.beta))),
    }
    rdt.check(actions.high == "search", "a high robot searches")
    rdt.check_near(worth[actions.low], math.max(worth.recharge, worth.wait, worth.search), 1e-9, "a low robot's value")
    return { low = actions.low }
  end,
}:plot {
  kind = "policy", x = "alpha", y = "beta", z = "low", labels = false, zlabel = "action",
  title = "What a low robot should do",
  xlabel = "chance that a high battery stays high", ylabel = "chance that a low one survives",
}
