-- The discounted objective's small components, and its relative tolerance.
local rdt = require "redoubt"
local tap = require "support.tap"
local test, near = tap.test, tap.near

local SETS = { "nominal", "l1:radius=0.3", "kl:radius=0.1", "srect:radius=0.3" }

---Layers of states, in which a step stays or goes down one. The lowest has `bottom` states, and is never left.
local function layers(count, width, bottom)
  local function add_state(add, layer, place)
    for action = 0, 2 do
      local below = math.max(layer - action % 2, 0)
      for _ = 1, 3 do
        add(1000 * layer + place, action, 1000 * below + math.random(below == 0 and bottom or width),
          math.random(), math.random() + action % 2)
      end
    end
  end
  return rdt.model { normalize = true, transitions = function(add)
    for layer = 0, count - 1 do
      for place = 1, layer == 0 and bottom or width do
        add_state(add, layer, place)
      end
    end
  end }
end

test("layers that are only descended take a few sweeps, under every kind of set", function()
  for _, shape in ipairs { { 1, 1, 3 }, { 5, 5, 3 }, { 40, 40, 3 }, { 5, 100, 15 } } do
    local model = layers(60, shape[1], shape[2])
    for _, set in ipairs(SETS) do
      for _, minimize in ipairs { false, true } do
        local options = { discount = 0.98, set = set, minimize = minimize }
        local fast = rdt.solve(model, options)
        assert(fast.iterations <= shape[3], ("%s: %d sweeps"):format(set, fast.iterations))
        options.algorithm = "ppi"
        for state, value in pairs(rdt.solve(model, options).values) do
          near(fast.values[state], value, 2e-6)
        end
      end
    end
  end
end)

---Each step of the line pays `reward`, and falls into a sink with an even chance. The sink is a cycle.
local function line_with_sink(reward, last_reward)
  return rdt.model(function(add)
    for state = 1, 4 do
      add(state, "on", state % 4 + 1, 0.5, reward)
      add(state, "on", "sink", 0.5, reward)
    end
    add("sink", "stay", "drain", 1, 0)
    add("drain", "stay", "sink", 1, last_reward or 0)
  end)
end

test("a relative tolerance is met at any scale, though sinks are worth exactly 0", function()
  for _, reward in ipairs { 1e-30, -1e-12, 1, 1e12 } do
    for _, algorithm in ipairs { "auto", "vi", "pi" } do
      for set, going_on in pairs { nominal = 0.5, ["l1:radius=0.2"] = reward > 0 and 0.4 or 0.6 } do
        local solution = rdt.solve(line_with_sink(reward), {
          discount = 0.9, set = set, algorithm = algorithm, relative = true, tolerance = 1e-8,
        })
        assert(solution.relative_error <= 1e-8 and solution.values.sink == 0 and solution.values.drain == 0)
        near(solution.values[1] / reward * (1 - 0.9 * going_on), 1, solution.relative_error + 1e-15)
      end
    end
  end
end)

test("a state that can avoid every cost is worth exactly 0", function()
  local model = rdt.model { transitions = {
    { "home", "stay", "home", 1, 0 }, { "home", "go", "away", 1, 1 }, { "away", "stay", "away", 0.7, 3 },
    { "away", "stay", "home", 0.3, 3 },
  } }
  local solution = rdt.solve(model, { discount = 0.99, minimize = true, relative = true })
  assert(solution.values.home == 0)
  near(solution.values.away, 3 / (1 - 0.99 * 0.7), 1e-5)
end)

---Most rows pay nothing, so many values are 0. The others pay up to `scale`, less `offset`.
local function sparse_rewards(scale, offset)
  local states = math.random(2, 12)
  return rdt.model { normalize = true, transitions = function(add)
    for state = 1, states do
      for action = 1, math.random(3) do
        local reward = math.random() < 0.6 and 0 or scale * math.random() - offset
        for _ = 1, 2 do
          add(state, action, math.max(math.min(state + math.random(-3, 1), states), 0), math.random(), reward)
        end
      end
    end
  end }
end

test("relative bounds hold on random models, against a long horizon", function()
  for trial = 1, 300 do
    local scale = 10.0 ^ math.random(-20, 8)
    local model = sparse_rewards(scale, trial % 3 == 0 and scale / 2 or 0)
    for _, set in ipairs(SETS) do
      local minimize = trial % 2 == 0
      local found = rdt.solve(model, {
        discount = 0.8, set = set, minimize = minimize, relative = true, tolerance = 1e-4,
      })
      local truth = rdt.solve(model, {
        objective = "finite", horizon = 200, discount = 0.8, set = set, minimize = minimize,
        tolerance = 1e-12 * scale, accept_uncertified = true,
      })
      for state, value in pairs(found.values) do
        near(value, truth.values[state], found.relative_error * math.abs(value) + truth.error_bound + 1e-18 * scale)
      end
    end
  end
end)

test("a tiny value is never taken for 0", function()
  local options = { discount = 0.9, relative = true, tolerance = 1e-3, accept_uncertified = true }
  local small = rdt.solve(line_with_sink(1, 1e-8), options)
  assert(small.status == "certified")
  near(small.values.drain / 1e-8 * (1 - 0.81), 1, 1e-3)
  for _, tiny in ipairs { 1e-40, -1e-40 } do
    assert(rdt.solve(line_with_sink(1, tiny), options).status == "precision_limit")
  end
end)

test("nine digits certify large values beside a sink", function()
  local solution = rdt.solve(line_with_sink(1e14), { discount = 0.9 })
  assert(solution.error_bound > 1e-6 and solution.relative_error <= 1e-9 and solution.values.sink == 0)
end)

tap.done()
