redoubt_SOURCES += \
  src/cli/assess.c \
  src/cli/box.c src/cli/box.h \
  src/cli/convert.c \
  src/cli/estimate.c \
  src/cli/flags.c src/cli/flags.h \
  src/cli/info.c \
  src/cli/main.c src/cli/commands.h \
  src/cli/paths.c src/cli/paths.h \
  src/cli/plugin.c src/cli/plugin.h src/cli/plugin_list.c src/cli/plugin_new.c \
  src/cli/policy.c src/cli/policy.h \
  src/cli/progress.c src/cli/progress.h \
  src/cli/report.c src/cli/report.h \
  src/cli/reproduce.c \
  src/cli/run.c \
  src/cli/simulate.c \
  src/cli/solve.c

# What `redoubt plugin new` writes, which is compiled into the program.
scaffold_templates = \
  src/cli/scaffold/Makefile.template \
  src/cli/scaffold/set.c.template \
  src/cli/scaffold/experiment.lua.template

src/cli/scaffold.inc: $(scaffold_templates) $(srcdir)/src/cli/embed.sh Makefile
	$(AM_V_GEN)$(MKDIR_P) src/cli && \
	  (cd $(srcdir) && $(SHELL) src/cli/embed.sh $(scaffold_templates)) >$@.part && mv $@.part $@

BUILT_SOURCES += src/cli/scaffold.inc
CLEANFILES += src/cli/scaffold.inc
EXTRA_DIST += $(scaffold_templates) src/cli/embed.sh

# Where `redoubt reproduce` finds its scripts: by a link in a build tree, and once installed.
src/cli/papers:
	$(AM_V_GEN)$(MKDIR_P) src/cli && rm -f $@ && $(LN_S) '$(abs_srcdir)/experiments/papers' $@

BUILT_SOURCES += src/cli/papers
CLEANFILES += src/cli/papers
