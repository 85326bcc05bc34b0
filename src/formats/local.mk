libcore_la_SOURCES += \
  src/formats/bmdp_read.c \
  src/formats/drn_read.c src/formats/drn_write.c \
  src/formats/explicit.h src/formats/explicit_read.c \
  src/formats/explicit_rewards.c src/formats/explicit_states.c \
  src/formats/export.c src/formats/export.h \
  src/formats/formats.c \
  src/formats/header.c src/formats/header.h \
  src/formats/identifier.c src/formats/identifier.h \
  src/formats/import.c src/formats/import.h \
  src/formats/keys.c src/formats/keys.h \
  src/formats/lines.c src/formats/lines.h \
  src/formats/model_read.c \
  src/formats/model_write.c \
  src/formats/notes.c src/formats/notes.h \
  src/formats/policy_read.c \
  src/formats/prism_write.c \
  src/formats/side_table.c src/formats/side_table.h \
  src/formats/stream.c src/formats/stream.h \
  src/formats/table.c src/formats/table.h \
  src/formats/table_number.c \
  src/formats/texts.c src/formats/texts.h
