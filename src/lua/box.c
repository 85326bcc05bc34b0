#include "lua/box.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lua/failure.h"

/* The upvalues of a box's metamethods. */
enum {
    TYPE = 1,
    FIELDS,
    METHODS
};

static const rdt_lua_type *own_type(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(TYPE));
}

static int collect(lua_State *lua) {
    void **box = rdt_lua_test_box(lua, 1, own_type(lua));
    if (box && *box) {
        own_type(lua)->release(*box);
        *box = NULL;
    }
    return 0;
}

/* Pushes the member, or nil, that the key at 2 names in an upvalue. */
static lua_CFunction find_member(lua_State *lua, int upvalue) {
    lua_pushvalue(lua, 2);
    lua_rawget(lua, lua_upvalueindex(upvalue));
    return lua_tocfunction(lua, -1);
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

/* Methods come first, since loops call them. */
static int read_member(lua_State *lua) {
    if (find_member(lua, METHODS))
        return 1;
    if (lua_getiuservalue(lua, 1, RDT_LUA_CACHE) == LUA_TTABLE) {
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, -2) != LUA_TNIL)
            return 1;
    }
    const rdt_lua_type *type = own_type(lua);
    lua_CFunction field = find_member(lua, FIELDS);
    if (field) {
        field(lua);
        if (lua_istable(lua, -1) || lua_isuserdata(lua, -1))
            remember(lua);
    } else {
        rdt_spelling spelling = {.word = luaL_tolstring(lua, 2, NULL)};
        offer_members(&spelling, type->fields);
        offer_members(&spelling, type->methods);
        rdt_lua_fail_unknown(lua, &spelling, lua_pushfstring(lua, "%s field", type->name));
    }
    return 1;
}

static int refuse_change(lua_State *lua) {
    rdt_lua_fail(lua, "the fields of a %s are read-only", own_type(lua)->name);
}

void rdt_lua_new_metatable(lua_State *lua, const char *name) {
    lua_newtable(lua);
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__name");
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable");
}

static void push_members(lua_State *lua, const luaL_Reg *members) {
    lua_newtable(lua);
    if (members)
        luaL_setfuncs(lua, members, 0);
}

static void push_metatable(lua_State *lua, const rdt_lua_type *type) {
    static const luaL_Reg events[] = {{"__gc", collect},

                                      {"__index", read_member},
                                      {"__newindex", refuse_change},
                                      {0}};
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, type) == LUA_TTABLE)
        return;
    lua_pop(lua, 1);
    rdt_lua_new_metatable(lua, type->name);
    lua_pushlightuserdata(lua, (void *)type);
    push_members(lua, type->fields);
    push_members(lua, type->methods);
    luaL_setfuncs(lua, events, METHODS);
    if (type->closes) {
        lua_getfield(lua, -1, "__gc");
        lua_setfield(lua, -2, "__close");
    }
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

void **rdt_lua_new_memory(lua_State *lua) {
    static const rdt_lua_type memory_type = {.name = "block of memory", .release = free};
    return rdt_lua_new_box(lua, &memory_type);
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

void rdt_lua_new_weak_table(lua_State *lua, const char *mode) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushstring(lua, mode);
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
}

lua_State *rdt_lua_main_thread(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    lua_State *thread = lua_tothread(lua, -1);
    lua_pop(lua, 1);
    return thread;
}
