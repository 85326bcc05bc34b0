/* What the ball's answers prove about one action's curve. Convexity puts it below the chords
 * between the answers, and above their tangents and the chords' extensions. */
#ifndef SRECT_CURVE_H
#define SRECT_CURVE_H

#include "game.h"

enum {
    MOST_POINTS = 96
};

typedef struct point {
    double radius, value;
    double error, slope; /* the ball's, with rounding in the error; the slope may be NaN */
    size_t next;         /* the next corner of the chords' falling lower hull, or 0 */
} point;

typedef struct curve {
    size_t count;              /* of points; 0 for an action that is left out */
    double last_radius;        /* that of its row as it stands */
    double size;               /* the largest |z| */
    point points[MOST_POINTS]; /* by radius */
} curve;

/* Bounds on the least of value + price * radius, between the first point and the last. */
typedef struct valley {
    double lower, upper;
    double error; /* the part of their gap that more points would not close */
    double probe; /* the radius that would narrow it most; NaN if there is no room */
} valley;

/* Asks the ball, unless the row already stands at that radius, and gives the row's value. */
const char *srect_curve_ask(curve *known, rdt_state *state, size_t action, double radius,
                            double *value);
valley srect_curve_valley(const curve *known, double price);

/* How fast the chord between two points falls. */
static inline double srect_fall(const point *left, const point *right) {
    return (left->value - right->value) / (right->radius - left->radius);
}

#endif
