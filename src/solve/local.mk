libcore_la_SOURCES += \
  src/solve/backup.c \
  src/solve/bellman.c src/solve/bellman.h \
  src/solve/chain.c src/solve/chain.h \
  src/solve/direct.c src/solve/direct.h \
  src/solve/discounted.c \
  src/solve/krylov.c src/solve/krylov.h \
  src/solve/linear.c src/solve/linear.h \
  src/solve/options.c src/solve/options.h \
  src/solve/response.c \
  src/solve/solution.c src/solve/solution.h \
  src/solve/team.c src/solve/team.h \
  src/solve/vector.c src/solve/vector.h
