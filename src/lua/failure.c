#include "lua/failure.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "lua/core.h"

#define STOP_MESSAGE "redoubt.stop_message"
#define WHOLE_MESSAGE "redoubt.whole_message" /* which needs no line or callers */
#define STOP_KIND "redoubt.stop_kind"

enum {
    SHOWN_CALLERS = 8
};

volatile sig_atomic_t rdt_lua_interrupted;
bool rdt_lua_uncertified;
static lua_State *running; /* for the signal handler */

/* Finds the next frame of the user's own code, from `*level` outwards. */
static bool find_script_frame(lua_State *lua, int *level, lua_Debug *frame) {
    while (lua_getstack(lua, (*level)++, frame)) {
        lua_getinfo(lua, "Sl", frame);
        if (frame->currentline > 0 &&
            strncmp(frame->source, RDT_LUA_OWN_CHUNK, strlen(RDT_LUA_OWN_CHUNK)) != 0)
            return true;
    }
    return false;
}

static void push_located(lua_State *lua, const char *message) {
    lua_Debug frame;
    int level = 0;
    if (find_script_frame(lua, &level, &frame) &&
        strncmp(message, frame.short_src, strlen(frame.short_src)) != 0)
        lua_pushfstring(lua, "%s:%d: %s", frame.short_src, frame.currentline, message);
    else
        lua_pushstring(lua, message);
}

static _Noreturn void raise_top(lua_State *lua) {
    lua_error(lua);
    abort(); /* lua_error is not declared to leave for good */
}

/* Errors stay plain text for scripts that catch them, so the kind of the latest is kept aside. */
static _Noreturn void raise_as(lua_State *lua, const char *kind) {
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, STOP_MESSAGE);
    rdt_lua_uncertified = !strcmp(kind, "uncertified");
    lua_pushstring(lua, kind);
    lua_setfield(lua, LUA_REGISTRYINDEX, STOP_KIND);
    raise_top(lua);
}

void rdt_lua_fail(lua_State *lua, const char *format, ...) {
    char message[2 * sizeof(rdt_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    push_located(lua, message);
    raise_top(lua);
}

void rdt_lua_fail_uncertified(lua_State *lua, const char *message) {
    push_located(lua, message);
    raise_as(lua, "uncertified");
}

void rdt_lua_fail_unknown(lua_State *lua, const rdt_spelling *spelling, const char *kind) {
    rdt_error error;
    rdt_fail_unknown(spelling, kind, &error);
    rdt_lua_fail(lua, "%s", error.message);
}

static const char *describe(lua_State *lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
        return "nil";
    case LUA_TSTRING:
        return lua_pushfstring(lua, "'%s'", lua_tostring(lua, index));
    case LUA_TNUMBER:
        return isnan(lua_tonumber(lua, index)) ? "nan" : luaL_tolstring(lua, index, NULL);
    case LUA_TNIL:
    case LUA_TBOOLEAN:
        return luaL_tolstring(lua, index, NULL);
    default:
        if (luaL_getmetafield(lua, index, "__name") == LUA_TSTRING)
            return lua_pushfstring(lua, "a %s", lua_tostring(lua, -1));
        return lua_pushfstring(lua, "a %s", luaL_typename(lua, index));
    }
}

void rdt_lua_fail_type(lua_State *lua, int index, const char *what, const char *expected) {
    rdt_lua_fail(lua, "%s must be %s, not %s", what, expected,
                 describe(lua, lua_absindex(lua, index)));
}

bool rdt_lua_try(lua_State *lua, lua_CFunction function, void *data, int count, rdt_error *error) {
    if (!lua_checkstack(lua, 2)) {
        lua_pop(lua, count);
        return rdt_fail(error, RDT_SYSTEM, "Lua's stack is full");
    }
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, data);
    if (count)
        lua_rotate(lua, -2 - count, 2);
    if (lua_pcall(lua, 1 + count, 0, 0) == LUA_OK)
        return true;
    rdt_error_set(error, RDT_BAD_INPUT, "%s",
                  lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1)
                                                   : "the function raised an error");
    lua_pop(lua, 1);
    return false;
}

void rdt_lua_check_interrupt(lua_State *lua) {
    if (rdt_lua_interrupted)
        rdt_lua_fail_uncertified(lua, "interrupted");
}

static void interrupt_hook(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    rdt_lua_check_interrupt(lua);
}

/* The hook stays, so that no pcall can swallow the interrupt. Lua allows this call in a handler. */
static void on_interrupt(int signal_number) {
    (void)signal_number;
    rdt_lua_interrupted = 1;
    lua_sethook(running, interrupt_hook, LUA_MASKCOUNT, 1);
}

void rdt_lua_trace(lua_State *lua, char *text, size_t size) {
    lua_Debug frame;
    int level = 0;
    *text = '\0';
    for (int i = 0; i <= SHOWN_CALLERS && find_script_frame(lua, &level, &frame); i++)
        snprintf(text + strlen(text), size - strlen(text), "%s%s:%d",
                 i == 0 ? "" : "\n  called from ", frame.short_src, frame.currentline);
}

static void append_callers(lua_State *lua) {
    char trace[1024];
    rdt_lua_trace(lua, trace, sizeof trace);
    lua_pushstring(lua, trace + strcspn(trace, "\n"));
    lua_concat(lua, 2);
}

static bool is_whole(lua_State *lua, const char *message) {
    bool same = lua_getfield(lua, LUA_REGISTRYINDEX, WHOLE_MESSAGE) == LUA_TSTRING &&
                !strcmp(message, lua_tostring(lua, -1));
    lua_pop(lua, 1);
    return same;
}

/* A message that was caught and raised again, with more around it, keeps its kind. */
static const char *kind_of(lua_State *lua, const char *message) {
    if (lua_getfield(lua, LUA_REGISTRYINDEX, STOP_MESSAGE) != LUA_TSTRING ||
        !strstr(message, lua_tostring(lua, -1)))
        return "failed";
    lua_getfield(lua, LUA_REGISTRYINDEX, STOP_KIND);
    return lua_tostring(lua, -1);
}

/* The message handler: makes {kind, message} of whatever was raised. */
static int explain(lua_State *lua) {
    lua_sethook(lua, NULL, 0, 0); /* the script is ending, so let it close its variables */
    const char *message = luaL_tolstring(lua, 1, NULL), *kind = kind_of(lua, message);
    lua_createtable(lua, 0, 2);
    lua_pushstring(lua, kind);
    lua_setfield(lua, -2, "kind");
    if (is_whole(lua, message)) {
        lua_pushstring(lua, message);
    } else {
        push_located(lua, message);
        append_callers(lua);
    }
    lua_setfield(lua, -2, "message");
    return 1;
}

static int explain_plainly(lua_State *lua) {
    lua_gc(lua, LUA_GCCOLLECT);
    lua_replace(lua, 1);
    return explain(lua);
}

/* A second Ctrl-C ends the program at once. */
static int protect(lua_State *lua) {
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND}, previous;
    running = lua;
    lua_sethook(lua, NULL, 0, 0);
    lua_pushcfunction(lua, explain);
    lua_pushvalue(lua, 1);
    sigaction(SIGINT, &action, &previous);
    int outcome = lua_pcall(lua, 0, 0, -2);
    sigaction(SIGINT, &previous, NULL);
    lua_sethook(lua, NULL, 0, 0);
    if (outcome != LUA_OK && !lua_istable(lua, -1)) /* a lack of memory passes the handler by */
        return explain_plainly(lua);
    return outcome != LUA_OK;
}

static int fail(lua_State *lua) {
    rdt_lua_fail(lua, "%s", luaL_checkstring(lua, 1));
}

static int fail_type(lua_State *lua) {
    rdt_lua_fail_type(lua, 1, luaL_checkstring(lua, 2), luaL_checkstring(lua, 3));
}

static int stop(lua_State *lua) {
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    lua_setfield(lua, LUA_REGISTRYINDEX, WHOLE_MESSAGE);
    raise_as(lua, luaL_checkstring(lua, 1));
}

static int unknown(lua_State *lua) {
    const char *kind = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 3, LUA_TTABLE);
    rdt_spelling spelling = {.word = luaL_tolstring(lua, 2, NULL)};
    for (lua_Integer i = 1; lua_rawgeti(lua, 3, i) != LUA_TNIL; i++) {
        rdt_spelling_offer(&spelling, luaL_checkstring(lua, -1));
        lua_pop(lua, 1);
    }
    rdt_error error;
    rdt_fail_unknown(&spelling, kind, &error);
    lua_pushstring(lua, error.message);
    return 1;
}

void rdt_lua_open_failures(lua_State *lua) {
    static const luaL_Reg functions[] = {{"protect", protect},
                                         {"fail", fail},
                                         {"stop", stop},
                                         {"fail_type", fail_type},
                                         {"unknown", unknown},

                                         {0}};
    luaL_setfuncs(lua, functions, 0);
}
