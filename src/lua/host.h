#ifndef RDT_LUA_HOST_H
#define RDT_LUA_HOST_H

#include <lua.h>

/* What `require "redoubt"` calls in a stock interpreter. */
__attribute__((visibility("default"))) int luaopen_redoubt(lua_State *lua);

/* Calls an embedded module's `main` with a command's words, from its name on, and returns the exit
 * status. */
int rdt_lua_run(const char *module, int count, char **words);

#endif
