-- How do the uncertainty sets differ? First each one's shape and worst case for a row with three
-- outcomes, and then what each costs on the machine-replacement problem.
local rdt = require "redoubt"

local opt = rdt.options { discount = { 0.8, "discount factor" } }

---@param state integer
---@return integer
local function itself(state)
  return state
end

-- Each set at a size from 0, the nominal row, to 1. Divergences grow with the square of a distance.
local SETS = {
  { "l1", function(size) return { radius = size } end },
  { "interval", function(size) return { radius = 0.4 * size } end },
  { "l2", function(size) return { radius = 0.6 * size } end },
  { "kl", function(size) return { radius = 0.7 * size ^ 2 } end },
  { "burg", function(size) return { radius = 0.7 * size ^ 2 } end },
  { "chi2", function(size) return { radius = 1.4 * size ^ 2 } end },
  { "cvar", function(size) return { level = 1 - 0.8 * size } end },
  { "contamination", function(size) return { radius = 0.7 * size } end },
  { "wasserstein", function(size) return { radius = 0.7 * size, x = itself } end },
  { "scenarios", function(size) return { level = 1 - size } end },
  { "srect", function(size) return { radius = size } end },
}

---A model whose versions are the given models.
---@param versions rdt.Model[]
---@return rdt.Model
local function ensemble(versions)
  return rdt.model {
    columns = { "probability", "reward", "outcome" },
    transitions = function(add)
      for outcome, version in ipairs(versions) do
        for _, state in ipairs(version.states) do
          for _, action in ipairs(version:actions(state)) do
            for _, step in ipairs(version:row(state, action)) do
              add(state, action, step.next_state, step.probability, step.reward, outcome)
            end
          end
        end
      end
    end,
  }
end

-- The shapes -------------------------------------------------------------------------------------

local BAD, FAIR, GOOD = 1, 2, 3
local NOMINAL, WORTH = { 0.25, 0.35, 0.4 }, { 0, 6, 10 }

---State 0 leads to the three outcomes, which only loop so that they can be given values.
---@param p number[]
---@return rdt.Model
local function one_row(p)
  return rdt.model(function(add)
    for outcome = BAD, GOOD do
      add(0, "go", outcome, p[outcome], 0)
      add(outcome, "stay", outcome, 1, 0)
    end
  end)
end

---@class Point
---@field good number
---@field bad number

---@param model rdt.Model
---@param set rdt.Set
---@param worth number[]
---@return Point
local function worst_case(model, set, worth)
  local nature = rdt.backup(model, { [0] = 0, table.unpack(worth) }, { discount = 1, set = set }).nature
  return { good = nature:probability(0, "go", GOOD), bad = nature:probability(0, "go", BAD) }
end

---A convex set's border is its worst cases as the worth turns full circle.
---@param model rdt.Model
---@param set rdt.Set
---@return Point[]
local function border_of(model, set)
  local border = {}
  for step = 1, 90 do
    local angle = (step + 0.3) * 2 * math.pi / 90
    local point = worst_case(model, set, { [BAD] = math.sin(angle), [FAIR] = 0, [GOOD] = math.cos(angle) })
    border[step] = { good = math.floor(point.good * 1e6 + 0.5) / 1e6, bad = point.bad }
  end
  return border
end

---The least and the greatest chance of the bad outcome, at one chance of the good one.
---@param border Point[]
---@param good number
---@return number low
---@return number high
local function section(border, good)
  local low, high = 1, 0
  for i, from in ipairs(border) do
    local to = border[i % #border + 1]
    local share = from.good == good and 0 or (good - from.good) / (to.good - from.good)
    if share >= 0 and share <= 1 then
      local bad = from.bad + share * (to.bad - from.bad)
      low, high = math.min(low, bad), math.max(high, bad)
    end
  end
  return low, high
end

local shapes = rdt.table { name = "simplex", columns = { "set", "part", "good", "bad", "low", "high" }, decimals = 6 }
local worst_cases = rdt.table {
  name = "worst_cases", columns = { "set", "bad", "fair", "good", "value" }, decimals = 4,
}
local three_rows = ensemble { one_row { 0.1, 0.3, 0.6 }, one_row { 0.45, 0.2, 0.35 }, one_row { 0.2, 0.55, 0.25 } }

-- With one action, srect is its ball.
for _, entry in ipairs { table.unpack(SETS, 1, #SETS - 1) } do
  local name = entry[1]
  local model = name == "scenarios" and three_rows or one_row(NOMINAL)
  local set = rdt.sets[name](entry[2](name == "scenarios" and 1 or 0.4))
  local border, worst, seen = border_of(model, set), worst_case(model, set, WORTH), {}
  local fair = 1 - worst.good - worst.bad
  local value = worst.bad * WORTH[BAD] + fair * WORTH[FAIR] + worst.good * WORTH[GOOD]
  rdt.check(value < 6.1, name .. "'s worst case is worth less than the nominal row")
  worst_cases:add { set = name, bad = worst.bad, fair = fair, good = worst.good, value = value }
  shapes:add { set = name, part = "nominal", good = NOMINAL[GOOD], bad = NOMINAL[BAD] }
  shapes:add { set = name, part = "worst case", good = worst.good, bad = worst.bad }
  shapes:add { set = name, part = "edge of the simplex", good = 0, bad = 1 }
  shapes:add { set = name, part = "edge of the simplex", good = 1, bad = 0 }
  for _, point in ipairs(border) do
    if not seen[point.good] then
      local low, high = section(border, point.good)
      shapes:add { set = name, part = "set", good = point.good, bad = 0 / 0, low = low, high = high }
      seen[point.good] = true
    end
  end
end

worst_cases:print "Nature's row for p = (0.25, 0.35, 0.4) and outcomes worth (0, 6, 10)":save()
shapes:plot {
  x = "good", y = "bad", by = "part", facet = "set", facet_columns = 4, size = { 7.5, 6.4 },
  band = { low = "low", high = "high", label = "the set" }, xrange = { 0, 1 }, yrange = { 0, 1 },
  xlabel = "q(good)", ylabel = "q(bad)",
}

-- The costs --------------------------------------------------------------------------------------

local machine = rdt.domains.machine_replacement()
local machines = ensemble {
  rdt.domains.machine_replacement { wear = 0.65, short_repair = 0.8, long_repair = 0.02 },
  rdt.domains.machine_replacement { wear = 0.95, short_repair = 0.4, long_repair = 0.18 },
}

---Radii are in different units, so the sets are compared by the mass that nature moves, on average
---over the states and the policy's actions.
---@param solution rdt.Solution
---@return number
local function mass_moved(solution)
  local moved = 0
  for state, chances in pairs(solution.policy) do
    for action, chance in pairs(chances) do
      for _, step in ipairs(machine:row(state, action)) do
        local change = solution.nature:probability(state, action, step.next_state) - step.probability
        moved = moved + chance * math.abs(change) / 2
      end
    end
  end
  return moved / machine.state_count
end

local nominal = rdt.solve(machine, { discount = opt.discount, tolerance = 1e-9 }).initial_value
local costs = rdt.table { name = "costs", columns = { "set", "size", "moved", "value" }, decimals = 6 }
for _, entry in ipairs(SETS) do
  local name, previous = entry[1], nominal
  for _, size in ipairs(rdt.linspace(0, 0.5, 11)) do
    local solution = rdt.solve(name == "scenarios" and machines or machine,
      { discount = opt.discount, set = rdt.sets[name](entry[2](size)), tolerance = 1e-9 })
    rdt.check_near(solution.initial_value, size == 0 and nominal or math.min(previous, solution.initial_value),
      1e-8, name .. "'s value, which starts at the nominal one and only falls,")
    costs:add { set = name, size = size, moved = mass_moved(solution), value = solution.initial_value }
    previous = solution.initial_value
  end
end

costs:plot {
  x = "moved", y = "value", by = "set", title = "Machine replacement", size = { 6, 4.5 },
  xlabel = "mass that nature moves in a step", ylabel = "worst-case return",
}
