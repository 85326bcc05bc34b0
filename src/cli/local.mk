redoubt_SOURCES += src/cli/main.c src/cli/commands.h
