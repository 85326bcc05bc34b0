#include "lua/across.h"

#include <string.h>

#include <redoubt/arrays.h>

#include "lua/core.h"
#include "lua/failure.h"
#include "lua/inputs.h"
#include "lua/names.h"

/* Calls a function of the module's Lua half on the value at `index`. */
static void call_helper(lua_State *lua, const char *name, int index, int results) {
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(lua, -1, "redoubt.mdp.whole");
    lua_getfield(lua, -1, name);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    lua_pushvalue(lua, index);
    lua_call(lua, 1, results);
}

/* Pushes an array of the texts in the list at `index`, which must outlive it. */
static const char **texts_of(lua_State *lua, int index, size_t count) {
    const char **texts = (const char **)lua_newuserdatauv(lua, count * sizeof(char *), 0);
    for (size_t i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, index, (lua_Integer)i + 1);
        texts[i] = rdt_lua_to_text(lua, -1, "a name");
    }
    return texts;
}

int rdt_lua_join(lua_State *lua) {
    lua_settop(lua, 1);
    call_helper(lua, "listed", 1, 2);
    size_t count = lua_rawlen(lua, 2);
    const char **names = texts_of(lua, 3, count);
    const rdt_model **models =
        (const rdt_model **)lua_newuserdatauv(lua, count * sizeof(rdt_model *), 0);
    for (size_t i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, 2, (lua_Integer)i + 1);
        models[i] = rdt_lua_unbox(lua, -1, &rdt_lua_model, "each of several models");
    }
    void **box = rdt_lua_new_box(lua, &rdt_lua_model);
    rdt_error error;
    rdt_lua_keep_model(lua, box, rdt_model_join(models, names, count, &error), &error);
    return 1;
}

/* The parts of a box, which are the user values of its userdata. */
enum {
    NAMES = 1,
    MAKE,
    TEXTS,
    ENDS,
    PARTS = ENDS
};

typedef struct held_box {
    rdt_box box;
    lua_State *lua;
    int slot;
} held_box;

typedef struct inquiry {
    const double *point;
    rdt_model *copy;
} inquiry;

/* From an inquiry and a box, calls the script's function. The script keeps its model, so the
 * library gets a copy. */
static int make_at(lua_State *lua) {
    inquiry *asked = lua_touserdata(lua, 1);
    const held_box *held = lua_touserdata(lua, 2);
    lua_getiuservalue(lua, 2, MAKE);
    lua_newtable(lua);
    for (size_t i = 0; i < held->box.count; i++)
        rdt_lua_put_number(lua, held->box.names[i], asked->point[i]);
    lua_call(lua, 1, 1);
    const rdt_model *model =
        rdt_lua_unbox(lua, -1, &rdt_lua_model, "what a box's function returns");
    rdt_error error;
    rdt_lua_require(lua, (asked->copy = rdt_model_part(model, NULL, 0, NULL, &error)), &error);
    return 0;
}

static rdt_model *model_at(void *context, const double *point, rdt_error *error) {
    const held_box *held = context;
    inquiry asked = {.point = point};
    lua_pushvalue(held->lua, held->slot);
    return rdt_lua_try(held->lua, make_at, &asked, 1, error) ? asked.copy : NULL;
}

/* The stack holds what `parts` of the Lua half returns, from `first` on. */
static const rdt_box *hold_box(lua_State *lua, int first, int slot) {
    int names = first + 1, make = first + 2, ends = first + 3, affine = first + 4;
    size_t count = lua_rawlen(lua, names);
    held_box *held = lua_newuserdatauv(lua, sizeof *held, PARTS);
    lua_replace(lua, slot);
    const char **texts = texts_of(lua, names, count);
    lua_setiuservalue(lua, slot, TEXTS);
    double *low = rdt_lua_new_numbers(lua, 2 * count);
    lua_setiuservalue(lua, slot, ENDS);
    for (size_t i = 0; i < 2 * count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, ends, (lua_Integer)i + 1);
        low[i] = lua_tonumber(lua, -1);
    }
    *held = (held_box){{sizeof held->box, count, texts, low, low + count,
                        lua_toboolean(lua, affine), model_at, held},
                       lua,
                       slot};
    lua_pushvalue(lua, names);
    lua_setiuservalue(lua, slot, NAMES);
    lua_pushvalue(lua, make);
    lua_setiuservalue(lua, slot, MAKE);
    return &held->box;
}

const rdt_box *rdt_lua_take_whole(lua_State *lua, int index, int slot) {
    if (!lua_istable(lua, index))
        return NULL;
    int first = lua_gettop(lua) + 1;
    const rdt_box *box = NULL;
    call_helper(lua, "parts", index, 5);
    if (!lua_isnil(lua, first + 1))
        box = hold_box(lua, first, slot);
    lua_settop(lua, first);
    lua_replace(lua, index);
    return box;
}

/* A list is in the order of the outcomes, and any other table goes by their names. */
void rdt_lua_take_priors(lua_State *lua, int index, const rdt_model *model, rdt_options *options) {
    if (!lua_istable(lua, index)) {
        options->priors = rdt_lua_to_input(lua, index, "priors that are not a table");
        return;
    }
    size_t count = rdt_model_outcomes(model), keys = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1))
        keys++;
    if (keys != count)
        rdt_lua_fail(lua, "there are %zu priors, and the model has %zu outcomes", keys, count);
    bool listed = lua_rawlen(lua, index) == count;
    double *priors = rdt_lua_new_numbers(lua, count);
    for (size_t m = 0; m < count; m++, lua_pop(lua, 1)) {
        if (listed)
            lua_pushinteger(lua, (lua_Integer)m + 1);
        else
            rdt_lua_push_name(lua, rdt_model_outcome_name(model, m));
        if (lua_rawget(lua, index) == LUA_TNIL)
            rdt_lua_fail(lua, "outcome '%s' has no prior", rdt_model_outcome_name(model, m));
        priors[m] = rdt_lua_to_finite(lua, -1, "a prior");
    }
    lua_replace(lua, index);
    options->outcome_priors = priors;
}

static const rdt_across_result *result_of(lua_State *lua, const char *field) {
    const rdt_solution *solution = rdt_lua_unbox(lua, 1, &rdt_lua_solution, "self");
    bool for_box = !strcmp(field, "parameters"),
         for_outcomes = !strcmp(field, "returns") || !strcmp(field, "weights");
    const rdt_across_result *result = solution->across;
    if (!result || (result->point ? for_outcomes : for_box))
        rdt_lua_fail(lua, "only a solution %s has '%s'",
                     for_box        ? "for a box"
                     : for_outcomes ? "across several models"
                                    : "across whole models",
                     field);
    return result;
}

int rdt_lua_gap(lua_State *lua) {
    lua_pushnumber(lua, result_of(lua, "gap")->gap);
    return 1;
}

int rdt_lua_nodes(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)result_of(lua, "nodes")->nodes);
    return 1;
}

/* The only outcome of a plain model has no name. */
static int push_by_outcome(lua_State *lua, const double *numbers) {
    const rdt_model *model = rdt_lua_model_of(lua, 1);
    lua_newtable(lua);
    for (size_t m = 0; m < rdt_model_outcomes(model); m++) {
        const char *name = rdt_model_outcome_name(model, m);
        rdt_lua_push_name(lua, *name ? name : "1");
        lua_pushnumber(lua, numbers[m]);
        lua_rawset(lua, -3);
    }
    return 1;
}

int rdt_lua_returns(lua_State *lua) {
    return push_by_outcome(lua, result_of(lua, "returns")->returns);
}

int rdt_lua_weights(lua_State *lua) {
    return push_by_outcome(lua, result_of(lua, "weights")->weights);
}

int rdt_lua_parameters(lua_State *lua) {
    const rdt_across_result *result = result_of(lua, "parameters");
    lua_getiuservalue(lua, 1, RDT_LUA_KEPT);
    const held_box *held = lua_touserdata(lua, -1);
    lua_newtable(lua);
    for (size_t i = 0; i < result->parameters; i++)
        rdt_lua_put_number(lua, held->box.names[i], result->point[i]);
    return 1;
}

void rdt_lua_push_by_transition(lua_State *lua, const rdt_model *model, const double *numbers) {
    lua_newtable(lua);
    for (size_t state = 0, row = 0, t = 0; state < rdt_model_states(model); state++) {
        rdt_lua_push_name(lua, rdt_model_state_name(model, state));
        lua_newtable(lua);
        for (; row < rdt_model_first_row(model, state + 1); row++) {
            rdt_lua_push_name(lua, rdt_model_action_name(model, row));
            lua_newtable(lua);
            for (; t < rdt_model_first_transition(model, row + 1); t++) {
                rdt_lua_push_name(lua, rdt_model_state_name(model, rdt_model_next_state(model, t)));
                lua_pushnumber(lua, numbers[t]);
                lua_rawset(lua, -3);
            }
            lua_rawset(lua, -3);
        }
        lua_rawset(lua, -3);
    }
}
