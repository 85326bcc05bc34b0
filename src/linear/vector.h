/* Passes over a vector. */
#ifndef RDT_LINEAR_VECTOR_H
#define RDT_LINEAR_VECTOR_H

#include <redoubt/loops.h>

/* Both ends are NaN if an entry is not finite. */
rdt_range rdt_vector_range(const double *vector, size_t count);
/* Writes a - b, and returns its range. `difference` may be either of them. */
rdt_range rdt_vector_subtract(const double *a, const double *b, double *difference, size_t count);
/* vector += factor * other + constant */
void rdt_vector_add(double *vector, double factor, const double *other, double constant,
                    size_t count);
/* vector = factor * vector + other */
void rdt_vector_scale_and_add(double *vector, double factor, const double *other, size_t count);
/* The multiple of `onto` that is nearest to the vector, or 0 if that is not finite. */
double rdt_vector_projection(const double *vector, const double *onto, size_t count);
double rdt_vector_mean(const double *vector, size_t count);

static inline double rdt_span(rdt_range range) {
    return range.high - range.low;
}

static inline double rdt_middle(rdt_range range) {
    return range.low / 2 + range.high / 2;
}

static inline double rdt_magnitude(rdt_range range) {
    return rdt_max(-range.low, range.high);
}

#endif
