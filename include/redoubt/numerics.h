/* Selection from a row without sorting it, for the sets that move mass in the order of z. */
#ifndef REDOUBT_NUMERICS_H
#define REDOUBT_NUMERICS_H

#include <redoubt/loops.h>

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

/* The cost of a taking, the sum of mass times key, is convex in its amount. This is a point on that
 * curve, whose slope there is the key. */
typedef struct rdt_tangent {
    double key, mass, cost;
} rdt_tangent;

/* Compilers do poorly with minima and masks, so selection.inc spells its vectors out. It is
 * compiled once for each width. */
#define RDT_LANES 1
#include <redoubt/selection.inc>
#ifdef RDT_DISPATCHES
#include <immintrin.h>
#define RDT_LANES 4
#include <redoubt/selection.inc>
#define RDT_LANES 8
#include <redoubt/selection.inc>
#define RDT_WIDEST(name, ...)                                                                      \
    (__builtin_cpu_supports("avx512f") ? name##_by_8(__VA_ARGS__)                                  \
     : __builtin_cpu_supports("avx2")  ? name##_by_4(__VA_ARGS__)                                  \
                                       : name##_by_1(__VA_ARGS__))
#else
#define RDT_WIDEST(name, ...) name##_by_1(__VA_ARGS__)
#endif

RDT_INLINE rdt_range rdt_range_of(const double *z, size_t count) {
    return RDT_WIDEST(rdt_range_of, z, count);
}

/* The last place of z's least entry, given that entry. */
RDT_INLINE size_t rdt_place_of_least(const double *z, size_t count, double least) {
    return RDT_WIDEST(rdt_place_of_least, z, count, least);
}

/* The weighted quantile. It is exact. */
RDT_INLINE rdt_cut rdt_quantile(const rdt_taking *taking) {
    return RDT_WIDEST(rdt_quantile, taking);
}

/* Writes q = base + order * the mass that the cut takes. `base` may be NULL, for 0. Either it or
 * the mass may be q itself. */
RDT_INLINE void rdt_take(const rdt_taking *taking, rdt_cut cut, const double *base, double *q) {
    RDT_WIDEST(rdt_take, taking, cut, base, q);
}

/* Bounds on the sum of z times the mass that is taken, rounding included, in fewer passes than the
 * quantile needs. `whole` is that sum for all the mass. The cost lies below a chord of its curve
 * and above the tangents, and a pass or two bring these within a few hundredths. */
RDT_INLINE rdt_range rdt_glance_at_taking(const rdt_taking *taking, double whole) {
    double order = taking->order, amount = rdt_min(rdt_max(taking->amount, 0), taking->total);
    rdt_tangent low = {order > 0 ? taking->range.low : -taking->range.high, 0, 0};
    rdt_tangent high = {order > 0 ? taking->range.high : -taking->range.low, taking->total,
                        order * whole};
    double close = 0.05 * (high.key - low.key) * rdt_min(amount, high.mass - amount), chord,
           tangent;
    double rounding = 8 * DBL_EPSILON * (8 + (double)taking->count) * rdt_max(-low.key, high.key) *
                      rdt_max(taking->total, 1);
    for (int pass = 0;; pass++) {
        double fraction = high.mass > low.mass ? (amount - low.mass) / (high.mass - low.mass) : 0;
        chord = low.cost + fraction * (high.cost - low.cost);
        tangent = rdt_max(low.cost + low.key * (amount - low.mass),
                          high.cost - high.key * (high.mass - amount));
        if (pass == 4 || !(chord - tangent > close))
            break;
        /* Leaning away from the nearer end brings the other one in. */
        fraction += fraction * (1 - fraction) * (1 - 2 * fraction) / 3;
        rdt_tangent between =
            RDT_WIDEST(rdt_tangent_at, taking, low.key + fraction * (high.key - low.key));
        *(between.mass > amount ? &high : &low) = between;
    }
    rdt_range cost = {tangent - rounding, chord + rounding};
    return order > 0 ? cost : (rdt_range){-cost.high, -cost.low};
}

/* The share of an entry that a cut takes: exactly 1 before the threshold, and 0 after it. */
RDT_INLINE double rdt_taken(rdt_cut cut, double order, double z) {
    double reached = rdt_at_most(order * z, order * cut.threshold);
    return reached * rdt_max(cut.share, 1 - rdt_at_most(order * cut.threshold, order * z));
}

#endif
