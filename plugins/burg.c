/* The likelihood set, or Burg entropy ball: the sum of p ln(p / q) is at most the radius. The worst
 * case is p divided by 1 + strength * z. A successor with p = 0 costs nothing to open. */
#include <redoubt/divergence.h>
#include <redoubt/elementary.h>

enum {
    RADIUS
};

RDT_VECTORISED static rdt_tilt tilt_at(rdt_row *row, const double *height, double strength) {
    const double *p = row->p;
    double *q = row->q, total = 0, lost = 0, logs = 0, variance = 0, skew = 0;
    RDT_FOR_ROW(i, row->count, reduction(+ : total, lost, logs), {
        double x = strength * height[i], kept = q[i] = 1 / (1 + x);
        total += p[i] * kept;
        lost += p[i] * kept * x;
        logs += p[i] * rdt_log1p(x);
    });
    RDT_FOR_ROW(i, row->count, reduction(+ : variance, skew), {
        double deviation = q[i] - total;
        variance += p[i] * deviation * deviation;
        skew += p[i] * deviation * deviation * deviation;
        q[i] *= p[i];
    });
    double price = 1 / (strength * total), growth = variance / total;
    return (rdt_tilt){total,
                      .value = lost * price,
                      .price = price,
                      .distance = logs + (total > 0.5 ? rdt_log1p(-lost) : log(total)),
                      .noise = 4 * DBL_EPSILON * logs,
                      .growth = growth,
                      .bend = 2 * skew / variance + 3 * total - 2 - growth};
}

/* If the cheapest successors all have p = 0, even the strongest tilt may leave some radius. That
 * buys a share of every probability for one of them. */
RDT_INLINE bool opens_cheapest(rdt_row *row, const double *height, double scale, double radius) {
    const double *p = row->p;
    double blocked = 0;
    RDT_FOR_ROW(i, row->count, reduction(+ : blocked), { blocked += p[i] * (height[i] < 1e-130); });
    if (blocked > 0)
        return false;
    double *q = row->q, total = 0, logs = 0;
    for (size_t i = 0; i < row->count; i++) {
        total += q[i] = p[i] > 0 ? p[i] / height[i] : 0;
        logs += p[i] > 0 ? p[i] * log(height[i]) : 0;
    }
    double spare = radius - (logs + log(total));
    if (spare < 0)
        return false;
    double kept = exp(-rdt_min(spare, 300));
    rdt_scale_keeping_support(row, total / kept);
    q[rdt_place_of_least(height, row->count, 0)] = -expm1(-spare);
    row->slope = scale * kept / total;
    return true;
}

RDT_VECTORISED static const char *worst(rdt_row *row) {
    double *height = row->scratch, radius = row->parameter[RADIUS][0];
    double scale = rdt_heights(row, false, height);
    if (!rdt_stays_nominal(row, radius, scale) && !opens_cheapest(row, height, scale, radius))
        rdt_fill_ball(row, height, scale, radius, tilt_at);
    return NULL;
}

static double excess(const rdt_row *row) {
    double distance = 0;
    for (size_t i = 0; i < row->count; i++)
        if (row->p[i] > 0)
            distance += row->p[i] * log(row->p[i] / row->q[i]);
    return distance - row->parameter[RADIUS][0];
}

const rdt_plugin redoubt_plugin = {
    RDT_PLUGIN_HEADER,
    .name = "burg",
    .help = "the likelihood set: the sum of p ln(p / q) is at most the radius",
    .parameters = {[RADIUS] = {"radius", "the log-likelihood that a sample may lose",
                               .maximum = INFINITY}},
    .worst = worst,
    .flags = RDT_HOLDS_NOMINAL,
    .unlisted = rdt_one_unlisted,
    .excess = excess,
};
