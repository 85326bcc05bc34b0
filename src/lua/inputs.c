/* Notes each file and plugin that a run opens, at the one place through which all readers pass.
 * The program's own fopen stands in for the C library's, also in Lua and in plugins, and the linker
 * sends the calls of rdt_plugin_find here (--wrap, in local.mk). */
#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <search.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/home.h"
#include "config.h"
#include "experiment/hash.h"
#include "lua/core.h"
#include "lua/failure.h"
#include "nature/loader.h"

__typeof__(rdt_plugin_find) __real_rdt_plugin_find, __wrap_rdt_plugin_find;

typedef struct note {
    struct note *next;
    const char *kind;
    rdt_hash_text hash;
    char name[];
} note;

static struct {
    pthread_mutex_t lock; /* a plugin may open files on the solver's threads */
    bool watching, lost;
    note *first, **end;
    void *seen; /* a search tree, so that what is opened in a loop is hashed once */
} notes = {.lock = PTHREAD_MUTEX_INITIALIZER, .end = &notes.first};

static int compare_texts(const void *one, const void *other) {
    return strcmp(one, other);
}

static bool is_new(const char *kind, const char *name, const struct stat *version) {
    char *key;
    if (asprintf(&key, "%s %jd %jd.%ld %s", kind, (intmax_t)version->st_size,
                 (intmax_t)version->st_ctim.tv_sec, version->st_ctim.tv_nsec, name) < 0)
        return true;
    char **found = tsearch(key, &notes.seen, compare_texts);
    bool kept = found && *found == key;
    if (!kept)
        free(key);
    return kept || !found;
}

static void append_note(const char *kind, const char *name, const char *path_to_hash) {
    note *added = calloc(1, sizeof *added + strlen(name) + 1);
    notes.lost |= !added;
    if (!added)
        return;
    added->kind = kind;
    if (path_to_hash)
        added->hash = rdt_hash_file(path_to_hash);
    notes.lost |= path_to_hash && !*added->hash.text;
    memcpy(added->name, name, strlen(name) + 1);
    *notes.end = added;
    notes.end = &added->next;
}

static void add_note(const char *kind, const char *name, const char *path_to_hash,
                     const struct stat *version) {
    pthread_mutex_lock(&notes.lock);
    if (is_new(kind, name, version))
        append_note(kind, name, path_to_hash);
    pthread_mutex_unlock(&notes.lock);
}

/* The system's account of itself is no input. */
static bool is_watched(const char *path) {
    return notes.watching && strncmp(path, "/proc/", strlen("/proc/")) != 0 &&
           strncmp(path, "/sys/", strlen("/sys/")) != 0 && strcmp(path, "/dev/null") != 0;
}

static FILE *open_noted(const char *function, const char *path, const char *mode) {
    struct stat version = {0};
    if (is_watched(path) && *mode == 'w') {
        add_note("written", path, NULL, &version);
    } else if (is_watched(path) && (*mode == 'r' || strchr(mode, '+'))) {
        stat(path, &version);
        add_note("file", path, path, &version);
    }
    __typeof__(fopen) *original = (__typeof__(fopen) *)dlsym(RTLD_NEXT, function);
    return original(path, mode);
}

#pragma GCC visibility push(default)
FILE *fopen(const char *path, const char *mode) {
    return open_noted("fopen", path, mode);
}

#ifdef __GLIBC__
FILE *fopen64(const char *path, const char *mode) {
    return open_noted("fopen64", path, mode);
}
#endif
#pragma GCC visibility pop

/* A plugin stays loaded as it first was, so it has only one version. */
char *__wrap_rdt_plugin_find(const char *name, rdt_error *error) {
    char *path = __real_rdt_plugin_find(name, error);
    if (path && notes.watching)
        add_note("plugin", name, path, &(struct stat){0});
    return path;
}

static int watch_inputs(lua_State *lua) {
    bool wanted = lua_toboolean(lua, 1);
    lua_pushboolean(lua, notes.watching);
    notes.watching = wanted;
    return 1;
}

static int next_opened(lua_State *lua) {
    if (notes.lost)
        rdt_lua_fail(lua, "out of memory");
    note *taken = notes.first;
    if (!taken)
        return 0;
    lua_pushstring(lua, taken->kind);
    lua_pushstring(lua, taken->name);
    lua_pushstring(lua, taken->hash.text);
    if (!(notes.first = taken->next))
        notes.end = &notes.first;
    free(taken);
    return 3;
}

static int plugin_path(lua_State *lua) {
    rdt_error error;
    char whole[PATH_MAX], *path = __real_rdt_plugin_find(luaL_checkstring(lua, 1), &error);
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

/* A stream gets its buffer at the first read. */
static int has_read_stdin(lua_State *lua) {
    lua_pushboolean(lua, __fbufsize(stdin) > 0);
    return 1;
}

void rdt_lua_open_inputs(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"watch_inputs", watch_inputs},     {"next_opened", next_opened},
        {"plugin_path", plugin_path},       {"real_path", real_path},
        {"has_read_stdin", has_read_stdin}, {0}};
    luaL_setfuncs(lua, functions, 0);
    char home[PATH_MAX];
    lua_pushstring(lua, rdt_home(home) ? home : "");
    lua_setfield(lua, -2, "home");
    lua_pushliteral(lua, RDT_PLUGIN_DIRECTORY);
    lua_setfield(lua, -2, "library_folder");
    lua_pushliteral(lua, LT_OBJDIR);
    lua_setfield(lua, -2, "built_folder");
}
