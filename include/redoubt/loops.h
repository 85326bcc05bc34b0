/* Loops over a row, in plain C that vectorises. Everything is static, so there is nothing to link.
 * Compile with -fopenmp-simd -fno-trapping-math to vectorise the loops. */
#ifndef REDOUBT_LOOPS_H
#define REDOUBT_LOOPS_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* Compiles a function for several instruction sets, and picks one when the program loads. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(RDT_PORTABLE)
#define RDT_DISPATCHES
#define RDT_VECTORISED __attribute__((target_clones("default", "avx2", "avx512f")))
#else
#define RDT_VECTORISED
#endif
/* For what an RDT_VECTORISED function calls, which must become part of each version. */
#define RDT_INLINE static inline __attribute__((always_inline))

/* From this many successors on, vector loops repay their set-up. */
#define RDT_LONG_ROW 24

/* How many entries ahead a loop prefetches a model's array, in which the next rows follow. */
#define RDT_READ_AHEAD 512

#define RDT_PRAGMA(text) _Pragma(#text)
/* Runs the last argument for each `i` below `count`: vectorised, with the given OpenMP reduction
 * clauses, on a long row, and as a plain loop on a short one. */
#define RDT_FOR_ROW(i, count, reductions, ...)                                                     \
    do {                                                                                           \
        if ((count) < RDT_LONG_ROW) {                                                              \
            for (size_t i = 0; (i) < (count); (i)++)                                               \
                __VA_ARGS__                                                                        \
        } else {                                                                                   \
            RDT_PRAGMA(omp simd reductions)                                                        \
            for (size_t i = 0; i < (count); i++) /* NOLINT(bugprone-macro-parentheses) */          \
                __VA_ARGS__                                                                        \
        }                                                                                          \
    } while (0)

/* One instruction each, where fmin and fmax are library calls. */
RDT_INLINE double rdt_min(double a, double b) {
    return a < b ? a : b;
}

RDT_INLINE double rdt_max(double a, double b) {
    return a > b ? a : b;
}

/* 1 if a <= b, else 0. Compilers turn a comparison into a branch, which a row's numbers defeat. */
RDT_INLINE double rdt_at_most(double a, double b) {
    return 0.5 + copysign(0.5, (b - a) + 0.0);
}

/* The hottest loop of all. Its last lanes are masked and its sums are folded in halves, since a
 * scalar tail and a scalar fold cost as much as a hundred entries. */
RDT_INLINE double rdt_dot(const double *a, const double *b, size_t count) {
    enum {
        LANES = 8
    };
    double sums[LANES] = {0}, half[LANES / 2];
    long first = 0, end = (long)count;
    if (count < RDT_LONG_ROW) {
        double sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += a[i] * b[i];
        return sum;
    }
    for (; first + LANES < end; first += LANES) {
        __builtin_prefetch(a + first + RDT_READ_AHEAD);
        RDT_PRAGMA(omp simd)
        for (long i = 0; i < LANES; i++)
            sums[i] += a[first + i] * b[first + i];
    }
    __builtin_prefetch(a + first + RDT_READ_AHEAD);
    RDT_PRAGMA(omp simd)
    for (long i = 0; i < LANES; i++)
        sums[i] += (first + i < end ? a[first + i] : 0) * (first + i < end ? b[first + i] : 0);
    RDT_PRAGMA(omp simd)
    for (long i = 0; i < LANES / 2; i++)
        half[i] = sums[i] + sums[i + LANES / 2];
    return (half[0] + half[2]) + (half[1] + half[3]);
}

typedef struct rdt_range {
    double low, high;
} rdt_range;

#endif
