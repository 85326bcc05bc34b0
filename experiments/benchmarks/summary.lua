-- The benchmarks' results as Markdown: a table for each group, the peaks of memory, and a ranking.
local rdt = require "redoubt"

---@param number number
---@return string
local function rounded(number)
  return (number < 0.995 and "%.2g" or number < 9.95 and "%.1f" or "%.0f"):format(number)
end

---@param seconds number
---@return string
local function duration(seconds)
  return seconds >= 1 and rounded(seconds) .. " s"
    or seconds >= 1e-3 and rounded(seconds * 1e3) .. " ms" or rounded(seconds * 1e6) .. " µs"
end

---A solve that was cut off would have taken longer.
---@param row rdt.Row
---@param text string
---@return string
local function qualified(row, text)
  if row.status == "time_limit" then
    return "over " .. text
  end
  return (row.status or "certified") == "certified" and text or ("%s (%s)"):format(text, row.status:gsub("_", " "))
end

---A line for each case and a column for each model.
---@param group rdt.Table
---@return string
local function pivot(group)
  local columns, lines = { "case" }, {}
  for i, same in ipairs(group:group "model") do
    columns[i + 1] = same[1].model
  end
  columns[#columns + 1] = "limit"
  for i, same in ipairs(group:group "case") do
    lines[i] = { case = same[1].case, limit = same[1].limit }
    for _, row in ipairs(same) do
      local multiple = row.multiple and ", " .. rounded(row.multiple) .. "×" or ""
      lines[i][row.model] = qualified(row, duration(row.seconds) .. multiple)
    end
  end
  return ("## %s\n\n%s\n"):format(group[1].group, rdt.table { columns = columns, rows = lines }:markdown())
end

---@param times rdt.Table
---@param count integer from each group
---@return string
local function ranking(times, count)
  local worst = rdt.table { columns = { "multiple", "group", "model", "case", "time", "limit" } }
  local listed = {}
  for _, row in ipairs(times:sort("multiple", "descending")) do
    listed[row.group] = (listed[row.group] or 0) + 1
    if row.multiple and listed[row.group] <= count then
      worst:add {
        multiple = qualified(row, rounded(row.multiple) .. "×"), group = row.group, model = row.model,
        case = row.case, time = duration(row.seconds), limit = row.limit,
      }
    end
  end
  return ("## Furthest from their limits\n\n%s\n"):format(worst:markdown())
end

---@param times rdt.Table
---@param memory rdt.Table
---@param worst integer cases of each group in the ranking
---@return string
return function(times, memory, worst)
  local parts = {}
  for i, group in ipairs(times:group "group") do
    parts[i] = pivot(group)
  end
  parts[#parts + 1] = #memory > 0 and ("## Peak memory\n\n%s\n"):format(memory:round(1):markdown()) or nil
  parts[#parts + 1] = ranking(times, worst)
  return table.concat(parts, "\n")
end
