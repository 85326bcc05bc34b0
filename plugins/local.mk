# Each plugin is one file that sees the installed headers and nothing of src/.
pkglib_LTLIBRARIES =
plugin_ldflags = -module -avoid-version -shared -no-undefined \
  -export-symbols-regex '^redoubt_plugin$$'

pkglib_LTLIBRARIES += plugins/interval.la
plugins_interval_la_SOURCES = plugins/interval.c
plugins_interval_la_LDFLAGS = $(plugin_ldflags)

pkglib_LTLIBRARIES += plugins/l1.la
plugins_l1_la_SOURCES = plugins/l1.c
plugins_l1_la_LDFLAGS = $(plugin_ldflags)

pkglib_LTLIBRARIES += plugins/srect.la
plugins_srect_la_SOURCES = plugins/srect.c
plugins_srect_la_LDFLAGS = $(plugin_ldflags)
