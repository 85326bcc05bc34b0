/* Filling in an rdt_error. Each function returns false, so that a caller can return its result. */
#ifndef RDT_BASE_ERROR_H
#define RDT_BASE_ERROR_H

#include <redoubt/redoubt.h>

#define RDT_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

RDT_PRINTF(3) void rdt_error_set(rdt_error *error, rdt_fault fault, const char *format, ...);
/* Puts "CONTEXT: " before the message that is there. */
RDT_PRINTF(2) void rdt_error_prefix(rdt_error *error, const char *format, ...);

/* Macros, so that static analysis sees the false. */
#define rdt_fail(...) (rdt_error_set(__VA_ARGS__), rdt_failed())
#define rdt_fail_within(...) (rdt_error_prefix(__VA_ARGS__), rdt_failed())

static inline bool rdt_failed(void) {
    return false;
}

#endif
