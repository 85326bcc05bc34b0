#ifndef RDT_LUA_HOST_H
#define RDT_LUA_HOST_H

/* Calls one of the embedded modules with a command's words, from its name on, and returns the exit
 * status. */
int rdt_lua_run(const char *module, int count, char **words);

#endif
