#include "lua/names.h"

#include <string.h>

#include "lua/failure.h"

const char *rdt_lua_to_text(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) != LUA_TSTRING)
        rdt_lua_fail_type(lua, index, what, "text");
    size_t length;
    const char *text = lua_tolstring(lua, index, &length);
    if (strlen(text) != length)
        rdt_lua_fail(lua, "%s holds a zero byte", what);
    return text;
}

double rdt_lua_to_finite(lua_State *lua, int index, const char *what) {
    double number = lua_type(lua, index) == LUA_TNUMBER ? lua_tonumber(lua, index) : NAN;
    if (!isfinite(number))
        rdt_lua_fail_type(lua, index, what, "a finite number");
    return number;
}

/* By hand, as printf would take most of the time that building a model does. */
static const char *integer_text(lua_Integer integer, rdt_number_text *buffer) {
    char *first = buffer->text + sizeof buffer->text;
    lua_Unsigned rest = integer < 0 ? 0 - (lua_Unsigned)integer : (lua_Unsigned)integer;
    *--first = '\0';
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (integer < 0)
        *--first = '-';
    return first;
}

const char *rdt_lua_number_text(lua_State *lua, int index, rdt_number_text *buffer) {
    int whole;
    lua_Integer integer = lua_tointegerx(lua, index, &whole);
    if (whole)
        return integer_text(integer, buffer);
    *buffer = rdt_format_number(lua_tonumber(lua, index));
    return buffer->text;
}

const char *rdt_lua_to_name(lua_State *lua, int index, rdt_number_text *buffer, const char *what) {
    if (lua_isinteger(lua, index))
        return integer_text(lua_tointeger(lua, index), buffer);
    int type = lua_type(lua, index);
    if (type == LUA_TSTRING)
        return rdt_lua_to_text(lua, index, what);
    if (type != LUA_TNUMBER || !isfinite(lua_tonumber(lua, index)))
        rdt_lua_fail_type(lua, index, what, "text or a finite number");
    return rdt_lua_number_text(lua, index, buffer);
}

const char *rdt_lua_to_setting(lua_State *lua, int index, rdt_number_text *buffer,
                               const char *what) {
    if (lua_isboolean(lua, index))
        return lua_toboolean(lua, index) ? "true" : "false";
    return rdt_lua_to_name(lua, index, buffer, what);
}

/* The inverse of integer_text. It counts downwards, since the least integer has no negation. */
static bool read_integer(const char *text, lua_Integer *integer) {
    bool negative = *text == '-';
    const char *digit = text + negative;
    *integer = 0;
    if (*digit == '0')
        return !negative && !digit[1];
    do
        if (*digit < '0' || *digit > '9' || __builtin_mul_overflow(*integer, 10, integer) ||
            __builtin_sub_overflow(*integer, *digit - '0', integer))
            return false;
    while (*++digit);
    return negative || !__builtin_sub_overflow(0, *integer, integer);
}

void rdt_lua_push_name(lua_State *lua, const char *name) {
    lua_Integer integer;
    if (read_integer(name, &integer))
        lua_pushinteger(lua, integer);
    else
        lua_pushstring(lua, name);
}

void rdt_lua_put_name(lua_State *lua, const char *key, const char *name) {
    rdt_lua_push_name(lua, name);
    lua_setfield(lua, -2, key);
}

void rdt_lua_put_count(lua_State *lua, const char *key, size_t count) {
    lua_pushinteger(lua, (lua_Integer)count);
    lua_setfield(lua, -2, key);
}

void rdt_lua_put_number(lua_State *lua, const char *key, double number) {
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, key);
}

void rdt_lua_put_known(lua_State *lua, const char *key, double number) {
    if (!isnan(number))
        rdt_lua_put_number(lua, key, number);
}

void rdt_lua_put_list(lua_State *lua, const char *key, const double *numbers, size_t count) {
    if (!numbers)
        return;
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushnumber(lua, numbers[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_setfield(lua, -2, key);
}

size_t rdt_lua_to_state(lua_State *lua, int index, const rdt_model *model) {
    rdt_number_text buffer;
    const char *name = rdt_lua_to_name(lua, index, &buffer, "a state");
    size_t found = rdt_model_find_state(model, name);
    if (found != RDT_NONE)
        return found;
    rdt_spelling spelling = {.word = name};
    for (size_t state = 0; state < rdt_model_states(model); state++)
        rdt_spelling_offer(&spelling, rdt_model_state_name(model, state));
    rdt_lua_fail_unknown(lua, &spelling, "state");
}

size_t rdt_lua_to_row(lua_State *lua, int index, const rdt_model *model, size_t state) {
    rdt_number_text buffer;
    const char *name = rdt_lua_to_name(lua, index, &buffer, "an action");
    size_t found = rdt_model_find_row(model, state, name);
    if (found != RDT_NONE)
        return found;
    rdt_spelling spelling = {.word = name};
    size_t end = rdt_model_first_row(model, state + 1);
    for (size_t row = rdt_model_first_row(model, state); row < end; row++)
        rdt_spelling_offer(&spelling, rdt_model_action_name(model, row));
    rdt_error error;
    rdt_fail_unknown(&spelling, "action", &error);
    rdt_lua_fail(lua, "in state '%s': %s", rdt_model_state_name(model, state), error.message);
}
