/* Sets that are written in Lua. */
#ifndef RDT_LUA_PLUGIN_H
#define RDT_LUA_PLUGIN_H

#include <lua.h>

#include <redoubt/redoubt.h>

/* A plugin whose functions call those of a Lua table. It is a userdata, which keeps that table. */
typedef struct rdt_lua_plugin {
    rdt_plugin plugin;
    lua_State *lua;
    int anchor;      /* keeps the userdata in the registry while its set lives */
    size_t unlisted; /* SIZE_MAX: all */
    rdt_error failure;
} rdt_lua_plugin;

/* plugin_definition.c: pushes the plugin that the table at `index` defines, without its functions.
 * The user values are that table and the texts that the plugin points to. */
rdt_lua_plugin *rdt_lua_read_definition(lua_State *lua, int index);
/* Makes a set of the definition at `index`, or raises an error. */
rdt_set *rdt_lua_define_set(lua_State *lua, int index);

#endif
