lua_modules += \
  src/lua/redoubt/run/command.lua \
  src/lua/redoubt/run/comparison.lua \
  src/lua/redoubt/run/flags.lua \
  src/lua/redoubt/run/folder.lua \
  src/lua/redoubt/run/inputs.lua \
  src/lua/redoubt/run/options.lua \
  src/lua/redoubt/run/page.lua \
  src/lua/redoubt/run/placement.lua \
  src/lua/redoubt/run/ranks.lua \
  src/lua/redoubt/run/runner.lua \
  src/lua/redoubt/run/stock.lua \
  src/lua/redoubt/run/sweep/cells.lua \
  src/lua/redoubt/run/sweep/cluster.lua \
  src/lua/redoubt/run/sweep/code.lua \
  src/lua/redoubt/run/sweep/init.lua \
  src/lua/redoubt/run/sweep/journal.lua \
  src/lua/redoubt/run/sweep/pool.lua \
  src/lua/redoubt/run/sweep/progress.lua \
  src/lua/redoubt/run/sweep/reach.lua \
  src/lua/redoubt/run/sweep/record.lua \
  src/lua/redoubt/run/sweep/worker.lua \
  src/lua/redoubt/run/watch.lua \
  src/lua/redoubt/run/writes.lua
