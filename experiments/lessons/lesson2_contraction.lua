-- Lesson 2: contraction.
--
-- One sweep of the Bellman operator T brings any two guesses closer, in their largest difference,
-- by at least the discount. That is why value iteration converges, and from anywhere.
local rdt = require "redoubt"

-- Four states in a line. Entering state 3 pays 1 and ends the episode. Each row lists the other
-- direction with probability 0, which matters only once nature may move mass there.
local model = rdt.model(function(add)
  for state = 0, 2 do
    local left, right = math.max(state - 1, 0), state + 1
    for _, action in ipairs { "left", "right" } do
      add(state, action, left, action == "left" and 1 or 0, 0)
      add(state, action, right, action == "right" and 1 or 0, right == 3 and 1 or 0)
    end
  end
end)
local ZEROS, WILD = { [0] = 0, 0, 0, 0 }, { [0] = 100, -50, 200, 10 }

---@alias Operator fun(values: rdt.ByState): rdt.ByState

---@param discount number
---@param set? string
---@return Operator
local function bellman(discount, set)
  return function(values)
    return rdt.backup(model, values, { discount = discount, set = set, tolerance = 1e-9 }).values
  end
end

---@param u rdt.ByState
---@param v rdt.ByState
---@return number
local function distance(u, v)
  local largest = 0.0
  for state, value in pairs(u) do
    largest = math.max(largest, math.abs(value - v[state]))
  end
  return largest
end

---Applies an operator to two guesses, again and again.
---@param operator Operator
---@param u rdt.ByState
---@param v rdt.ByState
---@param sweeps integer
---@return { u: rdt.ByState, v: rdt.ByState, distance: number, ratio: number? }[] steps from 0
local function iterate(operator, u, v, sweeps)
  local steps = { [0] = { u = u, v = v, distance = distance(u, v) } }
  for sweep = 1, sweeps do
    u, v = operator(u), operator(v)
    local before, after = steps[sweep - 1].distance, distance(u, v)
    -- Guesses that have met have no ratio: it would be 0/0.
    steps[sweep] = { u = u, v = v, distance = after, ratio = before > 1e-9 and after / before or nil }
  end
  return steps
end

---@param steps { ratio: number? }[]
---@return number
local function largest_ratio(steps)
  local largest = 0.0
  for _, step in ipairs(steps) do
    largest = math.max(largest, step.ratio or 0)
  end
  return largest
end

-- 1. Three quantities that are easily confused: the distance between the guesses, each guess's
-- error, and the change in one sweep, which is the only one that a solver can see.
local fixed_point = rdt.solve(model, { discount = 0.9, tolerance = 1e-12 }).values
local steps = iterate(bellman(0.9), ZEROS, WILD, 60)
local trace = rdt.table {
  name = "trace",
  columns = { "sweep", "distance", "ratio", "bound", "error_zeros", "error_wild", "change_wild" },
  decimals = 6,
}
for sweep = 0, #steps do
  local step, bound = steps[sweep], steps[0].distance * 0.9 ^ sweep
  rdt.check(step.distance <= bound + 1e-9, "the distance stays below its bound")
  trace:add {
    sweep = sweep, distance = step.distance, ratio = step.ratio, bound = bound,
    error_zeros = distance(step.u, fixed_point),
    error_wild = distance(step.v, fixed_point),
    change_wild = sweep > 0 and distance(step.v, steps[sweep - 1].v) or nil,
  }
end
trace:where(function(row) return row.sweep <= 6 end):print "Two guesses under one operator, discount 0.9"
for sweep, expected in pairs { [0] = 200, 180, 162, 144.99, 130.41, 117.288, 105.4782 } do
  rdt.check_near(steps[sweep].distance, expected, 1e-9, "the distance after sweep " .. sweep)
end
trace:plot {
  x = "sweep", y = { "bound", "distance", "error_wild", "change_wild", "error_zeros" }, logy = true,
  title = "Contraction at discount 0.9", ylabel = "largest difference over the states",
}

-- 2. The closer the discount is to 1, the longer the wild guess is remembered.
local SWEEPS = { [0.5] = 10, [0.8] = 26, [0.9] = 53, [0.99] = 530 }
rdt.sweep {
  name = "sweeps",
  over = { discount = { 0.5, 0.8, 0.9, 0.99 } },
  columns = { "sweeps", "guaranteed" },
  run = function(cell)
    local guaranteed = math.ceil(math.log(1e-6 / distance(ZEROS, WILD), cell.discount))
    local run, sweeps = iterate(bellman(cell.discount), ZEROS, WILD, guaranteed), 0
    while run[sweeps].distance >= 1e-6 do
      sweeps = sweeps + 1
    end
    rdt.check_near(sweeps, SWEEPS[cell.discount], 0, "the number of sweeps")
    return { sweeps = sweeps, guaranteed = guaranteed }
  end,
}:print "Sweeps until the distance is below 1e-6"

-- 3. Variations. The first operator is written by hand, with a classic slip.
---@type Operator
local function without_discount(values)
  local new = { [3] = 0 }
  for state = 0, 2 do
    new[state] = -math.huge
    for _, action in ipairs(model:actions(state)) do
      local q = 0
      for _, move in ipairs(model:row(state, action)) do
        q = q + move.probability * (move.reward + (move.next_state == 3 and 0 or values[move.next_state]))
      end
      new[state] = math.max(new[state], q)
    end
  end
  return new
end

local variations = rdt.table { name = "variations", columns = { "case", "largest_ratio", "contracts" }, decimals = 6 }
local distances = rdt.table { name = "distances", columns = { "case", "sweep", "distance" }, decimals = 6 }
for _, case in ipairs {
  { name = "discount left out", operator = without_discount, contracts = false },
  { name = "discount 1", operator = bellman(1), contracts = false },
  { name = "identical starts", operator = bellman(0.9), other = WILD, contracts = true },
  { name = "nominal", operator = bellman(0.9), contracts = true },
  { name = "l1", operator = bellman(0.9, "l1:radius=0.2"), contracts = true },
  { name = "interval", operator = bellman(0.9, "interval:radius=0.2"), contracts = true },
  { name = "srect", operator = bellman(0.9, "srect:radius=0.2"), contracts = true },
} do
  local run = iterate(case.operator, case.other or ZEROS, WILD, 30)
  local contracts = largest_ratio(run) <= 0.9 + 1e-6
  rdt.check(contracts == case.contracts, case.name .. (case.contracts and " contracts" or " does not contract"))
  rdt.check(not case.other or run[#run].distance == 0, "identical starts stay identical")
  variations:add { case = case.name, largest_ratio = largest_ratio(run), contracts = contracts }
  for sweep = 0, #run do
    distances:add { case = case.name, sweep = sweep, distance = run[sweep].distance }
  end
end
variations:print "Which operators contract at rate 0.9?":save()
distances:plot {
  x = "sweep", y = "distance", by = "case", logy = true,
  title = "Robust operators contract too", ylabel = "distance between the guesses",
}
