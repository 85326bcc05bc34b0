/* cmocka, and the assertions that it lacks. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <redoubt/redoubt.h>

#define TEST(name) static void name(__attribute__((unused)) void **unused)

/* cmocka's own comparison works in float and lets NaN pass. */
#define assert_near(got, expected, within) check_near(got, expected, within, __FILE__, __LINE__)
#define assert_at_most(got, limit) check_at_most(got, limit, __FILE__, __LINE__)
#define assert_mentions(text, part) check_mentions(text, part, __FILE__, __LINE__)
/* Fails with the library's message unless `result` is true or a pointer. */
#define assert_done(result, error) ((result) ? (void)0 : fail_with(error, __FILE__, __LINE__))

void check_near(double got, double expected, double within, const char *file, int line);
void check_at_most(double got, double limit, const char *file, int line);
void check_mentions(const char *text, const char *part, const char *file, int line);
_Noreturn void fail_with(const rdt_error *error, const char *file, int line);

/* The number in an environment variable, or `fallback` if it is not set. */
size_t setting_or(const char *name, size_t fallback);

/* The path of `name` in a folder that is removed when the program ends. */
const char *scratch_path(const char *name);
/* Writes `text` there and returns the path. */
const char *scratch_file(const char *name, const char *text);

#endif
