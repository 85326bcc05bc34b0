libcore_la_SOURCES += \
  src/linear/bicgstab.c src/linear/bicgstab.h \
  src/linear/elimination.c src/linear/elimination.h \
  src/linear/matrix.c src/linear/matrix.h \
  src/linear/numbering.c src/linear/numbering.h \
  src/linear/renewal.c src/linear/renewal.h \
  src/linear/row.h \
  src/linear/system.c src/linear/system.h \
  src/linear/vector.c src/linear/vector.h \
  src/linear/wide.c src/linear/wide.h
