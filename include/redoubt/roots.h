/* Root finding that cannot fail: any fast guess, such as Newton's, kept safe by bisection. The
 * caller owns the loop and the stopping test:
 *
 *     rdt_root root = rdt_root_between(low, high);
 *     do
 *         y = f(x);
 *     while (fabs(y) > enough && rdt_root_step(&root, &x, y < 0, x - y / derivative(x)));
 */
#ifndef REDOUBT_ROOTS_H
#define REDOUBT_ROOTS_H

#include <redoubt/numerics.h>

typedef struct rdt_root {
    double low, high;
    double reach; /* the factor by which the next bisection may move */
    int steps;
} rdt_root;

/* Both ends are positive and finite, and may be hundreds of orders of magnitude apart. */
RDT_INLINE rdt_root rdt_root_between(double low, double high) {
    return (rdt_root){low, high, 4, 0};
}

/* The middle on a log scale, but near x at first, since the root is seldom far from a guess. */
RDT_INLINE double rdt_root_middle(rdt_root *root, double x) {
    double middle = root->high > 2 * root->low ? sqrt(root->low) * sqrt(root->high)
                                               : root->low + (root->high - root->low) / 2;
    middle = rdt_min(rdt_max(middle, x / root->reach), x * root->reach);
    root->reach *= root->reach;
    return middle;
}

/* Learns whether the root lies above *x, and moves *x to `guess` if that is safe; NaN only bisects.
 * It returns false once the ends are neighbours and the low one was the last to be tried. */
RDT_INLINE bool rdt_root_step(rdt_root *root, double *x, bool root_is_above, double guess) {
    double tried = *x;
    *(root_is_above ? &root->low : &root->high) = tried;
    bool trusted = ++root->steps < 10 || root->steps % 2;
    if (!(trusted && root->low < guess && guess < root->high))
        guess = rdt_root_middle(root, tried);
    *x = root->low < guess && guess < root->high ? guess : root->low;
    return *x != tried;
}

#endif
