libcore_la_SOURCES += \
  src/solve/total/bounds.c \
  src/solve/total/certain.c src/solve/total/certain.h \
  src/solve/total/certificate.c src/solve/total/certificate.h \
  src/solve/total/component.c src/solve/total/component.h \
  src/solve/total/deflation.c \
  src/solve/total/evaluation.c \
  src/solve/total/game.c src/solve/total/game.h \
  src/solve/total/guesses.c \
  src/solve/total/optimistic.c src/solve/total/optimistic.h \
  src/solve/total/order.c src/solve/total/order.h \
  src/solve/total/qualitative.c src/solve/total/qualitative.h \
  src/solve/total/start.c \
  src/solve/total/strategies.c \
  src/solve/total/subgame.c src/solve/total/subgame.h \
  src/solve/total/topological.c src/solve/total/topological.h \
  src/solve/total/total.c
