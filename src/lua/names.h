/* Names and numbers on their way between Lua and the library. */
#ifndef RDT_LUA_NAMES_H
#define RDT_LUA_NAMES_H

#include <lua.h>

#include <redoubt/redoubt.h>

#include "base/number.h"

/* Text without a zero byte. An error calls the value `what`. */
const char *rdt_lua_to_text(lua_State *lua, int index, const char *what);
double rdt_lua_to_finite(lua_State *lua, int index, const char *what);
/* A number as exact text, which is the same for 1 and 1.0. */
const char *rdt_lua_number_text(lua_State *lua, int index, rdt_number_text *buffer);
/* Text, or a finite number as text. */
const char *rdt_lua_to_name(lua_State *lua, int index, rdt_number_text *buffer, const char *what);
/* The text of a name, true or false: the value of an option or a parameter. */
const char *rdt_lua_to_setting(lua_State *lua, int index, rdt_number_text *buffer,
                               const char *what);
/* Pushes an integer if `name` is just how that integer is written, else a string. */
void rdt_lua_push_name(lua_State *lua, const char *name);

/* These set a field of the table on top of the stack. */
void rdt_lua_put_name(lua_State *lua, const char *key, const char *name);
void rdt_lua_put_count(lua_State *lua, const char *key, size_t count);
void rdt_lua_put_number(lua_State *lua, const char *key, double number);
/* These leave the field out for NaN, and for NULL. */
void rdt_lua_put_known(lua_State *lua, const char *key, double number);
void rdt_lua_put_list(lua_State *lua, const char *key, const double *numbers, size_t count);

/* These find the name at `index`, or raise an error with the nearest. */
size_t rdt_lua_to_state(lua_State *lua, int index, const rdt_model *model);
size_t rdt_lua_to_row(lua_State *lua, int index, const rdt_model *model, size_t state);

#endif
