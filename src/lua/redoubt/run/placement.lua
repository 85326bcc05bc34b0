-- Puts a run's files in their places together, out of the draft folder that it wrote them in. No file is ever
-- replaced by a different one: a run that succeeds moves the one before it to earlier/N, and a run that fails
-- goes to failed/N itself.
local core = require "redoubt.core"
local inputs = require "redoubt.run.inputs"

local MANIFEST, NO_SUCH_FILE = "manifest.txt", 2

---@class rdt.Ending
---@field folder string
---@field draft string
---@field names string[] of the draft's files, with the manifest last
---@field held table<string, boolean> the run's inputs in the folder, which never move
---@field succeeded boolean false if one of its files differs from the input of that name

---Whether putting the draft's files in place would lose something. In doubt, it would.
---@param run rdt.Ending
---@return boolean
local function clashes(run)
  for _, name in ipairs(run.names) do
    local old = run.folder .. "/" .. name
    local kind = core.file_kind(old, run.held[name])
    if kind and (kind ~= "file" or core.hash_file(old) ~= core.hash_file(run.draft .. "/" .. name)) then
      return true
    end
  end
  return false
end

---A file that is not there needs no moving.
---@param name string
---@param from string
---@param to string
---@return boolean? moved
local function move(name, from, to)
  local moved, problem, code = os.rename(from .. "/" .. name, to .. "/" .. name)
  if not moved and code ~= NO_SUCH_FILE then
    error(("cannot move %s/%s: %s"):format(from, name, problem), 0)
  end
  return moved
end

---Makes the first of PARENT/1, PARENT/2, ... that is not there.
---@param parent string
---@return string
local function make_numbered(parent)
  local number = 1
  while not core.make_folder(parent .. "/" .. number) do
    number = number + 1
  end
  return parent .. "/" .. number
end

---The files of the last run, by its manifest. Any others are the user's own.
---@param folder string
---@return string[]
local function listed(folder)
  local path = folder .. "/" .. MANIFEST
  local manifest, problem = inputs.slurp(path)
  if not manifest and core.file_kind(path, true) then
    error("cannot read " .. problem, 0)
  end
  local lines = ("\n" .. (manifest or "")):match "\nversion: redoubt .*"
  local names = { lines and MANIFEST }
  for name in (lines or ""):gmatch "\nfile: ([^./\r\n][^/\r\n]*)%f[\r\n\0]" do
    table.insert(names, #names, name)
  end
  return names
end

---Moves the last run's files away, and any others whose names this run needs.
---@param run rdt.Ending
---@param notes string[]
local function make_way(run, notes)
  local earlier = make_numbered(run.folder .. "/earlier")
  notes[#notes + 1] = "The earlier results differ, and are kept in " .. earlier
  for _, name in ipairs(listed(run.folder)) do
    if not run.held[name] then
      move(name, run.folder, earlier)
    end
  end
  for _, name in ipairs(run.names) do
    if not run.held[name] and move(name, run.folder, earlier) then
      notes[#notes + 1] = ("No run wrote %s, but this one needs its name; it is now in %s"):format(name, earlier)
    end
  end
end

---@param run rdt.Ending
---@return string place of the run's files
---@return string[] notes on what made way for them
return function(run)
  local _ <close> = core.lock_folder(run.folder) -- runs that end at the same moment take turns
  local place, notes = run.folder, {}
  if clashes(run) then
    if run.succeeded then
      make_way(run, notes)
    else
      place = make_numbered(run.folder .. "/failed")
    end
  end
  for _, name in ipairs(run.names) do
    if place == run.folder and run.held[name] then
      os.remove(run.draft .. "/" .. name) -- the input stays, and is its equal
    else
      move(name, run.draft, place)
    end
  end
  os.remove(run.draft)
  return place, notes
end
