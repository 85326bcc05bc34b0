# One non-recursive Makefile. Each folder lists its own files in a local.mk.
ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include -I$(srcdir)/src -I$(builddir)/src \
  -DRDT_PLUGIN_DIRECTORY='"$(pkglibdir)"' $(LUA_CFLAGS) $(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
  -fvisibility=hidden $(OPENMP_CFLAGS) $(TUNING_CFLAGS)

pkginclude_HEADERS = include/redoubt/redoubt.h include/redoubt/data.h include/redoubt/plugin.h \
  include/redoubt/divergence.h include/redoubt/elementary.h include/redoubt/numerics.h \
  include/redoubt/roots.h include/redoubt/rows.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = redoubt.pc

# The program and the tests link the core's objects directly, so they run from any folder.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
libcore_la_LIBADD = $(CSV_LIBS) $(KLU_LIBS)

lib_LTLIBRARIES = libredoubt.la
libredoubt_la_SOURCES =
libredoubt_la_LIBADD = libcore.la
libredoubt_la_LDFLAGS = -no-undefined -version-info 0:0:0

bin_PROGRAMS = redoubt
redoubt_SOURCES =
redoubt_LDADD = libcore.la $(LUA_LIBS)

BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = CHANGELOG.md docs quickstart tools

include src/base/local.mk
include src/model/local.mk
include src/formats/local.mk
include src/nature/local.mk
include src/solve/local.mk
include src/check/local.mk
include src/data/local.mk
include src/experiment/local.mk
include src/lua/local.mk
include src/cli/local.mk
include plugins/local.mk
include experiments/local.mk
include tests/local.mk
