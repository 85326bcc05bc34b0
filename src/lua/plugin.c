/* Runs a set that is written in Lua. The library is on the C stack during its calls, so all that
 * can raise an error is inside a protected call. */
#include "lua/plugin.h"

#include <lualib.h>

#include <redoubt/inspect.h>

#include "lua/box.h"
#include "lua/failure.h"
#include "lua/host.h"
#include "lua/inputs.h"
#include "lua/names.h"

typedef struct call {
    const rdt_row *row;
    const char *function;
    /* Takes in the function's three results, which are the top of the stack. */
    void (*receive)(lua_State *lua, struct call *pending);
    double number, slope;
} call;

static void push_row(lua_State *lua, const rdt_plugin *plugin, const rdt_row *row) {
    lua_createtable(lua, 0, 8);
    rdt_lua_put_list(lua, "p", row->p, row->count);
    rdt_lua_put_list(lua, "z", row->z, row->count);
    rdt_lua_put_count(lua, "count", row->count);
    rdt_lua_put_count(lua, "listed", row->listed);
    rdt_lua_put_count(lua, "state", row->state + 1);
    rdt_lua_put_number(lua, "accuracy", row->accuracy);
    lua_createtable(lua, (int)row->count, 0);
    for (size_t i = 0; i < row->count; i++) {
        lua_pushinteger(lua, (lua_Integer)row->next[i] + 1);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_setfield(lua, -2, "next");
    for (size_t i = 0; i < rdt_plugin_parameter_count(plugin); i++) {
        const rdt_parameter *parameter = &plugin->parameters[i];
        if (parameter->shape >= RDT_PER_TRANSITION)
            rdt_lua_put_list(lua, parameter->name, row->parameter[i],
                             rdt_argument_length(parameter->shape, row));
        else if (row->parameter[i])
            rdt_lua_put_number(lua, parameter->name, row->parameter[i][0]);
    }
}

static double to_number(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) != LUA_TNUMBER)
        rdt_lua_fail_type(lua, index, what, "a number");
    return lua_tonumber(lua, index);
}

static void receive_answer(lua_State *lua, call *pending) {
    const rdt_row *row = pending->row;
    if (!lua_istable(lua, -3))
        rdt_lua_fail_type(lua, -3, "what worst returns", "the list q");
    if (lua_rawlen(lua, -3) != row->count)
        rdt_lua_fail(lua, "worst must return one probability for each of the %zu successors",
                     row->count);
    for (size_t i = 0; i < row->count; i++) {
        lua_rawgeti(lua, -3, (lua_Integer)i + 1);
        row->q[i] = to_number(lua, -1, "each entry of q");
        lua_pop(lua, 1);
    }
    pending->number = lua_isnil(lua, -2) ? 0 : to_number(lua, -2, "the error");
    pending->slope = lua_isnil(lua, -1) ? NAN : to_number(lua, -1, "the slope");
}

static void receive_number(lua_State *lua, call *pending) {
    pending->number = to_number(lua, -3, "what it returns");
}

static void receive_objection(lua_State *lua, __attribute__((unused)) call *pending) {
    if (lua_toboolean(lua, -3)) {
        lua_pushstring(lua, rdt_lua_to_text(lua, -3, "what check returns"));
        lua_error(lua);
    }
}

static int run_call(lua_State *lua) {
    call *pending = lua_touserdata(lua, 1);
    const rdt_lua_plugin *own = pending->row->context;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, own->anchor);
    lua_getiuservalue(lua, -1, 1);
    lua_getfield(lua, -1, pending->function);
    push_row(lua, &own->plugin, pending->row);
    if (pending->row->z && pending->receive == receive_number)
        rdt_lua_put_list(lua, "q", pending->row->q, pending->row->count);
    lua_call(lua, 1, 3);
    pending->receive(lua, pending);
    return 0;
}

/* Returns NULL, or what went wrong. */
static const char *make_call(call *pending) {
    rdt_lua_plugin *own = pending->row->context;
    return rdt_lua_try(own->lua, run_call, pending, 0, &own->failure) ? NULL : own->failure.message;
}

static const char *worst(rdt_row *row) {
    call pending = {row, "worst", .receive = receive_answer};
    const char *failure = make_call(&pending);
    row->error = pending.number;
    row->slope = pending.slope;
    return failure;
}

static const char *check(const rdt_row *row) {
    return make_call(&(call){row, "check", .receive = receive_objection});
}

static size_t unlisted(const rdt_row *row) {
    return ((const rdt_lua_plugin *)row->context)->unlisted;
}

static double measure_q(const rdt_row *row, const char *function) {
    call pending = {row, function, .receive = receive_number};
    return make_call(&pending) ? NAN : pending.number;
}

static double excess(const rdt_row *row) {
    return measure_q(row, "excess");
}

static double penalty(const rdt_row *row) {
    return measure_q(row, "penalty");
}

static bool has_function(lua_State *lua, int table, const char *key, bool required) {
    int type = lua_getfield(lua, table, key);
    if (type != LUA_TFUNCTION && (required || type != LUA_TNIL))
        rdt_lua_fail_type(lua, -1, key, "a function");
    lua_pop(lua, 1);
    return type == LUA_TFUNCTION;
}

static void drop_anchor(void *context) {
    const rdt_lua_plugin *own = context;
    luaL_unref(own->lua, LUA_REGISTRYINDEX, own->anchor);
}

rdt_set *rdt_lua_define_set(lua_State *lua, int index) {
    rdt_lua_plugin *own = rdt_lua_read_definition(lua, index);
    own->plugin.worst = has_function(lua, index, "worst", true) ? worst : NULL;
    own->plugin.check = has_function(lua, index, "check", false) ? check : NULL;
    own->plugin.excess = has_function(lua, index, "excess", false) ? excess : NULL;
    own->plugin.penalty = has_function(lua, index, "penalty", false) ? penalty : NULL;
    own->plugin.unlisted = own->unlisted == SIZE_MAX ? NULL : unlisted;
    own->lua = rdt_lua_main_thread(lua);
    own->anchor = luaL_ref(lua, LUA_REGISTRYINDEX);
    rdt_error error;
    rdt_set *set = rdt_set_new(&own->plugin, own, &error);
    if (!set) {
        drop_anchor(own);
        rdt_lua_fail(lua, "%s", error.message);
    }
    rdt_set_on_free(set, drop_anchor);
    return set;
}

typedef struct set_file {
    const rdt_caller *caller;
    const char *path;
    rdt_set *set;
} set_file;

static int run_file(lua_State *lua) {
    set_file *file = lua_touserdata(lua, 1);
    luaL_openlibs(lua);
    rdt_lua_watch_state(lua, file->caller);
    if (luaL_loadfilex(lua, file->path, "t") != LUA_OK)
        return lua_error(lua);
    lua_call(lua, 0, 1);
    file->set = rdt_lua_define_set(lua, lua_gettop(lua));
    return 0;
}

static void close_state(void *context) {
    lua_close(((rdt_lua_plugin *)context)->lua);
}

/* A file gets a Lua state of its own, so that it works in any command. */
static rdt_set *load_file(const rdt_caller *caller, const char *path, rdt_error *error) {
    lua_State *lua = luaL_newstate();
    if (!lua) {
        rdt_error_set(error, RDT_SYSTEM, "out of memory");
        return NULL;
    }
    set_file file = {caller, .path = path};
    if (!rdt_lua_try(lua, run_file, &file, 0, error)) {
        rdt_error_prefix(error, "the plugin %s", path);
        lua_close(lua);
        return NULL;
    }
    rdt_set_on_free(file.set, close_state);
    return file.set;
}

const rdt_caller rdt_lua_plain_caller = {.size = sizeof(rdt_caller), .load_script = load_file};
