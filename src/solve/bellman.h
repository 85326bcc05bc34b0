/* The Bellman operator: (Tv)(s) is the best, over the agent's policies at s, of what nature leaves
 * of q.(r + discount v). Here the agent always maximises: a minimiser's rewards and values are
 * negated. A terminal state loops on itself for nothing, so that T(v + c) = Tv + discount c.
 *
 * Sweeps are lazy but exact. Each row has a ceiling on its value, which rises by no more than the
 * values do. A hostile nature's last pick is still in the set, so it gives a ceiling as well, at
 * the price of a nominal row. Only a row whose ceiling beats the state's best is put to the plugin.
 */
#ifndef RDT_SOLVE_BELLMAN_H
#define RDT_SOLVE_BELLMAN_H

#include "nature/host.h"
#include "solve/team.h"

typedef struct rdt_sweep {
    rdt_range change; /* of Tv - v */
    double error;     /* on any entry of Tv: rounding and the plugin's own */
    size_t policy_changes;
} rdt_sweep;

typedef struct rdt_bellman {
    const rdt_model *model;
    rdt_host *host; /* NULL for the nominal model */
    rdt_question question;
    rdt_team team;

    uint32_t *choice; /* by state: its likeliest row */
    double *policy;   /* by row; NULL where the choices say it all */
    double *result;   /* by state: the last sweep's Tv... */
    double *change;   /* ...and Tv - v */

    double *ceiling;     /* by row, as of... */
    double *last_values; /* ...the values of the last greedy sweep... */
    double last_error;   /* ...and its error, which is infinite before the first */

    size_t block_count;
    struct rdt_sweep_block *blocks;
} rdt_bellman;

/* A `policy` is copied, for sweeps that are not greedy. Close the operator even on failure. */
bool rdt_bellman_open(rdt_bellman *bellman, const rdt_model *model, const rdt_binding *binding,
                      const rdt_options *options, const double *policy, rdt_error *error);
void rdt_bellman_close(rdt_bellman *bellman);

/* Fills `result` and `change`. A greedy sweep picks the policy; any other keeps it, and only nature
 * responds. */
bool rdt_bellman_sweep(rdt_bellman *bellman, const double *values, bool greedy, rdt_sweep *sweep,
                       rdt_error *error);
/* A greedy backup of one state, into `result`, with no use of earlier ones. */
bool rdt_bellman_backup(rdt_bellman *bellman, const double *values, size_t state, rdt_error *error);
/* After a sweep, has nature answer the rows that it skipped. */
bool rdt_bellman_answer_all(rdt_bellman *bellman, rdt_error *error);

/* The chance that the policy gives to one of the state's rows. */
static inline double rdt_bellman_chance(const rdt_bellman *bellman, size_t state, size_t row) {
    return bellman->policy ? bellman->policy[row] : row == bellman->choice[state];
}

#endif
