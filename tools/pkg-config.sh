#!/bin/sh
# Prints redoubt.pc. Usage: pkg-config.sh VERSION PREFIX LIBDIR INCLUDEDIR
set -e

escaped() {
    printf '%s\n' "$1" | sed 's/[ #]/\\&/g'
}

# Outside /usr, the loader may not look in libdir, so programs remember it.
case $3 in
/usr/lib*) rpath= ;;
*) rpath="-Wl,-rpath,\${libdir} " ;;
esac

cat <<END
prefix=$(escaped "$2")
libdir=$(escaped "$3")
includedir=$(escaped "$4")
plugindir=\${libdir}/redoubt

Name: redoubt
Description: Certified solvers for robust Markov decision processes
Version: $1
Cflags: -I\${includedir}
Libs: -L\${libdir} $rpath-lredoubt
END
