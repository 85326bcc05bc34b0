/* The Wasserstein ball: p can be carried to q at a cost, mass times distance, of at most the
 * radius.
 *
 * If each unit of cost has a price, every successor sends its mass to where z + price * distance is
 * least. Such plans are the corners of the worst value, which is convex and piecewise linear in the
 * radius. Keep a corner on each side of the radius, and ask at the slope of their chord until no
 * corner lies below it. The answer mixes the two.
 */
#include <redoubt/rows.h>

enum {
    RADIUS,
    DISTANCE,
    X,
    Y,
    Z
};

typedef struct plan {
    double *q;
    double price, cost, value;
} plan;

/* From one successor to each. `buffer` holds them if they come from coordinates. */
RDT_INLINE const double *distances_from(const rdt_row *row, size_t from, double *buffer) {
    if (row->parameter[DISTANCE])
        return row->parameter[DISTANCE] + from * row->count;
    const double *x = row->parameter[X], *y = row->parameter[Y], *z = row->parameter[Z];
    RDT_FOR_ROW(i, row->count, , {
        double dx = x[i] - x[from], dy = y[i] - y[from], dz = z[i] - z[from];
        buffer[i] = sqrt(dx * dx + dy * dy + dz * dz);
    });
    return buffer;
}

/* Mass stays where it is unless moving is strictly better. */
RDT_INLINE void make_plan(const rdt_row *row, const double *height, double price, plan *made) {
    double *buffer = (double *)row->scratch + row->count, *charge = buffer + row->count;
    *made = (plan){memset(made->q, 0, row->count * sizeof *made->q), .price = price};
    for (size_t from = 0; from < row->listed; from++) {
        if (row->p[from] == 0)
            continue;
        const double *distance = distances_from(row, from, buffer);
        double least = height[from];
        RDT_FOR_ROW(i, row->count,
                    reduction(min
                              : least),
                    {
                        charge[i] = height[i] + price * distance[i];
                        least = rdt_min(least, charge[i]);
                    });
        size_t to = least < height[from] ? rdt_place_of_least(charge, row->count, least) : from;
        made->q[to] += row->p[from];
        made->cost += to == from ? 0 : row->p[from] * distance[to];
        made->value += row->p[from] * height[to];
    }
}

RDT_VECTORISED static void answer(rdt_row *row) {
    size_t count = row->count;
    double *height = row->scratch, radius = row->parameter[RADIUS][0];
    double scale = rdt_heights(row, false, height);
    /* Moves of no distance are free even at radius 0. */
    if (rdt_stays_nominal(row, INFINITY, scale))
        return;
    plan far = {.q = height + 3 * count}, between = {.q = height + 4 * count};
    plan near = {memcpy(height + 5 * count, row->p, count * sizeof *row->p), .price = INFINITY,
                 .value = rdt_dot(row->p, height, count)};
    make_plan(row, height, 0, &far);
    row->slope = 0;
    while (far.cost > radius) {
        double price = rdt_max((near.value - far.value) / (far.cost - near.cost), 0);
        make_plan(row, height, price, &between);
        row->slope = scale * price;
        row->error =
            scale * rdt_max(far.value - between.value + price * (far.cost - between.cost), 0);
        if (row->error <= row->accuracy || !(far.price < price && price < near.price))
            break;
        plan *end = between.cost > radius ? &far : &near, replaced = *end;
        *end = between;
        between = replaced;
    }
    double share = far.cost > radius ? (radius - near.cost) / (far.cost - near.cost) : 1;
    for (size_t i = 0; i < count; i++)
        row->q[i] = share * far.q[i] + (1 - share) * near.q[i];
}

static const char *worst(rdt_row *row) {
    answer(row);
    return NULL;
}

static const char *check(const rdt_row *row) {
    if (!row->parameter[DISTANCE] != !row->parameter[X])
        return NULL;
    return "give either a distance between states, or their coordinates x (with y and z if needed)";
}

#define COORDINATE(name, help, presence)                                                           \
    { name, help, RDT_PER_SUCCESSOR, presence, -1e100, 1e100, (presence) == RDT_OPTIONAL ? NAN : 0 }

const rdt_plugin redoubt_plugin = {
    RDT_PLUGIN_HEADER,
    .name = "wasserstein",
    .help = "the earth mover's distance from p to q is at most the radius",
    .parameters =
        {
            [RADIUS] = {"radius", "the mass moved times the distance", .maximum = INFINITY},
            [DISTANCE] = {"distance", "from one state to another", RDT_PER_PAIR, RDT_OPTIONAL,
                          .maximum = INFINITY, .fallback = NAN},
            [X] = COORDINATE("x", "a state's place, for Euclidean distances", RDT_OPTIONAL),
            [Y] = COORDINATE("y", "its second coordinate", RDT_DEFAULTED),
            [Z] = COORDINATE("z", "its third coordinate", RDT_DEFAULTED),
        },
    .worst = worst,
    .check = check,
};
