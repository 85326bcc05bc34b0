AC_PREREQ([2.69])
AC_INIT([redoubt], [0.3.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_SRCDIR([include/redoubt/redoubt.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])
AC_REQUIRE_AUX_FILE([tap-driver.sh])

: "${CFLAGS=-O2 -g}"
AC_PROG_CC
AC_PROG_AWK
AM_PROG_AR
LT_INIT([disable-static dlopen])
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing: install the package pkg-config])])
PKG_PROG_PKG_CONFIG

dnl RDT_TRY_FLAG(FLAG, [ADDED = FLAG]) adds to TUNING_CFLAGS if the compiler takes FLAG.
AC_DEFUN([RDT_TRY_FLAG], [
  AC_MSG_CHECKING([whether $CC takes $1])
  kept_CFLAGS=$CFLAGS
  CFLAGS="$CFLAGS -Werror $1"
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([int answer;])],
    [AC_MSG_RESULT([yes]); TUNING_CFLAGS="$TUNING_CFLAGS m4_default([$2], [$1])"], [AC_MSG_RESULT([no])])
  CFLAGS=$kept_CFLAGS])
dnl None of these changes a result; they let loops with comparisons and roots vectorise.
RDT_TRY_FLAG([-fopenmp-simd])
RDT_TRY_FLAG([-fno-trapping-math])
RDT_TRY_FLAG([-fno-math-errno])
dnl clang vectorises a minimum or maximum only if NaN and -0 are ruled out, and the checks need both.
RDT_TRY_FLAG([-Wpass-failed], [-Wno-pass-failed])
AC_SUBST([TUNING_CFLAGS])

AC_OPENMP
AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([dlopen], [dl])

dnl Name every missing package at once, so that one install is enough.
missing=
AC_CHECK_HEADER([csv.h], [AC_CHECK_LIB([csv], [csv_parse], [CSV_LIBS=-lcsv])])
AS_IF([test -z "$CSV_LIBS"], [missing="$missing libcsv-dev"])
AC_SUBST([CSV_LIBS])

PKG_CHECK_MODULES([LUA], [lua5.4], [],
  [PKG_CHECK_MODULES([LUA], [lua-5.4], [],
    [PKG_CHECK_MODULES([LUA], [lua >= 5.4 lua < 5.5], [], [missing="$missing liblua5.4-dev"])])])

PKG_CHECK_MODULES([ZLIB], [zlib], [], [missing="$missing zlib1g-dev"])
PKG_CHECK_MODULES([LZMA], [liblzma], [], [missing="$missing liblzma-dev"])
PKG_CHECK_MODULES([XXHASH], [libxxhash >= 0.8], [], [missing="$missing libxxhash-dev"])

AS_IF([test -z "$PKG_CONFIG"], [missing="$missing pkg-config"])
AS_IF([test -n "$missing"],
  [AC_MSG_ERROR([missing packages (by their Debian and Ubuntu names):$missing])])

PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes],
  [have_cmocka=no; AC_MSG_WARN([make check needs the package libcmocka-dev])])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

dnl Earlier releases named this option after KLU, which comes in the same package.
AC_ARG_WITH([klu], [AS_HELP_STRING([--without-klu], [the same as --without-amd])], [with_amd=$with_klu])
AC_ARG_WITH([amd], [AS_HELP_STRING([--without-amd], [do without SuiteSparse's ordering of sparse matrices])])
AS_IF([test "$with_amd" != no],
  [AC_CHECK_HEADER([suitesparse/amd.h], [AC_CHECK_LIB([amd], [amd_order], [AMD_LIBS=-lamd])])])
AS_IF([test -n "$AMD_LIBS"], [AC_DEFINE([HAVE_AMD], [1], [Define if SuiteSparse's AMD is installed.])],
  [test "$with_amd" = yes], [AC_MSG_ERROR([--with-amd needs the package libsuitesparse-dev])],
  [test "$with_amd" != no],
  [AC_MSG_WARN([without the package libsuitesparse-dev, some slow-mixing models solve slowly])])
AC_SUBST([AMD_LIBS])

AC_ARG_WITH([mpi], [AS_HELP_STRING([--with-mpi=PACKAGE],
  [deal cells under mpirun, with this pkg-config package (default: mpich or ompi, if found)])])
AS_CASE([$with_mpi], [""|yes], [mpi_packages="mpich ompi"], [no], [mpi_packages=], [mpi_packages=$with_mpi])
have_mpi=no
for mpi_package in $mpi_packages; do
  PKG_CHECK_MODULES([MPI], [$mpi_package], [have_mpi=yes; break], [:])
done
AS_IF([test "$have_mpi" = no && test "${with_mpi:-no}" != no],
  [AC_MSG_ERROR([--with-mpi needs libmpich-dev or libopenmpi-dev, or MPI_CFLAGS and MPI_LIBS])])
AM_CONDITIONAL([HAVE_MPI], [test "$have_mpi" = yes])

AC_CHECK_PROG([have_gnuplot], [gnuplot], [yes], [no])
AS_IF([test "$have_gnuplot" = no], [AC_MSG_WARN([figures need the package gnuplot-nox])])

dnl RDT_DEFINE_FOLDER(MACRO, FOLDER). In config.h, a new prefix recompiles the code that uses it.
AC_DEFUN([RDT_DEFINE_FOLDER], [
  folder=$(test "$prefix" = NONE && prefix=$ac_default_prefix
    test "$exec_prefix" = NONE && exec_prefix=$prefix
    folder=$2
    for depth in 1 2 3; do eval "folder=\"$folder\""; done
    printf %s "$folder")
  AC_DEFINE_UNQUOTED([$1], ["$folder"], [An installed folder.])])
RDT_DEFINE_FOLDER([RDT_PLUGIN_DIRECTORY], [$libdir/$PACKAGE])
RDT_DEFINE_FOLDER([RDT_DATA_DIRECTORY], [$datadir/$PACKAGE])

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
