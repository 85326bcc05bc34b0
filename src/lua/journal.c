/* Journal files and hashes. */
#include "experiment/journal.h"

#include "base/memory.h"
#include "experiment/hash.h"
#include "lua/core.h"
#include "lua/failure.h"

static void release(void *journal) {
    rdt_error ignored;
    rdt_journal_close(journal, &ignored);
    free(journal);
}

static const rdt_lua_type journal_type = {.name = "journal", .release = release};

static int create_journal(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    void **box = rdt_lua_new_box(lua, &journal_type);
    rdt_error error;
    *box = rdt_allocate(1, sizeof(rdt_journal), &error);
    rdt_lua_require(lua, *box && rdt_journal_create(*box, path, &error), &error);
    return 1;
}

static int append_record(lua_State *lua) {
    rdt_journal *journal = rdt_lua_unbox(lua, 1, &journal_type, "journal");
    size_t length;
    const char *record = luaL_checklstring(lua, 2, &length);
    rdt_error error;
    rdt_lua_require(lua, rdt_journal_append(journal, record, length, &error), &error);
    return 0;
}

static int close_journal(lua_State *lua) {
    rdt_journal *journal = rdt_lua_unbox(lua, 1, &journal_type, "journal");
    rdt_error error;
    rdt_lua_require(lua, rdt_journal_close(journal, &error), &error);
    return 0;
}

static int split_journal(lua_State *lua) {
    size_t size, offset = 0, length;
    const char *bytes = luaL_checklstring(lua, 1, &size), *record;
    lua_newtable(lua);
    for (lua_Integer i = 1; (record = rdt_journal_next(bytes, size, &offset, &length)); i++) {
        lua_pushlstring(lua, record, length);
        lua_rawseti(lua, -2, i);
    }
    return 1;
}

static int hash(lua_State *lua) {
    size_t length;
    const char *bytes = luaL_checklstring(lua, 1, &length);
    rdt_hash made = rdt_hash_bytes(bytes, length);
    lua_pushlstring(lua, (const char *)made.bytes, sizeof made.bytes);
    return 1;
}

static int hash_file(lua_State *lua) {
    rdt_hash_text made = rdt_hash_file(luaL_checkstring(lua, 1));
    if (!*made.text)
        rdt_lua_fail(lua, "out of memory");
    lua_pushstring(lua, made.text);
    return 1;
}

void rdt_lua_open_journals(lua_State *lua) {
    static const luaL_Reg functions[] = {{"create_journal", create_journal},
                                         {"append_record", append_record},
                                         {"close_journal", close_journal},
                                         {"split_journal", split_journal},
                                         {"hash", hash},
                                         {"hash_file", hash_file},
                                         {0}};
    luaL_setfuncs(lua, functions, 0);
    lua_pushliteral(lua, RDT_JOURNAL_HEADING);
    lua_setfield(lua, -2, "journal_heading");
}
