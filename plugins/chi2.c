/* The chi-square ball: the sum of (q - p)^2 / p is at most the radius.
 *
 * The worst case is p times the depth of z below some waterline, and 0 above it (Iyengar, 2005).
 * If q could be negative the waterline would have a closed form, and be no lower than the true one.
 * So cut what lies above that and solve again, which is exact after a few passes, with no sort.
 */
#include <redoubt/rows.h>

enum {
    RADIUS
};

/* The successors below a bar. Depths are measured from the highest of them, so that the result is
 * accurate however little mass the others have. */
typedef struct pool {
    double top, mass;
    double depth; /* the mean */
    double water; /* the waterline's height above the mean */
} pool;

RDT_INLINE pool pool_below(const rdt_row *row, const double *height, double bar, double radius) {
    const double *p = row->p;
    double *kept = row->q, top = 0, mass = 0, cut = 0, depth = 0, spread = 0;
    RDT_FOR_ROW(i, row->count, reduction(+ : mass, cut) reduction(max : top), {
        double here = p[i];
        mass += kept[i] = height[i] < bar ? here : 0;
        cut += height[i] < bar ? 0 : here;
        top = rdt_max(top, height[i] < bar ? height[i] : 0);
    });
    RDT_FOR_ROW(i, row->count, reduction(+ : depth), { depth += kept[i] * (top - height[i]); });
    depth /= mass;
    RDT_FOR_ROW(i, row->count, reduction(+ : spread), {
        double deviation = top - height[i] - depth;
        spread += kept[i] * deviation * deviation;
    });
    double spare = rdt_max(mass * radius - cut, 1e-300);
    return (pool){top, mass, depth, sqrt(spread / mass) / sqrt(spare)};
}

RDT_VECTORISED static const char *worst(rdt_row *row) {
    double *height = row->scratch, *q = row->q, radius = row->parameter[RADIUS][0];
    double scale = rdt_heights(row, true, height);
    if (rdt_stays_nominal(row, radius, scale))
        return NULL;
    pool wet = pool_below(row, height, INFINITY, radius);
    while (wet.water < wet.depth) {
        double line = wet.top - wet.depth + wet.water + 8 * DBL_EPSILON * wet.top;
        double bar = rdt_min(line, wet.top);
        wet = pool_below(row, height, bar, radius);
        double magnified = rdt_magnify_heights(row, wet.top, height);
        if (magnified > 1) {
            scale /= magnified;
            wet = pool_below(row, height, rdt_min(bar * magnified, 2), radius);
        }
    }
    double top = wet.top, above = wet.water > 0 ? wet.water - wet.depth : 1;
    double factor = 1 / (above + wet.depth), each = 1 / wet.mass;
    RDT_FOR_ROW(i, row->count, , { q[i] *= each * (fabs(top - height[i] + above) * factor); });
    row->slope = scale * wet.mass * wet.water / 2;
    return NULL;
}

static double excess(const rdt_row *row) {
    double distance = 0;
    for (size_t i = 0; i < row->count; i++)
        if (row->q[i] != row->p[i])
            distance += (row->q[i] - row->p[i]) * (row->q[i] - row->p[i]) / row->p[i];
    return distance - row->parameter[RADIUS][0];
}

const rdt_plugin redoubt_plugin = {
    RDT_PLUGIN_HEADER,
    .name = "chi2",
    .help = "the sum of (q - p)^2 / p is at most the radius",
    .parameters = {[RADIUS] = {"radius", "the divergence", .maximum = INFINITY}},
    .worst = worst,
    .flags = RDT_HOLDS_NOMINAL,
    .unlisted = rdt_no_unlisted,
    .excess = excess,
};
