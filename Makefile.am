# One non-recursive Makefile. Each folder lists its own files in a local.mk.
ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include -I$(srcdir)/src -I$(builddir)/src \
  $(LUA_CFLAGS) $(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
  -fvisibility=hidden $(OPENMP_CFLAGS) $(TUNING_CFLAGS)

pkginclude_HEADERS = include/redoubt/redoubt.h include/redoubt/arrays.h \
  include/redoubt/across.h \
  include/redoubt/check.h include/redoubt/inspect.h include/redoubt/table.h \
  include/redoubt/data.h include/redoubt/plugin.h \
  include/redoubt/divergence.h include/redoubt/elementary.h include/redoubt/numerics.h \
  include/redoubt/roots.h include/redoubt/rows.h include/redoubt/loops.h \
  include/redoubt/schedule.h include/redoubt/lanes.inc include/redoubt/selection.inc

# Libtool builds the shared objects, but tools/install.mk installs them. Any -rpath makes one shared.
shared_ldflags = -shared -rpath /nowhere
module_ldflags = $(shared_ldflags) -module -avoid-version

# The program and the tests link the core's objects directly, so they run from any folder.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
libcore_la_LIBADD = $(CSV_LIBS) $(AMD_LIBS)

# The soname's number. Raise it in any release that changes a public struct, enum or function, but
# for a struct with a `size` that grows at its end.
abi_version = 2
noinst_LTLIBRARIES += libredoubt.la
libredoubt_la_SOURCES =
libredoubt_la_LIBADD = libcore.la
libredoubt_la_LDFLAGS = $(shared_ldflags) -no-undefined -version-info $(abi_version) \
  -export-symbols-regex '^rdt_'

# What the program shares with the module for a stock Lua.
noinst_LTLIBRARIES += libhost.la
libhost_la_SOURCES =
libhost_la_LIBADD =

noinst_PROGRAMS = redoubt
redoubt_SOURCES =
redoubt_LDADD = libhost.la libcore.la $(LUA_LIBS)

BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = CHANGELOG.md CONTRIBUTING.md README.md docs quickstart tools

include src/base/local.mk
include src/linear/local.mk
include src/model/local.mk
include src/expression/local.mk
include src/formats/local.mk
include src/formats/language/local.mk
include src/nature/local.mk
include src/bellman/local.mk
include src/solve/local.mk
include src/solve/discounted/local.mk
include src/solve/finite/local.mk
include src/solve/total/local.mk
include src/solve/average/local.mk
include src/solve/across/local.mk
include src/solve/analysis/local.mk
include src/learn/local.mk
include src/solve/constrained/local.mk
include src/check/local.mk
include src/data/local.mk
include src/experiment/local.mk
include src/lua/local.mk
include src/cli/local.mk
include plugins/local.mk
include src/python/local.mk
include experiments/local.mk
include tools/install.mk
include tests/local.mk
