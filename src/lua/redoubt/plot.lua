-- What all figures share: the canvas, the axes and the marks. Each file in plots/ draws one kind.
local expect = require "redoubt.expect"
local folder = require "redoubt.folder"
local gnuplot = require "redoubt.gnuplot"

local quote, number = gnuplot.quote, gnuplot.number

---A point, or with only one of x and y, a reference line.
---@class rdt.Mark
---@field x? number
---@field y? number
---@field label? string

---@class rdt.PlotSpec
---@field kind? string "lines" by default
---@field x string
---@field y string|string[]
---@field by? string|string[]
---@field name? string of its files; the table's by default
---@field title? string
---@field xlabel? string
---@field ylabel? string
---@field logx? boolean
---@field logy? boolean
---@field xrange? number[]
---@field yrange? number[]
---@field marks? rdt.Mark[]

---@class rdt.Drawing
---@field xlabel string
---@field ylabel string
---@field legend string[] its heading and entries, to make room for
---@field inside { x: number, y: number } any point that is drawn
---@field commands string[] data and settings
---@field curves string[] the parts of the plot command

---@class rdt.PlotKind
---@field keys table<string, string> its own keys, as for expect.fields
---@field draw fun(results: rdt.Table, spec: rdt.PlotSpec): rdt.Drawing

local kinds = expect.catalogue("redoubt.plots.", "kind of plot") ---@type table<string, rdt.PlotKind>

local SHARED_KEYS = {
  kind = "string?", name = "string?", title = "string?", marks = "list?",
  xlabel = "string?", logx = "boolean?", xrange = "list?",
  ylabel = "string?", logy = "boolean?", yrange = "list?",
}

local PREAMBLE = [[
# Redraw the figure with: gnuplot THIS_FILE
set encoding utf8
set terminal svg size %d,%d font "sans-serif,13" noenhanced background "white"
if (!exists("piped")) set output %s
set border 3 linecolor "#404040"
set tics nomirror out scale 0.6
set grid linetype 1 linecolor "#e8e8e8"
set key outside right top Left reverse samplen 3.5 spacing 1.3]]

local PLOT_WIDTH, PLOT_HEIGHT, LETTER_WIDTH, LINE_HEIGHT, SAMPLE_WIDTH = 560, 400, 9, 26, 60

---The legend stands beside the plot, so the canvas grows to hold it.
---@param legend string[]
---@param title? string
---@return integer width
---@return integer height
local function canvas_size(legend, title)
  local width = PLOT_WIDTH
  for _, entry in ipairs(legend) do
    width = math.max(width, PLOT_WIDTH + SAMPLE_WIDTH + LETTER_WIDTH * #entry)
  end
  local title_width = width - PLOT_WIDTH + SAMPLE_WIDTH + (LETTER_WIDTH - 1) * #(title or "")
  return math.max(width, title_width), math.max(PLOT_HEIGHT, LINE_HEIGHT * (#legend + 5))
end

---A mark's coordinate, without the last digits, which differ between processors.
---@param coordinate number
---@return string
local function place(coordinate)
  return ("%.11e"):format(coordinate)
end

---Adds an unseen point for each mark, which makes automatic ranges reach it.
---@param drawing rdt.Drawing
---@param marks rdt.Mark[]
local function reach_marks(drawing, marks)
  local points = {}
  for i, mark in ipairs(marks) do
    points[i] = place(mark.x or drawing.inside.x) .. " " .. place(mark.y or drawing.inside.y)
  end
  table.insert(drawing.commands, ("$marks << END\n%s\nEND"):format(table.concat(points, "\n")))
  table.insert(drawing.curves, "$marks with points pointtype -1 notitle")
end

---@param lines string[]
---@param axis "x"|"y"
---@param spec rdt.PlotSpec
---@param drawing rdt.Drawing
local function set_axis(lines, axis, spec, drawing)
  local label, range, log = axis .. "label", spec[axis .. "range"], spec["log" .. axis]
  lines[#lines + 1] = ("set %s %s"):format(label, quote(spec[label] or drawing[label]))
  if log then
    lines[#lines + 1] = ('set logscale %s\nset format %s "%%g"'):format(axis, axis)
  end
  if range then
    local low, high = range[1], range[2]
    if #range ~= 2 or not (expect.is_finite(low) and expect.is_finite(high)) or low == high
      or (log and math.min(low, high) <= 0) then
      expect.fail("%srange must be two different numbers, both positive on a log axis", axis)
    end
    lines[#lines + 1] = ("set %srange [%s:%s]"):format(axis, number(low), number(high))
  elseif axis == "y" and not log then
    -- A margin, so that no curve hides on the axis.
    lines[#lines + 1] = "set autoscale yfix\nset offsets 0, 0, graph 0.04, graph 0.04"
  end
end

local RULE = 'set arrow from %s to %s nohead linecolor "#606060" dashtype (3,3)\n'

---@param mark rdt.Mark
---@param spec rdt.PlotSpec
---@return string
local function mark_commands(mark, spec)
  expect.fields(mark, { x = "number?", y = "number?", label = "string?" }, "mark")
  if (spec.logx and (mark.x or 1) <= 0) or (spec.logy and (mark.y or 1) <= 0) then
    expect.fail "a mark must be positive on a log axis"
  end
  local label = "set label " .. quote(mark.label or "") .. ' font ",11" front at '
  local x, y = mark.x and "first " .. place(mark.x), mark.y and "first " .. place(mark.y)
  if x and y then
    return label .. ("%s, %s point pointtype 6 pointsize 1.1 linewidth 1.5 offset 0.8,0.7"):format(x, y)
  elseif x then
    return RULE:format(x .. ", graph 0", x .. ", graph 1") .. label .. x .. ", graph 1 center offset 0,0.5"
  elseif not y then
    expect.fail "a mark needs x, y or both"
  end
  local right = "graph 1, " .. y
  return RULE:format("graph 0, " .. y, right) .. label .. right .. " right offset 0,0.5"
end

---@param spec rdt.PlotSpec
---@return rdt.PlotKind
local function checked_kind(spec)
  local kind, schema = kinds[spec.kind or "lines"], {}
  for _, keys in ipairs { SHARED_KEYS, kind.keys } do
    for key, value in pairs(keys) do
      schema[key] = value
    end
  end
  expect.fields(spec, schema, "plot")
  return kind
end

---@param results rdt.Table
---@param spec rdt.PlotSpec
---@param default_name string
return function(results, spec, default_name)
  local drawing = checked_kind(spec).draw(results, spec)
  local title = spec.title or (spec.marks and " ") -- which leaves room for labels above the plot
  local lines = { title and "set title " .. quote(title) }
  for _, mark in ipairs(spec.marks or {}) do
    lines[#lines + 1] = mark_commands(mark, spec)
  end
  if spec.marks and spec.marks[1] then
    reach_marks(drawing, spec.marks)
  end
  set_axis(lines, "x", spec, drawing)
  set_axis(lines, "y", spec, drawing)
  local stem = folder.claim(spec.name or default_name, ".svg", ".gp")
  local width, height = canvas_size(drawing.legend, spec.title)
  folder.draw(stem, table.concat({
    PREAMBLE:format(width, height, quote("./" .. stem .. ".svg")),
    table.concat(drawing.commands, "\n"),
    table.concat(lines, "\n"),
    "plot " .. table.concat(drawing.curves, ", \\\n     ") .. "\n",
  }, "\n"))
end
