/* Reads any CSV file into Lua rows, through the shared reader. */
#include <math.h>
#include <string.h>

#include <redoubt/table.h>

#include "base/cell.h"
#include "base/text.h"
#include "lua/core.h"
#include "lua/failure.h"
#include "lua/inputs.h"
#include "lua/names.h"

/* The stack of read_csv and of its protected steps; rdt.Sheet in core.lua describes the tables. */
enum {
    SOURCE = 1,
    NAMES,
    KEYS,
    ROWS,
    LINES,
    SPELLINGS,
    TEXTUAL
};

static int take_header(lua_State *lua) {
    const rdt_table *table = lua_touserdata(lua, SOURCE);
    for (lua_Integer column = 1; column <= (lua_Integer)rdt_table_columns(table); column++) {
        const char *name = rdt_table_column_name(table, (size_t)column - 1);
        lua_pushstring(lua, name);
        lua_rawseti(lua, NAMES, column);
        if (*name)
            lua_pushstring(lua, name);
        else
            lua_pushinteger(lua, column);
        lua_rawseti(lua, KEYS, column);
        lua_newtable(lua);
        lua_rawseti(lua, SPELLINGS, column);
    }
    return 0;
}

/* Pushes the cell as a number, and returns true, if it is one. 007 and 0x1f are names. */
static bool push_number(lua_State *lua, rdt_table *table, size_t column) {
    const char *text = rdt_table_text(table, column), *digits = text + (*text == '-');
    double number = rdt_table_value(table, column);
    if (isnan(number) || (text[0] == '0' && text[1] && strchr("0123456789xX", text[1])))
        return false;
    if (digits[strspn(digits, "0123456789")] || !lua_stringtonumber(lua, text))
        lua_pushnumber(lua, number);
    return true;
}

/* A column may prove to be text after all, so a number that we would write otherwise keeps its
 * spelling. */
static void push_cell(lua_State *lua, rdt_table *table, size_t column, lua_Integer row) {
    const char *text = rdt_table_text(table, column);
    rdt_number_text buffer;
    if (!push_number(lua, table, column)) {
        lua_pushboolean(lua, true);
        lua_rawseti(lua, TEXTUAL, (lua_Integer)column + 1);
        lua_pushstring(lua, rdt_cell_text(text));
    } else if (strcmp(text, rdt_lua_number_text(lua, -1, &buffer)) != 0) {
        lua_rawgeti(lua, SPELLINGS, (lua_Integer)column + 1);
        lua_pushstring(lua, text);
        lua_rawseti(lua, -2, row);
        lua_pop(lua, 1);
    }
}

static int take_record(lua_State *lua) {
    rdt_table *table = lua_touserdata(lua, SOURCE);
    lua_Integer row = (lua_Integer)lua_rawlen(lua, ROWS) + 1;
    lua_createtable(lua, 0, (int)rdt_table_columns(table));
    for (size_t column = 0; column < rdt_table_columns(table); column++)
        if (*rdt_table_text(table, column)) {
            lua_rawgeti(lua, KEYS, (lua_Integer)column + 1);
            push_cell(lua, table, column, row);
            lua_rawset(lua, -3);
        }
    lua_rawseti(lua, ROWS, row);
    lua_pushinteger(lua, (lua_Integer)rdt_table_line(table));
    lua_rawseti(lua, LINES, row == 1 ? 1 : 2);
    return 0;
}

static bool protect(lua_State *lua, lua_CFunction take, rdt_table *table, rdt_error *error) {
    for (int index = NAMES; index <= TEXTUAL; index++)
        lua_pushvalue(lua, index);
    return rdt_lua_try(lua, take, table, TEXTUAL - SOURCE, error) ||
           rdt_fail_in(error, rdt_input_name(lua_tostring(lua, SOURCE)), rdt_table_line(table));
}

static bool begin(rdt_table *table, void *lua, rdt_error *error) {
    return protect(lua, take_header, table, error);
}

static bool record(rdt_table *table, void *lua, rdt_error *error) {
    return protect(lua, take_record, table, error);
}

static int read_csv(lua_State *lua) {
    static const char *const fields[] = {"names", "keys", "rows", "lines", "spellings", "textual"};
    const char *path = rdt_lua_to_input(lua, SOURCE, "a table's file");
    lua_settop(lua, SOURCE);
    for (int index = NAMES; index <= TEXTUAL; index++)
        lua_newtable(lua);
    rdt_error error;
    bool done = rdt_table_scan(path, begin, record, lua, &error);
    rdt_lua_finish(lua, done, &error);
    lua_newtable(lua);
    for (int index = NAMES; index <= TEXTUAL; index++) {
        lua_pushvalue(lua, index);
        lua_setfield(lua, -2, fields[index - NAMES]);
    }
    return 1;
}

static int cell_number(lua_State *lua) {
    double number = rdt_cell_value(luaL_checkstring(lua, 1));
    if (isnan(number))
        return 0;
    lua_pushnumber(lua, number);
    return 1;
}

void rdt_lua_open_csv(lua_State *lua) {
    static const luaL_Reg functions[] = {{"read_csv", read_csv}, {"cell_number", cell_number}, {0}};
    luaL_setfuncs(lua, functions, 0);
}
