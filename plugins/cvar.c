/* Conditional value at risk: q <= p / level, so q.z is the mean of the worst `level` of outcomes.
 */
#include <redoubt/rows.h>

enum {
    LEVEL
};

RDT_VECTORISED static const char *worst(rdt_row *row) {
    rdt_lower_tail(row->count, row->z, row->p, row->parameter[LEVEL][0], row->hint, row->q);
    return NULL;
}

RDT_VECTORISED static void glance(const rdt_row *row, double *low, double *high) {
    double level = row->parameter[LEVEL][0];
    if (level == 0)
        return;
    rdt_taking tail = {row->count, row->z,          row->p,    rdt_range_of(row->z, row->count),
                       .total = 1, .amount = level, .order = 1};
    rdt_range taken = rdt_glance_at_taking(&tail, rdt_dot(row->p, row->z, row->count));
    *low = taken.low / level;
    *high = taken.high / level;
}

static double excess(const rdt_row *row) {
    double most = 0;
    for (size_t i = 0; i < row->count; i++)
        most = rdt_max(most, row->p[i] > 0 ? row->q[i] * row->parameter[LEVEL][0] - row->p[i]
                                           : row->q[i]);
    return most;
}

const rdt_plugin redoubt_plugin = {
    RDT_PLUGIN_HEADER,
    .name = "cvar",
    .help = "conditional value at risk: q is at most p / level",
    .parameters = {[LEVEL] = {"level", "the tail's share: 1 is nominal, 0 the worst successor",
                              .maximum = 1}},
    .worst = worst,
    .flags = RDT_HOLDS_NOMINAL,
    .unlisted = rdt_no_unlisted,
    .excess = excess,
    .glance = glance,
};
