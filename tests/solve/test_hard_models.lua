-- Models on which plain policy iteration crawls or cycles. Counts of sweeps do not depend on the machine.
local rdt = require "redoubt"
local tap = require "support.tap"
local test, near = tap.test, tap.near

local function agrees_with_value_iteration(model, options, most_sweeps)
  local fast = rdt.solve(model, options)
  assert(fast.iterations <= most_sweeps, fast.iterations)
  options.algorithm = "vi"
  local plain = rdt.solve(model, options)
  for state, value in pairs(plain.values) do
    near(fast.values[state], value, 2e-6)
  end
end

test("a corridor is crossed in a few sweeps", function()
  local length, discount = 2000, 0.999
  local corridor = rdt.model(function(add)
    for state = 1, length do
      add(state, "back", math.min(state + 1, length), 1, -1)
      add(state, "on", state - 1, 1, -1)
    end
  end)
  for _, set in ipairs { "l1:radius=0.2", "srect:radius=0.2", "kl:radius=0" } do
    local solution = rdt.solve(corridor, { discount = discount, set = set })
    assert(solution.iterations <= 10, solution.iterations)
    near(solution.values[length], -(1 - discount ^ length) / (1 - discount), 1e-6)
  end
end)

test("a slippery field is crossed along its shortest paths", function()
  local field = rdt.domains.gridworld { size = 60, slip = 0.2 }
  agrees_with_value_iteration(field, { discount = 0.995 }, 20)
  agrees_with_value_iteration(field, { discount = 0.995, set = "l1:radius=0.1" }, 30)
end)

test("a far reward upstream is found in a few sweeps", function()
  for _, discount in ipairs { 0.99, 0.999, 0.9995 } do
    local river = rdt.domains.river_swim { size = 3000, right_reward = 100 }
    agrees_with_value_iteration(river, { discount = discount }, 20)
  end
end)

test("distant rewards that compete are told apart in a few sweeps", function()
  local side, down, right = 40, { -1, 0, 1, 0 }, { 0, 1, 0, -1 }
  local paying = { [85] = 5, [700] = 4.9, [1490] = 4.8 }
  local field = rdt.model(function(add)
    for cell = 0, side * side - 1 do
      for move = 0, 15 do
        local heading = (move // 4 + move) % 4 + 1
        local row = math.min(math.max(cell // side + down[heading], 0), side - 1)
        local column = math.min(math.max(cell % side + right[heading], 0), side - 1)
        add(cell, move // 4, row * side + column, move % 4 == 0 and 0.7 or 0.1, paying[cell] or 0)
      end
    end
  end)
  for _, set in ipairs { "nominal", "l1:radius=0.2", "srect:radius=0.2" } do
    local solution = rdt.solve(field, { discount = 0.9999, tolerance = 1e-4, set = set })
    assert(solution.iterations <= 20, solution.iterations)
  end
end)

test("a nature that picks the next state does not make the policy cycle", function()
  local garnet = rdt.domains.garnet { size = 600, actions = 8, branching = 12 }
  agrees_with_value_iteration(garnet, { discount = 0.99, set = "l1:radius=2" }, 50)
end)

test("the best of many actions is found", function()
  local stock = rdt.domains.inventory { capacity = 75 }
  for _, set in ipairs { "kl:radius=0", "l1:radius=0.3", "interval:radius=0.01", "srect:radius=0.3" } do
    for _, nature in ipairs { "worst", "best" } do
      agrees_with_value_iteration(stock, { discount = 0.9, set = set, nature = nature }, 10)
    end
  end
end)

test("long rows that are passed over at a glance would not have won", function()
  local dense = rdt.domains.garnet { size = 60, actions = 20, branching = 50 }
  local weighted = rdt.sets.l1 { radius = 0.4, weight = 1 } -- the same ball, with no glance
  for _, nature in ipairs { "worst", "best" } do
    for _, minimize in ipairs { false, true } do
      local options = { discount = 0.9, nature = nature, minimize = minimize, set = "l1:radius=0.4" }
      local glanced = rdt.solve(dense, options)
      options.set = weighted
      for state, value in pairs(rdt.solve(dense, options).values) do
        near(glanced.values[state], value, 2e-6)
      end
    end
  end
end)

test("a chain whose preconditioned residual misleads is still valued to the tolerance", function()
  local chain = rdt.model { transitions = {
    { 0, 0, 0, 0.25, 0 }, { 0, 0, 4, 0.75, -1.9 },
    { 1, 0, 1, 0.3, 0 }, { 1, 0, 2, 0.5, 0 }, { 1, 0, 3, 0.2, 0 },
    { 2, 0, 1, 0.5, -1.9 }, { 2, 0, 3, 0.3, -1.9 }, { 2, 0, 5, 0.2, -1.9 },
    { 3, 0, 2, 1, 0.1 },
  } }
  agrees_with_value_iteration(chain, { discount = 0.999, set = "l1:radius=0.5", tolerance = 1e-8 }, 10)
end)

tap.done()
