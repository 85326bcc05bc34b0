# Every test speaks TAP. Add a test with one `+=` line to the list of its kind.
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
TEST_EXTENSIONS = .sh .lua
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash
LUA_LOG_DRIVER = $(LOG_DRIVER)
LUA_LOG_COMPILER = bash $(srcdir)/tests/support/run_lua.sh
AM_TESTS_ENVIRONMENT = export CMOCKA_MESSAGE_OUTPUT=TAP OMP_WAIT_POLICY=passive \
  REDOUBT='$(abs_builddir)/redoubt' REDOUBT_PLUGIN_PATH='$(abs_builddir)/plugins/.libs' \
  SOURCE='$(abs_srcdir)';

LDADD = tests/libsupport.la libcore.la $(CMOCKA_LIBS)
tests_libsupport_la_SOURCES = \
  tests/support/brute_force.c tests/support/brute_force.h \
  tests/support/check.c tests/support/check.h \
  tests/support/numbered.c tests/support/numbered.h \
  tests/support/simplex.c tests/support/simplex.h
tests_libsupport_la_SOURCES += tests/support/ball_game.c tests/support/ball_game.h \
  tests/support/balls.c tests/support/balls.h \
  tests/support/random_solve.c tests/support/random_solve.h

unit_tests = tests/test_base tests/test_certificates tests/test_checker tests/test_confidence
unit_tests += tests/test_decimal tests/test_formats tests/test_model tests/test_polyhedral_sets
unit_tests += tests/test_long_runs tests/test_random_solves
unit_tests += tests/test_set_numerics tests/test_side_tables tests/test_solver
unit_tests += tests/test_gamma tests/test_worker
tests_test_worker_LDADD = libhost.la $(LDADD) $(LUA_LIBS)

script_tests = tests/test_cluster.sh tests/test_data.sh tests/test_experiments.sh
script_tests += tests/test_lua_data.lua tests/test_lua_domains.lua tests/test_lua_figures.lua
script_tests += tests/test_lua_models.lua tests/test_lua_objectives.lua tests/test_lua_sets.lua
script_tests += tests/test_lua_hard_models.lua tests/test_lua_solve.lua tests/test_lua_tables.lua tests/test_other_formats.sh
script_tests += tests/test_plot.sh tests/test_plugin.sh tests/test_reproduce.sh
script_tests += tests/test_run.sh tests/test_sets.lua
script_tests += tests/test_solve.sh tests/test_srect_balls.lua tests/test_sweeps.sh
script_tests += tests/test_stock_lua.sh
EXTRA_DIST += tests/installed.sh
script_tests += tests/test_columns.sh tests/test_limits.sh tests/test_lua_readers.lua
script_tests += tests/test_stored.sh
EXTRA_DIST += tests/fuzz tests/stored

unit_tests += tests/test_lack_of_memory
tests_test_lack_of_memory_SOURCES = tests/test_lack_of_memory.c tests/support/scarce.c \
  tests/support/scarce.h
tests_scarce_la_SOURCES = tests/support/scarce.c tests/support/scarce.h
tests_scarce_la_CFLAGS = $(AM_CFLAGS)
tests_scarce_la_LDFLAGS = -module -avoid-version -shared -rpath /nowhere
script_tests += tests/test_full_disk.sh tests/test_lack_of_memory_in_runs.sh tests/test_lua_misuse.lua
EXTRA_DIST += tests/support/misuse.lua
script_tests += tests/test_docs.lua
EXTRA_DIST += tests/support/manual.lua tests/support/uninstalled.sh

if HAVE_CMOCKA
check_LTLIBRARIES = tests/libsupport.la
check_LTLIBRARIES += tests/scarce.la
check_PROGRAMS = $(unit_tests)
else
check-local:
	@echo 'make check needs cmocka: install the package libcmocka-dev and configure again' >&2; exit 1
endif

TESTS = $(check_PROGRAMS) $(script_tests)
EXTRA_DIST += $(script_tests) tests/support/run_lua.sh tests/support/scripts.sh \
  tests/support/sets.lua tests/support/tap.lua tests/support/tap.sh
