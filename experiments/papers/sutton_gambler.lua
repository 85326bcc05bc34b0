-- Sutton and Barto, Figure 4.3: the gambler's values and stakes
--
-- "Reinforcement Learning: An Introduction", second edition. The book says that its policy stakes
-- everything at 50 but not at 51, and that optimal policies are not unique. The least optimal stake
-- gives its figure. The values are reference values, and the sweeps here are synchronous.
local rdt = require "redoubt"

local model = rdt.domains.gambler { goal = 100, heads = 0.4 }
local solution = rdt.solve(model, { objective = "total", tolerance = 1e-11 })

local values = rdt.table { name = "values", columns = { "sweeps", "capital", "value" }, decimals = 6 }
for _, sweeps in ipairs { 1, 2, 3, "final" } do
  local iterate = sweeps == "final" and solution or rdt.solve(model, { objective = "finite", horizon = sweeps })
  for capital = 1, 99 do
    values:add { sweeps = tostring(sweeps), capital = capital, value = iterate.values[capital] }
  end
end
values:plot { x = "capital", y = "value", by = "sweeps", ylabel = "chance of reaching 100" }

local stakes, ties = rdt.table { name = "stakes", columns = { "capital", "stake" } }, 0
for capital = 1, 99 do
  local best = {}
  for stake, q in pairs(solution.q[capital]) do
    best[#best + 1] = q > solution.values[capital] - 1e-9 and stake or nil
  end
  stakes:add { capital = capital, stake = math.min(table.unpack(best)) }
  ties = ties + #best - 1
end
stakes:plot { kind = "steps", x = "capital", y = "stake", ylabel = "least optimal stake" }

rdt.compare { "stake at 50", stakes[50].stake, published = 50 }
rdt.compare { "the stake at 51 is not the largest", stakes[51].stake < 49, published = true }
rdt.compare { "several policies are optimal", ties > 0, published = true }
for _, case in ipairs {
  { 1, 0.002065625 }, { 25, 0.16 }, { 50, 0.4 }, { 51, 0.403098437 }, { 75, 0.64 }, { 99, 0.964332967 },
} do
  rdt.compare { "value at " .. case[1], solution.values[case[1]], reference = case[2], within = 1e-9 }
end
