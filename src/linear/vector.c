#include "linear/vector.h"

RDT_VECTORISED static rdt_range range_of(const double *vector, size_t count) {
    double low = INFINITY, high = -INFINITY, poison = 0;
    RDT_FOR_ROW(i, count, reduction(min : low) reduction(max : high) reduction(+ : poison), {
        low = rdt_min(low, vector[i]);
        high = rdt_max(high, vector[i]);
        poison += 0 * vector[i];
    });
    return (rdt_range){low + poison, high + poison};
}

RDT_VECTORISED static void combine(double *result, const double *a, double factor, const double *b,
                                   double constant, size_t count) {
    RDT_FOR_ROW(i, count, , { result[i] = a[i] + (factor * b[i] + constant); });
}

RDT_VECTORISED static double sum_of(const double *vector, size_t count) {
    double sum = 0;
    RDT_FOR_ROW(i, count, reduction(+ : sum), { sum += vector[i]; });
    return sum;
}

RDT_VECTORISED static double project(const double *vector, const double *onto, size_t count) {
    double across = 0, square = 0;
    RDT_FOR_ROW(i, count, reduction(+ : across, square), {
        across += vector[i] * onto[i];
        square += onto[i] * onto[i];
    });
    return isfinite(across / square) ? across / square : 0;
}

rdt_range rdt_vector_range(const double *vector, size_t count) {
    return range_of(vector, count);
}

rdt_range rdt_vector_subtract(const double *a, const double *b, double *difference, size_t count) {
    combine(difference, a, -1, b, 0, count);
    return range_of(difference, count);
}

void rdt_vector_add(double *vector, double factor, const double *other, double constant,
                    size_t count) {
    combine(vector, vector, factor, other, constant, count);
}

void rdt_vector_scale_and_add(double *vector, double factor, const double *other, size_t count) {
    combine(vector, other, factor, vector, 0, count);
}

double rdt_vector_projection(const double *vector, const double *onto, size_t count) {
    return project(vector, onto, count);
}

double rdt_vector_mean(const double *vector, size_t count) {
    return sum_of(vector, count) / (double)count;
}
