-- Reads a result table back from CSV.
local core = require "redoubt.core"
local expect = require "redoubt.expect"
local tables = require "redoubt.table"

local NAN = 0 / 0
local WORDS = {
  number = { nan = NAN, inf = math.huge, ["-inf"] = -math.huge },
  boolean = { ["true"] = true, ["false"] = false },
}

---@class rdt.ReadColumn
---@field name string
---@field texts string[]
---@field number any[]? its values as numbers, while they all are
---@field boolean any[]?

---@param column rdt.ReadColumn
---@param row integer
---@param text string
---@param number number NaN unless the text is a finite number
local function take(column, row, text, number)
  column.texts[row] = text ~= "" and text or nil
  if text == "" or text == "NA" then
    return
  end
  for kind, words in pairs(WORDS) do
    local value = words[text:lower()]
    if kind == "number" and number == number and not text:find "^0[%dxX]" then -- 007 is a name
      value = text:find "^%-?%d+$" and math.tointeger(tonumber(text)) or number
    end
    if value == nil then
      column[kind] = nil
    elseif column[kind] then
      column[kind][row] = value
    end
  end
end

---@param path string
---@return rdt.ReadColumn[]
---@return integer rows
local function read_columns(path)
  local columns, count = {}, 0
  core.read_csv(path, function(names)
    for i, name in ipairs(names) do
      columns[i] = { name = name, texts = {}, number = {}, boolean = {} }
    end
  end, function(texts, numbers)
    count = count + 1
    for i, column in ipairs(columns) do
      take(column, count, texts[i], numbers[i])
    end
  end)
  return columns, count
end

---@param path string
---@return rdt.Table
return function(path)
  expect.value(path, "string", "a table's path")
  local columns, count = read_columns(path)
  local names, values = {}, {}
  for _, column in ipairs(columns) do
    if column.name ~= "" then -- as an index that pandas or R has added is not
      names[#names + 1], values[#names + 1] = column.name, column.number or column.boolean or column.texts
    end
  end
  local results = tables.create { columns = expect.names(names, "the header of " .. path) }
  for number = 1, count do
    local row = {}
    for i, name in ipairs(names) do
      row[name] = values[i][number]
    end
    tables.append(results, row, {})
  end
  return results
end
