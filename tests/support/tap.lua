-- For Lua tests: call tap.test for each case, then tap.done.
local tap = {}
local count = 0

function tap.test(name, body)
  local passed, problem = pcall(body)
  count = count + 1
  if not passed then
    print("# " .. tostring(problem):gsub("\n", "\n# "))
  end
  print(("%s %d - %s"):format(passed and "ok" or "not ok", count, name))
end

function tap.skip(name, reason)
  count = count + 1
  print(("ok %d - %s # SKIP %s"):format(count, name, reason))
end

function tap.done()
  print("1.." .. count)
end

-- Numbers must agree in kind too: 1 is not 1.0.
function tap.equal(got, expected)
  if got ~= expected or math.type(got) ~= math.type(expected) then
    error(("got %s, not %s"):format(got, expected), 2)
  end
end

function tap.near(got, expected, within)
  if not (math.abs(got - expected) <= (within or 1e-6)) then -- luacheck: ignore 581
    error(("got %.17g, not %.17g"):format(got, expected), 2)
  end
end

-- Calls a function, which must raise an error that mentions `part` and a line of the test.
function tap.raises(part, ...)
  local passed, problem = pcall(...)
  if passed or not problem:find(part, 1, true) or not problem:find "%.lua:%d+: " then
    error(("expected an error with \"%s\", got: %s"):format(part, passed and "none" or problem), 2)
  end
end

function tap.write(path, text)
  local file <close> = assert(io.open(path, "w"))
  assert(file:write(text))
  return path
end

return tap
