/* The Euclidean ball.
 *
 * If q could be negative, it would step from p straight down z's slope to the sphere. Whatever that
 * makes negative is 0 in the true answer too, so cut it and step again on the face that is left.
 * This is exact after a few passes, with no sort.
 */
#include <redoubt/rows.h>

enum {
    RADIUS,
    SQUARED
};

/* Writes the best q on the face where `kept` is 1, and returns the length of its step per unit of
 * height: INFINITY if the face is level. */
RDT_INLINE double step_on_face(rdt_row *row, const double *height, const double *kept,
                               double square) {
    const double *p = row->p;
    double *q = row->q, size = 0, mean = 0, cut = 0, cut_square = 0, spread = 0;
    RDT_FOR_ROW(i, row->count, reduction(+ : size, mean, cut, cut_square), {
        double lost = p[i] * (1 - kept[i]);
        size += kept[i];
        mean += kept[i] * height[i];
        cut += lost;
        cut_square += lost * lost;
    });
    mean /= size;
    RDT_FOR_ROW(i, row->count, reduction(+ : spread),
                { spread += kept[i] * (height[i] - mean) * (height[i] - mean); });
    double share = cut / size, spare = rdt_max(square - cut_square - cut * share, 0);
    double step = spread > 0 ? sqrt(spare) / sqrt(spread) : 0;
    RDT_FOR_ROW(i, row->count, , { q[i] = kept[i] * (p[i] + share + step * (mean - height[i])); });
    return spread > 0 ? step : INFINITY;
}

/* Returns whether there were any. `scale` follows the heights if they are magnified. */
RDT_INLINE bool cut_negatives(rdt_row *row, double *height, double *kept, double *scale) {
    double *q = row->q, negatives = 0, top = 0;
    RDT_FOR_ROW(i, row->count, reduction(+ : negatives) reduction(max : top), {
        double negative = q[i] < 0 ? 1 : 0;
        negatives += negative;
        kept[i] -= negative;
        top = rdt_max(top, kept[i] * height[i]);
        q[i] = fabs(q[i]);
    });
    *scale /= rdt_magnify_heights(row, top, height);
    return negatives > 0;
}

RDT_VECTORISED static const char *worst(rdt_row *row) {
    double *height = row->scratch, *kept = height + row->count, step;
    double radius = rdt_min(row->parameter[RADIUS][0], 4), scale = rdt_heights(row, false, height);
    bool squared = row->parameter[SQUARED][0] != 0;
    if (rdt_stays_nominal(row, radius, scale))
        return NULL;
    RDT_FOR_ROW(i, row->count, , { kept[i] = 1; });
    do
        step = step_on_face(row, height, kept, squared ? radius : radius * radius);
    while (cut_negatives(row, height, kept, &scale));
    row->slope = scale * ((squared ? 0.5 : radius) / step);
    return NULL;
}

static double excess(const rdt_row *row) {
    double square = 0;
    for (size_t i = 0; i < row->count; i++)
        square += (row->q[i] - row->p[i]) * (row->q[i] - row->p[i]);
    return (row->parameter[SQUARED][0] != 0 ? square : sqrt(square)) - row->parameter[RADIUS][0];
}

const rdt_plugin redoubt_plugin = {
    RDT_PLUGIN_HEADER,
    .name = "l2",
    .help = "the Euclidean distance from p to q is at most the radius",
    .parameters =
        {
            [RADIUS] = {"radius", "the distance", .maximum = INFINITY},
            [SQUARED] = {"squared", "true makes the radius bound the distance's square",
                         RDT_PER_MODEL, RDT_DEFAULTED, .maximum = 1, .fallback = 0},
        },
    .worst = worst,
    .flags = RDT_HOLDS_NOMINAL,
    .excess = excess,
};
