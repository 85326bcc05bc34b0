/* What the domains need of probability, and Lua lacks. */
#include "base/random.h"
#include "lua/core.h"

static int normal_tail(lua_State *lua) {
    lua_pushnumber(lua, erfc(luaL_checknumber(lua, 1) / sqrt(2)) / 2);
    return 1;
}

static int draw_uniform(lua_State *lua) {
    lua_pushnumber(lua, rdt_random_uniform(lua_touserdata(lua, lua_upvalueindex(1))));
    return 1;
}

static int uniform_stream(lua_State *lua) {
    rdt_random random = {(uint64_t)luaL_checkinteger(lua, 1)};
    *(rdt_random *)lua_newuserdatauv(lua, sizeof random, 0) = random;
    lua_pushcclosure(lua, draw_uniform, 1);
    return 1;
}

void rdt_lua_open_chance(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"normal_tail", normal_tail}, {"uniform_stream", uniform_stream}, {0}};
    luaL_setfuncs(lua, functions, 0);
}
