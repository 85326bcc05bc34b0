/* The run's folder, and the files that the Lua half writes there. */
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/cell.h"
#include "base/memory.h"
#include "base/output.h"
#include "experiment/gnuplot.h"
#include "lua/core.h"
#include "lua/failure.h"
#include "lua/inputs.h"
#include "lua/names.h"

static void release(void *output) {
    rdt_output_abandon(output);
    free(output);
}

/* Opens the path at 1 in a box, so that an error on the way leaves no draft behind. */
static rdt_output *open_output(lua_State *lua) {
    static const rdt_lua_type output_type = {.name = "file", .release = release};
    const char *path = rdt_lua_to_output(lua, 1, "a path");
    void **box = rdt_lua_new_box(lua, &output_type);
    rdt_error error;
    *box = rdt_allocate(1, sizeof(rdt_output), &error);
    rdt_lua_require(lua, *box && rdt_output_open(*box, path, &error), &error);
    return *box;
}

static int commit(lua_State *lua, rdt_output *output) {
    rdt_error error;
    rdt_lua_require(lua, rdt_output_commit(output, &error), &error);
    return 0;
}

static int write_text(lua_State *lua) {
    size_t length;
    const char *text = luaL_checklstring(lua, 2, &length);
    rdt_output *output = open_output(lua);
    fwrite(text, 1, length, output->file);
    return commit(lua, output);
}

/* Pops a value and writes it. */
static void write_cell(lua_State *lua, FILE *file, char end) {
    rdt_number_text buffer;
    if (lua_type(lua, -1) == LUA_TNUMBER)
        fprintf(file, "%s%c", rdt_lua_number_text(lua, -1, &buffer), end);
    else
        rdt_write_text_cell(
            file, lua_isnil(lua, -1) ? "" : rdt_lua_to_setting(lua, -1, &buffer, "a cell"), end);
    lua_pop(lua, 1);
}

static int write_csv(lua_State *lua) {
    enum {
        COLUMNS = 2,
        ROWS
    };
    luaL_checktype(lua, COLUMNS, LUA_TTABLE);
    luaL_checktype(lua, ROWS, LUA_TTABLE);
    rdt_output *output = open_output(lua);
    lua_Integer width = luaL_len(lua, COLUMNS);
    for (lua_Integer column = 1; column <= width; column++) {
        lua_rawgeti(lua, COLUMNS, column);
        write_cell(lua, output->file, column < width ? ',' : '\n');
    }
    for (lua_Integer row = 1; lua_rawgeti(lua, ROWS, row) == LUA_TTABLE; row++) {
        for (lua_Integer column = 1; column <= width; column++) {
            lua_rawgeti(lua, COLUMNS, column);
            lua_rawget(lua, -2);
            write_cell(lua, output->file, column < width ? ',' : '\n');
        }
        lua_pop(lua, 1);
    }
    return commit(lua, output);
}

static int number_text(lua_State *lua) {
    rdt_number_text buffer;
    luaL_checktype(lua, 1, LUA_TNUMBER);
    lua_pushstring(lua, rdt_lua_number_text(lua, 1, &buffer));
    return 1;
}

static int draw(lua_State *lua) {
    const char *script = luaL_checkstring(lua, 1), *format = luaL_checkstring(lua, 2);
    void **box = rdt_lua_new_memory(lua);
    rdt_figure figure = {0};
    rdt_error error;
    rdt_drawing drawing = rdt_gnuplot(script, format, &figure, &error);
    *box = figure.bytes;
    rdt_lua_finish(lua, drawing != RDT_NOT_DRAWN, &error);
    if (drawing == RDT_DRAWN) {
        lua_pushlstring(lua, figure.bytes, figure.length);
        return 1;
    }
    lua_pushnil(lua);
    lua_pushstring(lua, error.message);
    return 2;
}

/* Makes its parents too, and says whether it is new. */
static int make_folder(lua_State *lua) {
    const char *path = lua_pushfstring(lua, "%s/", luaL_checkstring(lua, 1));
    bool made = false;
    for (const char *end = path; (end = strchr(end + 1, '/')); lua_pop(lua, 1)) {
        const char *part = lua_pushlstring(lua, path, (size_t)(end - path));
        if (!(made = mkdir(part, 0777) == 0) && errno != EEXIST)
            rdt_lua_fail(lua, "cannot make the folder %s: %s", part, strerror(errno));
    }
    lua_pushboolean(lua, made);
    return 1;
}

static int make_draft(lua_State *lua) {
    char draft[PATH_MAX];
    make_folder(lua);
    snprintf(draft, sizeof draft, "%s/unfinished-XXXXXX", lua_tostring(lua, 1));
    if (!mkdtemp(draft))
        rdt_lua_fail(lua, "cannot write in %s: %s", lua_tostring(lua, 1), strerror(errno));
    lua_pushstring(lua, draft);
    return 1;
}

static int file_kind(lua_State *lua) {
    struct stat status;
    bool known = (lua_toboolean(lua, 2) ? stat : lstat)(luaL_checkstring(lua, 1), &status) == 0;
    if (!known && errno == ENOENT)
        return 0;
    lua_pushstring(lua, known && S_ISREG(status.st_mode) ? "file" : "other");
    return 1;
}

static void close_listing(void *listing) {
    closedir(listing);
}

/* Pushes the folder at 1, open, in a box that is empty if the folder is absent. */
static DIR *open_folder(lua_State *lua, const rdt_lua_type *type) {
    const char *path = luaL_checkstring(lua, 1);
    void **box = rdt_lua_new_box(lua, type);
    if (!(*box = opendir(path)) && errno != ENOENT)
        rdt_lua_fail(lua, "cannot read %s: %s", path, strerror(errno));
    return *box;
}

static int list_folder(lua_State *lua) {
    static const rdt_lua_type listing_type = {
        .name = "listing", .release = close_listing, .closes = true};
    DIR *folder = open_folder(lua, &listing_type);
    lua_toclose(lua, -1);
    lua_newtable(lua);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (entry->d_name[0] != '.') {
            lua_pushstring(lua, entry->d_name);
            lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
        }
    return 1;
}

static struct sigaction before_lock;

static void unlock(void *folder) {
    sigaction(SIGINT, &before_lock, NULL);
    closedir(folder);
}

/* Ctrl-C is ignored under the lock, so that it leaves no run's files half moved. A file system that
 * has no locks is no error. */
static int lock_folder(lua_State *lua) {
    static const rdt_lua_type lock_type = {.name = "lock", .release = unlock, .closes = true};
    DIR *folder = open_folder(lua, &lock_type);
    if (folder) {
        flock(dirfd(folder), LOCK_EX);
        sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_IGN}, &before_lock);
    }
    return 1;
}

void rdt_lua_open_files(lua_State *lua) {
    static const luaL_Reg functions[] = {{"write_text", write_text},   {"write_csv", write_csv},
                                         {"number_text", number_text}, {"draw", draw},
                                         {"make_folder", make_folder}, {"list_folder", list_folder},
                                         {"make_draft", make_draft},   {"lock_folder", lock_folder},
                                         {"file_kind", file_kind},     {0}};
    luaL_setfuncs(lua, functions, 0);
}
