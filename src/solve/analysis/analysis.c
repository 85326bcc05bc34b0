/* What can be said of a solution's policy: where it spends its time, how to improve it, and whether
 * it earns a claimed gain. */
#include "base/options.h"
#include "bellman/long_run.h"
#include "linear/vector.h"
#include "solve/analysis/worst_case.h"
#include "solve/run.h"

static bool check_stationary(const rdt_solution *solution, rdt_error *error) {
    return !solution->details->terminal_values ||
           rdt_fail(error, RDT_BAD_USAGE, "a solution with a horizon has no one policy to analyse");
}

bool rdt_response_visits(rdt_response *response, const rdt_solution *solution, bool counting,
                         double *by_state, rdt_error *error) {
    const rdt_problem *problem = solution->details->problem;
    return check_stationary(solution, error) &&
           (counting ? rdt_long_run_visits(&response->bellman, &problem->start,
                                           problem->options.discount, by_state, error)
                     : rdt_long_run_shares(&response->bellman, &problem->start, by_state, error));
}

static bool follow_policy(const rdt_solution *solution, bool counting, double *by_state,
                          rdt_error *error) {
    rdt_response response;
    bool done = rdt_respond(&response, solution, error) &&
                rdt_response_visits(&response, solution, counting, by_state, error);
    rdt_response_close(&response);
    return done;
}

bool rdt_stationary(const rdt_solution *solution, double *distribution, rdt_error *error) {
    return follow_policy(solution, false, distribution, error);
}

bool rdt_occupancy(const rdt_solution *solution, double *occupancy, rdt_error *error) {
    const rdt_problem *problem = solution->details->problem;
    const rdt_model *model = problem->model;
    double *visits;
    if (!RDT_NEW(visits, model->states, error))
        return false;
    bool done = follow_policy(solution, !solution->gains, visits, error);
    for (size_t state = 0; done && state < model->states; state++)
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++) {
            bool used = solution->policy[row] > 0 && !rdt_ends_run(problem, state);
            occupancy[row] = used ? visits[state] * solution->policy[row] : 0;
        }
    free(visits);
    return done;
}

/* Sweeps the solution's values with its policy into `kept`, then greedily. */
static bool sweep_both_ways(rdt_bellman *bellman, const rdt_solution *solution, double *values,
                            double *kept, rdt_error *error) {
    const rdt_model *model = solution->details->problem->model;
    rdt_sweep sweep;
    rdt_basis_of(solution, solution->gains != NULL, values);
    if (!rdt_problem_open_operator(solution->details->problem, solution->policy, bellman, error) ||
        !rdt_bellman_sweep(bellman, values, false, &sweep, error))
        return false;
    for (size_t state = 0; state < model->states; state++)
        kept[state] = bellman->result[state];
    return rdt_bellman_sweep(bellman, values, true, &sweep, error);
}

static size_t take_better(rdt_bellman *bellman, const rdt_solution *solution, const double *kept,
                          double *policy) {
    const rdt_model *model = bellman->model;
    size_t changes = 0;
    for (size_t state = 0; state < model->states; state++) {
        double margin = 4 * solution->error_bound + 64 * DBL_EPSILON * fabs(kept[state]);
        bool better = bellman->result[state] > kept[state] + margin;
        if (better && !rdt_bellman_randomises(bellman))
            rdt_bellman_choose(bellman, state, bellman->choice[state]);
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++)
            policy[row] = better ? bellman->policy[row] : solution->policy[row];
        changes += better;
    }
    return changes;
}

bool rdt_improve(const rdt_solution *solution, double *policy, size_t *changes, rdt_error *error) {
    size_t states = solution->details->problem->model->states;
    if (!check_stationary(solution, error))
        return false;
    if (solution->gains &&
        rdt_span(rdt_vector_range(solution->gains, states)) > 2 * solution->error_bound)
        return rdt_fail(error, RDT_BAD_INPUT,
                        "the policy's gain differs between states, so its bias alone cannot "
                        "improve it; solve the model instead");
    rdt_bellman bellman = {0};
    double *values;
    bool done = RDT_NEW(values, 2 * states, error) &&
                sweep_both_ways(&bellman, solution, values, values + states, error);
    if (done)
        *changes = take_better(&bellman, solution, values + states, policy);
    rdt_bellman_close(&bellman);
    free(values);
    return done;
}

/* A terminal state's bias counts as given, since the inequality does not change with a constant. */
static bool check_each_state(rdt_run *run, double gain, const double *bias, rdt_gain_check *check,
                             rdt_error *error) {
    size_t states = run->problem->model->states;
    double sign = run->problem->sign, *values = run->solution->values;
    rdt_sweep sweep;
    *check = (rdt_gain_check){.slack = INFINITY, .span = rdt_span(rdt_vector_range(bias, states))};
    if (!isfinite(check->span + gain))
        return rdt_fail(error, RDT_BAD_INPUT, "the gain and the bias must be finite");
    rdt_vector_add(values, sign, bias, 0, states);
    if (!rdt_bellman_sweep(&run->bellman, values, false, &sweep, error))
        return false;
    for (size_t state = 0; state < states; state++)
        if (run->bellman.change[state] - sign * gain < check->slack) {
            check->slack = run->bellman.change[state] - sign * gain;
            check->state = state;
        }
    check->holds = check->slack - sweep.error >= -run->options->tolerance;
    return true;
}

bool rdt_check_gain(const rdt_model *model, const rdt_set *set, const rdt_options *options,
                    const double *policy, double gain, const double *bias, rdt_gain_check *check,
                    rdt_error *error) {
    rdt_options average;
    rdt_run run;
    if (!policy)
        return rdt_fail(error, RDT_BAD_USAGE, "the check of a gain needs a policy");
    if (!rdt_settings_take(rdt_options_table(), options, &average, error))
        return false;
    average.objective = RDT_AVERAGE;
    rdt_problem *problem = rdt_problem_new(model, set, &average, false, error);
    bool done = rdt_run_begin(&run, problem, policy, 0, error) &&
                check_each_state(&run, gain, bias, check, error);
    rdt_run_end(&run, false);
    return done;
}
