-- The run's folder: names for its files, its figures and its manifest.
local core = require "redoubt.core"
local expect = require "redoubt.expect"
local options = require "redoubt.options"

local folder = {}

local draft ---@type string?
local taken = { ["manifest.txt"] = true, earlier = true, failed = true }
local figures = {} ---@type string[]
local undrawn ---@type string? why some figure is missing

---@return string
local function place()
  local script_name = options.command.script:match "[^/]*$":gsub("(.)%.lua$", "%1")
  local path = options.command.out or ("results/" .. script_name)
  return (path:gsub("(.)/+$", "%1"))
end

---Makes the folder. Call it ahead of long work, to learn early if that cannot be saved.
---@return string draft where files go until the run ends
function folder.open()
  options.settle()
  draft = draft or core.begin_folder(place())
  return draft
end

---@param name any
function folder.check_name(name)
  expect.value(name, "string", "a name")
  if not name:find "^[^./%c][^/%c]*$" or #name > 200 then
    expect.fail("'%s' cannot name a file: use up to 200 bytes, no slash and no dot first", name)
  end
end

---Letter case is ignored, as it is by some file systems.
---@param stem string
---@param extensions string[]
---@return boolean
local function any_taken(stem, extensions)
  for _, extension in ipairs(extensions) do
    if taken[(stem .. extension):lower()] then
      return true
    end
  end
  return false
end

---Reserves NAME.EXTENSION, or else NAME-2.EXTENSION and so on.
---@param name string
---@param ... string extensions, with their dots
---@return string stem
function folder.claim(name, ...)
  folder.check_name(name)
  local stem, number = name, 1
  while any_taken(stem, { ... }) do
    number = number + 1
    stem = name .. "-" .. number
  end
  for _, extension in ipairs { ... } do
    taken[(stem .. extension):lower()] = true
  end
  return stem
end

---A path for a file of the script's own, which joins the run's results.
---@param name string
---@return string
function folder.output(name)
  folder.check_name(name)
  local stem, extension = name:match "^(.+)(%.[^.]*)$"
  stem, extension = stem or name, extension or ""
  return folder.open() .. "/" .. folder.claim(stem, extension) .. extension
end

---Writes STEM.gp and draws it in each format. Without gnuplot the script goes on, and the run fails at its end.
---@param stem string
---@param script string
---@param formats string[]
function folder.draw(stem, script, formats)
  local path = folder.open() .. "/" .. stem
  core.write_text(path .. ".gp", script)
  for _, format in ipairs(formats) do
    local figure, missing = core.draw(path .. ".gp", format)
    undrawn = undrawn or missing
    if figure and format == "terminal" then
      print((figure:gsub(" +\n", "\n")))
    elseif figure then
      -- A PDF's date would make each run differ from the last. Spaces keep the offsets in the file.
      core.write_text(path .. "." .. format, format ~= "pdf" and figure
        or (figure:gsub("/CreationDate %([%w:+'-]*%)", function(date) return (" "):rep(#date) end)))
      figures[#figures + 1] = stem .. "." .. format
    end
  end
end

---@return rdt.Stop?
function folder.missing_figures()
  local advice = ", then run again, or run gnuplot on each .gp file"
  return undrawn and { kind = "failed", message = undrawn .. advice } or nil
end

---Puts the run's files in place.
---@param succeeded boolean
---@return string[] notes on where they are
function folder.close(succeeded)
  if not draft then
    return {}
  end
  local manifest = ("version: redoubt %s\n%sstatus: %s\n"):format(
    core.version, options.describe(), succeeded and "finished" or "failed")
  local files, earlier = core.finish_folder(place(), draft, manifest, succeeded)
  local notes = {}
  if earlier then
    notes[#notes + 1] = "The earlier results differ, and are kept in " .. earlier
  end
  if files then
    notes[#notes + 1] = (succeeded and "Results: " or "What the run finished is in ") .. files
    for _, figure in ipairs(figures) do
      notes[#notes + 1] = ("Figure: %s/%s"):format(files, figure)
    end
  end
  return notes
end

return folder
