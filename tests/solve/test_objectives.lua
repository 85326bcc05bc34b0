local rdt = require "redoubt"
local tap = require "support.tap"
local test, equal, near, raises = tap.test, tap.equal, tap.near, tap.raises
local domains = rdt.domains

local forest = domains.forest()
local function watching(watch, accept)
  return { discount = 0.9, algorithm = "vi", on_iteration = watch, accept_uncertified = accept }
end

test("every form of target and avoid", function()
  local fair = domains.gambler { goal = 10, heads = 0.5 }
  local function chance(target, avoid)
    local options = { objective = "reach", target = target, avoid = avoid }
    return rdt.evaluate(fair, function() return 1 end, options).values[4]
  end
  for _, target in ipairs { "goal", 10, 10.0, "10", { 10 } } do
    near(chance(target), 0.4)
  end
  near(chance "goal,ruin", 1)
  near(chance({ 8, 9 }, { 2 }), 1 / 3)
  near(chance(8, "1,2"), 1 / 3)
  raises("did you mean 'goal'", chance, "gaol")
  raises("unknown state '11'", chance, { 11 })
  raises("avoid must be a label", chance, "goal", true)
  raises("target", chance)
end)

test("the gambler never idles on a stake of 0", function()
  local model = domains.gambler { zero_stake = true }
  for _, options in ipairs { { objective = "total" }, { objective = "reach", target = "goal" } } do
    local solution = rdt.solve(model, options)
    near(solution.values[51], 0.403098437)
    near(rdt.evaluate(model, solution, options).values[51], 0.403098437, 3e-6)
  end
end)

test("the textbooks' undiscounted grids and gains", function()
  near(rdt.solve(domains.gridworld {
    map = "...+\n.#.-\nS...", slip = 0.2, step_reward = -0.04, exit_action = true,
    exits = { { at = "+", reward = 1 }, { at = "-", reward = -1 } },
  }, { objective = "total" }).initial_value, 0.705308, 2e-6)
  for name, gain in pairs {
    access_control = 2.747642, forest = 3.24, machine_replacement = -0.713985, river_swim = 668.807339,
  } do
    near(rdt.solve(domains[name](), { objective = "average" }).gain, gain, 2e-6)
  end
end)

test("a horizon has terminal values and a policy for each step", function()
  local solution = rdt.solve(forest, { objective = "finite", horizon = 3, discount = 0.9 })
  near(solution.values[0], 2.6973)
  local last = solution:actions_at(2)
  equal(solution:policy_at(0)[1].wait, 1.0)
  solution = nil -- luacheck: ignore 311
  collectgarbage()
  equal(last[1], "cut")
  local calls = 0
  solution = rdt.solve(forest, {
    objective = "finite", horizon = 2, terminal_values = { [2] = 100 }, on_iteration = function() calls = calls + 1 end,
  })
  collectgarbage()
  near(solution.values[0], 81)
  equal(solution:actions_at(1)[1], "wait")
  equal(calls, 2)
  raises("step", solution.policy_at, solution, 2)
  raises("a whole number from 0", solution.policy_at, solution, -1)
  raises("a whole number from 0", solution.policy_at, solution)
  raises("horizon", function() return solution.occupancy end)
  raises("horizon", function() return rdt.solve(forest, { discount = 0.9 }):policy_at(0) end)
end)

test("infinite values come back as such, and never pass for chances", function()
  local model = rdt.model { { "up", "a", "up", 1, 1 }, { "down", "a", "down", 1, -1 }, { "out", "a", "end", 1, 2 } }
  local values = rdt.solve(model, { objective = "total" }).values
  equal(values.up, math.huge)
  equal(values.down, -math.huge)
  near(values.out, 2)
  raises("not finite", rdt.backup, model, { up = math.huge, down = 0, out = 0 }, { discount = 0.9 })
  raises("inf", model.set_start, model, { up = math.huge })
  raises("up", rdt.evaluate, model, { up = { a = math.huge }, down = "a", out = "a" }, { discount = 0.9 })
end)

test("policy iteration starts from the policy that it is given", function()
  local best = rdt.solve(forest, { discount = 0.9 })
  local function iterations(policy)
    return rdt.solve(forest, { discount = 0.9, algorithm = "pi", start_policy = policy }).iterations
  end
  assert(iterations(best) < iterations(function() return "cut" end))
  raises("unknown solver option 'start_policy'", rdt.evaluate, forest, best, { discount = 0.9, start_policy = best })
end)

test("a callback sees each iteration", function()
  local steps, values = {}, { [0] = 0, 0, 0 }
  local solution = rdt.solve(forest, watching(function(step)
    local swept = rdt.backup(forest, values, { discount = 0.9 })
    values = swept.values
    collectgarbage()
    near(step.values[2], values[2], 1e-9)
    equal(step.actions[1], swept.actions[1])
    equal(step.policy[1].cut, swept.policy[1].cut)
    steps[step.iteration] = step
  end))
  equal(#steps, solution.iterations)
  for i, row in ipairs(solution.trace) do
    for _, column in ipairs(solution.trace.columns) do
      equal(steps[i][column], row[column])
    end
  end
  raises("no longer in use", function() return steps[1].values[0] end)
  raises("no longer in use", rdt.evaluate, forest, steps[1].policy, { discount = 0.9 })
  raises("did you mean 'residual'", function() return steps[1].residul end)
end)

test("a callback stops a solve by returning false, or by an error", function()
  local function once(step)
    return step.iteration < 1
  end
  local stopped = rdt.solve(forest, watching(once, true))
  equal(stopped.iterations, 1)
  equal(stopped.status, "interrupted")
  raises("not certified", rdt.solve, forest, watching(once))
  local calls, problem = 0, {}
  equal(select(2, pcall(rdt.evaluate, forest, stopped, watching(function()
    calls = calls + 1
    error(problem)
  end, true))), problem)
  equal(calls, 1)
  raises("this claim is false", rdt.solve, forest, watching(function() rdt.check(false, "x") end))
  assert(not pcall(coroutine.wrap(rdt.solve), forest, watching(coroutine.yield)))
  raises("must be a function", rdt.solve, forest, watching(true))
end)

-- Jaksch, Ortner and Auer's two states: the gain is (d + e) / (2d + e).
local two = rdt.model { start = 0, transitions = {
  { 0, "slow", 0, 0.9 }, { 0, "slow", 1, 0.1 }, { 0, "fast", 0, 0.7 }, { 0, "fast", 1, 0.3 },
  { 1, "stay", 0, 0.1, 1 }, { 1, "stay", 1, 0.9, 1 },
} }

test("gains, occupancy and the stationary distribution", function()
  local solution = rdt.solve(two, { objective = "average" })
  near(solution.gain, 0.75)
  near(solution.gains[0], 0.75)
  near(solution.stationary[1], 0.75)
  near(solution.occupancy[0].fast, 0.25)
  near(rdt.solve(two, { objective = "average", set = "l1:radius=0.2" }).stationary[1], 0.5)
  local discounted = rdt.solve(two, { discount = 0.9 })
  near(discounted.occupancy[1].stay, discounted.initial_value)
  equal(discounted.occupancy[0].slow, 0.0)
  raises("has a gain", function() return discounted.gain end)
end)

test("improvement counts the states that change", function()
  local policy, changes = rdt.evaluate(two, { [0] = "slow", "stay" }, { discount = 0.9 }):improve()
  collectgarbage()
  equal(changes, 1)
  equal(policy[0].fast, 1.0)
  equal(select(2, rdt.evaluate(two, policy, { discount = 0.9 }):improve()), 0)
end)

test("the gain check names the state where it fails", function()
  equal(rdt.gain_holds(two, rdt.solve(two, { objective = "average" })), true)
  local claim = { policy = { [0] = "fast", "stay" }, gain = 0.75, bias = { [0] = 0, 2.5 } }
  equal(rdt.gain_holds(two, claim), true)
  equal(rdt.gain_holds(two, claim, { set = "l1:radius=0.2" }), false)
  claim.policy[0] = "slow"
  local holds, check = rdt.gain_holds(two, claim)
  equal(holds, false)
  equal(check.state, 0)
  near(check.slack, -0.5)
  near(check.span, 2.5)
  raises("has no 'bias'", rdt.gain_holds, two, { policy = claim.policy, gain = 1 })
  raises("the certificate must be", rdt.gain_holds, two, 1)
end)

-- Nature can cut the way from a to b, so going on for free never ends. The bounds that would prove
-- otherwise differ by less than the least normal number.
test("a free way to the target that nature can cut is not taken", function()
  for _, ways in ipairs { { "b" }, { "b", "c" } } do
    local model = rdt.model(function(add)
      add("a", "go", "a", 0.99, 0)
      add("a", "pay", "goal", 1, 5)
      for _, way in ipairs(ways) do
        add("a", "go", way, 0.01 / #ways, 0)
        add(way, "go", "a", 0.5, 0)
        add(way, "go", "goal", 0.5, 0)
      end
    end)
    for _, set in ipairs { "kl:radius=0.1", "chi2:radius=0.1", "l2:radius=0.1", "srect:ball=kl,radius=0.1" } do
      local options = { objective = "total", target = "goal", minimize = true, set = set }
      near(rdt.solve(model, options).values.a, 5, 1e-6)
      equal(rdt.evaluate(model, { a = "go", b = "go", c = ways[2] and "go" }, options).values.a, math.huge)
    end
  end
end)

test("beside a successor that is cut, the size of the other worths does not matter", function()
  local p = { 0.2, 0.4, 0.399, 0.001 }
  for _, set in ipairs { rdt.sets.chi2 { radius = 0.3 }, rdt.sets.l2 { radius = 0.3 } } do
    local _, expected = set:worst(p, { 0, 1e-12, 2e-12, 1 })
    for _, size in ipairs { 1e-100, 1e-200, 1e-310, 2 ^ -1074 } do
      local _, q = set:worst(p, { 0, size, 2 * size, 1 })
      for i = 1, #p do
        near(q[i], expected[i], 1e-9)
      end
    end
  end
end)

test("a small total of gains and losses meets a relative tolerance", function()
  local model = rdt.model(function(add)
    add("a", "go", "b", 0.5, 1)
    add("a", "go", "end", 0.5, 1)
    add("b", "go", "a", 0.5, -1.999)
    add("b", "go", "end", 0.5, -1.999)
  end)
  near(rdt.solve(model, { objective = "total", relative = true }).values.a * 1500, 1, 1e-6)
end)

tap.done()
