# shellcheck shell=bash
# Lets a test use the build as if it were installed.
built=$(dirname "$REDOUBT")/.libs

# Puts redoubt on the PATH, and makes its headers and its library known to pkg-config.
use_redoubt() {
    mkdir prefix
    ln -s "$REDOUBT" prefix/redoubt
    sh "$SOURCE/tools/pkg-config.sh" 0 "$PWD/prefix" "$built" "$SOURCE/include" |
        sed "s|^Libs:|& $(sanitizer)|" >prefix/redoubt.pc
    export PATH="$PWD/prefix:$PATH" PKG_CONFIG_PATH="$PWD/prefix"
    unset MAKEFLAGS CFLAGS LDFLAGS
}

# Prints the address sanitizer's library, if the build has it. It has to be loaded first.
sanitizer() {
    ldd "$built/redoubt.so" | awk '/libasan/ { print $3 }'
}

# The sanitizer reaches gnuplot too, whose leaks are not ours.
stock_lua() {
    env -u REDOUBT_PLUGIN_PATH LUA_CPATH_5_4="$built/?.so" LD_PRELOAD="$(sanitizer)" \
        ASAN_OPTIONS="${ASAN_OPTIONS-}:detect_leaks=0:allocator_may_return_null=1" lua5.4 "$@"
}
