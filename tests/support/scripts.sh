# shellcheck shell=bash
# For shell tests that write a script and run it. It includes tap.sh.
# shellcheck source=tests/support/tap.sh
. "$SOURCE/tests/support/tap.sh"

# Writes s.lua: the module on line 1, then each argument as a line.
script() {
    printf '%s\n' 'local rdt = require "redoubt"' "$@" >s.lua
}

# Writes a script whose cells solve, draw and return two rows. Each cell adds a line to the file
# log. The arguments are further lines for a cell, from line 7 on, in which trip() is true for the
# last cell but one while the file armed exists.
study() {
    script 'local model = rdt.domains.machine_replacement()' \
        'local results = rdt.sweep { over = { set = { "l1", "interval" }, radius = { 0, 0.1, 0.2 } },' \
        '  replications = 2, run = function(c) local function trip()' \
        '    return c.radius == 0.2 and c.set == "interval" and c.replication == 1 and os.rename("armed", "armed") end' \
        '  io.open("log", "a"):write(c.radius, "\n"):close()' "$@" \
        '  local solution = rdt.solve(model, { discount = 0.9, set = rdt.sets[c.set] { radius = c.radius } })' \
        '  return { { step = 1, y = solution.initial_value }, { step = 2, y = math.random(), ok = true } }' \
        'end }' 'print(#results .. " rows")'
}

# run STATUS FLAG...
run() {
    rm -f log
    exits "$1" "$REDOUBT" run s.lua "${@:2}"
}

# computed COUNT: the last run computed that many cells.
computed() {
    touch log
    [ "$(wc -l <log)" = "$1" ] || { echo "computed $(wc -l <log) cells, not $1"; cat err; return 1; }
}

# holds FILE LINE...
holds() {
    printf '%s\n' "${@:2}" | diff - "$1"
}
