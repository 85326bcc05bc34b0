libhost_la_SOURCES += \
  src/lua/box.c src/lua/box.h \
  src/lua/builder.c \
  src/lua/chance.c \
  src/lua/core.h \
  src/lua/csv.c \
  src/lua/data.c \
  src/lua/failure.c src/lua/failure.h \
  src/lua/files.c \
  src/lua/host.c src/lua/host.h \
  src/lua/inputs.c \
  src/lua/journal.c \
  src/lua/log.c src/lua/log.h \
  src/lua/model.c \
  src/lua/names.c src/lua/names.h \
  src/lua/plugin.c src/lua/plugin.h src/lua/plugin_definition.c \
  src/lua/set.c \
  src/lua/solution.c \
  src/lua/solve.c \
  src/lua/step.c src/lua/step.h \
  src/lua/vector.c src/lua/vector.h \
  src/lua/workers.c \
  src/lua/writes.c

# src/lua/inputs.c sees every plugin that a script looks for.
host_ldflags = -Wl,--wrap=rdt_plugin_find
redoubt_LDFLAGS = $(host_ldflags)

# The module for a stock interpreter, which supplies Lua itself. It is never unloaded, since
# OpenMP's idle threads would lose their code.
noinst_LTLIBRARIES += redoubt.la
redoubt_la_SOURCES =
redoubt_la_LIBADD = libhost.la libcore.la
redoubt_la_LDFLAGS = $(module_ldflags) $(host_ldflags) -Wl,-z,nodelete \
  -export-symbols-regex '^luaopen_redoubt$$'

if HAVE_MPI
noinst_LTLIBRARIES += src/lua/mpi.la
src_lua_mpi_la_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CFLAGS)
src_lua_mpi_la_LIBADD = $(MPI_LIBS)
src_lua_mpi_la_LDFLAGS = $(module_ldflags)
src_lua_mpi_la_SOURCES = src/lua/mpi.c
endif

# The Lua half of the module, which is compiled into the program. A file under domains/ or plots/
# becomes a domain or a kind of plot by being listed here.
lua_modules = \
  src/lua/redoubt/init.lua \
  src/lua/redoubt/domain.lua \
  src/lua/redoubt/domains/access_control.lua \
  src/lua/redoubt/domains/car_rental.lua \
  src/lua/redoubt/domains/forest.lua \
  src/lua/redoubt/domains/gambler.lua \
  src/lua/redoubt/domains/garnet.lua \
  src/lua/redoubt/domains/gridworld.lua \
  src/lua/redoubt/domains/inventory.lua \
  src/lua/redoubt/domains/machine_replacement.lua \
  src/lua/redoubt/domains/recycling_robot.lua \
  src/lua/redoubt/domains/river_swim.lua \
  src/lua/redoubt/data.lua \
  src/lua/redoubt/expect.lua \
  src/lua/redoubt/flags.lua \
  src/lua/redoubt/flips.lua \
  src/lua/redoubt/folder.lua \
  src/lua/redoubt/gnuplot.lua \
  src/lua/redoubt/model.lua \
  src/lua/redoubt/options.lua \
  src/lua/redoubt/plot.lua \
  src/lua/redoubt/plots/heatmap.lua \
  src/lua/redoubt/plots/histogram.lua \
  src/lua/redoubt/plots/lines.lua \
  src/lua/redoubt/plots/points.lua \
  src/lua/redoubt/plots/policy.lua \
  src/lua/redoubt/plots/steps.lua \
  src/lua/redoubt/figure/axis.lua \
  src/lua/redoubt/figure/canvas.lua \
  src/lua/redoubt/figure/curves.lua \
  src/lua/redoubt/figure/grid.lua \
  src/lua/redoubt/figure/log_tics.lua \
  src/lua/redoubt/figure/marks.lua \
  src/lua/redoubt/analysis.lua \
  src/lua/redoubt/layout.lua \
  src/lua/redoubt/rows.lua \
  src/lua/redoubt/smooth.lua \
  src/lua/redoubt/statistics.lua \
  src/lua/redoubt/stock.lua \
  src/lua/redoubt/runner.lua \
  src/lua/redoubt/sets.lua \
  src/lua/redoubt/command.lua \
  src/lua/redoubt/comparison.lua \
  src/lua/redoubt/inputs.lua \
  src/lua/redoubt/iterate.lua \
  src/lua/redoubt/page.lua \
  src/lua/redoubt/ranks.lua \
  src/lua/redoubt/read_table.lua \
  src/lua/redoubt/replot.lua \
  src/lua/redoubt/writes.lua \
  src/lua/redoubt/sweep/init.lua \
  src/lua/redoubt/sweep/cells.lua \
  src/lua/redoubt/sweep/cluster.lua \
  src/lua/redoubt/sweep/journal.lua \
  src/lua/redoubt/sweep/pool.lua \
  src/lua/redoubt/sweep/progress.lua \
  src/lua/redoubt/sweep/record.lua \
  src/lua/redoubt/sweep/worker.lua \
  src/lua/redoubt/table.lua

src/lua/modules.inc: $(lua_modules) $(srcdir)/src/lua/embed.sh Makefile
	$(AM_V_GEN)$(MKDIR_P) src/lua && \
	  (cd $(srcdir) && $(SHELL) src/lua/embed.sh $(lua_modules)) >$@.part && mv $@.part $@

BUILT_SOURCES += src/lua/modules.inc
CLEANFILES += src/lua/modules.inc

# With the files that only editors read.
lua_sources = $(lua_modules) src/lua/redoubt/catalogues.lua src/lua/redoubt/core.lua
EXTRA_DIST += $(lua_sources) src/lua/embed.sh
