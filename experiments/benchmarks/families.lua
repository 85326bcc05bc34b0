-- Five families of models that the benchmarks share. They differ in the length of their rows and in
-- how fast they mix, which are what decide a solver's time.
local rdt = require "redoubt"

---@alias Add fun(state: integer, action: integer, next_state: integer, probability: number, reward: number)

---@class Family
---@field discount number
---@field size integer the usual one
---@field transitions fun(add: Add, size: integer)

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

---Eight actions, each with twelve random successors. It mixes fast.
---@param add Add
---@param states integer
local function garnet(add, states)
  random_rows(add, states, 8, function()
    local chosen, taken = {}, {}
    while #chosen < math.min(12, states) do
      local state = math.random(0, states - 1)
      chosen[#chosen + 1] = not taken[state] and state or nil
      taken[state] = true
    end
    return chosen
  end)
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

---@type table<string, Family>
local by_name = {
  garnet = { discount = 0.99, size = 30000, transitions = garnet },
  dense = { discount = 0.95, size = 300, transitions = dense },
  grid = { discount = 0.995, size = 200, transitions = grid },
  queue = { discount = 0.995, size = 150, transitions = queue },
  inventory = { discount = 0.995, size = 150, transitions = inventory },
}

local families = { names = { "garnet", "dense", "grid", "queue", "inventory" } }

---@param name string one of families.names
---@param scale? number times the usual size: of the states, the side or the capacity
---@param seed? integer
---@return rdt.Model
---@return number discount
function families.build(name, scale, seed)
  local family = by_name[name]
  math.randomseed(seed or 1)
  local size = math.max(math.floor(family.size * (scale or 1)), 2)
  return rdt.model(function(add) family.transitions(add, size) end), family.discount
end

return families
