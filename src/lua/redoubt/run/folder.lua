-- The run's folder: names for its files, its figures and its manifest.
local command = require "redoubt.run.command"
local core = require "redoubt.core"
local expect = require "redoubt.expect"
local inputs = require "redoubt.run.inputs"
local options = require "redoubt.run.options"

-- The files of a private run, such as a shard or an MPI rank other than 0, are thrown away.
local folder = { private = false }

local draft ---@type string?
local taken = { ["manifest.txt"] = true, ["index.html"] = true, earlier = true, failed = true, journal = true }
local figures, stems = {}, {} ---@type string[], string[] the figures' files, and their names
local previews, preview_places = {}, {} ---@type string[], table<string, integer> the tables, for the page
local next_numbers = {} ---@type table<string, integer> where the search for a free name goes on
local undrawn ---@type string? why some figure is missing

---@return string
local function script_name()
  return (command.script:match "[^/]*$":gsub("(.)%.lua$", "%1"))
end

---@return string
function folder.place()
  return ((command.out or ("results/" .. script_name())):gsub("(.)/+$", "%1"))
end

---@return string draft where files go until the run ends
function folder.open()
  options.settle()
  if not draft then
    draft = core.make_draft(folder.private and (inputs.getenv "TMPDIR" or "/tmp") or folder.place())
    if not command.in_cell then
      inputs.alias(draft, "results")
    end
  end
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
  local key = name .. table.concat { ... }
  local stem, number = name, next_numbers[key] or 1
  while any_taken(stem, { ... }) do
    number = number + 1
    stem = name .. "-" .. number
  end
  next_numbers[key] = number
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

---@param stem string
---@param columns string[]
---@param rows rdt.Row[]
function folder.write_table(stem, columns, rows)
  if folder.private and not command.in_cell then
    return
  end
  core.write_csv(("%s/%s.csv"):format(folder.open(), stem), columns, rows)
  preview_places[stem] = preview_places[stem] or #previews + 1
  previews[preview_places[stem]] = require "redoubt.run.page".table(stem .. ".csv", columns, rows)
end

---Writes STEM.gp and draws it in each format. Without gnuplot the script goes on, and the run fails at its end.
---@param stem string
---@param figure rdt.Figure
---@param formats string[]
function folder.draw(stem, figure, formats)
  if folder.private and not command.in_cell then
    return
  end
  if command.in_cell then
    inputs.need_script "they draw figures, in the script's style"
  end
  local place = folder.open() .. "/"
  core.write_text(place .. stem .. ".gp", figure.script)
  stems[#stems + 1] = stem
  for _, format in ipairs(formats) do
    local files, missing = figure.files(format)
    undrawn = undrawn or missing
    if missing and command.in_cell then
      expect.fail("%s", missing)
    elseif files and format == "terminal" then
      print(files[1][2])
    elseif files then
      for _, file in ipairs(files) do
        core.write_text(place .. file[1], file[2])
      end
      figures[#figures + 1] = files[1][1]
    end
  end
end

---@return string[] names
local function drafted()
  local names = draft and core.list_folder(draft) or {}
  table.sort(names)
  return names
end

---Throws the draft away.
function folder.discard()
  if draft then
    for _, name in ipairs(drafted()) do
      os.remove(draft .. "/" .. name)
    end
    os.remove(draft)
  end
  draft = nil
end

---Removes a file, if it is in the draft.
---@param path string
function folder.withdraw(path)
  if draft and path:sub(1, #draft + 1) == draft .. "/" then
    os.remove(path)
  end
end

---From here on, files go to a draft of this worker's own.
function folder.enter_worker()
  draft, taken, next_numbers, folder.private = nil, {}, {}, true
end

---Removes what a cell has written, so that it can go into the journal with the cell's rows.
---@return string[][]? files each a name and its bytes
function folder.take_cell_files()
  if not draft then
    return nil
  end
  local files = {}
  for i, name in ipairs(drafted()) do
    files[i] = { name, assert(inputs.slurp(draft .. "/" .. name)) }
  end
  folder.discard()
  taken, next_numbers = {}, {}
  return files
end

---Gives a cell's file its place among the run's.
---@param name string
---@param bytes string
function folder.add_file(name, bytes)
  local path = folder.output(name)
  core.write_text(path, bytes)
  stems[#stems + 1] = path:match "([^/]*)%.gp$"
end

---@return rdt.Stop?
function folder.missing_figures()
  local advice = ", then run again, or run gnuplot on each .gp file"
  return undrawn and { kind = "failed", message = undrawn .. advice } or nil
end

---The entries of the run's folder that it has read, or that hold something that it has read.
---@return table<string, boolean>
local function held_names()
  local read, held = inputs.real_paths(), {}
  for _, name in ipairs(core.list_folder(folder.place())) do
    held[name] = read[core.real_path(folder.place() .. "/" .. name)]
  end
  return held
end

---Fails a run whose files could take their places only by displacing one of its inputs.
---@return rdt.Stop?
function folder.displaced_input()
  local names = not folder.private and drafted() or {}
  local held = names[1] and held_names() or {}
  for _, name in ipairs(table.move({ "index.html", "manifest.txt" }, 1, 2, #names + 1, names)) do
    local path = folder.place() .. "/" .. name
    local plain = core.file_kind(path, true) == "file"
    if held[name] and not (plain and core.hash_file(path) == core.hash_file(draft .. "/" .. name)) then
      local message = "the run has read %s, so its own file cannot go there: choose another name, or another --out"
      return { kind = "failed", message = message:format(path) }
    end
  end
end

---Puts the run's files in place.
---@param succeeded boolean
---@return string[] notes on where they are
function folder.close(succeeded)
  local names = drafted()
  if folder.private or not (draft and names[1]) then
    folder.discard()
    return {}
  end
  local manifest = ("version: redoubt %s\n%s%sstatus: %s\n"):format(
    core.version, options.describe(), inputs.describe(), succeeded and "finished" or "failed")
  core.write_text(draft .. "/index.html", require "redoubt.run.page".render {
    title = script_name(), succeeded = succeeded, files = names, figures = stems, tables = previews,
    manifest = manifest,
  })
  local held = held_names()
  names = drafted()
  core.write_text(draft .. "/manifest.txt", ("%sfile: %s\n"):format(manifest, table.concat(names, "\nfile: ")))
  names[#names + 1] = "manifest.txt"
  local placed, files, notes = pcall(require "redoubt.run.placement", {
    folder = folder.place(), draft = draft, names = names, held = held, succeeded = succeeded,
  })
  if not placed then
    expect.fail("this run's files stay in %s: %s", draft, files)
  end
  notes[#notes + 1] = (succeeded and "Results: " or "What the run finished is in ") .. files
  notes[#notes + 1] = ("Page: %s/index.html"):format(files)
  for _, figure in ipairs(figures) do
    notes[#notes + 1] = ("Figure: %s/%s"):format(files, figure)
  end
  return notes
end

return folder
