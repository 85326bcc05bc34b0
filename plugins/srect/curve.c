#include "curve.h"

#include <string.h>

/* From the right, so that each point joins the hull of those after it. */
static void link_hull(curve *known) {
    point *points = known->points;
    points[known->count - 1].next = 0;
    for (size_t i = known->count - 1; i-- > 0;) {
        size_t next = i + 1;
        while (points[next].next && srect_fall(&points[i], &points[next]) <=
                                        srect_fall(&points[next], &points[points[next].next]))
            next = points[next].next;
        points[i].next = points[next].value < points[i].value ? next : 0;
    }
}

/* A ball that is plainly not convex would make the lower bounds false. */
static bool is_convex(const curve *known) {
    for (const point *here = known->points + 1; here < known->points + known->count; here++) {
        double most = here[-1].value;
        if (here + 1 < known->points + known->count)
            most -= srect_fall(here - 1, here + 1) * (here->radius - here[-1].radius);
        if (here->value - here->error > most + 1e-7 * known->size)
            return false;
    }
    return true;
}

static void insert(curve *known, point made) {
    size_t place = 0;
    while (place < known->count && known->points[place].radius < made.radius)
        place++;
    if (place == known->count || known->points[place].radius != made.radius) {
        memmove(known->points + place + 1, known->points + place,
                (known->count - place) * sizeof made);
        known->count++;
    }
    known->points[place] = made;
    link_hull(known);
}

const char *srect_curve_ask(curve *known, rdt_state *state, size_t action, double radius,
                            double *value) {
    for (size_t i = 0; i < known->count && radius == known->last_radius; i++)
        if (known->points[i].radius == radius) {
            *value = known->points[i].value;
            return NULL;
        }
    if (known->count == 0) {
        const rdt_row *row = state->open(state, action);
        rdt_range range = rdt_range_of(row->z, row->count);
        known->size = rdt_max(-range.low, range.high);
    }
    rdt_answer answer;
    const char *failure = state->ask(state, action, radius, &answer);
    if (failure)
        return failure;
    *value = answer.value;
    known->last_radius = radius;
    known->size = rdt_max(known->size, fabs(answer.value));
    insert(known, (point){radius, answer.value, answer.error + srect_rounding(state, action),
                          .slope = answer.slope >= 0 ? answer.slope : NAN});
    return is_convex(known) ? NULL
                            : "the ball's worst value does not fall convexly with its radius";
}

/* The chord from `far` through `near` bounds how fast the curve falls on near's other side. One
 * that is much shorter than the `width` to be covered would magnify rounding, and gives NaN. */
static double extended_fall(const point *near, const point *far, double width) {
    double run = near->radius - far->radius;
    return 16 * fabs(run) < width ? NAN
                                  : (far->value + far->error - near->value + near->error) / run;
}

/* The curve falls no faster than this after point `index`... */
static double steepest_after(const curve *known, size_t index, double width) {
    const point *here = &known->points[index];
    double fall = isnan(here->slope) ? INFINITY : here->slope;
    for (size_t i = 0; isnan(here->slope) && i < index; i++)
        fall = rdt_min(extended_fall(here, &known->points[i], width), fall);
    return fall;
}

/* ...and no slower than this before it. */
static double flattest_before(const curve *known, size_t index, double width) {
    const point *here = &known->points[index];
    double fall = isfinite(here->slope) ? here->slope : 0;
    for (size_t i = index + 1; !isfinite(here->slope) && i < known->count; i++)
        fall = rdt_max(extended_fall(here, &known->points[i], width), fall);
    return fall;
}

/* Lowers the valley's bound to where the lines from two neighbours meet. */
static void look_between(const curve *known, size_t index, double price, valley *found) {
    const point *left = &known->points[index], *right = left + 1;
    double width = right->radius - left->radius;
    double at_left = left->value - left->error + price * left->radius;
    double at_right = right->value - right->error + price * right->radius;
    double down = steepest_after(known, index, width) - price, lower = at_left, offset = 0;
    if (down > 0) {
        double up = rdt_max(price - flattest_before(known, index + 1, width), 0);
        offset = rdt_min(rdt_max((at_left - at_right + up * width) / (down + up), 0), width);
        lower = at_right - up * (width - offset);
    }
    if (!(lower < found->lower))
        return;
    if (offset < width / 64 || offset > width - width / 64)
        offset = offset < width / 2 ? width / 8 : width - width / 8;
    double probe = left->radius + offset;
    found->lower = lower;
    found->error = rdt_max(left->error, right->error);
    found->probe = left->radius < probe && probe < right->radius ? probe : NAN;
}

valley srect_curve_valley(const curve *known, double price) {
    valley found = {INFINITY, INFINITY, 0, NAN};
    for (size_t i = 0; i < known->count; i++) {
        found.upper =
            rdt_min(found.upper, known->points[i].value + price * known->points[i].radius);
        if (i + 1 < known->count)
            look_between(known, i, price, &found);
    }
    if (known->count + 1 >= MOST_POINTS) /* the last place is for the final split */
        found.probe = NAN;
    return found;
}
