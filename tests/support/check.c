#include "check.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check_near(double got, double expected, double within, const char *file, int line) {
    if (got == expected || fabs(got - expected) <= within)
        return;
    print_error("%.17g is not within %g of %.17g\n", got, within, expected);
    _fail(file, line);
}

void check_at_most(double got, double limit, const char *file, int line) {
    if (got <= limit)
        return;
    print_error("%.17g is not at most %.17g\n", got, limit);
    _fail(file, line);
}

void check_mentions(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("\"%s\" does not mention \"%s\"\n", text, part);
    _fail(file, line);
}

void fail_with(const rdt_error *error, const char *file, int line) {
    print_error("%s\n", error->message);
    _fail(file, line);
    abort(); /* cmocka has jumped away, but does not declare it */
}

static char folder[64];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    static char paths[8][PATH_MAX]; /* a test may hold a few paths at once */
    static size_t used;
    if (!folder[0]) {
        snprintf(folder, sizeof folder, "%s/redoubt-test-XXXXXX", P_tmpdir);
        assert_non_null(mkdtemp(folder));
        atexit(remove_folder);
    }
    char *path = paths[used++ % 8];
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

const char *scratch_file(const char *name, const char *text) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return path;
}

size_t setting_or(const char *name, size_t fallback) {
    const char *given = getenv(name);
    return given ? strtoul(given, NULL, 10) : fallback;
}
