/* A solution's fields. None is converted before a script reads it. */
#include "lua/core.h"
#include "lua/failure.h"
#include "lua/vector.h"

static rdt_solution *own(lua_State *lua) {
    return rdt_lua_unbox(lua, 1, &rdt_lua_solution, "self");
}

#define FIELD(name, push, value)                                                                   \
    static int name(lua_State *lua) {                                                              \
        push(lua, value);                                                                          \
        return 1;                                                                                  \
    }

FIELD(status, lua_pushstring, rdt_status_name(own(lua)->status))
FIELD(certified, lua_pushboolean, own(lua)->status == RDT_CERTIFIED)
FIELD(reason, lua_pushstring, own(lua)->reason)
FIELD(error_bound, lua_pushnumber, own(lua)->error_bound)
FIELD(initial_value, lua_pushnumber, own(lua)->initial_value)
FIELD(iterations, lua_pushinteger, (lua_Integer)own(lua)->iterations)
FIELD(seconds, lua_pushnumber, own(lua)->seconds)

static int push_view(lua_State *lua, rdt_view_kind kind, const double *numbers) {
    rdt_lua_push_view(lua, 1, kind, rdt_lua_model_of(lua, 1), numbers);
    return 1;
}

static int values(lua_State *lua) {
    return push_view(lua, RDT_VIEW_STATES, own(lua)->values);
}

static int policy(lua_State *lua) {
    return push_view(lua, RDT_VIEW_ROWS, own(lua)->policy);
}

static int actions(lua_State *lua) {
    return push_view(lua, RDT_VIEW_LIKELIEST, own(lua)->policy);
}

static int q_values(lua_State *lua) {
    rdt_error error;
    const double *q = rdt_solution_q(own(lua), &error);
    rdt_lua_require(lua, q, &error);
    return push_view(lua, RDT_VIEW_ROWS, q);
}

static int model(lua_State *lua) {
    lua_getiuservalue(lua, 1, RDT_LUA_MODEL);
    return 1;
}

static int nature(lua_State *lua) {
    void **box = rdt_lua_new_box(lua, &rdt_lua_model);
    rdt_error error;
    rdt_lua_keep_model(lua, box, rdt_solution_nature(own(lua), &error), &error);
    return 1;
}

typedef struct trace_column {
    const char *name;
    size_t offset;
    bool whole; /* a size_t, not a double */
} trace_column;

static const trace_column trace_columns[] = {
    {"iteration", offsetof(rdt_step, iteration), true},
    {"residual", offsetof(rdt_step, residual), false},
    {"lower", offsetof(rdt_step, lower), false},
    {"upper", offsetof(rdt_step, upper), false},
    {"error_bound", offsetof(rdt_step, error_bound), false},
    {"policy_changes", offsetof(rdt_step, policy_changes), true},
    {"seconds", offsetof(rdt_step, seconds), false},
    {0},
};

static void push_step(lua_State *lua, const rdt_step *step) {
    lua_newtable(lua);
    for (const trace_column *column = trace_columns; column->name; column++) {
        const void *member = (const char *)step + column->offset;
        if (column->whole)
            lua_pushinteger(lua, (lua_Integer)(*(const size_t *)member));
        else
            lua_pushnumber(lua, *(const double *)member);
        lua_setfield(lua, -2, column->name);
    }
}

/* require("redoubt.table").new { name = "trace", columns = ..., rows = ... } */
static int trace(lua_State *lua) {
    const rdt_solution *solution = own(lua);
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(lua, -1, "redoubt.table");
    lua_getfield(lua, -1, "new");
    lua_newtable(lua);
    lua_pushliteral(lua, "trace");
    lua_setfield(lua, -2, "name");
    lua_newtable(lua);
    for (int i = 0; trace_columns[i].name; i++) {
        lua_pushstring(lua, trace_columns[i].name);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "columns");
    lua_newtable(lua);
    for (size_t i = 0; i < solution->iterations; i++) {
        push_step(lua, &solution->trace[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_setfield(lua, -2, "rows");
    lua_call(lua, 1, 1);
    return 1;
}

static void release(void *solution) {
    rdt_solution_free(solution);
}

const rdt_lua_type rdt_lua_solution = {
    .name = "solution",
    .release = release,
    .fields = (const luaL_Reg[]){{"initial_value", initial_value},
                                 {"error_bound", error_bound},
                                 {"values", values},
                                 {"policy", policy},
                                 {"actions", actions},
                                 {"q", q_values},
                                 {"nature", nature},
                                 {"model", model},
                                 {"status", status},
                                 {"certified", certified},
                                 {"reason", reason},
                                 {"iterations", iterations},
                                 {"seconds", seconds},
                                 {"trace", trace},
                                 {0}},
};
