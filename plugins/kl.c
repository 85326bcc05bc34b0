/* The Kullback-Leibler ball: the sum of q ln(q / p) is at most the radius. The worst case is p
 * tilted by exp(-strength * z) (Nilim and El Ghaoui, 2005). */
#include <redoubt/divergence.h>
#include <redoubt/elementary.h>

enum {
    RADIUS
};

/* Beyond this the tilt is far below rounding. */
static const double steepest = 300;
/* A probability that has shrunk by this much can be cut, to within rounding of the radius. */
static const double vanished = 1e-100;

RDT_VECTORISED static rdt_tilt tilt_at(rdt_row *row, const double *height, double strength) {
    const double *p = row->p;
    double *q = row->q, total = 0, lost = 0, first = 0, second = 0, third = 0;
    RDT_FOR_ROW(i, row->count, reduction(+ : total, lost, first, second, third), {
        double x = rdt_min(strength * height[i], steepest);
        rdt_power power = rdt_exp(-x);
        double mass = q[i] = p[i] * power.value;
        total += mass;
        lost += p[i] * power.less_one;
        first += mass * x;
        second += mass * x * x;
        third += mass * x * x * x;
    });
    double each = 1 / total, mean = first * each, variance = second * each - mean * mean;
    double skew = third * each - mean * (3 * variance + mean * mean);
    double shrinkage = total > 0.5 ? -rdt_log1p(lost) : -log(total), price = 1 / strength;
    return (rdt_tilt){total,
                      .value = mean * price,
                      .price = price,
                      .distance = shrinkage - mean,
                      .noise = 4 * DBL_EPSILON * shrinkage,
                      .growth = variance,
                      .bend = 1 - skew / variance};
}

/* A large ball holds p restricted to its cheapest successors, which no tilt reaches. */
RDT_INLINE bool saturates(rdt_row *row, const double *height, double radius) {
    const double *p = row->p;
    double *q = row->q, cheapest = 0, others = 0;
    RDT_FOR_ROW(i, row->count, reduction(+ : cheapest, others), {
        double mass = p[i];
        cheapest += height[i] == 0 ? mass : 0;
        others += height[i] == 0 ? 0 : mass;
    });
    if (radius < others || radius < (others < 0.5 ? -log1p(-others) : -log(cheapest)))
        return false;
    RDT_FOR_ROW(i, row->count, , { q[i] = p[i] * (height[i] == 0) / cheapest; });
    row->slope = 0;
    return true;
}

RDT_VECTORISED static const char *worst(rdt_row *row) {
    double *height = row->scratch, radius = row->parameter[RADIUS][0];
    double scale = rdt_heights(row, true, height);
    if (rdt_stays_nominal(row, radius, scale) || saturates(row, height, radius))
        return NULL;
    rdt_fill_ball(row, height, scale, radius, tilt_at);
    /* A trace of mass on an infinite value would make the row's value infinite. */
    const double *p = row->p;
    double *q = row->q;
    RDT_FOR_ROW(i, row->count, , { q[i] = q[i] < vanished * p[i] ? 0 : q[i]; });
    return NULL;
}

static double excess(const rdt_row *row) {
    double distance = 0;
    for (size_t i = 0; i < row->count; i++)
        if (row->q[i] > 0)
            distance += row->q[i] * log(row->q[i] / row->p[i]);
    return distance - row->parameter[RADIUS][0];
}

const rdt_plugin redoubt_plugin = {
    RDT_PLUGIN_HEADER,
    .name = "kl",
    .help = "the sum of q ln(q / p) is at most the radius",
    .parameters = {[RADIUS] = {"radius", "the divergence, in nats", .maximum = INFINITY}},
    .worst = worst,
    .flags = RDT_HOLDS_NOMINAL,
    .unlisted = rdt_no_unlisted,
    .excess = excess,
};
