/* Steps that many sets of rows share. */
#ifndef REDOUBT_ROWS_H
#define REDOUBT_ROWS_H

#include <string.h>

#include <redoubt/numerics.h>
#include <redoubt/plugin.h>

/* For rdt_plugin.unlisted, in a set that cannot give mass to a successor with p = 0... */
static inline size_t rdt_no_unlisted(__attribute__((unused)) const rdt_row *row) {
    return 0;
}

/* ...and in one that has a use for only the cheapest of those. */
static inline size_t rdt_one_unlisted(__attribute__((unused)) const rdt_row *row) {
    return 1;
}

/* Writes the distribution q <= p / level that makes q.z least: p's cheapest part, scaled up. At
 * level 0 that is the cheapest successor with p > 0. `hint` may be NULL. */
RDT_INLINE void rdt_lower_tail(size_t count, const double *z, const double *p, double level,
                               double *hint, double *q) {
    if (level >= 1) {
        memcpy(q, p, count * sizeof *q);
        return;
    }
    double factor = 1 / rdt_max(level, 1e-200), total = 0;
    RDT_FOR_ROW(i, count, reduction(+ : total), { total += q[i] = p[i] * factor; });
    double amount = 1, order = 1;
    rdt_taking taking = {count, z, q, rdt_range_of(z, count), total, amount, order, hint};
    rdt_take(&taking, rdt_quantile(&taking), NULL, q);
}

/* Writes each successor's height: its z, shifted and scaled to run from 0 to 1, where huge values
 * can do no harm. Returns the scale, which is 0 if all are level. With `support_only`, successors
 * with p = 0 are passed over, and get height 0. */
RDT_INLINE double rdt_heights(const rdt_row *row, bool support_only, double *height) {
    const double *z = row->z, *p = row->p;
    double passed = support_only ? 0 : -1, low = INFINITY, high = -INFINITY;
    RDT_FOR_ROW(i, row->count,
                reduction(min
                          : low) reduction(max
                                           : high),
                {
                    double here = z[i];
                    low = rdt_min(low, p[i] > passed ? here : INFINITY);
                    high = rdt_max(high, p[i] > passed ? here : -INFINITY);
                });
    if (!(high - low >= DBL_MIN))
        return 0;
    double factor = 1 / (high - low);
    RDT_FOR_ROW(i, row->count, , {
        double here = (z[i] - low) * factor;
        height[i] = p[i] > passed ? here : 0;
    });
    return high - low;
}

/* Once the highest successors are cut, the heights that are left may be too small to square. If the
 * greatest of them, `top`, is so, this multiplies all by the factor that it returns, up to 2. */
RDT_INLINE double rdt_magnify_heights(const rdt_row *row, double top, double *height) {
    double factor = 1;
    while (top > 0 && top * factor < 0x1p-300)
        factor *= 0x1p300;
    for (size_t i = 0; factor > 1 && i < row->count; i++)
        height[i] = rdt_min(height[i] * factor, 2);
    return factor;
}

/* Answers with p for a ball that has no radius, or whose successors are level, and says if so. */
RDT_INLINE bool rdt_stays_nominal(rdt_row *row, double radius, double scale) {
    if (radius > 0 && scale > 0)
        return false;
    memcpy(row->q, row->p, row->count * sizeof *row->q);
    row->slope = scale > 0 ? INFINITY : 0;
    return true;
}

/* Scales q, which sums to `total`, to sum to one. Nothing underflows where p > 0. */
RDT_INLINE void rdt_scale_keeping_support(rdt_row *row, double total) {
    const double *p = row->p;
    double *q = row->q, factor = 1 / total;
    RDT_FOR_ROW(i, row->count, , { q[i] = rdt_max(q[i] * factor, p[i] > 0 ? DBL_MIN : 0); });
}

#endif
