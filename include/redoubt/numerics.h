/* Numerics that uncertainty sets share. Everything is static, so there is nothing to link.
 * Compile with -fopenmp-simd -fno-trapping-math to vectorise the loops. */
#ifndef REDOUBT_NUMERICS_H
#define REDOUBT_NUMERICS_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* Compiles a function for several instruction sets, and picks one when the program loads. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(RDT_PORTABLE)
#define RDT_VECTORISED __attribute__((target_clones("default", "avx2", "avx512f")))
#else
#define RDT_VECTORISED
#endif
/* For what an RDT_VECTORISED function calls, which must become part of each version. */
#define RDT_INLINE static inline __attribute__((always_inline))

/* From this many successors on, vector loops repay their set-up. */
#define RDT_LONG_ROW 24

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
        RDT_PRAGMA(omp simd)
        for (long i = 0; i < LANES; i++)
            sums[i] += a[first + i] * b[first + i];
    }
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

RDT_INLINE rdt_range rdt_range_of(const double *z, size_t count) {
    double low = INFINITY, high = -INFINITY;
    RDT_FOR_ROW(i, count,
                reduction(min
                          : low) reduction(max
                                           : high),
                {
                    low = rdt_min(low, z[i]);
                    high = rdt_max(high, z[i]);
                });
    return (rdt_range){low, high};
}

/* The last place of z's least entry, given that entry. */
RDT_INLINE size_t rdt_place_of_least(const double *z, size_t count, double least) {
    double place = 0;
    RDT_FOR_ROW(i, count,
                reduction(max
                          : place),
                { place = rdt_max(place, rdt_at_most(z[i], least) * (int)i); });
    return (size_t)place;
}

/* A request to take `amount` of mass from a row's entries, in the order of their z. */
typedef struct rdt_taking {
    size_t count;
    const double *z, *mass;
    rdt_range range; /* of z */
    double total;    /* of mass */
    double amount;
    double order; /* 1 takes the least z first, -1 the greatest */
    double *hint; /* the row's hint, or NULL */
} rdt_taking;

/* Entries that come before `threshold` are taken whole, and `share` of each that equals it. */
typedef struct rdt_cut {
    double threshold, share;
    double before; /* the mass of the whole ones */
} rdt_cut;

/* One end of the search for a cut: a key (z times the order) and the mass that lies before it, for
 * the low end, or up to it, for the high end. */
typedef struct rdt_bracket_end {
    double key, mass;
} rdt_bracket_end;

/* The two keys on either side of `pivot`, which itself goes with the lower. */
RDT_INLINE void rdt_split_at(const rdt_taking *taking, double pivot, rdt_bracket_end *below,
                             rdt_bracket_end *above) {
    const double *z = taking->z, *mass = taking->mass;
    double order = taking->order, sum = 0, last = -INFINITY, next = INFINITY;
    RDT_FOR_ROW(i, taking->count, reduction(+ : sum) reduction(max : last) reduction(min : next), {
        double key = order * z[i], side = copysign(INFINITY, (pivot - key) + 0.0);
        sum += mass[i] * rdt_at_most(key, pivot);
        last = rdt_max(last, rdt_min(key, side));
        next = rdt_min(next, rdt_max(key, side));
    });
    *below = (rdt_bracket_end){last, sum};
    *above = (rdt_bracket_end){next, sum};
}

/* The weighted quantile, without sorting: regula falsi (Illinois) on the cumulative mass. Each pass
 * moves one end onto an entry, so the answer is exact, after a few passes. */
RDT_INLINE rdt_cut rdt_quantile(const rdt_taking *taking) {
    double order = taking->order, amount = rdt_max(taking->amount, 0);
    double first = order > 0 ? taking->range.low : -taking->range.high;
    double width = taking->range.high - taking->range.low;
    rdt_bracket_end low = {first, 0};
    rdt_bracket_end high = {order > 0 ? taking->range.high : -taking->range.low, taking->total};
    double *hint = taking->count >= RDT_LONG_ROW ? taking->hint : NULL;
    double fraction = hint && *hint > 0 ? *hint : amount / high.mass;
    double low_pull = 1, high_pull = 1;
    while (low.key < high.key) {
        double pivot = low.key + fraction * (high.key - low.key);
        rdt_bracket_end below, above;
        rdt_split_at(taking, pivot < high.key ? pivot : low.key, &below, &above);
        if (below.mass > amount)
            high = below, high_pull = 2, low_pull /= 2;
        else
            low = above, low_pull = 2, high_pull /= 2;
        double short_by = (amount - low.mass) * rdt_min(low_pull, 1);
        double over_by = rdt_max(high.mass - amount, 0) * rdt_min(high_pull, 1);
        fraction = rdt_min(short_by / (short_by + over_by), 0.999);
    }
    if (hint)
        *hint = (low.key - first) / width;
    /* A cut that is exact in decimal misses by ulps in binary, and must leave no crumb of mass. */
    double taken = amount - low.mass, left = high.mass - amount, crumb = 4 * DBL_EPSILON;
    double share = left <= crumb * amount ? 1 : taken <= crumb ? 0 : taken / (taken + left);
    return (rdt_cut){order * low.key, share, low.mass};
}

/* The share of an entry that a cut takes: exactly 1 before the threshold, and 0 after it. */
RDT_INLINE double rdt_taken(rdt_cut cut, double order, double z) {
    double reached = rdt_at_most(order * z, order * cut.threshold);
    return reached * rdt_max(cut.share, 1 - rdt_at_most(order * cut.threshold, order * z));
}

#endif
