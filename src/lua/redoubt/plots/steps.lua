-- Each value holds until the next x.
local gnuplot = require "redoubt.gnuplot"

return require "redoubt.figure.curves".kind {
  stepped = true,
  style = function(number) return "lines " .. gnuplot.line(number) end,
}
