#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void rdt_error_set(rdt_error *error, rdt_fault fault, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->fault = fault;
}

void rdt_error_prefix(rdt_error *error, const char *format, ...) {
    rdt_error cause = *error;
    char context[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    rdt_error_set(error, cause.fault, "%s: %s", context, cause.message);
}

void rdt_error_place(rdt_error *error, const char *source, size_t line) {
    if (source && line)
        rdt_error_prefix(error, "%s, line %zu", source, line);
    else if (source)
        rdt_error_prefix(error, "%s", source);
    else if (line)
        rdt_error_prefix(error, "line %zu", line);
}

void rdt_error_cannot(rdt_error *error, const char *action, const char *path) {
    rdt_error_set(error, RDT_SYSTEM, "cannot %s %s: %s", action, path, strerror(errno));
}
