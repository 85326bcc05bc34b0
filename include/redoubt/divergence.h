/* The dual method for a ball of a smooth divergence D.
 *
 * At any price, the q that makes q.z + price * D(q) least is the worst case for its own radius
 * D(q), and within price * (radius - D(q)) of the worst for a larger one. So the set supplies a
 * family of such rows, which tilt away from p as a strength grows, and this finds the strength that
 * fills the ball from inside.
 */
#ifndef REDOUBT_DIVERGENCE_H
#define REDOUBT_DIVERGENCE_H

#include <redoubt/roots.h>
#include <redoubt/rows.h>

/* One row of the family. Values and prices are in heights, as rdt_heights gives them. */
typedef struct rdt_tilt {
    double total; /* of q, which need not be scaled */
    double value, price;
    double distance, noise; /* D, and its rounding error */
    double growth, bend;    /* for speed only: s D'(s) and s D''(s) / D'(s) at the strength s */
} rdt_tilt;

/* Writes row->q. For a small strength s, D should be about s^2 / 2 times the heights' variance. */
typedef rdt_tilt rdt_tilt_function(rdt_row *row, const double *height, double strength);

/* The strength that would fill the ball if it were small. */
RDT_INLINE double rdt_weak_strength(const rdt_row *row, const double *height, double radius) {
    const double *p = row->p;
    double mean = 0, square = 0;
    RDT_FOR_ROW(i, row->count, reduction(+ : mean, square), {
        mean += p[i] * height[i];
        square += p[i] * height[i] * height[i];
    });
    return sqrt(2 * radius / rdt_max(square - mean * mean, DBL_EPSILON * square + DBL_MIN));
}

/* Halley's step on the square root of D, which is nearly straight, as a factor of the strength. */
RDT_INLINE double rdt_tilt_factor(rdt_tilt tilt, double aim) {
    double step = 2 * (sqrt(aim * tilt.distance) - tilt.distance) / tilt.growth;
    double damping = 1 + step * (tilt.bend - tilt.growth / (2 * tilt.distance)) / 2;
    return damping > 0.25 ? 1 + step / damping : exp(rdt_min(step, 20));
}

/* Answers the row, with its error and slope. The radius and the heights' scale are positive. */
RDT_INLINE void rdt_fill_ball(rdt_row *row, const double *height, double scale, double radius,
                              rdt_tilt_function *tilt_at) {
    const double least = 1e-170, most = 1e130;
    double weak = rdt_weak_strength(row, height, radius), accuracy = row->accuracy / scale;
    double strength = rdt_min(rdt_max(weak * (*row->hint > 0 ? *row->hint : 1), least), most);
    rdt_root root = rdt_root_between(least, most);
    rdt_tilt tilt;
    double spare, allowed;
    do {
        tilt = tilt_at(row, height, strength);
        spare = radius - tilt.distance;
        allowed = accuracy / tilt.price;
    } while (
        !(spare >= -tilt.noise && (spare <= allowed + tilt.noise || tilt.value <= accuracy)) &&
        rdt_root_step(&root, &strength, spare > 0,
                      strength * rdt_tilt_factor(tilt, radius - rdt_min(allowed, radius) / 2)));
    rdt_scale_keeping_support(row, tilt.total);
    *row->hint = strength / weak;
    /* No height is below 0, which is a bound too, and the better one in a very large ball. */
    double gap = tilt.price * rdt_max(spare, 0);
    row->error = scale * rdt_min(gap, tilt.value);
    row->slope = gap < tilt.value ? scale * tilt.price : 0;
}

#endif
