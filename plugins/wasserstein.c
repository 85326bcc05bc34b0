/* The Wasserstein ball: p can be carried to q at a cost, mass times distance, of at most the
 * radius.
 *
 * If each unit of cost has a price, every successor sends its mass to where z + price * distance is
 * least. Such plans are the corners of the worst value, which is convex and piecewise linear in the
 * radius. Keep a corner on each side of the radius, and ask at the slope of their chord until no
 * corner lies below it. The answer mixes the two.
 */
#include <stdlib.h>

#include <redoubt/rows.h>

enum {
    RADIUS,
    DISTANCE,
    X,
    Y,
    Z
};

typedef struct plan {
    size_t *to; /* where each successor's mass goes */
    double price, cost, value;
} plan;

typedef struct stop {
    double x;
    size_t index;
} stop;

typedef struct search {
    const rdt_row *row;
    double *height, *charge;
    stop *line;     /* the successors from left to right if they lie along x, else NULL */
    plan far, near; /* one costs more than the radius, and the other does not */
} search;

RDT_INLINE double between_places(const rdt_row *row, size_t from, size_t to) {
    const double *x = row->parameter[X], *y = row->parameter[Y], *z = row->parameter[Z];
    double dx = x[to] - x[from], dy = y[to] - y[from], dz = z[to] - z[from];
    return sqrt(dx * dx + dy * dy + dz * dz);
}

RDT_INLINE void total_up(const search *job, plan *made) {
    const rdt_row *row = job->row;
    const double *distance = row->parameter[DISTANCE];
    made->cost = made->value = 0;
    for (size_t from = 0; from < row->listed; from++) {
        size_t to = made->to[from];
        made->value += row->p[from] * job->height[to];
        if (to != from)
            made->cost += row->p[from] * (distance ? distance[from * row->count + to]
                                                   : between_places(row, from, to));
    }
}

/* Mass stays where it is unless moving is strictly better. */
RDT_INLINE size_t destination(const search *job, size_t from, double price) {
    const rdt_row *row = job->row;
    const double *height = job->height, *distance = row->parameter[DISTANCE];
    double *charge = job->charge;
    if (distance)
        RDT_FOR_ROW(i, row->count, ,
                    { charge[i] = height[i] + price * distance[from * row->count + i]; });
    else
        RDT_FOR_ROW(i, row->count, ,
                    { charge[i] = height[i] + price * between_places(row, from, i); });
    double least = rdt_range_of(charge, row->count).low;
    return least < height[from] ? rdt_place_of_least(charge, row->count, least) : from;
}

/* Along a line, a successor's best destination on one side is itself or its neighbour's. */
RDT_INLINE void sweep_line(const search *job, double price, bool rightwards, size_t *to) {
    size_t count = job->row->count;
    stop best = job->line[rightwards ? 0 : count - 1];
    for (size_t step = 0; step < count; step++) {
        stop here = job->line[rightwards ? step : count - 1 - step];
        double charge = job->height[best.index] + price * fabs(here.x - best.x);
        if (!(charge < job->height[here.index]))
            best = here, charge = job->height[here.index];
        if (rightwards || charge < job->charge[here.index]) {
            job->charge[here.index] = charge;
            to[here.index] = best.index;
        }
    }
}

/* Where both plans agree, so does every plan at a price between theirs. */
RDT_INLINE void make_plan(const search *job, double price, plan *made) {
    const size_t *far = job->far.to, *near = job->near.to;
    if (job->line) {
        sweep_line(job, price, true, made->to);
        sweep_line(job, price, false, made->to);
    } else {
        for (size_t from = 0; from < job->row->listed; from++)
            made->to[from] = far[from] == near[from] ? far[from] : destination(job, from, price);
    }
    made->price = price;
    total_up(job, made);
}

static int leftmost_first(const void *left, const void *right) {
    const stop *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x)
                        : (a->index > b->index) - (a->index < b->index);
}

static stop *line_up(const rdt_row *row, stop *line) {
    const double *x = row->parameter[X], *y = row->parameter[Y], *z = row->parameter[Z];
    bool sorted = true;
    for (size_t i = 0; i < row->count; i++) {
        if (!x || y[i] != y[0] || z[i] != z[0])
            return NULL;
        line[i] = (stop){x[i], i};
        sorted = sorted && (i == 0 || x[i - 1] <= x[i]);
    }
    if (!sorted)
        qsort(line, row->count, sizeof *line, leftmost_first);
    return line;
}

/* The plans for no price, where all goes to the cheapest successor, and for an infinite one. */
RDT_INLINE void start_plans(search *job) {
    size_t cheapest = rdt_place_of_least(job->height, job->row->count, 0);
    for (size_t from = 0; from < job->row->listed; from++) {
        job->far.to[from] = job->height[from] > 0 && job->row->p[from] > 0 ? cheapest : from;
        job->near.to[from] = from;
    }
    total_up(job, &job->far);
    total_up(job, &job->near);
}

RDT_INLINE void keep_plan(search *job, plan *made, double radius) {
    plan *end = made->cost > radius ? &job->far : &job->near, replaced = *end;
    *end = *made;
    *made = replaced;
}

RDT_INLINE void close_in(search *job, rdt_row *row, plan between, double scale, double radius) {
    const plan *far = &job->far, *near = &job->near;
    if (*row->hint > 0) {
        make_plan(job, *row->hint, &between);
        keep_plan(job, &between, radius);
    }
    for (;;) {
        double price = rdt_max((near->value - far->value) / (far->cost - near->cost), 0);
        double asked = *row->hint = rdt_min(rdt_max(price, far->price), near->price);
        make_plan(job, asked, &between);
        double mixed = near->value - price * (radius - near->cost);
        row->slope = scale * asked;
        row->error = scale * rdt_max(mixed - between.value - asked * (between.cost - radius), 0);
        if (row->error <= row->accuracy || !(far->price < price && price < near->price))
            return;
        keep_plan(job, &between, radius);
    }
}

RDT_VECTORISED static const char *worst(rdt_row *row) {
    size_t count = row->count;
    double *height = row->scratch, radius = row->parameter[RADIUS][0];
    double scale = rdt_heights(row, false, height);
    /* Moves of no distance are free even at radius 0. */
    if (rdt_stays_nominal(row, INFINITY, scale))
        return NULL;
    size_t *plans = (size_t *)(height + 4 * count);
    search job = {row,
                  height,
                  height + count,
                  line_up(row, (stop *)(height + 2 * count)),
                  .far = {.to = plans},
                  .near = {plans + count, .price = INFINITY}};
    start_plans(&job);
    double share = 1;
    row->slope = 0;
    if (job.far.cost > radius) {
        close_in(&job, row, (plan){.to = plans + 2 * count}, scale, radius);
        share = (radius - job.near.cost) / (job.far.cost - job.near.cost);
    }
    memset(row->q, 0, count * sizeof *row->q);
    for (size_t from = 0; from < row->listed; from++) {
        row->q[job.far.to[from]] += share * row->p[from];
        row->q[job.near.to[from]] += (1 - share) * row->p[from];
    }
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
    .flags = RDT_HOLDS_NOMINAL,
    .check = check,
};
