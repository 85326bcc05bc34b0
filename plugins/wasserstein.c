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

enum {
    NEAR, /* the plan that costs no more than the radius */
    FAR,  /* the one that costs more */
    TRIED,
    PLANS
};

typedef struct plan {
    double price, cost, value;
} plan;

/* A successor whose mass the near and the far plan send to different places. */
typedef struct source {
    uint32_t from, to[PLANS];
    double distance[PLANS];
} source;

typedef struct stop {
    double x;
    uint32_t index;
} stop;

/* Where both plans agree, so does every plan at a price between theirs. That mass is settled in q.
 */
typedef struct search {
    rdt_row *row;
    double radius;
    double *height, *charge;
    double *goal, *unsettled; /* by successor, for sweep_space */
    stop *line;               /* the successors from left to right if they lie along x, else NULL */
    uint32_t *left, *right;   /* along a line, each successor's best destination on that side */
    source *open;
    size_t open_count;
    plan settled, plans[PLANS];
} search;

static size_t scratch(size_t count) {
    return count * (4 * sizeof(double) + sizeof(stop) + sizeof(source) + 2 * sizeof(uint32_t));
}

RDT_INLINE double between_places(const rdt_row *row, size_t from, size_t to) {
    const double *x = row->parameter[X], *y = row->parameter[Y], *z = row->parameter[Z];
    double dx = x[to] - x[from], dy = y[to] - y[from], dz = z[to] - z[from];
    return sqrt(dx * dx + dy * dy + dz * dz);
}

RDT_INLINE double distance_between(const search *job, size_t from, size_t to) {
    const rdt_row *row = job->row;
    const double *distance = row->parameter[DISTANCE], *x = row->parameter[X];
    if (distance)
        return to == from ? 0 : distance[from * row->count + to];
    return job->line ? fabs(x[to] - x[from]) : between_places(row, from, to);
}

/* Mass stays where it is unless moving is strictly better. */
RDT_INLINE size_t best_anywhere(const search *job, size_t from, double price) {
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

/* Finds every successor's best destination, in a plane or in space. By the triangle inequality, one
 * whose own mass moves on is of no use to the others. So only the lowest of those that have stayed
 * so far is offered to all, in turn. */
RDT_INLINE void sweep_space(const search *job, double price) {
    const rdt_row *row = job->row;
    double *charge = job->charge, *goal = job->goal, *unsettled = job->unsettled;
    RDT_FOR_ROW(i, row->count, , { charge[i] = unsettled[i] = job->height[i]; });
    double lowest;
    while ((lowest = rdt_range_of(unsettled, row->count).low) < INFINITY) {
        size_t to = rdt_place_of_least(unsettled, row->count, lowest);
        double place = goal[to] = (double)to;
        unsettled[to] = INFINITY;
        RDT_FOR_ROW(i, row->count, , {
            double offer = lowest + price * between_places(row, to, i);
            double old = charge[i], old_goal = goal[i], old_height = unsettled[i];
            goal[i] = offer < old ? place : old_goal;
            unsettled[i] = offer < old ? INFINITY : old_height;
            charge[i] = rdt_min(offer, old);
        });
    }
}

/* Without a branch, which a row's numbers would defeat. */
RDT_INLINE uint32_t choose(bool first, uint32_t one, uint32_t other) {
    return other ^ ((one ^ other) & -(uint32_t)first);
}

typedef struct walker {
    stop best; /* its x is the walker's own */
    double charge;
} walker;

/* Along a line, a successor's best destination on one side is itself or its neighbour's. */
RDT_INLINE uint32_t walk_to(walker *walk, stop here, const double *height, double price) {
    double moving = walk->charge + price * fabs(here.x - walk->best.x),
           staying = height[here.index];
    walk->best = (stop){here.x, choose(moving < staying, walk->best.index, here.index)};
    walk->charge = rdt_min(moving, staying);
    return walk->best.index;
}

RDT_INLINE void sweep_line(const search *job, double price) {
    const stop *line = job->line;
    walker rightwards = {.charge = INFINITY}, leftwards = rightwards;
    for (size_t i = 0, j = job->row->count; j--; i++) {
        job->left[line[i].index] = walk_to(&rightwards, line[i], job->height, price);
        job->right[line[j].index] = walk_to(&leftwards, line[j], job->height, price);
    }
}

RDT_INLINE size_t best_on_line(const search *job, size_t from, double price) {
    const double *x = job->row->parameter[X], *height = job->height;
    uint32_t left = job->left[from], right = job->right[from];
    return choose(height[right] + price * (x[right] - x[from]) <
                      height[left] + price * (x[from] - x[left]),
                  right, left);
}

RDT_INLINE void carry(const search *job, const source *mass, int which, double share, plan *total) {
    double amount = share * job->row->p[mass->from];
    total->cost += amount * mass->distance[which];
    total->value += amount * job->height[mass->to[which]];
}

RDT_INLINE void try_price(search *job, double price) {
    plan total = job->settled;
    const rdt_row *row = job->row;
    bool sweeps =
        !row->parameter[DISTANCE] && row->count >= RDT_LONG_ROW && job->open_count > row->count / 4;
    if (job->line)
        sweep_line(job, price);
    else if (sweeps)
        sweep_space(job, price);
    for (source *mass = job->open; mass < job->open + job->open_count; mass++) {
        size_t to = job->line ? best_on_line(job, mass->from, price)
                    : sweeps  ? (size_t)job->goal[mass->from]
                              : best_anywhere(job, mass->from, price);
        mass->to[TRIED] = (uint32_t)to;
        mass->distance[TRIED] = distance_between(job, mass->from, to);
        carry(job, mass, TRIED, 1, &total);
    }
    total.price = price;
    job->plans[TRIED] = total;
}

/* The plan that was tried replaces the one on its side of the radius, which is returned. */
RDT_INLINE int keep_plan(search *job) {
    int side = job->plans[TRIED].cost > job->radius ? FAR : NEAR;
    plan settled = job->settled;
    source *kept = job->open;
    for (const source *mass = job->open; mass < job->open + job->open_count; mass++) {
        uint32_t to = mass->to[TRIED];
        double distance = mass->distance[TRIED];
        bool agreed = to == mass->to[NEAR + FAR - side];
        carry(job, mass, TRIED, agreed, &settled);
        job->row->q[to] += agreed * job->row->p[mass->from];
        *kept = *mass;
        kept->to[side] = to;
        kept->distance[side] = distance;
        kept += !agreed;
    }
    job->open_count = (size_t)(kept - job->open);
    job->settled = settled;
    job->plans[side] = job->plans[TRIED];
    return side;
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
        line[i] = (stop){x[i], (uint32_t)i};
        sorted = sorted && (i == 0 || x[i - 1] <= x[i]);
    }
    if (!sorted)
        qsort(line, row->count, sizeof *line, leftmost_first);
    return line;
}

/* The plans for no price, where all goes to the cheapest successor, and for an infinite one. */
RDT_INLINE void start_plans(search *job) {
    rdt_row *row = job->row;
    uint32_t cheapest = (uint32_t)rdt_place_of_least(job->height, row->count, 0);
    plan near = {.price = INFINITY}, far = {0};
    source *mass = job->open;
    memset(row->q, 0, row->count * sizeof *row->q);
    for (uint32_t from = 0; from < row->listed; from++) {
        if (!(job->height[from] > 0 && row->p[from] > 0)) {
            row->q[from] = row->p[from];
            continue;
        }
        *mass = (source){from, {from, cheapest}, {0, distance_between(job, from, cheapest)}};
        carry(job, mass, NEAR, 1, &near);
        carry(job, mass++, FAR, 1, &far);
    }
    job->open_count = (size_t)(mass - job->open);
    job->plans[NEAR] = near;
    job->plans[FAR] = far;
}

/* A chord to a distant corner says little, so on a long row step past a guess of the price, by as
 * much as the cost is off, to get a close corner on the other side too. */
RDT_INLINE void start_from(search *job, double price) {
    try_price(job, price);
    int side = keep_plan(job);
    if (job->open_count < RDT_LONG_ROW)
        return;
    double off = job->plans[side].cost / job->radius;
    try_price(job, price * (side == FAR ? rdt_min(1.02 * off * off, 4)
                                        : rdt_max(0.98 * off * off, 0.25)));
    keep_plan(job);
}

RDT_INLINE void close_in(search *job, double scale) {
    rdt_row *row = job->row;
    const plan *far = &job->plans[FAR], *near = &job->plans[NEAR], *tried = &job->plans[TRIED];
    /* The price is at most the whole gain over the radius, and seldom below the first chord's. */
    if (!(*row->hint > 0) && job->open_count >= RDT_LONG_ROW && job->radius > 0)
        *row->hint = near->value / (sqrt(far->cost) * sqrt(job->radius));
    if (*row->hint > 0)
        start_from(job, *row->hint);
    for (;;) {
        double price = rdt_max((near->value - far->value) / (far->cost - near->cost), 0);
        double asked = *row->hint = rdt_min(rdt_max(price, far->price), near->price);
        try_price(job, asked);
        double mixed = near->value - price * (job->radius - near->cost);
        row->slope = scale * asked;
        row->error = scale * rdt_max(mixed - tried->value - asked * (tried->cost - job->radius), 0);
        if (row->error <= row->accuracy || !(far->price < price && price < near->price))
            return;
        keep_plan(job);
    }
}

RDT_VECTORISED static const char *worst(rdt_row *row) {
    size_t count = row->count;
    search job = {row, row->parameter[RADIUS][0], .height = row->scratch};
    double scale = rdt_heights(row, false, job.height);
    /* Moves of no distance are free even at radius 0. */
    if (rdt_stays_nominal(row, INFINITY, scale))
        return NULL;
    job.charge = job.height + count;
    job.goal = job.charge + count;
    job.unsettled = job.goal + count;
    job.open = (source *)(job.unsettled + count);
    job.left = (uint32_t *)(job.open + count);
    job.right = job.left + count;
    job.line = line_up(row, (stop *)(job.right + count));
    start_plans(&job);
    const plan *far = &job.plans[FAR], *near = &job.plans[NEAR];
    double share = 1;
    row->slope = 0;
    if (far->cost > job.radius) {
        close_in(&job, scale);
        share = (job.radius - near->cost) / (far->cost - near->cost);
    }
    for (const source *mass = job.open; mass < job.open + job.open_count; mass++) {
        row->q[mass->to[FAR]] += share * row->p[mass->from];
        row->q[mass->to[NEAR]] += (1 - share) * row->p[mass->from];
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
    .scratch = scratch,
    .check = check,
};
