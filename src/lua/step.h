/* A solve's iterations: as they happen, for a script's function, and afterwards, as a trace. */
#ifndef RDT_LUA_STEP_H
#define RDT_LUA_STEP_H

#include <lua.h>

#include <redoubt/redoubt.h>

/* `model` and `function` are places on the stack of the call that solves. */
typedef struct rdt_lua_watch {
    lua_State *lua;
    int model, function;
    bool failed; /* the function raised an error, which has taken its place on the stack */
} rdt_lua_watch;

/* An rdt_observer whose context is a watch. It never raises an error. */
bool rdt_lua_observe(void *context, const rdt_step *step, const double *values,
                     const double *policy);
/* Pushes a result table with a row for each iteration. */
void rdt_lua_push_trace(lua_State *lua, const rdt_solution *solution);

#endif
