-- Haddad and Monmege: the usual stopping rule's wrong answer, beside the certified one
--
-- The chain and its exact results are those of the Quantitative Verification Benchmark Set, where it
-- is haddad-monmege. A walk must make N steps outward in a row, so values creep, and value iteration
-- stops on a small change while it is still far off. Its counts of sweeps are reference values.
local rdt = require "redoubt"

local opt = rdt.options { largest = { 20, "the largest N in the figure" } }

---@param n integer
---@param left number the chance of setting out towards the target, state 0
---@return rdt.Model
local function chain(n, left)
  return rdt.model { start = n, transitions = function(add)
    add(n, "go", n - 1, left, 1)
    add(n, "go", n + 1, 1 - left, 1)
    for distance = 1, n - 1 do
      for side = -1, 1, 2 do
        add(n + side * distance, "go", n + side * (distance + 1), 0.5, 1)
        add(n + side * distance, "go", n, 0.5, 1)
      end
    end
  end }
end

---@param n integer
---@param left number
---@param residual number
---@return number chance
---@return integer sweeps
local function usual(n, left, residual)
  local values, sweeps = rdt.iterate(chain(n, left), { objective = "reach", target = { 0 }, residual = residual })
  return values[n], sweeps
end

local REACH = { objective = "reach", target = { 0 } }
rdt.sweep {
  name = "chances", over = { n = rdt.linspace(2, opt.largest, opt.largest - 1) }, decimals = 5,
  run = function(cell)
    local n = math.floor(cell.n)
    return {
      certified = rdt.solve(chain(n, 0.7), REACH).initial_value,
      ["change below 1e-3"] = usual(n, 0.7, 1e-3), ["change below 1e-4"] = usual(n, 0.7, 1e-4),
    }
  end,
}:plot { x = "n", y = { "certified", "change below 1e-3", "change below 1e-4" }, yrange = { -0.02, 0.75 },
  xlabel = "N", ylabel = "reported chance of the target" }

local twenty = chain(20, 0.7)
rdt.compare { "N = 20: certified chance", rdt.solve(twenty, REACH).initial_value, published = 0.7, within = 1e-6 }
rdt.compare { "N = 20: expected steps", rdt.solve(twenty, { objective = "total", tolerance = 0.01 }).initial_value,
  published = 1572862, within = 0.1 }
for _, case in ipairs {
  { 10, 0.5, 1e-3, 0.0009765625, 10 }, { 20, 0.7, 1e-6, 1.335e-6, 21 }, { 100, 0.7, 1e-6, 0, 20 },
} do
  local n, left, residual, chance, sweeps = table.unpack(case)
  rdt.compare { ("N = %d, p = %g, change below %g: chance, sweeps"):format(n, left, residual),
    { usual(n, left, residual) }, reference = { chance, sweeps }, within = 1e-9 }
end

-- A run at N = 100 lasts 2e30 steps, which is past double precision.
local long = rdt.solve(chain(100, 0.7), { objective = "reach", target = { 0 } })
rdt.compare { "N = 100: certified chance", long.initial_value, published = 0.7, within = 1e-6 }
