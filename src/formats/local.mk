libcore_la_SOURCES += \
  src/formats/header.c src/formats/header.h \
  src/formats/keys.c src/formats/keys.h \
  src/formats/load.c \
  src/formats/model_read.c \
  src/formats/model_write.c \
  src/formats/policy_read.c \
  src/formats/side_table.c src/formats/side_table.h \
  src/formats/table.c src/formats/table.h \
  src/formats/table_number.c
