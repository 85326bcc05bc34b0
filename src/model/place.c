#include "model/place.h"

void rdt_error_place(rdt_error *error, const char *source, size_t line) {
    if (source && line)
        rdt_error_prefix(error, "%s, line %zu", source, line);
    else if (source)
        rdt_error_prefix(error, "%s", source);
    else if (line)
        rdt_error_prefix(error, "line %zu", line);
}
