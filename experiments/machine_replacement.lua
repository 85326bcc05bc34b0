-- How much return can be guaranteed on the machine-replacement problem, as three kinds of
-- uncertainty set grow around its transition probabilities?
local rdt = require "redoubt"

local opt = rdt.options {
  discount = { 0.8, "discount factor" },
  sets = { { "l1", "interval", "srect" }, "uncertainty sets that take a radius" },
}
local model = rdt.domains.machine_replacement()

local results = rdt.sweep {
  over = { set = opt.sets, radius = rdt.linspace(0, 0.5, 21) },
  decimals = 6,
  run = function(cell)
    local set = rdt.sets[cell.set] { radius = cell.radius }
    local solution = rdt.solve(model, { discount = opt.discount, set = set, tolerance = 1e-9 })
    return { value = solution.initial_value }
  end,
}

results:where { radius = 0.2 }:print()
results:plot { x = "radius", y = "value", by = "set", title = "Machine replacement", ylabel = "worst-case return" }
