#!/bin/bash
# `redoubt run`: flags, exit statuses, and what becomes of the files.
# shellcheck source=tests/support/scripts.sh
. "$SOURCE/tests/support/scripts.sh"

scaled_script() {
    script 'local opt = rdt.options { scale = { 1, "slope" }, fail = { false } }' \
        'local t = rdt.sweep { over = { x = { 1, 2 } }, run = function(c) return { y = opt.scale * c.x } end }' \
        'assert(not opt.fail)' 't:plot { x = "x", y = "y" }'
}

test_a_sweep_of_sets_leaves_a_whole_folder() {
    script 'local opt = rdt.options { discount = { 0.8, "discount factor" } }' \
        'local model = rdt.domains.machine_replacement()' \
        'local results = rdt.sweep {' \
        '  over = { set = { "l1", "interval", "srect" }, radius = rdt.linspace(0, 0.5, 21) },' \
        '  run = function(cell)' \
        '    local set = rdt.sets[cell.set] { radius = cell.radius }' \
        '    local solution = rdt.solve(model, { discount = opt.discount, set = set })' \
        '    return { value = solution.initial_value, bound = solution.error_bound }' \
        '  end,' '}' 'results:plot { x = "radius", y = "value", by = "set" }'
    run 0
    [ "$(tail -1 err)" = "Figure: results/s/results.svg" ]
    cd results/s || return
    [ "$(echo *)" = "index.html journal manifest.txt results.csv results.gp results.svg" ]
    [ "$(head -1 results.csv)" = radius,set,bound,value ]
    grep -q '^0.2,l1,.*,-8.79164' results.csv
    mentions manifest.txt "option: --discount=0.8"
    mv results.svg first.svg
    gnuplot -d results.gp
    cmp results.svg first.svg
}

test_options_become_flags() {
    script 'local opt = rdt.options { step_size = { 0.5, "how far" }, count = { 3 }, loud = { false },' \
        '  sizes = { { 1, 2 } }, set = { "l1", "a set", choices = { "l1", "kl" } } }' \
        'print(opt.step_size, opt.count, opt.loud, table.concat(opt.sizes, "+"), opt.set)'
    run 0 --step-size -2 --count=1e2 --loud --sizes 4,5.5 --set kl
    holds out $'-2.0\t100\ttrue\t4+5.5\tkl'
    run 0 --help
    mentions out "--step-size NUMBER  how far (default: 0.5)"
    run 2 --stepsize 1
    mentions err "did you mean '--step-size'"
    run 2 --count many
    mentions err "takes a number"
    run 2 --count
    mentions err "needs a value"
    run 2 --set l2
    mentions err "one of l1,kl"
    run 2 --loud false
    mentions err "unexpected 'false'"
    [ ! -s out ]
    [ ! -e results ]
}

test_slips_in_options() {
    script 'print(rdt.options { discount = { 1 } }.discont)'
    run 1
    mentions err "s.lua:2: unknown option 'discont'; did you mean 'discount'?"
    script 'rdt.options { jobs = { 1 } }'
    run 1
    mentions err reserved
    script 'print "ran" rdt.solve(rdt.domains.machine_replacement(), { discount = 0.5 })' \
        'io.open("solved", "w") rdt.sweep { replications = 1, run = error }'
    run 0 --help
    [ ! -e solved ]
    [ "$(head -c 6 out)" = Usage: ]
    run 2 --any 1
    echo 'return require "redoubt".options { size = { 1 } }' >shared.lua
    script 'print(require "shared".size)'
    run 0 --size 3
    holds out 3
    exits 2 "$REDOUBT" run
    exits 0 "$REDOUBT" run --help
    exits 1 "$REDOUBT" run absent.lua
    mentions err absent.lua
}

test_errors_name_the_line_and_the_cell() {
    script 'rdt.sweep { over = { x = { 1, 2 } }, run = function(c)' \
        '  return { y = c.x == 2 and rdt.model { { 1, 1, 1, 0.5 } } }' 'end }'
    run 1
    mentions err "redoubt: s.lua:3: "
    mentions err "called from s.lua:2"
    mentions err "in the cell x = 2"
    script 'assert(false, "plain")'
    run 1
    mentions err "s.lua:2: plain"
    script 'local = 1'
    run 1
    mentions err "s.lua:2:"
}

test_an_uncertified_solve_exits_3() {
    local arguments='rdt.domains.machine_replacement(), { discount = 0.99, max_iterations = 1 }'
    script "rdt.solve($arguments)"
    run 3
    mentions err "s.lua:2: not certified"
    script "pcall(rdt.solve, $arguments)" 'error "something else"'
    run 1
}

test_files_of_one_run_never_collide() {
    script 'for i = 1, 2 do' '  local t = rdt.table { rows = { { x = 1, y = i }, { x = 2, y = 0 } } }' \
        '  t:plot { x = "x", y = "y" }:plot { x = "y", y = "x", name = "Results" }' 'end' \
        'rdt.model { { 1, 1, 1, 1 } }:save(rdt.output "results.csv")'
    run 0 --out o
    holds o/results.csv x,y 1,1 2,0
    holds o/results-2.csv x,y 1,2 2,0
    mentions o/results-3.csv next_state
    [ "$(grep -c '^Figure: ' err)" = 4 ]
    [ "$(find o -name '*.svg' | wc -l)" = 4 ]
}

test_a_rerun_keeps_earlier_results_that_differ() {
    scaled_script
    run 0 --out o
    echo mine >o/notes.txt
    run 0 --out o
    [ ! -e o/earlier ]
    run 0 --out o --scale 3
    mentions err "kept in o/earlier/1"
    holds o/results.csv x,y 1,3 2,6
    holds o/earlier/1/results.csv x,y 1,1 2,2
    mentions o/manifest.txt "command: redoubt run s.lua --scale=3"
    script 'rdt.table { name = "other", rows = { { a = 1 } } }:save()'
    run 0 --out o
    [ "$(cd o && echo *)" = "earlier index.html journal manifest.txt notes.txt other.csv" ]
    [ -s o/earlier/2/results.svg ]
}

test_a_pdf_holds_no_date() {
    script 'rdt.table { rows = { { x = 1, y = 1 }, { x = 2, y = 2 } } }:plot { x = "x", y = "y", format = "pdf" }'
    run 0 --out o
    sleep 1
    run 0 --out o
    [ -s o/results.pdf ] && [ ! -e o/earlier ]
}

test_a_run_never_moves_what_it_has_read() {
    scaled_script
    run 0 --out o
    cp o/results.csv kept
    script 'rdt.read_table "o/results.csv":save "copy"'
    run 0 --out o
    cmp kept o/results.csv
    [ -s o/earlier/1/results.svg ]
    script 'rdt.read_table "o/results.csv":save "results"'
    run 0 --out o
    cmp kept o/results.csv
    [ ! -e o/earlier/2/results.csv ]
    local reading='rdt.read_table "o/../o/results.csv"'
    for reading in "$reading" "rdt.sweep { name = 'r', replications = 1, run = function() return $reading end }"; do
        script "$reading" 'rdt.table { rows = { { a = 1 } } }:save()'
        run 1 --out o
        mentions err "the run has read o/results.csv"
        cmp kept o/results.csv
    done
    holds o/failed/1/results.csv a 1
    mkdir data
    echo 1 >data/number
    script 'io.lines "data/number" io.open(rdt.output "data", "w"):close()'
    run 1 --out .
    holds data/number 1
    script 'io.lines "data/number" os.execute("mkdir " .. rdt.output "data")'
    run 1 --out .
    mentions err "the run has read ./data"
}

test_an_interrupt_while_files_are_moved_does_not_split_a_run() {
    script 'for i = 1, 2000 do io.open(rdt.output("f" .. i), "w"):write(os.getenv "TEXT"):close() end os.exit(0)'
    TEXT=old run 0 --out o
    TEXT=new "$REDOUBT" run s.lua --out o 2>err &
    until [ -e o/earlier/1/f1 ]; do kill -0 $!; done
    kill -INT $! 2>/dev/null || true
    wait $! || true
    [ "$(cat o/f[0-9]* | grep -o new | wc -l)" = 2000 ]
    [ "$(cat o/earlier/1/f[0-9]* | grep -o old | wc -l)" = 2000 ]
}

test_a_run_loses_no_file_that_no_run_wrote() {
    scaled_script
    mkdir -p o/journal
    echo mine | tee o/journal/.gitignore o/index.html >o/notes
    echo 'file: notes' >o/manifest.txt
    run 0 --out o
    mentions err "No run wrote index.html"
    mentions err "No run wrote manifest.txt"
    cat o/journal/.gitignore o/notes o/earlier/1/index.html >all
    holds all mine mine mine
    mkdir journal
    touch journal/monday
    run 0 --out .
    [ ! -e journal/.gitignore ]
    holds journal/*/.gitignore '*'
}

test_a_failed_run_loses_nothing() {
    scaled_script
    run 1 --out fresh --fail
    holds fresh/results.csv x,y 1,1 2,2
    mentions fresh/manifest.txt "status: failed"
    run 0 --out o
    cp -r o before
    run 1 --out o --scale 3 --fail
    mentions err o/failed/1
    holds o/failed/1/results.csv x,y 1,3 2,6
    diff -r -x failed -x journal before o
    script 'rdt.table { rows = { { a = 1 } } }:save()' 'os.exit(7)'
    run 7 --out left
    holds left/results.csv a 1
}

test_a_folder_that_cannot_be_made_stops_the_sweep_early() {
    script 'rdt.sweep { over = { x = { 1 } }, run = print }'
    run 1 --out s.lua/o
    mentions err "s.lua/o"
    [ ! -s out ]
}

test_without_gnuplot() {
    scaled_script
    exits 1 env PATH=/nowhere "$REDOUBT" run s.lua --out o
    mentions err gnuplot-nox
    [ "$(cd o && echo *)" = "index.html journal manifest.txt results.csv results.gp" ]
}

test_a_failed_plot_leaves_no_figure() {
    scaled_script
    printf '#!/bin/sh\necho "<svg"; exit 1\n' >gnuplot
    chmod +x gnuplot
    exits 1 env PATH="$PWD" "$REDOUBT" run s.lua --out o
    [ "$(cd o && echo *)" = "index.html journal manifest.txt results.csv results.gp" ]
}

test_text_stays_text() {
    # shellcheck disable=SC2016
    local text='=`touch made` "q" @m_1^2 5%d <é>\1'
    script "local text = [[$text]]" \
        'rdt.table { rows = { { [text] = text, y = 1, by = text }, { [text] = "b", y = 0.1 + 0.2, by = text } } }' \
        '  :plot { name = text, x = text, y = "y", by = "by", title = text, marks = { { y = 0.5, label = text } } }'
    run 0 --out '|o'
    [ -z "$(find . -name made)" ]
    [ "$(grep -cF "${text//</\&lt;}" "|o/$text.svg")" -ge 4 ]
    mentions "|o/$text.csv" "b,\"'=\`touch"
    mentions "|o/index.html" '&quot;q&quot; @m_1^2 5%d &lt;é&gt;'
    mentions "|o/index.html" 'src="%3D%60touch%20made'
    exits 1 grep '<é>' "|o/index.html"
    mentions "|o/$text.csv" 0.30000000000000004
}

test_the_axes_reach_every_mark() {
    script 'rdt.table { rows = { { x = 1, y = 1 }, { x = 2, y = 2 } } }' \
        '  :plot { x = "x", y = "y", logy = true, marks = { { y = 1e-3 }, { x = -50 } } }'
    run 0 --out o
    mentions o/results.svg ">0.001<"
    mentions o/results.svg "−50<"
}

# Runs s.lua, and presses Ctrl-C once it has made the file `ready`.
interrupt_when_ready() {
    "$REDOUBT" run s.lua --out o 2>err &
    local status=0 child=$!
    until [ -e ready ]; do kill -0 "$child"; sleep 0.02; done
    kill -INT "$child"
    wait "$child" || status=$?
    [ "$status" = 3 ]
    mentions err ": interrupted"
}

test_an_interrupt_ends_the_run_and_keeps_its_files() {
    script 'rdt.table { rows = { { a = 1 } } }:save()' \
        'rdt.sweep { over = { x = { 1 } }, run = function() io.open("ready", "w"):close()' \
        '  while true do pcall(function() while true do end end) end' 'end }'
    interrupt_when_ready
    mentions err "the same command computes the rest"
    holds o/results.csv a 1
}

test_an_interrupt_ends_a_solve_that_accepts_no_certificate() {
    script 'pcall(rdt.solve, rdt.model { { 0, 0, 1, 1, 1 }, { 1, 0, 0, 1, 0 } }, {' \
        '  discount = 0.9999999, algorithm = "vi", max_seconds = 20, accept_uncertified = true,' \
        '  set = rdt.sets.l1 { radius = function() io.open("ready", "w"):close() return 0 end } })' \
        'io.open("went_on", "w"):close()'
    interrupt_when_ready
    [ ! -e went_on ]
}

run_tests
