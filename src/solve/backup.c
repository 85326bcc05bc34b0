/* The operator on its own, for users who write their own algorithms: one sweep, or one state. */
#include "base/memory.h"
#include "solve/solution.h"

static bool sweep_once(rdt_solution *solution, const double *values, rdt_error *error) {
    rdt_details *details = solution->details;
    rdt_bellman *bellman = &details->bellman;
    rdt_sweep sweep;
    if (!rdt_take_basis(details, values, error) ||
        !rdt_bellman_sweep(bellman, details->basis, !details->fixed, &sweep, error))
        return false;
    solution->error_bound = sweep.error;
    rdt_solution_set_values(solution, bellman->result, 0);
    rdt_bellman_get_policy(bellman, solution->policy);
    if (!rdt_solution_certify(solution))
        rdt_solution_give_up_on_precision(solution, sweep.error);
    return rdt_solution_record(solution, &sweep, solution->initial_value, bellman->result, 0,
                               error);
}

rdt_solution *rdt_backup(const rdt_model *model, const rdt_set *set, const rdt_options *options,
                         const double *values, const double *policy, rdt_error *error) {
    if (!rdt_options_check(options, false, error))
        return NULL;
    rdt_solution *solution = rdt_solution_begin(model, set, options, policy, error);
    return rdt_solution_end(solution, solution && sweep_once(solution, values, error));
}

/* A solve that has begun and never ends. Its basis is current only where the last backup read it.
 */
struct rdt_operator {
    rdt_solution *workspace;
};

rdt_operator *rdt_operator_new(const rdt_model *model, const rdt_set *set,
                               const rdt_options *options, rdt_error *error) {
    rdt_operator *made;
    if (!rdt_options_check(options, false, error) || !RDT_NEW(made, 1, error))
        return NULL;
    if ((made->workspace = rdt_solution_begin(model, set, options, NULL, error)))
        return made;
    free(made);
    return NULL;
}

void rdt_operator_free(rdt_operator *bellman) {
    if (bellman)
        rdt_solution_free(bellman->workspace);
    free(bellman);
}

static bool take_successors(rdt_details *details, size_t state, const double *values,
                            rdt_error *error) {
    const rdt_model *model = details->model;
    if (details->binding && details->binding->unlisted)
        return rdt_take_basis(details, values, error);
    if (rdt_bellman_is_stopped(&details->bellman, state))
        return rdt_take_value(details, values, state, error);
    for (size_t t = model->row[model->first_row[state]].first;
         t < model->row[model->first_row[state + 1]].first; t++)
        if (!rdt_take_value(details, values, model->next[t], error))
            return false;
    return true;
}

bool rdt_operator_backup(rdt_operator *bellman, size_t state, const double *values, double *value,
                         double *policy, rdt_error *error) {
    rdt_details *details = bellman->workspace->details;
    const rdt_model *model = details->model;
    if (state >= model->states)
        return rdt_fail(error, RDT_BAD_USAGE, "there is no state number %zu", state);
    if (!take_successors(details, state, values, error) ||
        !rdt_bellman_backup(&details->bellman, details->basis, state, error))
        return false;
    *value = rdt_agent_sign(&details->options) * details->bellman.result[state] + 0.0;
    for (size_t row = model->first_row[state]; policy && row < model->first_row[state + 1]; row++)
        *policy++ = rdt_bellman_chance(&details->bellman, state, row);
    return true;
}
