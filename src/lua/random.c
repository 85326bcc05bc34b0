#include "lua/core.h"

#define DRAW "redoubt.draw" /* math.random, before a script can replace it */

static int draw_seed(lua_State *lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, DRAW);
    lua_pushinteger(lua, 0); /* asks for 64 bits */
    lua_call(lua, 1, 1);
    return 1;
}

void rdt_lua_open_random(lua_State *lua) {
    lua_getglobal(lua, "math");
    lua_getfield(lua, -1, "random");
    lua_setfield(lua, LUA_REGISTRYINDEX, DRAW);
    lua_pop(lua, 1);
    lua_pushcfunction(lua, draw_seed);
    lua_setfield(lua, -2, "draw_seed");
}
