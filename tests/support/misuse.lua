-- Spoils each part of a good call's arguments in turn, and judges what the call then does.
local misuse = { calls = 0 }

local function is_plain(value)
  return type(value) == "table" and not getmetatable(value)
end

local function sorted_keys(map)
  local keys = {}
  for key in next, map do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  return keys
end
misuse.sorted_keys = sorted_keys

local function copy(value)
  if not is_plain(value) or rawget(value, "itself") then
    return value
  end
  local made = {}
  for key, part in next, value do
    made[key] = copy(part)
  end
  return made
end

-- An object whose finalizer has run, which another finalizer has brought back.
function misuse.collected(make)
  local object
  setmetatable({ make() }, { __gc = function(holder) object = holder[1] end })
  collectgarbage()
  collectgarbage()
  return assert(object)
end

-- The keys that lead to each part, and to one more beside the parts of each table.
local function places_in(value, path, places)
  local keys = sorted_keys(value)
  keys[#keys + 1] = #value + 1
  keys[#keys + 1] = path[1] and "stray"
  for _, key in ipairs(keys) do
    local place = { table.unpack(path) }
    place[#place + 1], place.good = key, value[key]
    places[#places + 1] = place
    if is_plain(value[key]) and (type(key) ~= "number" or key <= 2 or not path[1]) then
      places_in(value[key], place, places)
    end
  end
  return places
end

local function put(arguments, place, value)
  for depth = 1, #place - 1 do
    arguments = is_plain(arguments) and arguments[place[depth]]
  end
  if is_plain(arguments) and not rawget(arguments, "itself") then
    arguments[place[#place]] = value
  end
end

-- Lua's own complaints, from inside the module, tell a user nothing.
local OBSCURE = {
  "%[redoubt%]", "attempt to", "bad argument", "stack overflow", "not enough memory", "out of memory",
  "number has no integer", "invalid order", "could not draw", "crashed",
}

local function fault_of(passed, problem, must_fail)
  if passed then
    return must_fail and "is accepted"
  elseif type(problem) ~= "string" or not problem:find "%.lua:%d+: " then
    return "names no line: " .. tostring(problem)
  end
  for _, pattern in ipairs(OBSCURE) do
    if problem:find(pattern) and not problem:find "misuse.lua:%d+: attempt to" then
      return "is obscure: " .. problem
    end
  end
end

local function cases_of(example, values)
  local cases = {}
  for _, place in ipairs(places_in({ table.unpack(example) }, {}, {})) do
    local name = table.concat(place, ".")
    local strict = (place.good ~= nil or place[2] ~= nil) and not (example.lenient and name:find(example.lenient))
    for _, bad in ipairs(values) do
      local label = name .. " = " .. bad[1]
      if not (example.slow and label:find(example.slow)) then
        cases[#cases + 1] = { place = place, value = bad[2], label = label, must_fail = strict and bad.never }
        cases[#cases + 1] = type(place.good) == "function" and {
          place = place, value = function() return bad[2] end, label = name .. " returns " .. bad[1],
        } or nil
      end
    end
  end
  return cases
end

local function try(call, example, faults, first, second)
  local arguments = copy { table.unpack(example) }
  put(arguments, first.place, copy(first.value))
  if second then
    put(arguments, second.place, copy(second.value))
  end
  misuse.calls = misuse.calls + 1
  local passed, problem = pcall(call, table.unpack(arguments, 1, #example + 1))
  local fault = fault_of(passed, problem, not second and first.must_fail)
  faults[#faults + 1] = fault and ("%s%s %s"):format(first.label, second and " with " .. second.label or "",
    fault) or nil
end

-- `example` lists good arguments. Its pattern `lenient` matches the places that take anything, and `slow` the
-- cases that rightly take long. Only its `share` of the cases is tried, if it has one. Each of `values` is a
-- label and a value, with `never` if no place may take it.
function misuse.try(call, example, values)
  assert(pcall(call, table.unpack(copy { table.unpack(example) })))
  local cases, faults = cases_of(example, values), {}
  for _, case in ipairs(cases) do
    if math.random() < (example.share or 1) then
      try(call, example, faults, case, nil)
      if math.random(4) == 1 then
        try(call, example, faults, case, cases[math.random(#cases)])
      end
    end
  end
  if faults[1] then
    error(("%d faults:\n%s"):format(#faults, table.concat(faults, "\n", 1, math.min(#faults, 400))), 0)
  end
end

return misuse
