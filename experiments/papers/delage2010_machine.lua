-- Delage and Mannor 2010: machine replacement's return against an L1 budget, on both supports
--
-- The model is the one that craam2 ships for that paper and for Wiesemann, Kuhn and Rustem (2013),
-- at discount 0.8 from a uniform start. No number here was read in either paper: all are reference
-- values. Papers differ on whether nature may use transitions of chance 0, and it matters.
local rdt = require "redoubt"

local opt = rdt.options { points = { 21, "budgets from 0 to 1 in the figure" } }

-- Listing every successor gives each its cost on arrival.
local MODELS = {
  nominal = rdt.domains.machine_replacement(),
  all = rdt.domains.machine_replacement { list_all = true },
}
local SETS = { sa = rdt.sets.l1, s = rdt.sets.srect }

---@param shape "sa"|"s"
---@param support "nominal"|"all"
---@param budget number
---@return rdt.Solution
local function solve(shape, support, budget)
  return rdt.solve(MODELS[support], { discount = 0.8, set = SETS[shape] { radius = budget }, tolerance = 1e-9 })
end

local curves = rdt.sweep {
  name = "returns", decimals = 6,
  over = { { support = { "nominal", "all" } }, { budget = rdt.linspace(0, 1, opt.points) } },
  run = function(cell)
    local sa, s = solve("sa", cell.support, cell.budget), solve("s", cell.support, cell.budget)
    return { sa = sa.initial_value, s = s.initial_value, gap = s.initial_value - sa.initial_value }
  end,
}
curves:plot { x = "budget", y = { "sa", "s" }, facet = "support", xlabel = "L1 budget", ylabel = "worst-case return" }
curves:plot { name = "gap", x = "budget", y = "gap", facet = "support", free_y = true, xlabel = "L1 budget",
  ylabel = "return under s, less sa" }

local nominal, repaired = solve("sa", "nominal", 0), {}
for state, action in pairs(nominal.actions) do
  repaired[#repaired + 1] = action == "repair" and state or nil
end
rdt.compare { "nominal return", nominal.initial_value, reference = -5.976245, within = 1e-6 }
rdt.compare { "states that repair", repaired, reference = { 5, 6, 7, 8 } }

for _, case in ipairs {
  { "sa", "nominal", { -7.296006, -8.791644, -14.380088 } },
  { "s", "nominal", { -7.275170, -8.728818, -14.159570 } },
  { "sa", "all", { -12.906371, -19.827242, -40.383090 } },
  { "s", "all", { -12.662497, -17.892281, -31.692315 } },
} do
  local returns = {}
  for i, budget in ipairs { 0.1, 0.2, 0.5 } do
    returns[i] = solve(case[1], case[2], budget).initial_value
  end
  rdt.compare { ("%s, support %s, at 0.1 0.2 0.5"):format(case[1], case[2]), returns, reference = case[3],
    within = 1e-6 }
end
