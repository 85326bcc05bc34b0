/* Values a frozen chain. No one method wins, so each chain gets the first that makes headway: plain
 * iteration if it mixes fast, then BiCGSTAB, then sparse LU. */
#ifndef RDT_SOLVE_LINEAR_H
#define RDT_SOLVE_LINEAR_H

#include "solve/krylov.h"

typedef struct rdt_linear {
    rdt_chain chain;
    rdt_krylov *krylov; /* NULL until plain iteration has proved slow */
    double direct_cost; /* the last estimate */
    double *residual, *step, *image;
} rdt_linear;

/* Close it even on failure. */
bool rdt_linear_open(rdt_linear *linear, rdt_bellman *bellman, rdt_error *error);
void rdt_linear_close(rdt_linear *linear);
/* Moves the values of the last sweep towards those of its chain, give or take a constant, until the
 * span of their residual is `goal` or a bounded effort is spent. */
bool rdt_linear_improve(rdt_linear *linear, const rdt_bellman *bellman, double *values, double goal,
                        rdt_error *error);

#endif
