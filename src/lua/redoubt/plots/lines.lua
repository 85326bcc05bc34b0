-- Line plots: one curve for each `y` column and each value of the `by` columns.
local expect = require "redoubt.expect"
local gnuplot = require "redoubt.gnuplot"
local tables = require "redoubt.table"

local MOST_SERIES, MARKERS_PER_CURVE = 100, 12

---@class rdt.Series
---@field title string
---@field column string
---@field points { x: number, y: any, at: any }[]

---@param row rdt.Row
---@param by string[]
---@param as_text fun(value: any): string
---@param separator string
---@return string
local function join(row, by, as_text, separator)
  local parts = {}
  for i, name in ipairs(by) do
    parts[i] = as_text(row[name])
  end
  return table.concat(parts, separator)
end

---If the x column holds more than numbers, its values stand at 1, 2, ... as they first appear.
---@param results rdt.Table
---@param x string
---@return table<any, integer>? places
---@return string? tics
local function categories(results, x)
  local numeric = true
  for _, row in ipairs(results.rows) do
    numeric = numeric and type(row[x] or 0) == "number" and row[x] ~= false
  end
  if numeric then
    return nil, nil
  end
  local places, tics = {}, {}
  for _, row in ipairs(results.rows) do
    local value = row[x]
    if value ~= nil and value == value and not places[value] then
      places[value] = #tics + 1
      tics[#tics + 1] = gnuplot.quote((expect.label(value):gsub("%%", "%%%%"))) .. " " .. #tics + 1
    end
  end
  return places, ("set xtics (%s)\nset xrange [0.5:%d.5]"):format(table.concat(tics, ", "), #tics)
end

---@param results rdt.Table
---@param spec rdt.PlotSpec
---@param columns string[]
---@param by string[]
---@param places? table<any, integer>
---@return rdt.Series[]
local function gather(results, spec, columns, by, places)
  local all, by_key = {}, {}
  for _, row in ipairs(results.rows) do
    local at = row[spec.x]
    local x, group = places and places[at] or at, join(row, by, expect.text, "\0")
    for _, column in ipairs(columns) do
      local key = group .. "\0" .. column
      if not by_key[key] then
        local title = join(row, by, expect.label, ", ")
        title = #by == 0 and column or #columns == 1 and title or title .. ": " .. column
        by_key[key] = { title = title, column = column, points = {} }
        all[#all + 1] = by_key[key]
      end
      if expect.is_finite(x) and row[column] ~= nil and not (spec.logx and x <= 0) then
        table.insert(by_key[key].points, { x = x, y = row[column], at = at })
      end
    end
    if #all > MOST_SERIES then
      expect.fail("a plot can tell at most %d curves apart: check `by`", MOST_SERIES)
    end
  end
  return all
end

---The series as lines of numbers, with an empty line for each gap.
---@param series rdt.Series
---@param spec rdt.PlotSpec
---@return string data
---@return { x: number, y: number }[] drawn
local function data_of(series, spec)
  table.sort(series.points, function(a, b) return a.x < b.x end)
  local lines, drawn = {}, {}
  for i, point in ipairs(series.points) do
    if type(point.y) ~= "number" then
      expect.fail("column '%s' holds '%s', which is no number", series.column, point.y)
    elseif i > 1 and point.x == series.points[i - 1].x then
      expect.fail("the curve '%s' has several rows at %s = %s: name the column that tells them apart in `by`",
        series.title, spec.x, expect.label(point.at))
    elseif expect.is_finite(point.y) and not (spec.logy and point.y <= 0) then
      lines[#lines + 1], drawn[#drawn + 1] = gnuplot.number(point.x) .. " " .. gnuplot.number(point.y), point
    elseif #drawn > 0 and lines[#lines] ~= "" then
      lines[#lines + 1] = ""
    end
  end
  return table.concat(lines, "\n"), drawn
end

---@param results rdt.Table
---@param spec rdt.PlotSpec
---@return rdt.Drawing
local function draw(results, spec)
  local columns, by = expect.names(spec.y, "y"), expect.names(spec.by, "by")
  for _, names in ipairs { { spec.x }, columns, by } do
    for _, name in ipairs(names) do
      tables.check_column(results, name)
    end
  end
  local places, tics = categories(results, spec.x)
  local heading, has_legend = table.concat(by, ", "), #by > 0 or #columns > 1
  local commands = { has_legend and "set key title " .. gnuplot.quote(heading) or "unset key", tics }
  local legend, curves, inside = { has_legend and heading or nil }, {}, nil
  for i, series in ipairs(gather(results, spec, columns, by, places)) do
    local data, drawn = data_of(series, spec)
    if #drawn > 0 then
      inside = drawn[1]
      commands[#commands + 1] = ("$series%d << END\n%s\nEND"):format(i, data)
      curves[#curves + 1] = ("$series%d with linespoints linewidth 1.8 %s pointsize 0.6 pointinterval %d title %s")
        :format(i, gnuplot.style(i), math.max(1, #drawn // MARKERS_PER_CURVE), gnuplot.quote(series.title))
      legend[#legend + 1] = has_legend and series.title or nil
    end
  end
  if #curves == 0 then
    expect.fail "there is nothing to plot: no row has finite x and y, positive on a log axis"
  end
  return {
    xlabel = spec.x, ylabel = table.concat(columns, ", "),
    legend = legend, inside = inside, commands = commands, curves = curves,
  }
end

---@type rdt.PlotKind
return { keys = { x = "string", y = "string|list", by = "string|list?" }, draw = draw }
