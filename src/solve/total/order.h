/* An order for Gauss-Seidel sweeps in which the likely transitions lead to earlier states.
 *
 * A sweep reads an old value only across a transition that goes against the order, so the error
 * shrinks by the chance that a run takes one. In a protocol every cycle often has a rare event on
 * it, such as a fault, and an order that goes against those alone needs a few sweeps. */
#ifndef RDT_SOLVE_TOTAL_ORDER_H
#define RDT_SOLVE_TOTAL_ORDER_H

#include "solve/levels.h"

/* The component's values must be NaN, and no others. If it has a rare transition within it, they
 * become 0 and `order` gets its states. Release that with free(). */
bool rdt_order_by_likely_steps(const rdt_model *model, rdt_states component, double *values,
                               uint32_t **order, rdt_error *error);

#endif
