redoubt_SOURCES += \
  src/experiment/folder.c src/experiment/folder.h \
  src/experiment/gnuplot.c src/experiment/gnuplot.h
