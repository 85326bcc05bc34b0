-- The command line of `redoubt run`: its own flags, and those that the script declares.
local core = require "redoubt.core"
local expect = require "redoubt.expect"

local options = {}

local USAGE = [[
Usage: redoubt run %s [--out DIR] [--NAME VALUE]...
Runs a Lua experiment, and keeps its tables, its figures and a manifest in one folder.

]]

local RESERVED = {
  dry_run = true, fresh = true, help = true, jobs = true, keep_going = true, out = true,
  over = true, replications = true, resume = true, seed = true, shard = true,
}

---@class rdt.Option
---@field [1] number|string|boolean|number[]|string[] the default, whose type the option keeps
---@field [2]? string one line of help
---@field choices? (number|string)[]

---@class rdt.Command
---@field script? string
---@field out? string
---@field help? boolean
---@field words string[] the script's own flags
---@field values? table<string, string> the script's options as text, once they are settled
---@field given table<string, boolean> those that a flag has set
local command = { words = {}, given = {} }
options.command = command

---@param format string
---@param ... any
local function refuse(format, ...)
  core.stop("usage", format:format(...))
end

---@param name string
---@return string
local function flag_of(name)
  return "--" .. name:gsub("_", "-")
end

---Removes the first flag from `words`, with its value unless it is a switch.
---@param words string[]
---@param is_switch? boolean
---@return string?
local function take_value(words, is_switch)
  local word = table.remove(words, 1)
  local value = word:match "^[^=]*=(.*)$"
  if value or is_switch then
    return value
  elseif not words[1] or words[1]:find "^%-%-" then
    refuse("%s needs a value", word)
  end
  return table.remove(words, 1)
end

---Takes the script's path and run's own flags, and keeps the rest for the script.
---@param words string[]
function options.read_command(words)
  while words[1] do
    local word = words[1]
    if word == "--help" or (word == "-h" and not command.words[1]) then
      command.help = table.remove(words, 1) ~= nil
    elseif word:match "^[^=]*" == "--out" then
      command.out = take_value(words)
    elseif command.script then
      table.insert(command.words, table.remove(words, 1))
    elseif word:find "^%-" then
      refuse("the script must come before %s", word)
    else
      command.script = table.remove(words, 1)
    end
  end
  if command.out == "" then
    refuse "--out needs a value"
  elseif not command.script and command.help then
    options.declare {}
  elseif not command.script then
    refuse "run needs a script: redoubt run SCRIPT.lua"
  end
end

---An option's value as it would be typed.
---@param value any
---@return string
function options.text(value)
  local parts = {}
  for i, item in ipairs(type(value) == "table" and value or { value }) do
    parts[i] = expect.text(item)
  end
  return table.concat(parts, ",")
end

---@param name string
---@param option rdt.Option
local function check_declaration(name, option)
  if not name:find "^%a[%w_]*$" then
    expect.fail("an option's name must be letters, digits and underscores, not '%s'", name)
  elseif RESERVED[name] then
    expect.fail("the option name '%s' is reserved for redoubt run", name)
  elseif type(option) ~= "table" then
    expect.fail('declare an option as %s = { DEFAULT, "help" }', name)
  end
  for key in pairs(option) do
    if key ~= 1 and key ~= 2 and key ~= "choices" then
      expect.unknown("option key", key, { choices = true })
    end
  end
  expect.value(option[1], "number|string|boolean|list", ("the default of '%s'"):format(name))
  expect.value(option[2], "string?", ("the help of '%s'"):format(name))
  expect.value(option.choices, "list?", ("the choices of '%s'"):format(name))
end

---@param text string
---@param like any a value of the wanted type
---@param flag string
---@param choices? any[]
---@return any
local function convert(text, like, flag, choices)
  local value = text ---@type any
  if type(like) == "table" then
    value = {}
    for item in (text .. ","):gmatch "%s*([^,]-)%s*," do
      value[#value + 1] = convert(item, like[1], flag, choices)
    end
    return value
  elseif type(like) == "boolean" then
    return convert(text, "", flag, { "true", "false" }) == "true"
  elseif type(like) == "number" then
    value = tonumber(text)
    if not expect.is_finite(value) then
      refuse("%s takes a number, not '%s'", flag, text)
    end
    value = math.type(like) == "float" and value + 0.0 or math.tointeger(value) or value
  end
  for _, choice in ipairs(choices or { value }) do
    if choice == value then
      return value
    end
  end
  refuse("%s takes one of %s, not '%s'", flag, options.text(choices), text)
end

---@param declared table<string, rdt.Option>
---@param values table<string, any>
local function read_flags(declared, values)
  local names = { ["--out"] = "", ["--help"] = "" }
  for name in pairs(declared) do
    names[flag_of(name)] = name
  end
  while command.words[1] do
    local flag = command.words[1]:match "^[^=]*":gsub("_", "-")
    local name = names[flag]
    if not flag:find "^%-" then
      refuse("unexpected '%s': a switch takes a value only after '='", command.words[1])
    elseif not name then
      refuse("%s", core.unknown("option", flag, expect.keys(names)))
    end
    local default = declared[name][1]
    local text = take_value(command.words, type(default) == "boolean") or "true"
    values[name] = convert(text, default, flag, declared[name].choices)
    command.given[name] = true
  end
end

local PLACEHOLDERS = { number = " NUMBER", string = " TEXT", table = " A,B,...", boolean = "[=false]" }

---@param declared table<string, rdt.Option>
---@return string
local function help_text(declared)
  local entries = {
    { "--out DIR", "the run's folder (default: results/SCRIPT, without its .lua)" },
    { "--help", command.script and "show this" or "show this; after a script, with its options" },
  }
  local width = #entries[1][1]
  for _, name in ipairs(expect.keys(declared)) do
    local option = declared[name]
    local usage = flag_of(name) .. PLACEHOLDERS[type(option[1])]
    local choices = option.choices and ("of %s; "):format(options.text(option.choices)) or ""
    local note = ("(%sdefault: %s)"):format(choices, options.text(option[1]))
    entries[#entries + 1] = { usage, option[2] and option[2] .. " " .. note or note }
    width = math.max(width, #usage)
  end
  local lines = {}
  for i, entry in ipairs(entries) do
    lines[i] = "  " .. entry[1] .. (" "):rep(width - #entry[1] + 2) .. entry[2]
  end
  return USAGE:format(command.script or "SCRIPT.lua") .. table.concat(lines, "\n")
end

---Declares the script's options, and returns their values.
---@param declared table<string, rdt.Option>
---@return table<string, any>
function options.declare(declared)
  expect.value(declared, "table", "the argument of options")
  if command.values then
    expect.fail "call rdt.options once, in the script's own file, before any sweep or plot"
  end
  local values = {}
  for _, name in ipairs(expect.keys(declared)) do
    check_declaration(name, declared[name])
    values[name] = declared[name][1]
  end
  if command.help then
    core.stop("help", help_text(declared))
  end
  read_flags(declared, values)
  command.values = {}
  for name, value in pairs(values) do
    command.values[name] = options.text(value)
  end
  return setmetatable(values, expect.strict "option")
end

---Settles that the script has no options if it has declared none, so that --help or a stray flag
---never waits for a whole run.
function options.settle()
  if not command.values then
    options.declare {}
  end
end

---@param word string
---@return string
local function shell_word(word)
  if word:find "^[%w_.,:/=+@%%\128-\255-]+$" then
    return word
  end
  return "'" .. word:gsub("'", [['\'']]):gsub("%c", " ") .. "'"
end

---The manifest's lines for the command. They leave out where the script and the results lie, so
---that the same run gives the same manifest on any machine.
---@return string
function options.describe()
  local words, lines = { "command: redoubt run", shell_word(command.script:match "[^/]*$") }, {}
  for _, name in ipairs(expect.keys(command.values)) do
    local setting = flag_of(name) .. "=" .. shell_word(command.values[name])
    words[#words + 1] = command.given[name] and setting or nil
    lines[#lines + 1] = "option: " .. setting .. "\n"
  end
  return table.concat(words, " ") .. "\n" .. table.concat(lines)
end

return options
