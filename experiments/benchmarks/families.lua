-- The families of models that the benchmarks share. They differ in the length of their rows and in
-- how fast they mix, which are what decide a solver's time.
local rdt = require "redoubt"

---@alias Add fun(state: integer, action: integer, next_state: integer, ...: number)

---@class Family
---@field discount number
---@field size integer the usual one
---@field power integer the transitions grow as this power of the size
---@field transitions? fun(add: Add, size: integer, safe?: boolean)
---@field goal? fun(size: integer): integer the state to reach
---@field build? fun(size: integer): rdt.Model for a model that is more than its transitions

---Rows over the given successors, with chances uniform on the simplex and one reward for each state.
---@param add Add
---@param states integer
---@param actions integer
---@param successors fun(): integer[]
local function random_rows(add, states, actions, successors)
  local weights = {}
  for state = 0, states - 1 do
    local reward = math.random()
    for action = 0, actions - 1 do
      local chosen, total = successors(), 0
      for i = 1, #chosen do
        weights[i] = -math.log(1 - math.random())
        total = total + weights[i]
      end
      for i, next_state in ipairs(chosen) do
        add(state, action, next_state, weights[i] / total, reward)
      end
    end
  end
end

---@param count integer
---@param states integer
---@return integer[] successors different ones, at random
local function some_of(count, states)
  local chosen, taken = {}, {}
  while #chosen < math.min(count, states) do
    local state = math.random(0, states - 1)
    chosen[#chosen + 1] = not taken[state] and state or nil
    taken[state] = true
  end
  return chosen
end

---Eight actions, each with twelve random successors. It mixes fast.
---@param add Add
---@param states integer
local function garnet(add, states)
  random_rows(add, states, 8, function() return some_of(12, states) end)
end

---Twenty actions, after each of which any state may follow.
---@param add Add
---@param states integer
local function dense(add, states)
  local all = {}
  for i = 1, states do
    all[i] = i - 1
  end
  random_rows(add, states, 20, function() return all end)
end

---A slippery square field with scattered hazards and four paying cells. It mixes slowly.
---@param add Add
---@param side integer
local function grid(add, side)
  local down, right, slips = { -1, 0, 1, 0 }, { 0, 1, 0, -1 }, { 0.7, 0.125, 0.05, 0.125 }
  local paying = {}
  for _ = 1, 4 do
    paying[math.random(0, side * side - 1)] = 5
  end
  for cell = 0, side * side - 1 do
    local reward = paying[cell] or math.random() < 0.05 and -1 or -0.01
    for action = 0, 3 do
      for turn, chance in ipairs(slips) do
        local heading = (action + turn - 1) % 4 + 1
        local row = math.min(math.max(cell // side + down[heading], 0), side - 1)
        local column = math.min(math.max(cell % side + right[heading], 0), side - 1)
        add(cell, action, row * side + column, chance, reward)
      end
    end
  end
end

---Two queues in tandem, each with a slow server and a dearer fast one. It mixes slowly.
---@param add Add
---@param side integer
local function queue(add, side)
  local arrival = 0.22 + 0.04 * math.random()
  for state = 0, side * side - 1 do
    local first, second = state // side, state % side
    for action = 0, 3 do
      local first_fast, second_fast = action // 2, action % 2
      local passes, leaves = 0.2 + 0.15 * first_fast, 0.2 + 0.15 * second_fast
      local reward = -(first + 2 * second) / side - 0.2 * (first_fast + second_fast)
      add(state, action, first < side - 1 and state + side or state, arrival, reward)
      add(state, action, first > 0 and second < side - 1 and state - side + 1 or state, passes, reward)
      add(state, action, second > 0 and state - 1 or state, leaves, reward)
      add(state, action, state, 1 - arrival - passes - leaves, reward)
    end
  end
end

---Stock is ordered against a bell-shaped demand: long rows, many actions, rewards on transitions.
---@param add Add
---@param capacity integer
local function inventory(add, capacity)
  local mean, demand, at_least = capacity * (0.3 + 0.1 * math.random()), {}, { [capacity + 1] = 0 }
  for amount = capacity, 0, -1 do
    demand[amount] = math.exp(-0.5 * ((amount - mean) / (capacity / 5)) ^ 2)
    at_least[amount] = at_least[amount + 1] + demand[amount]
  end
  for stock = 0, capacity do
    for order = 0, math.min(capacity // 2, capacity - stock) do
      for left = 0, stock + order do
        local sold = stock + order - left
        local profit = 1.6 * sold - order - (order > 0 and 6 or 0) - 0.1 * left
        add(stock, order, left, (left == 0 and at_least or demand)[sold] / at_least[0], profit / 10)
      end
    end
  end
end

---Most rows have two or three successors, and a few have thousands.
---@param add Add
---@param states integer
local function mixed(add, states)
  random_rows(add, states, 4, function() return some_of(math.min(2 // (1 - math.random()), states // 2), states) end)
end

---Five hundred actions with three successors each.
---@param add Add
---@param states integer
local function wide(add, states)
  random_rows(add, states, 500, function() return some_of(3, states) end)
end

---One long cycle, walked by ones or by twos, with an even chance of staying. Nothing mixes slower.
---@param add Add
---@param states integer
local function ring(add, states)
  for state = 0, states - 1 do
    for stride = 1, 2 do
      local reward = math.random()
      add(state, stride - 1, state, 0.5, reward)
      add(state, stride - 1, (state + stride) % states, 0.5, reward)
    end
  end
end

---A garnet whose rows each end the run, well or badly, with a small chance. Rewards are costs.
---@param add Add
---@param states integer
local function leaky(add, states)
  local good, bad = 0, 0
  local row_state, row_action
  random_rows(function(state, action, next_state, chance, cost)
    if state ~= row_state or action ~= row_action then
      row_state, row_action, good, bad = state, action, 0.01 + 0.01 * math.random(), 0.01 + 0.01 * math.random()
      add(state, action, states, good, cost)
      add(state, action, states + 1, bad, cost)
    end
    add(state, action, next_state, chance * (1 - good - bad), cost)
  end, states, 4, function() return some_of(6, states) end)
end

---From one corner of a slippery field to the other, over ground whose roughness varies. That is the
---cost of a step and, unless the field is safe, a chance of breaking down.
---@param add Add
---@param side integer
---@param safe? boolean
local function crossing(add, side, safe)
  local goal, ends = side * side - 1, {}
  for cell = 0, goal - 1 do
    local roughness, column = 0.5 + math.random(), cell % side
    local breakdown = safe and 0 or 0.2 * roughness / side
    ends[0], ends[2] = cell >= side and cell - side or cell, cell + side <= goal and cell + side or cell
    ends[1], ends[3] = column < side - 1 and cell + 1 or cell, column > 0 and cell - 1 or cell
    for action = 0, 3 do
      add(cell, action, ends[action], 0.8 * (1 - breakdown), roughness)
      add(cell, action, ends[(action + 1) % 4], 0.1 * (1 - breakdown), roughness)
      add(cell, action, ends[(action + 3) % 4], 0.1 * (1 - breakdown), roughness)
      if not safe then
        add(cell, action, goal + 1, breakdown, roughness)
      end
    end
  end
end

---Stakes on an unfair coin, until ruin or the goal: many actions with two successors each.
---@param add Add
---@param goal integer
local function gambler(add, goal)
  for capital = 1, goal - 1 do
    for stake = 1, math.min(capital, goal - capital) do
      add(capital, stake, capital + stake, 0.4, capital + stake == goal and 1 or 0)
      add(capital, stake, capital - stake, 0.6, 0)
    end
  end
end

---A protocol's rounds, of 100 states each. A step is tried again, fails for good or enters the next
---round, so no cycle is longer than a step.
---@param add Add
---@param rounds integer
local function stages(add, rounds)
  local goal = 100 * rounds
  for state = 0, goal - 1 do
    for action = 0, 2 do
      local retry, failure = 0.5 * math.random(), math.random() / rounds
      add(state, action, state, retry, 1)
      add(state, action, goal + 1, failure, 1)
      for _, place in ipairs(some_of(2, 100)) do
        add(state, action, math.min(state - state % 100 + 100 + place, goal), (1 - retry - failure) / 2, 1)
      end
    end
  end
end

---A corridor that winds through the whole field, with no slip.
---@param side integer
---@return rdt.Model
local function maze(side)
  local function is_wall(row, column)
    return row % 2 == 1 and row < side - 1 and column ~= (row % 4 == 1 and side - 1 or 0)
  end
  return (rdt.domains.gridworld { size = side, walls = is_wall })
end

---@param name string
---@param parameter string that gives its size
---@return fun(size: integer): rdt.Model
local function domain(name, parameter)
  return function(size) return (rdt.domains[name] { [parameter] = size }) end
end

---@param size integer
---@return integer
local function itself(size)
  return size
end

---@type table<string, Family>
local by_name = {
  garnet = { discount = 0.99, size = 30000, power = 1, transitions = garnet },
  dense = { discount = 0.95, size = 300, power = 2, transitions = dense },
  grid = { discount = 0.995, size = 200, power = 2, transitions = grid },
  queue = { discount = 0.995, size = 150, power = 2, transitions = queue },
  inventory = { discount = 0.995, size = 150, power = 3, transitions = inventory },
  mixed = { discount = 0.99, size = 10000, power = 1, transitions = mixed },
  wide = { discount = 0.99, size = 400, power = 1, transitions = wide },
  ring = { discount = 0.999, size = 50000, power = 1, transitions = ring },
  maze = { discount = 0.999, size = 100, power = 2, build = maze },
  river = { discount = 0.999, size = 20000, power = 1, build = domain("river_swim", "size") },
  forest = { discount = 0.99, size = 50000, power = 1, build = domain("forest", "size") },
  gambler = { discount = 0.999, size = 800, power = 2, transitions = gambler, goal = itself },
  rental = { discount = 0.9, size = 20, power = 4, build = domain("car_rental", "capacity") },
  leaky = { discount = 0.99, size = 50000, power = 1, transitions = leaky, goal = itself },
  stages = { discount = 0.999, size = 500, power = 1, transitions = stages, goal = function(n) return 100 * n end },
  crossing = {
    discount = 0.995, size = 300, power = 2, transitions = crossing, goal = function(side) return side * side - 1 end,
  },
}

for name, family in pairs(require "economics") do
  by_name[name] = family
end

local families = {
  names = { "garnet", "dense", "grid", "queue", "inventory" },
  further = {
    "mixed", "wide", "ring", "maze", "river", "forest", "gambler", "rental",
    "savings", "growth", "mine", "fares", "clusters", "engine",
  },
}

---@param name string
---@param scale number times the usual number of transitions
---@return integer
local function size_of(name, scale)
  return math.max(math.floor(by_name[name].size * scale ^ (1 / by_name[name].power)), 4)
end

---@param name string
---@param scale number
---@return fun(add: Add)
function families.transitions(name, scale)
  return function(add)
    rdt.reseed(name)
    by_name[name].transitions(add, size_of(name, scale))
  end
end

---@param name string
---@param scale number
---@param width? number makes it a model of bounds, which lie this share to each side of every chance
---@param safe? boolean for `crossing`
---@return rdt.Model
---@return number discount
function families.build(name, scale, width, safe)
  local family, size = by_name[name], size_of(name, scale)
  if family.build then
    return family.build(size), family.discount
  end
  rdt.reseed(name)
  return rdt.model {
    columns = width and { "lower", "upper", "reward" },
    labels = family.goal and { goal = { family.goal(size) } },
    transitions = function(add)
      family.transitions(width and function(state, action, next_state, chance, reward)
        add(state, action, next_state, chance * (1 - width), math.min(chance * (1 + width), 1), reward)
      end or add, size, safe)
    end,
  }, family.discount
end

---The same model with its states, which run from 0, numbered at random.
---@param name string
---@param scale number
---@param states integer
---@return rdt.Model
function families.shuffled(name, scale, states)
  local number = {}
  for state = 0, states - 1 do
    local other = math.random(0, state)
    number[state] = number[other]
    number[other] = state
  end
  return rdt.model(function(add)
    families.transitions(name, scale)(function(state, action, next_state, ...)
      add(number[state], action, number[next_state], ...)
    end)
  end)
end

return families
