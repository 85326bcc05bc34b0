#!/bin/sh
# Prints a C initialiser {"module.name", source} for each Lua file under src/lua/ that is named.
set -e
for file; do
    name=$(echo "$file" | sed 's|^src/lua/||; s|\.lua$||; s|/init$||; s|/|.|g')
    bytes=$(od -An -v -tu1 "$file")
    echo "{\"$name\", (const unsigned char[]){"
    echo "$bytes" | sed 's/[0-9][0-9]*/&,/g'
    echo "0}},"
done
