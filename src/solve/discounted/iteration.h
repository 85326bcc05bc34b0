/* The state of a discounted or average iteration, and the policy evaluation that its steps share.
 */
#ifndef RDT_SOLVE_DISCOUNTED_ITERATION_H
#define RDT_SOLVE_DISCOUNTED_ITERATION_H

#include "bellman/chain.h"
#include "linear/system.h"
#include "solve/progress.h"
#include "solve/run.h"

typedef struct rdt_iteration {
    rdt_run *run;
    rdt_bellman *bellman;
    double *values;
    rdt_sweep sweep;
    double enough;         /* a span of Tv - v that would meet the tolerance */
    double best_bound;     /* so far */
    double drift;          /* what the values' being centred adds to every entry of Tv - v */
    rdt_progress progress; /* of the span */
    size_t idle;           /* sweeps since the bound last fell */

    /* For the steps alone. */
    rdt_chain chain;
    rdt_system system;
    double *residual; /* of a chain that was frozen at other values */
    double *best_values, best_discount;
    double last_span, last_goal;
    double damping; /* a further chance that a step of the chain ends the run */
    size_t last_changes, setbacks;
    double restart_discount; /* at the last restart from shortest paths, or 0 */
    bool has_fallen_back;    /* on partial policy iteration, for as long as this discount lasts */
} rdt_iteration;

static inline size_t rdt_iteration_states(const rdt_iteration *work) {
    return work->bellman->model->states;
}

static inline bool rdt_iteration_is_greedy(const rdt_iteration *work) {
    return !work->run->fixed;
}

/* Whether a chain has mixed too slowly for plain iteration. */
static inline bool rdt_iteration_is_slow(const rdt_iteration *work) {
    return work->system.method == RDT_BICGSTAB;
}

/* Values matter only up to a constant, and rounding is least when they are centred on 0. */
void rdt_iteration_centre(rdt_iteration *work);
/* Freezes both sides as of the last sweep, and values their chain to a residual of span `goal`. */
bool rdt_value_chain(rdt_iteration *work, double goal, rdt_error *error);
/* The same after a sweep of other values, to `reduction` times the residual that it starts from. */
bool rdt_value_other_chain(rdt_iteration *work, double reduction, rdt_error *error);
/* The same for the chain as it was last frozen, whose residual is given. */
bool rdt_value_frozen_chain(rdt_iteration *work, const double *residual, double goal,
                            rdt_error *error);
/* Policy iteration for nature, until the policy's own residual meets the goal. */
bool rdt_value_policy(rdt_iteration *work, double goal, rdt_error *error);

#endif
