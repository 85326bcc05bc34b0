libcore_la_SOURCES += \
  src/bellman/backup.c src/bellman/backup.h \
  src/bellman/chain.c src/bellman/chain.h \
  src/bellman/frontier.c src/bellman/frontier.h \
  src/bellman/long_run.c src/bellman/long_run.h \
  src/bellman/greedy.h \
  src/bellman/operator.c src/bellman/operator.h \
  src/bellman/part.c src/bellman/part.h \
  src/bellman/policy.c \
  src/bellman/residual.c src/bellman/residual.h \
  src/bellman/soft.c src/bellman/soft.h \
  src/bellman/sweep.c
