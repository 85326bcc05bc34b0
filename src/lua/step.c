#include "lua/step.h"

#include "lua/core.h"
#include "lua/names.h"
#include "lua/vector.h"

/* A step's numbers stay good for as long as a script keeps it; its arrays are only lent. */
typedef struct loan {
    void *running; /* first, as a view looks there for whether its numbers are still in use */
    rdt_step step;
    const double *values, *policy;
} loan;

static const rdt_lua_type step_type;

static const loan *own(lua_State *lua) {
    return rdt_lua_unbox(lua, 1, &step_type, "self");
}

#define NUMBERS(COUNT, REAL)                                                                       \
    COUNT(iteration)                                                                               \
    REAL(residual) REAL(lower) REAL(upper) REAL(error_bound) COUNT(policy_changes) REAL(seconds)

#define COUNT_FIELD(name) RDT_LUA_FIELD(name, lua_pushinteger, (lua_Integer)own(lua)->step.name)
#define REAL_FIELD(name) RDT_LUA_FIELD(name, lua_pushnumber, own(lua)->step.name)
NUMBERS(COUNT_FIELD, REAL_FIELD)

static int push_view(lua_State *lua, rdt_view_kind kind, const double *numbers) {
    lua_getiuservalue(lua, 1, RDT_LUA_KEPT);
    rdt_lua_push_view(lua, lua_gettop(lua), kind, rdt_lua_model_of(lua, 1), numbers);
    return 1;
}

RDT_LUA_FIELD(values, push_view, RDT_VIEW_STATES, own(lua)->values)
RDT_LUA_FIELD(policy, push_view, RDT_VIEW_ROWS, own(lua)->policy)
RDT_LUA_FIELD(actions, push_view, RDT_VIEW_LIKELIEST, own(lua)->policy)

/* The loan is the collector's. */
static void release(void *lent) {
    (void)lent;
}

#define ENTRY(name) {#name, name},

static const rdt_lua_type step_type = {
    .name = "step",
    .release = release,
    .fields =
        (const luaL_Reg[]){NUMBERS(ENTRY, ENTRY) ENTRY(values) ENTRY(policy) ENTRY(actions){0}},
};

/* From a model and the address of a loan, makes a lasting copy of the loan, and its step. */
static int new_step(lua_State *lua) {
    loan *lent = lua_newuserdatauv(lua, sizeof *lent, 0);
    *lent = *(const loan *)lua_touserdata(lua, 2);
    *rdt_lua_new_box(lua, &step_type) = lent;
    lua_pushvalue(lua, 1);
    lua_setiuservalue(lua, -2, RDT_LUA_MODEL);
    lua_pushvalue(lua, -2);
    lua_setiuservalue(lua, -2, RDT_LUA_KEPT);
    return 2;
}

bool rdt_lua_observe(void *context, const rdt_step *step, const double *values,
                     const double *policy) {
    rdt_lua_watch *watch = context;
    if (watch->failed)
        return false;
    lua_State *lua = watch->lua;
    int top = lua_gettop(lua);
    loan offered = {watch, *step, values, policy};
    lua_pushcfunction(lua, new_step);
    lua_pushvalue(lua, watch->model);
    lua_pushlightuserdata(lua, &offered);
    watch->failed = lua_pcall(lua, 2, 2, 0) != LUA_OK;
    if (!watch->failed) {
        lua_pushvalue(lua, watch->function);
        lua_insert(lua, -2);
        watch->failed = lua_pcall(lua, 1, 1, 0) != LUA_OK;
        ((loan *)lua_touserdata(lua, -2))->running = NULL;
    }
    bool stops = watch->failed || (lua_isboolean(lua, -1) && !lua_toboolean(lua, -1));
    if (watch->failed)
        lua_copy(lua, -1, watch->function);
    lua_settop(lua, top);
    return !stops;
}

#define SET_COUNT(name) rdt_lua_put_count(lua, #name, step->name);
#define SET_REAL(name) rdt_lua_put_number(lua, #name, step->name);
#define NAME(name) #name,

/* require("redoubt.table").new { name = "trace", columns = ..., rows = ... } */
void rdt_lua_push_trace(lua_State *lua, const rdt_solution *solution) {
    static const char *const columns[] = {NUMBERS(NAME, NAME) NULL};
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(lua, -1, "redoubt.table");
    lua_getfield(lua, -1, "new");
    lua_newtable(lua);
    lua_pushliteral(lua, "trace");
    lua_setfield(lua, -2, "name");
    lua_newtable(lua);
    for (int i = 0; columns[i]; i++) {
        lua_pushstring(lua, columns[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "columns");
    lua_newtable(lua);
    for (size_t i = 0; i < solution->iterations; i++) {
        const rdt_step *step = &solution->trace[i];
        lua_newtable(lua);
        NUMBERS(SET_COUNT, SET_REAL)
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_setfield(lua, -2, "rows");
    lua_call(lua, 1, 1);
}
