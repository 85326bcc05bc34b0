# Each experiment checks its own claims, and tests/test_experiments.sh runs them all.
nobase_dist_pkgdata_DATA = \
  experiments/machine_replacement.lua \
  experiments/benchmarks/million_grid.lua \
  experiments/lessons/lesson1_backups.lua \
  experiments/lessons/lesson2_contraction.lua \
  experiments/lessons/lesson3_optimality.lua \
  experiments/lessons/lesson4_dynamic_programming.lua \
  experiments/lessons/lesson5_average_reward.lua

nobase_dist_pkgdata_DATA += experiments/benchmarks/sweeps.lua
nobase_dist_pkgdata_DATA += experiments/compare_sets.lua
nobase_dist_pkgdata_DATA += experiments/benchmarks/families.lua experiments/benchmarks/sets.lua
nobase_dist_pkgdata_DATA += experiments/sample_size.lua experiments/benchmarks/files.lua

# Built on request only, since it asks glibc for the size of the heap.
EXTRA_PROGRAMS = experiments/benchmarks/loading
experiments_benchmarks_loading_LDADD = libcore.la
CLEANFILES += $(EXTRA_PROGRAMS)

EXTRA_DIST += results .luacheckrc .luarc.json
