-- Ho, Petrik and Wiesemann 2026: sweeps of value iteration for s-rectangular L1, L2, KL and Burg
--
-- The published counts are the MOSEK runs logged in the authors' repository, wolframwi/fast-robust-mdps,
-- which goes with arXiv 2602.05591. Their own solvers differ from each other by 2 sweeps.
local rdt = require "redoubt"

local SIZES = { 0.05, 0.1, 0.2 }
local CASES = { -- the model, the ball, the logged counts, and reference values of state 0 at the stop
  { "chain10", "l1", { 876, 844, 777 }, { 58.71190, 42.94440, 22.44317 } },
  { "chain10", "l2", { 849, 790, 709 } },
  { "chain10", "kl", { 842, 829, 799 }, { 42.44764, 37.20616, 27.69910 } },
  { "chain10", "burg", { 842, 827, 794 } },
  { "riverswim6", "l1", { 381, 365, 339 }, { 0.445926, 0.380021, 0.290499 } },
  { "riverswim6", "l2", { 376, 352, 309 } },
  { "riverswim6", "kl", { 562, 521, 406 }, { 2.719643, 1.796198, 0.568924 } },
  { "riverswim6", "burg", { 564, 528, 457 } },
  { "machine20", "l1", { 817, 819, 825 } },
  { "forest50", "l1", { 841, 838, 832 } },
}

local MODELS = {
  chain10 = rdt.model(function(add)
    for state = 0, 9 do
      for action, leftward in ipairs { 0.9, 0.1 } do
        local reward = state == 0 and action == 1 and 0.2 or state == 9 and action == 2 and 1 or 0
        add(state, action, math.max(state - 1, 0), leftward, reward)
        add(state, action, math.min(state + 1, 9), 1 - leftward, reward)
      end
    end
  end),
  riverswim6 = rdt.domains.river_swim { advance = 0.05, fall_back = 0.35, first_advance = 0.4, last_fall_back = 0.4,
    left_reward = 0.005, right_reward = 1, fall_back_reward = 1 },
  machine20 = rdt.model(function(add)
    for state = 0, 19 do
      add(state, "keep", math.min(state + 1, 19), 1, -0.1 - 0.02 * state)
      add(state, "replace", 0, 1, -2)
    end
  end),
  forest50 = rdt.domains.forest { size = 50 },
}

---Nature may reach any state, and a transition that the model does not list pays 0.
---For the divergences, the authors replace each row p by (p + 0.1 / states) / 1.1.
---@param cell { model: string, ball: string, size: number }
---@return rdt.Row
local function iterate(cell)
  local model, is_norm = MODELS[cell.model], cell.ball == "l1" or cell.ball == "l2"
  local budget = cell.ball == "l1" and cell.size or cell.size ^ 2 / (is_norm and 1 or 2)
  local values, sweeps = rdt.iterate(is_norm and model or rdt.smooth(model, 0.1 / 1.1), {
    discount = 0.99, residual = 1e-4, support = "all", unlisted_reward = 0,
    set = rdt.sets.srect { ball = cell.ball, radius = budget, squared = cell.ball == "l2" or nil },
  })
  return { sweeps = sweeps, value = values[0] }
end

local cells = {}
for i, case in ipairs(CASES) do
  cells[i] = { model = case[1], ball = case[2] }
end
local runs = rdt.sweep { name = "runs", cells = cells, over = { size = SIZES }, run = iterate, decimals = 7 }

local counts = rdt.table { name = "sweeps", columns = { "model", "ball", "size", "logged", "redoubt" } }
for _, case in ipairs(CASES) do
  local name, found = case[1] .. " " .. case[2], runs:where { model = case[1], ball = case[2] }
  rdt.compare { name .. ": sweeps", found:column "sweeps", published = case[3], within = 2 }
  if case[4] then
    rdt.compare { name .. ": v(0) at the stop", found:column "value", reference = case[4], within = 1e-5 }
  end
  for i, size in ipairs(SIZES) do
    counts:add { model = case[1], ball = case[2], size = size, logged = case[3][i], redoubt = found[i].sweeps }
  end
end
counts:plot { kind = "points", x = "logged", y = "redoubt", by = "ball", xlabel = "sweeps that the authors logged",
  ylabel = "sweeps in redoubt" }
