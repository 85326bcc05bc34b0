-- A scatter plot.
local gnuplot = require "redoubt.gnuplot"

return require "redoubt.figure.curves".kind {
  scattered = true,
  style = function(number) return ("points %s %s"):format(gnuplot.colour(number), gnuplot.point(number)) end,
}
