-- `redoubt run`: runs the script, puts its files in place and gives the exit status.
local core = require "redoubt.core"
local folder = require "redoubt.folder"
local options = require "redoubt.options"

local STATUS = { help = 0, failed = 1, usage = 2, uncertified = 3 }

---@param path string
local function run_script(path)
  local script, problem = loadfile(path, "t")
  if not script then
    error(problem, 0)
  end
  -- A script that never says ".options" has none, so its flags can be judged before it runs.
  local file <close> = assert(io.open(path))
  local source = file:read "a"
  if source ~= "" and not source:find "%.options" then
    options.settle()
  end
  package.path = (path:match "^[^;?]*/" or "./") .. "?.lua;" .. package.path
  script()
  options.settle()
end

---@param stop? rdt.Stop
---@return integer status
local function finish(stop)
  if stop and stop.kind == "help" then
    print(stop.message)
    return STATUS.help
  end
  stop = stop or folder.missing_figures()
  io.stdout:flush()
  if stop then
    collectgarbage() -- removes any half-written file
    local sweep = package.loaded["redoubt.sweep"]
    io.stderr:write("redoubt: ", stop.message, sweep and sweep.failed_cell(stop.message) or "", "\n")
  end
  for _, note in ipairs(folder.close(not stop)) do
    io.stderr:write(note, "\n")
  end
  return stop and STATUS[stop.kind] or 0
end

-- Runs repeat, numbers keep their decimal point, and leaving early loses no results.
local function prepare_libraries()
  math.randomseed(0)
  rawset(os, "setlocale", nil)
  local exit = os.exit
  rawset(os, "exit", function(code)
    local succeeded = code == nil or code == true or code == 0
    local status = finish(not succeeded and { kind = "failed", message = "the script called os.exit" } or nil)
    exit(succeeded and status or code, true)
  end)
end

---@param words string[] what follows `redoubt run`
---@return integer status
return function(words)
  prepare_libraries()
  return finish(core.protect(function()
    options.read_command(words)
    run_script(options.command.script)
  end))
end
