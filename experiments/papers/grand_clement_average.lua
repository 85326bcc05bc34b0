-- Grand-Clement, Petrik and Vieille: three algorithms for robust average reward
--
-- The model and the sets follow the authors' code for arXiv 2312.03618. Their plotted values were not
-- available, so the numbers are reference values, and errors are taken from the certified gain.
local rdt = require "redoubt"

local model = rdt.domains.machine_replacement { levels = 18, reward = function(state, action)
  local waiting, repairing = 1, state == 18 and 0.05 or 0.1
  if state == 19 then
    waiting, repairing = 0.5, 0.08
  end
  return (action == "wait" and waiting or repairing) / (state + 1)
end }

local function lower(state, action, next_state)
  return 0.95 * model:probability(state, action, next_state)
end
local SETS = {
  box = rdt.sets.interval { lower = lower, upper = function(...) return math.min(1, lower(...) + 0.05) end },
  ["L2 ball"] = rdt.sets.l2 { radius = 0.05 },
}

---@param set? rdt.Set
---@return number
local function gain_of(set)
  return rdt.solve(model, { objective = "average", set = set, tolerance = 1e-11 }).gain
end

local METHODS = { "discounted solves", "rising horizon", "rising discount" }
local errors = rdt.sweep {
  name = "errors", columns = METHODS, decimals = 8,
  over = { { set = { "box", "L2 ball" } }, { step = { 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000 } } },
  run = function(cell)
    local set, step = SETS[cell.set], cell.step
    local gain = gain_of(set)
    local discounted = rdt.solve(model, { discount = step / (step + 1), set = set, tolerance = 1e-8 }).initial_value
    local total = rdt.solve(model, { objective = "finite", horizon = step, set = set }).initial_value
    -- From zero, the iteration with a rising discount is the undiscounted one over step + 1.
    return {
      ["discounted solves"] = math.abs(discounted / (step + 1) - gain),
      ["rising horizon"] = math.abs(total / step - gain),
      ["rising discount"] = math.abs(total / (step + 1) - gain),
    }
  end,
}
errors:plot { x = "step", y = METHODS, facet = "set", logx = true, logy = true, xlabel = "iteration",
  ylabel = "error in the gain" }

rdt.compare { "nominal gain", gain_of(), reference = 0.360021618, within = 1e-9 }
rdt.compare { "gain under the box", gain_of(SETS.box), reference = 0.348107771, within = 1e-9 }
for _, case in ipairs { { 10, 1.11e-2, 4.18e-2 }, { 100, 1.02e-3, 4.46e-3 }, { 1000, 1.02e-4, 4.50e-4 } } do
  local row = errors:where { set = "box", step = case[1] }[1]
  rdt.compare { ("box, iteration %d: rising horizon, discount"):format(case[1]),
    { row["rising horizon"], row["rising discount"] }, reference = { case[2], case[3] }, within = 5e-4 / case[1] }
end
for _, runs in ipairs(errors:group "set") do
  local slopes = {}
  for i, method in ipairs(METHODS) do
    slopes[i] = math.log(runs[10][method] / runs[7][method], 10)
  end
  rdt.compare { runs[1].set .. ": the errors' slopes, 100 to 1000", slopes, shape = { -1, -1, -1 }, within = 0.05 }
end
