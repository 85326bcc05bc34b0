-- For tests of uncertainty sets: one state whose actions lead to states of given values.
local rdt = require "redoubt"

local sets = {}

-- State 0 has one action for each list of chances, over the states 1, 2, ... A chance that is
-- `false` is left unlisted.
function sets.model(rows)
  return rdt.model(function(add)
    for action, p in ipairs(rows) do
      for i, chance in ipairs(p) do
        add(i, 1, i, 1 / #rows, 0)
        if chance then
          add(0, action, i, chance, 0)
        end
      end
    end
  end)
end

-- Returns state 0's value, and the solution.
function sets.back_up(model, z, set, options)
  options = options or {}
  options.discount, options.set = 1, set
  local solution = rdt.backup(model, { [0] = 0, table.unpack(z) }, options)
  return solution.values[0], solution
end

-- Returns the worst value of one row, and nature's row.
function sets.worst(p, z, set, options)
  local value, solution = sets.back_up(sets.model { p }, z, set, options)
  local q = {}
  for i = 1, #p do
    q[i] = solution.nature:probability(0, 1, i)
  end
  return value, q
end

function sets.list(count, entry)
  local list = {}
  for i = 1, count do
    list[i] = entry(i)
  end
  return list
end

function sets.random_values(count)
  return sets.list(count, function() return 10 * math.random() - 5 end)
end

function sets.random_chances(count)
  local total = 0
  local p = sets.list(count, function()
    local weight = 0.02 + math.random() ^ 2
    total = total + weight
    return weight
  end)
  return sets.list(count, function(i) return p[i] / total end)
end

-- The least x from `low` to `high` at which `holds` turns true.
function sets.bisect(low, high, holds, steps)
  for _ = 1, steps or 50 do
    local middle = (low + high) / 2
    if holds(middle) then
      high = middle
    else
      low = middle
    end
  end
  return high
end

-- The least value of a function with one valley.
function sets.valley(low, high, f, steps)
  for _ = 1, steps or 60 do
    local third = (high - low) / 3
    if f(low + third) < f(high - third) then
      high = high - third
    else
      low = low + third
    end
  end
  return f((low + high) / 2)
end

return sets
