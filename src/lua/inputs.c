/* Passes what the bindings, the library and set files read on to redoubt/run/inputs.lua. */
#include "lua/inputs.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "base/home.h"
#include "config.h"
#include "experiment/libraries.h"
#include "lua/core.h"
#include "lua/failure.h"
#include "lua/host.h"
#include "lua/names.h"

#define LISTENER "redoubt.input_listener" /* function(kind, name, text, ledger) */
#define LEDGERS "redoubt.input_ledgers"   /* each caller's ledger, by its address; weak */

typedef struct watcher {
    rdt_caller caller;
    lua_State *lua;
} watcher;

typedef struct note {
    const char *kind, *name, *text;
    const watcher *from;
} note;

/* A note could not be taken, so no cell may be filed. */
static bool lost;

static void take_note(lua_State *lua, const note *taken) {
    luaL_checkstack(lua, 6, NULL);
    if (lua_getfield(lua, LUA_REGISTRYINDEX, LISTENER) == LUA_TNIL) {
        lua_pop(lua, 1);
        return;
    }
    lua_pushstring(lua, taken->kind);
    lua_pushstring(lua, taken->name);
    lua_pushstring(lua, taken->text);
    lua_getfield(lua, LUA_REGISTRYINDEX, LEDGERS);
    lua_rawgetp(lua, -1, taken->from);
    lua_remove(lua, -2);
    lua_call(lua, 4, 0);
}

static int take_given_note(lua_State *lua) {
    take_note(lua, lua_touserdata(lua, 1));
    return 0;
}

static void send_note(const rdt_caller *caller, const char *kind, const char *name,
                      const char *text) {
    const watcher *from = (const watcher *)caller;
    rdt_error ignored;
    lost |= !rdt_lua_try(from->lua, take_given_note, &(note){kind, name, text, from}, 0, &ignored);
}

static const char *path_of_input(const char *path) {
    return strcmp(path, "-") ? path : "/dev/stdin";
}

static void reads_file(const rdt_caller *caller, const char *path) {
    send_note(caller, "file", path_of_input(path), NULL);
}

static void reads_plugin(const rdt_caller *caller, const char *name) {
    send_note(caller, "plugin", name, NULL);
}

const rdt_caller *rdt_lua_push_caller(lua_State *lua, int ledger) {
    watcher *made = lua_newuserdatauv(lua, sizeof *made, 1);
    *made = (watcher){rdt_lua_plain_caller, rdt_lua_main_thread(lua)};
    made->caller.reads_file = reads_file;
    made->caller.reads_plugin = reads_plugin;
    lua_getfield(lua, LUA_REGISTRYINDEX, LEDGERS);
    if (ledger)
        lua_pushvalue(lua, ledger);
    else
        lua_pushnil(lua);
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, -4, 1);
    lua_rawsetp(lua, -2, made);
    lua_pop(lua, 1);
    return &made->caller;
}

const char *rdt_lua_to_input(lua_State *lua, int index, const char *what) {
    const char *path = rdt_lua_to_text(lua, index, what);
    take_note(lua, &(note){.kind = "file", .name = path_of_input(path)});
    return path;
}

const char *rdt_lua_to_output(lua_State *lua, int index, const char *what) {
    const char *path = rdt_lua_to_text(lua, index, what);
    take_note(lua, &(note){.kind = "written", .name = path});
    return path;
}

void rdt_lua_note_default_set(lua_State *lua, const rdt_model *model) {
    const char *name = rdt_model_default_set(model);
    if (name)
        take_note(lua, &(note){.kind = "plugin", .name = name});
}

static int forward_note(lua_State *own) {
    send_note(lua_touserdata(own, lua_upvalueindex(1)), luaL_checkstring(own, 1),
              luaL_checkstring(own, 2), lua_tostring(own, 3));
    return 0;
}

/* Its upvalues are a function that looks at the arguments, and one of Lua's own. That one runs in
 * this frame if it can, so that its errors name it and the script's line. */
static int look_and_call(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_checkstack(lua, count + 1, NULL);
    lua_pushvalue(lua, lua_upvalueindex(1));
    for (int i = 1; i <= count; i++)
        lua_pushvalue(lua, i);
    lua_call(lua, count, 0);
    lua_CFunction original = lua_tocfunction(lua, lua_upvalueindex(2));
    if (original && !lua_getupvalue(lua, lua_upvalueindex(2), 1))
        return original(lua);
    lua_settop(lua, count);
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_insert(lua, 1);
    lua_call(lua, count, LUA_MULTRET);
    return lua_gettop(lua);
}

static int precede(lua_State *lua) {
    lua_settop(lua, 2);
    lua_pushcclosure(lua, look_and_call, 2);
    return 1;
}

void rdt_lua_watch_state(lua_State *own, const rdt_caller *caller) {
    if (caller->reads_file != reads_file)
        return;
    rdt_lua_load_module(own, "redoubt.run.watch");
    lua_pushlightuserdata(own, (void *)caller);
    lua_pushcclosure(own, forward_note, 1);
    lua_pushcfunction(own, precede);
    lua_call(own, 2, 0);
}

static int on_input(lua_State *lua) {
    lua_settop(lua, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, LISTENER);
    return 0;
}

static int check_inputs(lua_State *lua) {
    if (lost)
        rdt_lua_fail(lua, "out of memory");
    return 0;
}

static int plugin_path(lua_State *lua) {
    rdt_error error;
    char whole[PATH_MAX], *path = rdt_plugin_find(luaL_checkstring(lua, 1), NULL, &error);
    rdt_lua_require(lua, path || error.fault != RDT_SYSTEM, &error);
    bool found = path && realpath(path, whole);
    free(path);
    lua_pushstring(lua, found ? whole : NULL);
    return 1;
}

static int real_path(lua_State *lua) {
    char whole[PATH_MAX];
    lua_pushstring(lua, realpath(luaL_checkstring(lua, 1), whole));
    return 1;
}

/* Text that changes whenever the file does. A file that has just changed has none, since a second
 * change within the file system's tick would not show. */
static int file_version(lua_State *lua) {
    struct stat file;
    if (stat(luaL_checkstring(lua, 1), &file) != 0 || file.st_ctime + 2 >= time(NULL))
        return 0;
    const intmax_t version[] = {(intmax_t)file.st_dev, (intmax_t)file.st_ino, file.st_size,
                                file.st_ctime, file.st_ctim.tv_nsec};
    lua_pushlstring(lua, (const char *)version, sizeof version);
    return 1;
}

static void close_libraries(void *libraries) {
    rdt_libraries_free(libraries);
}

static int list_libraries(lua_State *lua) {
    static const rdt_lua_type type = {
        .name = "list of libraries", .release = close_libraries, .closes = true};
    const char *path = luaL_checkstring(lua, 1);
    void **box = rdt_lua_new_box(lua, &type);
    lua_toclose(lua, -1);
    rdt_error error;
    rdt_libraries *found = *box = rdt_libraries_of(path, &error);
    rdt_lua_require(lua, found, &error);
    lua_newtable(lua);
    for (size_t i = 0; i < found->count; i++) {
        lua_createtable(lua, 0, 2);
        lua_pushstring(lua, found->library[i].path);
        lua_setfield(lua, -2, "path");
        lua_pushboolean(lua, found->library[i].reads);
        lua_setfield(lua, -2, "reads");
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }

    return 1;
}

void rdt_lua_open_inputs(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"on_input", on_input},        {"check_inputs", check_inputs},
        {"plugin_path", plugin_path},  {"real_path", real_path},
        {"libraries", list_libraries}, {"file_version", file_version},
        {"precede", precede},          {0}};
    luaL_setfuncs(lua, functions, 0);
    rdt_lua_new_weak_table(lua, "v");
    lua_setfield(lua, LUA_REGISTRYINDEX, LEDGERS);
    char home[PATH_MAX];
    lua_pushstring(lua, rdt_home(home) ? home : "");
    lua_setfield(lua, -2, "home");
    lua_pushliteral(lua, RDT_PLUGIN_DIRECTORY);
    lua_setfield(lua, -2, "library_folder");
    lua_pushliteral(lua, LT_OBJDIR);
    lua_setfield(lua, -2, "built_folder");
}
