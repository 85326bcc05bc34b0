/* Reads any CSV file through the shared reader. That knows a header only by a model's columns, so
 * the caller supplies one, and the file's own header arrives as the first record. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/cell.h"
#include "experiment/transfer.h"
#include "formats/table.h"
#include "lua/core.h"
#include "lua/failure.h"

enum {
    SOURCE = 1,
    FIRST_LINE,
    HEADER,
    TEXT,
    TAKE
};

static bool begin(rdt_table *table, void *lua, __attribute__((unused)) rdt_error *error) {
    table->source = lua_tostring(lua, SOURCE);
    table->line = (size_t)lua_tointeger(lua, FIRST_LINE) - 1;
    return true;
}

/* take(texts, numbers) */
static int pass_record(lua_State *lua) {
    rdt_table *table = lua_touserdata(lua, 1);
    lua_createtable(lua, (int)table->header.count, 0);
    lua_createtable(lua, (int)table->header.count, 0);
    for (size_t column = 0; column < table->header.count; column++) {
        lua_pushstring(lua, rdt_cell_text(table->cells[column].text));
        lua_rawseti(lua, -3, (lua_Integer)column + 1);
        lua_pushnumber(lua, rdt_table_value(table, column));
        lua_rawseti(lua, -2, (lua_Integer)column + 1);
    }
    lua_call(lua, 2, 0);
    return 0;
}

/* libcsv is on the C stack here, so all that can raise is inside the protected call. */
static bool record(rdt_table *table, void *lua, rdt_error *error) {
    lua_pushcfunction(lua, pass_record);
    lua_pushlightuserdata(lua, table);
    lua_pushvalue(lua, TAKE);
    return lua_pcall(lua, 2, 0, 0) == LUA_OK ||
           rdt_table_refuse(table, error, "%s", lua_tostring(lua, -1));
}

static bool end(__attribute__((unused)) rdt_table *table, __attribute__((unused)) void *lua,
                __attribute__((unused)) rdt_error *error) {
    return true;
}

static int read_csv(lua_State *lua) {
    static const rdt_table_format format = {
        .rule = {.any = RDT_ROLE(RDT_STATE), .expected = "a header"},
        .begin = begin,
        .record = record,
        .end = end};
    size_t header_length, length;
    const char *source = luaL_checkstring(lua, SOURCE);
    const char *header = luaL_checklstring(lua, HEADER, &header_length);
    const char *text = luaL_checklstring(lua, TEXT, &length);
    int file = rdt_memory_file(header, header_length, text, length);
    if (file < 0)
        rdt_lua_fail(lua, "cannot read %s: %s", source, strerror(errno));
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    rdt_error error;
    bool done = rdt_table_read(path, &format, lua, &error);
    close(file);
    rdt_lua_check_interrupt(lua);
    rdt_lua_require(lua, done, &error);
    return 0;
}

void rdt_lua_open_csv(lua_State *lua) {
    lua_pushcfunction(lua, read_csv);
    lua_setfield(lua, -2, "read_csv");
}
