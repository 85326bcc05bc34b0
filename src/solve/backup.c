/* The operator on its own, for users who write their own algorithms: one sweep, or one state. */
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "solve/options.h"
#include "solve/solution.h"

static bool sweep_once(rdt_solution *solution, rdt_bellman *bellman, const double *values,
                       rdt_error *error) {
    const rdt_details *details = solution->details;
    rdt_sweep sweep;
    if (!rdt_solution_take_basis(solution, values, error) ||
        !rdt_bellman_sweep(bellman, details->basis, !details->fixed, &sweep, error) ||
        !rdt_solution_record(solution, bellman, &sweep, 0, sweep.error, error))
        return false;
    if (sweep.error > details->options.tolerance)
        rdt_solution_give_up(solution, RDT_PRECISION_LIMIT,
                             "rounding and the set's own error come to %s",
                             rdt_round_number(sweep.error, 2).text);
    rdt_solution_conclude(solution, bellman);
    return true;
}

rdt_solution *rdt_backup(const rdt_model *model, const rdt_set *set, const rdt_options *options,
                         const double *values, const double *policy, rdt_error *error) {
    if (!rdt_options_check(options, false, error))
        return NULL;
    rdt_bellman bellman;
    rdt_solution *solution = rdt_solution_begin(&bellman, model, set, options, policy, error);
    return rdt_solution_end(solution, &bellman,
                            solution && sweep_once(solution, &bellman, values, error));
}

struct rdt_operator {
    rdt_binding *binding;
    rdt_bellman bellman;
    double *values; /* in the operator's terms; current only where the last backup read them */
};

rdt_operator *rdt_operator_new(const rdt_model *model, const rdt_set *set,
                               const rdt_options *options, rdt_error *error) {
    rdt_operator *made;
    if (!rdt_options_check(options, false, error) || !RDT_NEW(made, 1, error))
        return NULL;
    if (RDT_NEW(made->values, model->states, error) &&
        rdt_bind(&made->binding, model, set, options, error) &&
        rdt_bellman_open(&made->bellman, model, made->binding, options, NULL, error))
        return made;
    rdt_operator_free(made);
    return NULL;
}

void rdt_operator_free(rdt_operator *bellman) {
    if (!bellman)
        return;
    rdt_bellman_close(&bellman->bellman);
    rdt_binding_free(bellman->binding);
    free(bellman->values);
    free(bellman);
}

static bool take_successors(rdt_operator *own, size_t state, const double *values,
                            rdt_error *error) {
    const rdt_model *model = own->bellman.model;
    bool everywhere = own->binding && own->binding->unlisted;
    size_t first = everywhere ? 0 : model->row[model->first_row[state]].first;
    size_t end = everywhere ? model->states : model->row[model->first_row[state + 1]].first;
    for (size_t i = first; i < end; i++)
        if (!rdt_take_value(model, values, everywhere ? i : model->next[i],
                            own->bellman.question.worth.reward_sign < 0, own->values, error))
            return false;
    return true;
}

bool rdt_operator_backup(rdt_operator *bellman, size_t state, const double *values, double *value,
                         double *policy, rdt_error *error) {
    rdt_bellman *inner = &bellman->bellman;
    const rdt_model *model = inner->model;
    if (state >= model->states)
        return rdt_fail(error, RDT_BAD_USAGE, "there is no state number %zu", state);
    if (!take_successors(bellman, state, values, error) ||
        !rdt_bellman_backup(inner, bellman->values, state, error))
        return false;
    *value = inner->question.worth.reward_sign * inner->result[state] + 0.0;
    for (size_t row = model->first_row[state]; policy && row < model->first_row[state + 1]; row++)
        *policy++ = rdt_bellman_chance(inner, state, row);
    return true;
}
