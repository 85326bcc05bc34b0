#include "solve/discounted/iteration.h"

#include "linear/vector.h"

enum {
    MOST_RESPONSES = 100 /* of nature to one policy */
};

void rdt_iteration_centre(rdt_iteration *work) {
    rdt_vector_add(work->values, 0, work->values,
                   -rdt_middle(rdt_vector_range(work->values, rdt_iteration_states(work))),
                   rdt_iteration_states(work));
}

static double chain_residual(const rdt_iteration *work, size_t state) {
    const rdt_bellman *bellman = work->bellman;
    double reward = rdt_bellman_reward(bellman, state);
    return reward +
           bellman->question.worth.discount *
               rdt_expectation(work->chain.matrix.rows[state], work->values) -
           work->values[state];
}

bool rdt_value_frozen_chain(rdt_iteration *work, const double *residual, double goal,
                            rdt_error *error) {
    work->system.discount = work->bellman->question.worth.discount * (1 - work->damping);
    if (!rdt_system_solve(&work->system, residual, rdt_max(goal, work->sweep.error / 8),
                          work->values, error))
        return false;
    rdt_iteration_centre(work);
    /* A valued chain's residual is the same in every state, give or take the goal. */
    work->drift = chain_residual(work, 0);
    return true;
}

bool rdt_value_chain(rdt_iteration *work, double goal, rdt_error *error) {
    return rdt_chain_freeze(&work->chain, !rdt_iteration_is_slow(work), error) &&
           rdt_value_frozen_chain(work, work->bellman->change, goal, error);
}

bool rdt_value_other_chain(rdt_iteration *work, double reduction, rdt_error *error) {
    double *change = work->residual;
    if (!rdt_chain_freeze(&work->chain, !rdt_iteration_is_slow(work), error))
        return false;
    for (size_t state = 0; state < rdt_iteration_states(work); state++)
        change[state] = chain_residual(work, state);
    return rdt_value_frozen_chain(
        work, change, reduction * rdt_span(rdt_vector_range(change, rdt_iteration_states(work))),
        error);
}

bool rdt_value_policy(rdt_iteration *work, double goal, rdt_error *error) {
    double chain_goal = goal / 2;
    for (int response = 0; response < MOST_RESPONSES; response++, chain_goal *= 0.8) {
        rdt_sweep sweep;
        if (!rdt_value_chain(work, chain_goal, error))
            return false;
        if (!work->bellman->host)
            break;
        if (!rdt_bellman_sweep(work->bellman, work->values, false, &sweep, error))
            return false;
        if (rdt_span(sweep.change) <= rdt_max(goal, 4 * sweep.error) ||
            rdt_run_is_out_of_limits(work->run))
            break;
    }
    return true;
}
