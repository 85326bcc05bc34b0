-- Wang et al. 2023, Figures 1 to 3: robust average reward as the limit of discounting
--
-- Wang, Velasquez, Atia, Prater-Bennette and Zou, "Robust Average-Reward Markov Decision Processes",
-- AAAI 2023. Its random models are unseeded, so only the shape can be reproduced. The sets and the
-- number of states are the paper's; a total variation of 0.6 is an L1 radius of 1.2.
local rdt = require "redoubt"

local opt = rdt.options {
  size = { 20, "states" }, actions = { 30, "in each state" }, garnet = { 1, "the model's seed" },
}
local model = rdt.domains.garnet { size = opt.size, actions = opt.actions, branching = opt.size, seed = opt.garnet }
local SETS = {
  { "contamination 0.4", "contamination:radius=0.4" }, { "total variation 0.6", "l1:radius=1.2" },
  { "KL 0.8", "kl:radius=0.8" },
}
local STEPS = { 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000 }

local curves = rdt.table { name = "limit", columns = { "set", "step", "discounted", "iterated" }, decimals = 7 }
for _, case in ipairs(SETS) do
  local name, set = table.unpack(case)
  local average = { objective = "average", set = set, tolerance = 1e-9 }
  local gain = rdt.solve(model, average).gain

  ---The largest distance of any state's scaled value from the gain.
  ---@param solution rdt.Solution
  ---@param scale number
  ---@return number
  local function distance(solution, scale)
    local most = 0
    for _, value in pairs(solution.values) do
      most = math.max(most, math.abs(scale * value - gain))
    end
    return most
  end

  -- The paper's iteration is V <- max (1 - g) r + g worst(V), with g = (t + 1) / (t + 2) at step t.
  -- From zero, that is undiscounted value iteration divided by the number of steps plus one.
  local iterate
  for _, step in ipairs(STEPS) do
    local discount = step / (step + 1)
    iterate = rdt.solve(model, { objective = "finite", horizon = step, set = set })
    curves:add {
      set = name, step = step, iterated = distance(iterate, 1 - discount),
      discounted = distance(rdt.solve(model, { discount = discount, set = set, tolerance = 1e-8 }), 1 - discount),
    }
  end

  for _, method in ipairs { "discounted", "iterated" } do
    local errors = curves:where { set = name }:column(method)
    rdt.compare { ("%s: %s error's slope, 100 to 1000"):format(name, method), math.log(errors[10] / errors[7], 10),
      shape = -1, within = 0.05 }
  end
  rdt.compare { name .. ": gain lost by the last greedy policy", gain - rdt.evaluate(model, iterate, average).gain,
    shape = 0, within = 1e-6 }
  local relative = rdt.solve(model, { objective = "average", set = set, algorithm = "vi", tolerance = 1e-9 })
  rdt.compare { name .. ": relative value iteration's error", relative.gain - gain, shape = 0, within = 1e-6 }
end
curves:plot { x = "step", y = { "discounted", "iterated" }, facet = "set", logx = true, logy = true,
  title = "Scaled values at discount t / (t + 1), and after t steps of the iteration",
  xlabel = "t", ylabel = "error in the gain" }
