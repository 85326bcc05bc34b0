/* A box is a userdata that owns one C object. It is made empty and filled afterwards, so that no
 * Lua error can come between making the object and handing it to the collector. */
#ifndef RDT_LUA_BOX_H
#define RDT_LUA_BOX_H

#include <lauxlib.h>

#include <redoubt/redoubt.h>

/* A box's user values. */
enum {
    RDT_LUA_CACHE = 1, /* the tables and objects that its fields have given */
    RDT_LUA_MODEL,     /* its model, which must outlive it */
    RDT_LUA_KEPT       /* anything else that must */
};

typedef struct rdt_lua_type {
    const char *name;
    void (*release)(void *object); /* never given NULL */
    const luaL_Reg *fields;        /* called with the box when they are read; may be NULL */
    const luaL_Reg *methods;       /* may be NULL */
    bool closes; /* it may be a to-be-closed variable, since nothing points into it */
} rdt_lua_type;

/* Defines a field that calls `push` with the state and these arguments. */
#define RDT_LUA_FIELD(name, push, ...)                                                             \
    static int name(lua_State *lua) {                                                              \
        push(lua, __VA_ARGS__);                                                                    \
        return 1;                                                                                  \
    }

/* Pushes a metatable that scripts cannot reach: getmetatable gives them the name. */
void rdt_lua_new_metatable(lua_State *lua, const char *name);
/* Pushes an empty box. */
void **rdt_lua_new_box(lua_State *lua, const rdt_lua_type *type);
/* Pushes an empty box for memory that free releases. */
void **rdt_lua_new_memory(lua_State *lua);
/* NULL if the value is of another type. */
void **rdt_lua_test_box(lua_State *lua, int index, const rdt_lua_type *type);
/* The object in the box at `index`, which an error calls `what`. */
void *rdt_lua_unbox(lua_State *lua, int index, const rdt_lua_type *type, const char *what);
/* Makes the collector work as if Lua had allocated this much. */
void rdt_lua_account(lua_State *lua, size_t bytes);
/* Pushes zeroed numbers that the collector owns. */
double *rdt_lua_new_numbers(lua_State *lua, size_t count);
/* Pushes a table with this __mode. */
void rdt_lua_new_weak_table(lua_State *lua, const char *mode);
/* For callbacks, since it outlives any coroutine. */
lua_State *rdt_lua_main_thread(lua_State *lua);

#endif
