#ifndef RDT_LUA_HOST_H
#define RDT_LUA_HOST_H

/* Runs a script in a new Lua state that has the `redoubt` module. Takes the words that follow
 * `redoubt run`, prints its own messages and returns the exit status. */
int rdt_lua_run(int count, char **words);

#endif
