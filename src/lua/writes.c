/* Lua only returns a failed write, and drops it when the collector closes the file. So the files
 * that a script writes are watched, and the run can fail in its place. */
#include <errno.h>
#include <string.h>

#include "lua/core.h"

#define WATCHED "redoubt.watched_files" /* paths by file; weak */
#define DAMAGED "redoubt.damaged_files" /* causes by path */

/* A stream remembers that a write failed, but not why. NULL if none did. */
static const char *flush(FILE *file) {
    return fflush(file) != 0 ? strerror(errno)
           : ferror(file)    ? "a write failed, as on a full disk or a closed pipe"
                             : NULL;
}

/* Pops a path. */
static void note_damage(lua_State *lua, const char *cause) {
    lua_getfield(lua, LUA_REGISTRYINDEX, DAMAGED);
    lua_insert(lua, -2);
    lua_pushstring(lua, cause);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

static int close_watched(lua_State *lua) {
    FILE *file = ((luaL_Stream *)lua_touserdata(lua, 1))->f;
    const char *cause = flush(file);
    if (fclose(file) != 0 && !cause)
        cause = strerror(errno);
    if (!cause)
        return luaL_fileresult(lua, true, NULL);
    int code = errno;
    lua_getfield(lua, LUA_REGISTRYINDEX, WATCHED);
    lua_pushvalue(lua, 1);
    lua_rawget(lua, -2);
    note_damage(lua, cause);
    errno = code;
    return luaL_fileresult(lua, false, NULL);
}

static int watch_file(lua_State *lua) {
    luaL_Stream *stream = luaL_checkudata(lua, 1, LUA_FILEHANDLE);
    luaL_checkstring(lua, 2);
    lua_getfield(lua, LUA_REGISTRYINDEX, WATCHED);
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, 2);
    lua_rawset(lua, -3);
    stream->closef = close_watched;
    return 0;
}

static int flush_all(lua_State *lua) {
    const char *cause;
    lua_getfield(lua, LUA_REGISTRYINDEX, WATCHED);
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        const luaL_Stream *stream = lua_touserdata(lua, -2);
        if (stream->closef && (cause = flush(stream->f)))
            note_damage(lua, cause);
        else
            lua_pop(lua, 1);
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, DAMAGED);
    lua_pushstring(lua, flush(stdout));
    clearerr(stdout); /* the caller reports it */
    fflush(NULL);
    return 2;
}

void rdt_lua_open_writes(lua_State *lua) {
    static const luaL_Reg functions[] = {{"watch_file", watch_file}, {"flush_all", flush_all}, {0}};
    luaL_setfuncs(lua, functions, 0);
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, DAMAGED);
    rdt_lua_new_weak_table(lua, "k");
    lua_setfield(lua, LUA_REGISTRYINDEX, WATCHED);
}
