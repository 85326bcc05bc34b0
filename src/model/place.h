/* Refusing input by its place. */
#ifndef RDT_MODEL_PLACE_H
#define RDT_MODEL_PLACE_H

#include "base/error.h"

/* Puts "SOURCE, line N: " before the message, less a NULL source or a line of 0. */
void rdt_error_place(rdt_error *error, const char *source, size_t line);

#define rdt_refuse_at(error, source, line, ...)                                                    \
    (rdt_error_set(error, RDT_BAD_INPUT, __VA_ARGS__), rdt_error_place(error, source, line),       \
     rdt_failed())

#endif
