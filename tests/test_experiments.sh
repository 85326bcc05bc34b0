#!/bin/bash
# Each shipped experiment checks its own claims. Its tables must also be those under results/.
# shellcheck source=tests/support/tap.sh
. "$SOURCE/tests/support/tap.sh"

reproduces() {
    local name table
    name=$(basename "$1" .lua)
    exits 0 "$REDOUBT" run "$SOURCE/experiments/$1"
    diff "$SOURCE/results/$name/manifest.txt" "results/$name/manifest.txt"
    for table in "results/$name"/*.csv; do
        same_table "$table" "$SOURCE/$table"
    done
}

test_machine_replacement() {
    reproduces machine_replacement.lua
}

test_lesson1_backups() {
    reproduces lessons/lesson1_backups.lua
}

test_lesson2_contraction() {
    reproduces lessons/lesson2_contraction.lua
}

test_compare_sets() {
    reproduces compare_sets.lua
}

test_set_benchmark_runs() {
    exits 0 "$REDOUBT" run "$SOURCE/experiments/benchmarks/sets.lua" --scale 0.03 --runs 1
    mentions results/sets/times.csv inventory,wasserstein,
}

test_lesson3_optimality() {
    reproduces lessons/lesson3_optimality.lua
}

test_lesson4_dynamic_programming() {
    reproduces lessons/lesson4_dynamic_programming.lua
}

test_lesson5_average_reward() {
    reproduces lessons/lesson5_average_reward.lua
}

test_million_grid_when_small() {
    exits 0 "$REDOUBT" run "$SOURCE/experiments/benchmarks/million_grid.lua" --size 20
    mentions results/million_grid/times.csv "reach,401,"
    mentions results/million_grid/times.csv "total,400,"
}

run_tests
