/* Filling in an rdt_error. Each macro is false, so that a caller can return it. */
#ifndef RDT_BASE_ERROR_H
#define RDT_BASE_ERROR_H

#include <redoubt/redoubt.h>

#define RDT_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

RDT_PRINTF(3) void rdt_error_set(rdt_error *error, rdt_fault fault, const char *format, ...);
/* Puts "CONTEXT: " before the message that is there. */
RDT_PRINTF(2) void rdt_error_prefix(rdt_error *error, const char *format, ...);
/* Puts "SOURCE, line N: " before it, less a NULL source or a line of 0. */
void rdt_error_place(rdt_error *error, const char *source, size_t line);
/* Says "cannot ACTION PATH: " and what errno means. */
void rdt_error_cannot(rdt_error *error, const char *action, const char *path);

/* Macros, so that static analysis sees the false. */
#define rdt_fail(...) (rdt_error_set(__VA_ARGS__), rdt_failed())
#define rdt_fail_within(...) (rdt_error_prefix(__VA_ARGS__), rdt_failed())
#define rdt_fail_in(...) (rdt_error_place(__VA_ARGS__), rdt_failed())
#define rdt_cannot(...) (rdt_error_cannot(__VA_ARGS__), rdt_failed())
/* Refuses input by its file, line and cause. */
#define rdt_refuse_at(error, source, line, ...)                                                    \
    (rdt_error_set(error, RDT_BAD_INPUT, __VA_ARGS__), rdt_fail_in(error, source, line))

static inline bool rdt_failed(void) {
    return false;
}

#endif
