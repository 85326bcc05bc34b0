#ifndef RDT_LUA_RANDOM_H
#define RDT_LUA_RANDOM_H

#include <lua.h>

#include "base/random.h"

/* A new stream, seeded by one draw of math.random. So it follows the run's seed, the current cell
 * and rdt.reseed, as the script's own draws do. */
rdt_random rdt_lua_random(lua_State *lua);

#endif
