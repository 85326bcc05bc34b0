libcore_la_SOURCES += \
  src/solve/backup.c \
  src/solve/levels.c src/solve/levels.h \
  src/solve/objectives.c src/solve/objectives.h \
  src/solve/options.c src/solve/options.h \
  src/solve/premises.c src/solve/premises.h \
  src/solve/problem.c src/solve/problem.h \
  src/solve/progress.h \
  src/solve/property.c src/solve/property.h \
  src/solve/schedule.c src/solve/schedule.h \
  src/solve/run.c src/solve/run.h \
  src/solve/solution.c src/solve/solution.h \
  src/solve/solve.c \
  src/solve/validity.c
