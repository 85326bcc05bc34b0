-- PRISM's interval robot: five closed forms over the interval's width
--
-- The model and the expected results are those of imdps/robot.prism in PRISM's test suite. One move
-- succeeds with a chance from 0.5 - d to 0.5 + d, and each step costs 1.
local rdt = require "redoubt"

---@param d number
---@return rdt.Model
local function robot(d)
  local low, high = 0.5 - d, 0.5 + d
  return rdt.model { start = 0, columns = { "lower", "upper", "reward" }, transitions = {
    { 0, "east", 1, 0.6, 0.6, 1 }, { 0, "east", 0, 0.4, 0.4, 1 },
    { 0, "south", 3, 0.8, 0.8, 1 }, { 0, "south", 1, 0.1, 0.1, 1 }, { 0, "south", 4, 0.1, 0.1, 1 },
    { 1, "east", 2, 0.8, 0.9, 1 }, { 1, "east", 1, 0.1, 0.2, 1 },
    { 1, "south", 4, low, high, 1 }, { 1, "south", 2, low, high, 1 },
    { 4, "east", 5, 1, 1, 1 }, { 4, "west", 3, 0.6, 0.6, 1 }, { 4, "west", 4, 0.4, 0.4, 1 },
    { 5, "north", 2, 0.9, 0.9, 1 }, { 5, "north", 5, 0.1, 0.1, 1 }, { 5, "west", 4, 1, 1, 1 },
  } }
end

local QUERIES = {
  { objective = "reach", target = "5", nature = "worst",
    exact = function(d) return math.max(0.5 - d, 0.15 - d / 10) end },
  { objective = "reach", target = "5", nature = "best", exact = function(d) return 0.5 + d end },
  { objective = "total", target = "2,3,5", nature = "best",
    exact = function(d) return math.min(109 / 90, 1.25 - d / 10) end },
  { objective = "total", target = "2,3,5", nature = "worst", exact = function() return 98 / 80 end },
  { objective = "total", target = "2,3", nature = "worst", exact = function() return 31 / 24 end },
}

---@param query table
---@param d number
---@return rdt.Solution
local function solve(query, d)
  return rdt.solve(robot(d), { objective = query.objective, target = query.target, nature = query.nature,
    minimize = query.objective == "total", tolerance = 1e-10 })
end

local curves = rdt.table { name = "queries", columns = { "query", "nature", "d", "value" }, decimals = 6 }
for _, query in ipairs(QUERIES) do
  local name = (query.objective == "reach" and "chance of " or "steps to ") .. query.target
  local found, expected, furthest = {}, {}, 0
  for _, d in ipairs(rdt.linspace(0, 0.49, 50)) do
    local value = solve(query, d).initial_value
    curves:add { query = name, nature = query.nature, d = d, value = value }
    furthest = math.max(furthest, math.abs(value - query.exact(d)))
    if d == 0.05 or d == 0.25 or d == 0.45 then
      found[#found + 1], expected[#expected + 1] = value, query.exact(d)
    end
  end
  name = ("%s, %s nature"):format(name, query.nature)
  rdt.compare { name .. ", d = 0.05 0.25 0.45", found, published = expected, within = 1e-6 }
  rdt.compare { name .. ", largest miss", furthest, published = 0, within = 1e-8 }
end

local flips = rdt.flips { over = { 0, 0.49 }, states = { 0 }, solve = function(d) return solve(QUERIES[1], d) end }
rdt.compare { "d at the first curve's kink", flips:column "at", reference = { 7 / 18 }, within = 1e-6 }
curves:plot { x = "d", y = "value", by = "nature", facet = "query", free_y = true, xlabel = "half-width d" }
