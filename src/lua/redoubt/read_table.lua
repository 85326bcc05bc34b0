-- Reads a result table back from CSV.
local core = require "redoubt.core"
local expect = require "redoubt.expect"
local tables = require "redoubt.table"

local MOST_COLUMNS, HEADER_BYTES = 1000, 1 << 16
local NAN = 0 / 0
local WORDS = {
  number = { nan = NAN, inf = math.huge, ["-inf"] = -math.huge },
  boolean = { ["true"] = true, ["false"] = false },
}

---The separator that splits a line into the most cells with something in them.
---@param line string
---@return string separator
---@return integer width
---@return integer filled
local function split(line)
  local plain, best = line:gsub('"[^"]*"', "x"), { ",", 1, 0 }
  for separator in (",;\t"):gmatch "." do
    local filled = select(2, plain:gsub("[^ " .. separator .. "][^" .. separator .. "]*", ""))
    local width = select(2, plain:gsub(separator, "")) + 1
    best = (filled > best[3] or filled == best[3] and width > best[2]) and { separator, width, filled } or best
  end
  return table.unpack(best)
end

---The header is the first line with two names, which passes over a title; or else the first line.
---@param text string
---@return integer position
---@return integer line
---@return string separator
---@return integer width
local function find_header(text)
  local top = text:sub(1, HEADER_BYTES)
  local number = 0
  for position, line in top:gmatch "()([^\r\n]*)\r?\n?" do
    number = number + 1
    local separator, width, filled = split(line)
    local has_index = width == 2 and filled == 1 and line:sub(1, 1) == separator
    if not line:find "^# " and (filled > 1 or has_index) then
      return position, number, separator, width
    end
  end
  return 1, 1, ",", 1
end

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
---@param text string
---@return rdt.ReadColumn[]
---@return integer rows
local function read_columns(path, text)
  local position, line, separator, width = find_header(text)
  if width > MOST_COLUMNS then
    expect.fail("%s, line %d: more than %d columns", path, line, MOST_COLUMNS)
  end
  local columns, count = nil, 0
  -- The reader demands every cell up to the column that it knows, and at least two columns.
  local stand_in = separator:rep(width - 1) .. "state" .. (width == 1 and separator or "") .. "\n"
  core.read_csv(path, line, stand_in, text:sub(position), function(texts, numbers)
    if columns then
      count = count + 1
      for i, column in ipairs(columns) do
        take(column, count, texts[i], numbers[i])
      end
    else
      columns = {}
      for i = 1, width do
        columns[i] = { name = texts[i], texts = {}, number = {}, boolean = {} }
      end
    end
  end)
  return columns or expect.fail("%s: the file is empty", path), count
end

---@param path string
---@return rdt.Table
return function(path)
  expect.value(path, "string", "a table's path")
  local file <close>, problem = io.open(path, "rb")
  local text, cause = (file or expect.fail("cannot read %s", problem)):read "a"
  if not text then
    expect.fail("cannot read %s: %s", path, cause)
  elseif text:find("\0", 1, true) then
    expect.fail("%s holds NUL bytes, as UTF-16, workbooks and compressed files do; save it as UTF-8 CSV", path)
  end
  local columns, count = read_columns(path, (text:gsub("^\u{FEFF}", "")))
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
