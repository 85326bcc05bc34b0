libcore_la_SOURCES += \
  src/solve/algorithms.c src/solve/algorithms.h \
  src/solve/analysis.c \
  src/solve/average.c \
  src/solve/backup.c \
  src/solve/bellman.c src/solve/bellman.h src/solve/bellman_state.c \
  src/solve/block.c src/solve/block.h \
  src/solve/chain.c src/solve/chain.h \
  src/solve/direct.c src/solve/direct.h \
  src/solve/discounted.c \
  src/solve/finite.c \
  src/solve/game.c src/solve/game.h \
  src/solve/increments.c src/solve/increments.h \
  src/solve/iteration.c src/solve/iteration.h \
  src/solve/krylov.c src/solve/krylov.h \
  src/solve/linear.c src/solve/linear.h \
  src/solve/long_run.c src/solve/long_run.h \
  src/solve/multichain.c \
  src/solve/newton.c src/solve/newton.h \
  src/solve/objectives.h \
  src/solve/options.c src/solve/options.h \
  src/solve/progress.h \
  src/solve/qualitative.c src/solve/qualitative.h \
  src/solve/response.c \
  src/solve/shortcuts.c src/solve/shortcuts.h \
  src/solve/solution.c src/solve/solution.h \
  src/solve/solve.c \
  src/solve/team.c src/solve/team.h \
  src/solve/total.c src/solve/total_sweeps.c \
  src/solve/vector.c src/solve/vector.h \
  src/solve/verify.c
libcore_la_SOURCES += src/solve/advance.c src/solve/elimination.c src/solve/elimination.h \
  src/solve/lingering.c src/solve/lingering.h src/solve/wide.c src/solve/wide.h
