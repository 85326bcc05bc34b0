local rdt = require "redoubt"

local results = rdt.sweep {
  name = "powers",
  over = { base = { 2, 3 }, exponent = { 1, 2, 3 } },
  run = function(cell)
    io.open("log", "a"):write("computed\n"):close()
    if cell.base == 3 and cell.exponent == 3 then
      io.open(rdt.output "note.txt", "w"):write(os.getenv "STUDY_NOTE" or "no note", "\n"):close()
    end
    return { power = cell.base ^ cell.exponent + 0.5, digits = cell.exponent, odd = cell.base == 3, word = "a, b" }
  end,
}
results:plot { name = "growth", x = "exponent", y = "power", by = "base" }
