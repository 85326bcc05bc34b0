#include "cli/commands.h"
#include "lua/host.h"

/* The script declares most of the flags, so the Lua half reads them all. */
int rdt_command_run(int count, char **words) {
    return rdt_lua_run(count - 1, words + 1);
}
