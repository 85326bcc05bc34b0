-- Sweeps: a function, run on every cell of a grid.
local core = require "redoubt.core"
local expect = require "redoubt.expect"
local folder = require "redoubt.folder"
local tables = require "redoubt.table"

local sweep = {}

---@class rdt.SweepSpec
---@field over table values by axis, or a list of such tables to choose the axes' order
---@field run fun(cell: table<string, any>): rdt.Row|rdt.Row[]|rdt.Table
---@field name? string of its CSV file; "results" by default
---@field columns? string[] the results' order; alphabetical by default
---@field decimals? integer rounds the results to this many

local SCHEMA = { over = "table", run = "function", name = "string?", columns = "list?", decimals = "integer?" }
local CELL = expect.strict "axis"

local failure ---@type { message: string, cell: string }?

---@param name string
---@param values any
local function check_axis(name, values)
  expect.value(values, "list", ("the axis '%s'"):format(name))
  if #values == 0 then
    expect.fail("the axis '%s' has no values", name)
  end
  local seen = {}
  for _, value in ipairs(values) do
    if not expect.is_scalar(value) or value ~= value then
      core.fail_type(value, ("each value of the axis '%s'"):format(name), "a number, text, true or false")
    elseif seen[value] then
      expect.fail("the axis '%s' has %s twice", name, expect.text(value))
    end
    seen[value] = true
  end
end

---@param over table
---@return string[] names
---@return any[][] values
local function read_axes(over)
  local names, values = {}, {}
  for _, group in ipairs(expect.is_list(over) and over or { over }) do
    expect.value(group, "table", "each part of 'over'")
    for _, name in ipairs(expect.keys(group)) do
      if group[name] == nil then
        expect.fail "each axis needs a name, as in over = { radius = { 0, 0.1 } }"
      end
      check_axis(name, group[name])
      names[#names + 1], values[#names + 1] = name, group[name]
    end
  end
  if #names == 0 then
    expect.fail "a sweep needs at least one axis"
  end
  return expect.names(names, "the axes"), values
end

---The cell with this number, from 0. The last axis changes fastest.
---@param names string[]
---@param values any[][]
---@param number integer
---@return rdt.Row
local function cell_at(names, values, number)
  local cell = {}
  for axis = #names, 1, -1 do
    local count = #values[axis]
    cell[names[axis]], number = values[axis][number % count + 1], number // count
  end
  return cell
end

---@param returned any
---@return rdt.Row[]
local function rows_of(returned)
  if tables.is_table(returned) then
    return returned.rows
  elseif type(returned) ~= "table" then
    core.fail_type(returned, "what a sweep's run returns", "a row such as { value = 1 }, or a list of rows")
  end
  return expect.is_list(returned) and returned or { returned }
end

---@param names string[]
---@param cell rdt.Row
---@return string
local function describe(names, cell)
  local parts = {}
  for i, name in ipairs(names) do
    parts[i] = name .. " = " .. expect.text(cell[name])
  end
  return table.concat(parts, ", ")
end

---Runs every cell, and saves the results as CSV.
---@param spec rdt.SweepSpec
---@return rdt.Table
function sweep.run(spec)
  expect.fields(spec, SCHEMA, "sweep")
  local names, values = read_axes(spec.over)
  local results = tables.create({ name = spec.name, columns = spec.columns, decimals = spec.decimals }, names)
  folder.open()
  local count, cell = 1, nil
  for _, axis in ipairs(values) do
    count = count * #axis
  end
  -- Notes the cell as an error passes, where a pcall would lose the lines that led to it.
  local _ <close> = setmetatable({}, {
    __close = function(_, raised)
      if raised and cell then
        failure = { message = type(raised) == "table" and raised.message or raised, cell = describe(names, cell) }
      end
    end,
  })
  for number = 0, count - 1 do
    cell = cell_at(names, values, number)
    for _, row in ipairs(rows_of(spec.run(setmetatable(cell_at(names, values, number), CELL)))) do
      tables.append(results, row, cell)
    end
  end
  cell = nil
  return results:save()
end

---A line that names the cell in which this error arose, if it did in one.
---@param message string
---@return string?
function sweep.failed_cell(message)
  return failure and failure.message == message and "\n  in the cell " .. failure.cell or nil
end

return sweep
