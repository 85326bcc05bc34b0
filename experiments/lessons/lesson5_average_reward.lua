-- Lesson 5: average reward.
--
-- If gain + bias(s) <= r(s, f(s)) + P(s, f(s)).bias in every state, then n steps of the policy f
-- earn at least n * gain - span(bias) from any start: add the inequality up along a run, and the
-- biases cancel but for the first and the last (Lattimore and Szepesvari, Bandit Algorithms, 38.2).
local rdt = require "redoubt"

local river = rdt.domains.river_swim()
local CASES = { { name = "nominal" }, { name = "robust", set = "l1:radius=0.1" } }

local certificates = rdt.table {
  name = "certificates", columns = { "model", "claim", "gain", "span", "holds", "slack" }, decimals = 5,
}
local rewards = rdt.table {
  name = "rewards", columns = { "model", "steps", "best_start", "worst_start", "floor", "ceiling" }, decimals = 5,
}

for _, case in ipairs(CASES) do
  -- 1. The gain is the reward per step, and so the mean reward under the long-run shares of steps.
  local solution = rdt.solve(river, { objective = "average", set = case.set, tolerance = 1e-8 })
  local gain, bias = solution.gain, solution.values
  local paid = solution.stationary[5] * solution.nature:probability(5, "right", 5) * 10000
  rdt.check_near(paid, gain, 1e-4, "the long-run reward")
  rdt.check(case.set or math.abs(gain - 668.807339) < 2e-6, "the nominal gain is 668.807339")

  -- 2. The check trusts no solver: it takes any policy, gain and bias, and does one backup.
  local span
  for _, claim in ipairs {
    { name = "solved", holds = true, gain = gain },
    { name = "a lower gain", holds = true, gain = gain - 1 },
    { name = "a higher gain", holds = false, gain = gain + 1 },
  } do
    local certificate = { policy = solution, gain = claim.gain, bias = bias }
    local holds, check = rdt.gain_holds(river, certificate, { set = case.set })
    rdt.check(holds == claim.holds, claim.name .. (claim.holds and " is accepted" or " is rejected"))
    span = check.span
    certificates:add {
      model = case.name, claim = claim.name, gain = claim.gain, span = span, holds = holds, slack = check.slack,
    }
  end

  -- A policy that turns back in state 3 cannot claim that gain, and the check says where.
  local holds, check = rdt.gain_holds(river, {
    policy = function(state) return state == 3 and "left" or "right" end, gain = gain, bias = bias,
  }, { set = case.set })
  rdt.check(not holds and check.state == 3, "the check names the state where the policy falls short")

  -- 3. The exact reward of n steps, from every start. The solved bias meets the inequality with
  -- equality, so the same argument gives a ceiling too.
  for steps = 1, 60 do
    local values = rdt.evaluate(river, solution, { objective = "finite", horizon = steps, set = case.set }).values
    local row = {
      model = case.name, steps = steps, best_start = -math.huge, worst_start = math.huge,
      floor = steps * gain - span, ceiling = steps * gain + span,
    }
    for _, value in pairs(values) do
      row.best_start, row.worst_start = math.max(row.best_start, value), math.min(row.worst_start, value)
    end
    rdt.check(row.floor <= row.worst_start and row.best_start <= row.ceiling, "n steps earn n * gain, within the span")
    rewards:add(row)
  end
end

certificates:print "Certificates for RiverSwim, nominal and in an L1 ball of radius 0.1":save()
rewards:plot {
  x = "steps", y = { "ceiling", "best_start", "worst_start", "floor" }, facet = "model",
  title = "n steps earn n times the gain, give or take the bias's span", ylabel = "expected reward",
}
