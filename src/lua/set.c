/* Uncertainty sets, and parameters that a Lua function gives. */
#include <redoubt/check.h>
#include <redoubt/inspect.h>

#include "lua/core.h"
#include "lua/failure.h"
#include "lua/inputs.h"
#include "lua/learn.h"
#include "lua/names.h"
#include "lua/plugin.h"

/* Its address is the registry's key, faster than a name, for each callback's function by the
 * callback's address. That table is weak, as the set keeps both. */
static const char functions_key;

typedef struct callback {
    lua_State *lua;
} callback;

typedef struct question {
    const callback *asked;
    const rdt_model *model;
    const rdt_site *site;
    double *answer;
} question;

static void push_site(lua_State *lua, const rdt_model *model, const rdt_site *site) {
    if (site->state != RDT_NONE)
        rdt_lua_push_name(lua, rdt_model_state_name(model, site->state));
    if (site->row != RDT_NONE)
        rdt_lua_push_name(lua, rdt_model_action_name(model, site->row));
    if (site->next_state != RDT_NONE)
        rdt_lua_push_name(lua, rdt_model_state_name(model, site->next_state));
    if (site->outcome != RDT_NONE && rdt_model_outcomes(model) > 1)
        rdt_lua_push_name(lua, rdt_model_outcome_name(model, site->outcome));
}

static int ask(lua_State *lua) {
    question *pending = lua_touserdata(lua, 1);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &functions_key);
    lua_rawgetp(lua, -1, pending->asked);
    int function = lua_gettop(lua);
    push_site(lua, pending->model, pending->site);
    lua_call(lua, lua_gettop(lua) - function, 1);
    *pending->answer = lua_isboolean(lua, -1)
                           ? lua_toboolean(lua, -1)
                           : rdt_lua_to_finite(lua, -1, "what a parameter's function returns");
    return 0;
}

static bool call_function(void *context, const rdt_model *model, const rdt_site *site,
                          double *value, rdt_error *error) {
    const callback *asked = context;
    return rdt_lua_try(asked->lua, ask, &(question){asked, model, site, value}, 0, error);
}

/* Pops a value, which then lives as long as the set at 1. */
static void keep(lua_State *lua) {
    lua_getiuservalue(lua, 1, RDT_LUA_KEPT);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
}

static callback *new_callback(lua_State *lua, int function) {
    callback *made = lua_newuserdatauv(lua, sizeof *made, 1);
    lua_pushvalue(lua, function);
    lua_setiuservalue(lua, -2, 1);
    keep(lua);
    made->lua = rdt_lua_main_thread(lua);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &functions_key);
    lua_pushvalue(lua, function);
    lua_rawsetp(lua, -2, made);
    lua_pop(lua, 1);
    return made;
}

static rdt_set *own_set(lua_State *lua) {
    return rdt_lua_unbox(lua, 1, &rdt_lua_set, "set");
}

static int set_parameter(lua_State *lua) {
    rdt_set *set = own_set(lua);
    const char *name = rdt_lua_to_text(lua, 2, "a parameter's name");
    rdt_number_text buffer;
    rdt_error error;
    bool done;
    if (lua_isfunction(lua, 3))
        done = rdt_set_function(set, name, call_function, new_callback(lua, 3), &error);
    else if (lua_type(lua, 3) == LUA_TNUMBER)
        done = rdt_set_number(set, name, rdt_lua_to_finite(lua, 3, name), &error);
    else if (lua_isstring(lua, 3) || lua_isboolean(lua, 3))
        done = rdt_set_text(set, name, rdt_lua_to_setting(lua, 3, &buffer, name), &error);
    else
        rdt_lua_fail_type(lua, 3, name, "a number, a function or the path of a side table");
    rdt_lua_require(lua, done, &error);
    return 0;
}

/* Empties the ball's box, and keeps it for the sake of its callbacks. */
static int set_ball(lua_State *lua) {
    rdt_set *set = own_set(lua), *ball = rdt_lua_unbox(lua, 2, &rdt_lua_set, "ball");
    lua_pushvalue(lua, 2);
    keep(lua);
    *(void **)lua_touserdata(lua, 2) = NULL;
    rdt_error error;
    rdt_lua_require(lua, rdt_set_ball(set, ball, &error), &error);
    return 0;
}

static void **new_set_box(lua_State *lua) {
    void **box = rdt_lua_new_box(lua, &rdt_lua_set);
    lua_newtable(lua);
    lua_setiuservalue(lua, -2, RDT_LUA_KEPT);
    return box;
}

static int define_set(lua_State *lua) {
    lua_settop(lua, 1);
    void **box = new_set_box(lua);
    lua_insert(lua, 1);
    *box = rdt_lua_define_set(lua, 2);
    rdt_set_caller(*box, rdt_lua_push_caller(lua, 0));
    keep(lua);
    lua_settop(lua, 1);
    return 1;
}

/* load_set(specification, ledger or nil) */
static int load_set(lua_State *lua) {
    const char *specification = rdt_lua_to_text(lua, 1, "a set's name");
    lua_settop(lua, 2);
    void **box = new_set_box(lua);
    lua_insert(lua, 1);
    const rdt_caller *caller = rdt_lua_push_caller(lua, 3);
    keep(lua);
    rdt_error error;
    rdt_lua_require(lua, (*box = rdt_set_open(specification, caller, &error)), &error);
    lua_settop(lua, 1);
    return 1;
}

rdt_set *rdt_lua_to_set(lua_State *lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING) {
        lua_pushcfunction(lua, load_set);
        lua_pushvalue(lua, index);
        lua_call(lua, 1, 1);
        lua_replace(lua, index);
    }
    return rdt_lua_unbox(lua, index, &rdt_lua_set, "set");
}

/* check_set(set, twin or nil, seed) returns whether it passed, and the report. */
static int check_set(lua_State *lua) {
    rdt_check check = {rdt_lua_to_set(lua, 1), lua_isnil(lua, 2) ? NULL : rdt_lua_to_set(lua, 2),
                       .seed = (uint64_t)luaL_checkinteger(lua, 3)};
    void **box = rdt_lua_new_memory(lua);
    char *text = NULL;
    size_t length;
    if (!(check.report = open_memstream(&text, &length)))
        rdt_lua_fail(lua, "out of memory");
    rdt_error error;
    bool done = rdt_check_run(&check, &error);
    bool reported = !ferror(check.report);
    reported &= fclose(check.report) == 0 && text;
    *box = text;
    rdt_lua_finish(lua, done, &error);
    if (!reported)
        rdt_lua_fail(lua, "out of memory");
    lua_pushboolean(lua, check.failures == 0);
    lua_pushstring(lua, text);
    return 2;
}

static int plugin_name(lua_State *lua) {
    lua_pushstring(lua, rdt_set_plugin(own_set(lua))->name);
    return 1;
}

static void release(void *set) {
    rdt_set_free(set);
}

const rdt_lua_type rdt_lua_set = {
    .name = "set",
    .release = release,
    .fields = (const luaL_Reg[]){{"name", plugin_name}, {0}},
    .methods = (const luaL_Reg[]){{"worst", rdt_lua_worst}, {0}},
};

void rdt_lua_open_sets(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"load_set", load_set}, {"define_set", define_set},       {"check_set", check_set},
        {"set_ball", set_ball}, {"set_parameter", set_parameter}, {0}};
    luaL_setfuncs(lua, functions, 0);
    rdt_lua_new_weak_table(lua, "v");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &functions_key);
}
