libhost_la_SOURCES += \
  src/experiment/gnuplot.c src/experiment/gnuplot.h \
  src/experiment/hash.c src/experiment/hash.h \
  src/experiment/journal.c src/experiment/journal.h \
  src/experiment/libraries.c src/experiment/libraries.h \
  src/experiment/transfer.c src/experiment/transfer.h \
  src/experiment/worker.c src/experiment/worker.h
libhost_la_LIBADD += $(XXHASH_LIBS)
AM_CPPFLAGS += $(XXHASH_CFLAGS)
