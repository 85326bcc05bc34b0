redoubt_SOURCES += src/cli/main.c src/cli/commands.h
redoubt_SOURCES += src/cli/flags.c src/cli/flags.h
redoubt_SOURCES += src/cli/solve.c
redoubt_SOURCES += src/cli/run.c
