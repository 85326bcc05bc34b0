/* The L1 ball: the sum of w |q - p| is at most the radius. */
#include <redoubt/rows.h>

enum {
    RADIUS,
    WEIGHT
};

/* Half the radius of mass leaves the dearest successors for the cheapest one. */
RDT_INLINE rdt_taking taking_of(const rdt_row *row) {
    return (rdt_taking){row->count,  row->z,
                        row->p,      rdt_range_of(row->z, row->count),
                        .total = 1,  .amount = rdt_min(row->parameter[RADIUS][0] / 2, 1),
                        .order = -1, .hint = row->hint};
}

RDT_VECTORISED static void glance(const rdt_row *row, double *low, double *high) {
    if (row->parameter[WEIGHT])
        return;
    rdt_taking taking = taking_of(row);
    double nominal = rdt_dot(row->p, row->z, row->count);
    rdt_range taken = rdt_glance_at_taking(&taking, nominal);
    *low = nominal - taken.high + taking.amount * taking.range.low;
    *high = nominal - taken.low + taking.amount * taking.range.low;
}

RDT_VECTORISED static void worst_unweighted(rdt_row *row) {
    const double *z = row->z, *p = row->p;
    rdt_taking taking = taking_of(row);
    rdt_range range = taking.range;
    double *q = row->q, moved = taking.amount;
    rdt_cut cut = rdt_quantile(&taking);
    if (cut.threshold == range.low) {
        cut.share = 0;
        moved = cut.before;
    }
    rdt_take(&taking, cut, p, q);
    size_t cheapest = rdt_place_of_least(z, row->count, range.low);
    q[cheapest] = p[cheapest] + moved;
    row->slope = row->parameter[RADIUS][0] < 2 ? (cut.threshold - range.low) / 2 : 0;
}

/* The same for one or two successors, which are common and need no selection. A cut that is exact
 * in decimal must leave no crumb of mass. */
static void worst_of_two(rdt_row *row) {
    const double *z = row->z, *p = row->p;
    size_t last = row->count - 1, dear = z[last] > z[0], cheap = last - dear;
    double amount = rdt_min(row->parameter[RADIUS][0] / 2, 1), gap = z[dear] - z[cheap];
    bool empties = p[dear] - amount <= 4 * DBL_EPSILON * amount;
    double moved = gap > 0 ? empties ? p[dear] : amount : 0;
    row->q[dear] = p[dear] - moved;
    row->q[cheap] = p[cheap] + moved;
    row->slope = empties ? 0 : gap / 2;
}

/* What nature does if each unit of radius has a price: every successor whose mass is worth moving
 * gives all of it to one receiver. */
typedef struct trade {
    double price;
    double radius;
    /* q.z above the least z. The fall from p.z would lose these digits beside a huge z that is cut.
     */
    double value;
    size_t receiver;
} trade;

RDT_INLINE bool gives(const rdt_row *row, trade deal, size_t giver) {
    const double *weight = row->parameter[WEIGHT];
    return row->z[giver] - row->z[deal.receiver] >
           deal.price * (weight[giver] + weight[deal.receiver]);
}

RDT_INLINE trade trade_at(const rdt_row *row, double least, double price) {
    const double *z = row->z, *p = row->p, *weight = row->parameter[WEIGHT];
    double *cost = row->scratch, radius = 0, value = 0;
    RDT_FOR_ROW(i, row->count, , { cost[i] = z[i] + price * weight[i]; });
    size_t receiver = rdt_place_of_least(cost, row->count, rdt_range_of(cost, row->count).low);
    trade deal = {.price = price, .receiver = receiver};
    RDT_FOR_ROW(i, row->count, reduction(+ : radius, value), {
        double mass = p[i] * gives(row, deal, i);
        radius += mass * (weight[i] + weight[receiver]);
        value += mass * (z[receiver] - least) + (p[i] - mass) * (z[i] - least);
    });
    deal.radius = radius;
    deal.value = value;
    return deal;
}

/* Makes q the mixture of two trades, with `share` of the first. */
RDT_INLINE void mix(rdt_row *row, trade large, trade small, double share) {
    double to_large = 0, to_small = 0;
    for (size_t i = 0; i < row->count; i++) {
        double by_large = gives(row, large, i) ? share : 0;
        double by_small = gives(row, small, i) ? 1 - share : 0;
        row->q[i] = row->p[i] * ((share - by_large) + (1 - share - by_small));
        to_large += row->p[i] * by_large;
        to_small += row->p[i] * by_small;
    }
    row->q[large.receiver] += to_large;
    row->q[small.receiver] += to_small;
}

/* The value is convex and piecewise linear in the radius, and trades are its corners. Keep one
 * corner on each side of the radius, and ask at the slope of their chord until no corner lies below
 * it. */
RDT_VECTORISED static void worst_weighted(rdt_row *row) {
    double radius = row->parameter[RADIUS][0], least = rdt_range_of(row->z, row->count).low;
    trade large = trade_at(row, least, 0), small = {.price = INFINITY};
    if (large.radius <= radius) {
        mix(row, large, small, 1);
        row->slope = 0;
        return;
    }
    for (size_t i = 0; i < row->count; i++)
        small.value += row->p[i] * (row->z[i] - least);
    for (;;) {
        double price = rdt_max((small.value - large.value) / (large.radius - small.radius), 0);
        trade between = trade_at(row, least, price);
        row->slope = price;
        row->error =
            rdt_max(small.value - between.value - price * (between.radius - small.radius), 0);
        if (row->error <= row->accuracy || !(large.price < price && price < small.price))
            break;
        *(between.radius > radius ? &large : &small) = between;
    }
    mix(row, large, small, (radius - small.radius) / (large.radius - small.radius));
}

static const char *worst(rdt_row *row) {
    if (row->parameter[WEIGHT])
        worst_weighted(row);
    else if (row->count <= 2)
        worst_of_two(row);
    else
        worst_unweighted(row);
    return NULL;
}

static double excess(const rdt_row *row) {
    const double *weight = row->parameter[WEIGHT];
    double distance = 0;
    for (size_t i = 0; i < row->count; i++)
        distance += (weight ? weight[i] : 1) * fabs(row->q[i] - row->p[i]);
    return distance - row->parameter[RADIUS][0];
}

const rdt_plugin redoubt_plugin = {
    RDT_PLUGIN_HEADER,
    .name = "l1",
    .help = "the sum of weight * |q - p| is at most the radius",
    .parameters =
        {
            [RADIUS] = {"radius", "twice the mass that nature may move", .maximum = INFINITY},
            [WEIGHT] = {"weight", "the cost of changing a probability; 1 unless given",
                        RDT_PER_TRANSITION, RDT_OPTIONAL, .maximum = INFINITY, .fallback = 1},
        },
    .worst = worst,
    .flags = RDT_HOLDS_NOMINAL,
    /* Unlisted states share one weight, so the cheapest is the only one that can receive. */
    .unlisted = rdt_one_unlisted,
    .excess = excess,
    .glance = glance,
};
