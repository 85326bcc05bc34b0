#include "lua/box.h"

#include <limits.h>
#include <string.h>

#include "lua/failure.h"

static const rdt_lua_type *own_type(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static int collect(lua_State *lua) {
    void **box = rdt_lua_test_box(lua, 1, own_type(lua));
    if (box && *box) {
        own_type(lua)->release(*box);
        *box = NULL;
    }
    return 0;
}

static lua_CFunction find_member(const luaL_Reg *members, const char *name) {
    for (; members && members->name; members++)
        if (!strcmp(members->name, name))
            return members->func;
    return NULL;
}

static void offer_members(rdt_spelling *spelling, const luaL_Reg *members) {
    for (; members && members->name; members++)
        rdt_spelling_offer(spelling, members->name);
}

/* Keeps the value on top of the stack under the key at 2 in the cache of the box at 1. */
static void remember(lua_State *lua) {
    if (lua_getiuservalue(lua, 1, RDT_LUA_CACHE) != LUA_TTABLE) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, 1, RDT_LUA_CACHE);
    }
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -3);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

static int read_member(lua_State *lua) {
    if (lua_getiuservalue(lua, 1, RDT_LUA_CACHE) == LUA_TTABLE) {
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, -2) != LUA_TNIL)
            return 1;
    }
    const rdt_lua_type *type = own_type(lua);
    const char *name = luaL_tolstring(lua, 2, NULL);
    lua_CFunction member = find_member(type->fields, name);
    if (member) {
        member(lua);
        if (lua_istable(lua, -1) || lua_isuserdata(lua, -1))
            remember(lua);
    } else if ((member = find_member(type->methods, name))) {
        lua_pushcfunction(lua, member);
    } else {
        rdt_spelling spelling = {.word = name};
        offer_members(&spelling, type->fields);
        offer_members(&spelling, type->methods);
        rdt_lua_fail_unknown(lua, &spelling, lua_pushfstring(lua, "%s field", type->name));
    }
    return 1;
}

static int refuse_change(lua_State *lua) {
    rdt_lua_fail(lua, "the fields of a %s are read-only", own_type(lua)->name);
}

static void push_metatable(lua_State *lua, const rdt_lua_type *type) {
    static const luaL_Reg events[] = {
        {"__gc", collect}, {"__index", read_member}, {"__newindex", refuse_change}, {0}};
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, type) == LUA_TTABLE)
        return;
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushlightuserdata(lua, (void *)type);
    luaL_setfuncs(lua, events, 1);
    lua_pushstring(lua, type->name);
    lua_setfield(lua, -2, "__name");
    lua_pushstring(lua, type->name);
    lua_setfield(lua, -2, "__metatable");
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, type);
}

void **rdt_lua_new_box(lua_State *lua, const rdt_lua_type *type) {
    void **box = lua_newuserdatauv(lua, sizeof *box, RDT_LUA_KEPT);
    *box = NULL;
    push_metatable(lua, type);
    lua_setmetatable(lua, -2);
    return box;
}

void **rdt_lua_test_box(lua_State *lua, int index, const rdt_lua_type *type) {
    void **box = lua_touserdata(lua, index);
    if (!box || !lua_getmetatable(lua, index))
        return NULL;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, type);
    bool matches = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return matches ? box : NULL;
}

void *rdt_lua_unbox(lua_State *lua, int index, const rdt_lua_type *type, const char *what) {
    void **box = rdt_lua_test_box(lua, index, type);
    if (!box) {
        index = lua_absindex(lua, index);
        char expected[64];
        snprintf(expected, sizeof expected, "a %s", type->name);
        rdt_lua_fail_type(lua, index, what, expected);
    }
    if (!*box)
        rdt_lua_fail(lua, "this %s is no longer in use", type->name);
    return *box;
}

void rdt_lua_account(lua_State *lua, size_t bytes) {
    size_t kilobytes = bytes / 1024 + 1;
    lua_gc(lua, LUA_GCSTEP, kilobytes < INT_MAX ? (int)kilobytes : INT_MAX);
}

double *rdt_lua_new_numbers(lua_State *lua, size_t count) {
    return memset(lua_newuserdatauv(lua, count * sizeof(double), 0), 0, count * sizeof(double));
}
