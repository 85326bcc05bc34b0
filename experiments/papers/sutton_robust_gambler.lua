-- Sutton and Barto's gambler, made robust: a coin that may not be as good as it seems
--
-- This is not in the book, so its numbers are closed forms. With a favourable coin the gambler
-- stakes 1 at a time. Once nature can make the coin unfavourable, bold play is best.
local rdt = require "redoubt"

local GOAL, START, HEADS = 20, 10, 0.55
local model = rdt.domains.gambler { goal = GOAL, heads = HEADS }

---@param radius number by which nature may change the chance of heads
---@return table
local function options(radius)
  return { objective = "reach", target = "goal", set = rdt.sets.interval { radius = radius }, tolerance = 1e-10 }
end

---The gambler's ruin: the chance that stakes of 1 double the capital.
---@param heads number
---@return number
local function timid_chance(heads)
  return 1 / (1 + ((1 - heads) / heads) ^ START)
end

local nominal = rdt.solve(model, options(0))
local chances = rdt.sweep {
  name = "chances", over = { radius = rdt.linspace(0, 0.15, 16) }, decimals = 8,
  run = function(cell)
    return {
      ["nominal policy"] = rdt.evaluate(model, nominal, options(cell.radius)).values[START],
      ["robust policy"] = rdt.solve(model, options(cell.radius)).values[START],
    }
  end,
}

for _, row in ipairs(chances:where(function(row) return row.radius * 20 % 1 == 0 end)) do
  local heads = HEADS - row.radius
  rdt.compare { ("nominal and robust chances at radius %g"):format(row.radius),
    { row["nominal policy"], row["robust policy"] },
    reference = { timid_chance(heads), math.max(timid_chance(heads), heads) }, within = 1e-6 }
end
local flips = rdt.flips { over = { 0, 0.15 }, states = { START },
  solve = function(radius) return rdt.solve(model, options(radius)) end }
rdt.compare { "radius at which the stake changes", flips:column "at", reference = { HEADS - 0.5 }, within = 1e-4 }
rdt.compare { "from and to", { flips[1].from, flips[#flips].to }, reference = { 1, START } }

chances:plot { x = "radius", y = { "nominal policy", "robust policy" }, marks = { { x = 0.05, label = "a fair coin" } },
  xlabel = "doubt in the chance of heads, 0.55", ylabel = "worst chance of doubling 10" }
