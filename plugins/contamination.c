/* Contamination: q = (1 - radius) p + radius * (any distribution). */
#include <redoubt/rows.h>

enum {
    RADIUS
};

RDT_VECTORISED static const char *worst(rdt_row *row) {
    const double *z = row->z, *p = row->p;
    double *q = row->q, radius = row->parameter[RADIUS][0], fall = 0;
    double low = rdt_range_of(z, row->count).low;
    RDT_FOR_ROW(i, row->count, , { q[i] = (1 - radius) * p[i]; });
    q[rdt_place_of_least(z, row->count, low)] += radius;
    if (row->wants_slope) {
        RDT_FOR_ROW(i, row->count, reduction(+ : fall), { fall += p[i] * (z[i] - low); });
        row->slope = radius < 1 ? fall : 0;
    }
    return NULL;
}

static double excess(const rdt_row *row) {
    double most = 0;
    for (size_t i = 0; i < row->count; i++)
        most = rdt_max(most, (1 - row->parameter[RADIUS][0]) * row->p[i] - row->q[i]);
    return most;
}

const rdt_plugin redoubt_plugin = {
    RDT_PLUGIN_HEADER,
    .name = "contamination",
    .help = "q is (1 - radius) p + radius * (any distribution)",
    .parameters = {[RADIUS] = {"radius", "the chance that nature picks the successor",
                               .maximum = 1}},
    .worst = worst,
    .flags = RDT_HOLDS_NOMINAL,
    .unlisted = rdt_one_unlisted,
    .excess = excess,
};
