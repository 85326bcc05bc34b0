/* Where the chain of a frozen policy and frozen rows spends its time. */
#ifndef RDT_BELLMAN_LONG_RUN_H
#define RDT_BELLMAN_LONG_RUN_H

#include "bellman/operator.h"

/* Each works on the operator's policy and nature's picks, and writes one number for each state.
 * An empty `start` is uniform. */

/* The discounted number of visits from the start distribution. With a discount of 1 it is infinite
 * in a recurrent class that a run may enter. */
bool rdt_long_run_visits(rdt_bellman *bellman, const rdt_entries *start, double discount,
                         double *visits, rdt_error *error);
/* The long-run share of steps from the start distribution. */
bool rdt_long_run_shares(rdt_bellman *bellman, const rdt_entries *start, double *shares,
                         rdt_error *error);
/* The h with h = r - gain + P h whose long-run mean is 0 from every state. A chain that mixes too
 * slowly leaves `found` false, and is no error. Unless it is `thorough`, a large chain is not
 * eliminated. */
bool rdt_long_run_bias(rdt_bellman *bellman, bool thorough, double *bias, bool *found,
                       rdt_error *error);

#endif
