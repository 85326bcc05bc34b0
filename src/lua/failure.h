/* Errors, raised as text that starts with the script's file and line, and Ctrl-C. */
#ifndef RDT_LUA_FAILURE_H
#define RDT_LUA_FAILURE_H

#include <lauxlib.h>

#include "base/error.h"
#include "base/spelling.h"

/* Starts the chunk name of each of the module's own files, whose lines errors pass over. */
#define RDT_LUA_OWN_CHUNK "=[redoubt] "

/* Not 0 from Ctrl-C on. */
extern volatile sig_atomic_t rdt_lua_interrupted;
/* Is set when an error of that kind is raised. */
extern bool rdt_lua_uncertified;

_Noreturn RDT_PRINTF(2) void rdt_lua_fail(lua_State *lua, const char *format, ...);
/* An error that ends the run as uncertified, unless the script catches it. */
_Noreturn void rdt_lua_fail_uncertified(lua_State *lua, const char *message);
_Noreturn void rdt_lua_fail_unknown(lua_State *lua, const rdt_spelling *spelling, const char *kind);
/* "WHAT must be EXPECTED, not ...", of the value at `index`. */
_Noreturn void rdt_lua_fail_type(lua_State *lua, int index, const char *what, const char *expected);
/* For when the library is on the C stack, so that nothing may raise: calls `function` with `data`
 * and the `count` values on top of the stack, pops those, and turns its error into the library's.
 */
bool rdt_lua_try(lua_State *lua, lua_CFunction function, void *data, int count, rdt_error *error);
void rdt_lua_check_interrupt(lua_State *lua);
/* Lists the lines of the script that are running, the innermost first. Allocates nothing. */
void rdt_lua_trace(lua_State *lua, char *text, size_t size);

/* Raises the library's error unless its call is `done`. */
static inline void rdt_lua_require(lua_State *lua, bool done, const rdt_error *error) {
    if (!done)
        rdt_lua_fail(lua, "%s", error->message);
}

/* As rdt_lua_require, after a call that may run long: Ctrl-C comes before the error that it caused.
 * Returns 1, for a function with one result. */
static inline int rdt_lua_finish(lua_State *lua, bool done, const rdt_error *error) {
    rdt_lua_check_interrupt(lua);
    rdt_lua_require(lua, done, error);
    return 1;
}

#endif
