libcore_la_SOURCES += \
  src/solve/analysis/analysis.c \
  src/solve/analysis/gradient.c \
  src/solve/analysis/worst_case.c src/solve/analysis/worst_case.h
