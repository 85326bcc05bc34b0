#include "solve/solution.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

const char *rdt_status_name(rdt_status status) {
    static const char *const names[] = {
        [RDT_CERTIFIED] = "certified",
        [RDT_ITERATION_LIMIT] = "iteration_limit",
        [RDT_TIME_LIMIT] = "time_limit",
        [RDT_INTERRUPTED] = "interrupted",
        [RDT_PRECISION_LIMIT] = "precision_limit",
    };
    return status < sizeof names / sizeof *names ? names[status] : "unknown";
}

rdt_solution *rdt_solution_begin(rdt_bellman *bellman, const rdt_model *model, const rdt_set *set,
                                 const rdt_options *options, const double *policy,
                                 rdt_error *error) {
    double began = rdt_clock();
    rdt_solution *solution;
    *bellman = (rdt_bellman){0};
    if (!RDT_NEW(solution, 1, error))
        return NULL;
    if (RDT_NEW(solution->details, 1, error)) {
        rdt_details *details = solution->details;
        *details =
            (rdt_details){model, .options = *options, .fixed = policy != NULL, .began = began};
        if (RDT_NEW(details->basis, model->states, error) &&
            RDT_NEW(solution->values, model->states, error) &&
            RDT_NEW(solution->policy, model->rows, error) &&
            rdt_bind(&details->binding, model, set, options, error) &&
            rdt_bellman_open(bellman, model, details->binding, options, policy, error))
            return solution;
    }
    rdt_solution_free(solution);
    return NULL;
}

void rdt_solution_free(rdt_solution *solution) {
    if (!solution)
        return;
    if (solution->details) {
        rdt_binding_free(solution->details->binding);
        free(solution->details->basis);
        free(solution->details->q);
    }
    free(solution->details);
    free(solution->values);
    free(solution->policy);
    free(solution->trace);
    free(solution);
}

rdt_solution *rdt_solution_end(rdt_solution *solution, rdt_bellman *bellman, bool succeeded) {
    if (succeeded)
        solution->seconds = rdt_clock() - solution->details->began;
    rdt_bellman_close(bellman);
    if (succeeded)
        return solution;
    rdt_solution_free(solution);
    return NULL;
}

bool rdt_take_value(const rdt_model *model, const double *values, size_t state, bool minimize,
                    double *taken, rdt_error *error) {
    taken[state] = rdt_is_terminal(model, state) ? 0 : minimize ? -values[state] : values[state];
    return isfinite(taken[state]) ||
           rdt_fail(error, RDT_BAD_INPUT, "the value given for state '%s' is not finite",
                    rdt_model_state_name(model, state));
}

bool rdt_solution_take_basis(rdt_solution *solution, const double *values, rdt_error *error) {
    rdt_details *details = solution->details;
    for (size_t state = 0; state < details->model->states; state++)
        if (!rdt_take_value(details->model, values, state, details->options.minimize,
                            details->basis, error))
            return false;
    return true;
}

/* A state's value in the user's terms. */
static inline double value_at(const rdt_details *details, const rdt_bellman *bellman,
                              size_t state) {
    if (rdt_is_terminal(details->model, state))
        return 0;
    return bellman->question.worth.reward_sign * (bellman->result[state] + details->shift) + 0.0;
}

static double initial_value(const rdt_details *details, const rdt_bellman *bellman) {
    const rdt_model *model = details->model;
    long double sum = 0;
    for (size_t state = 0; state < model->states; state++)
        sum += value_at(details, bellman, state) * (model->start ? model->start[state] : 1);
    return (double)(model->start ? sum : sum / model->states);
}

bool rdt_solution_record(rdt_solution *solution, const rdt_bellman *bellman, const rdt_sweep *sweep,
                         double shift, double error_bound, rdt_error *error) {
    rdt_details *details = solution->details;
    if (!rdt_reserve(&solution->trace, &details->trace_capacity, solution->iterations + 8,
                     sizeof *solution->trace, error))
        return false;
    details->shift = shift;
    solution->error_bound = error_bound;
    solution->initial_value = initial_value(details, bellman);
    solution->iterations++;
    solution->trace[solution->iterations - 1] =
        (rdt_step){.iteration = solution->iterations,
                   .residual = rdt_max(-sweep->change.low, sweep->change.high),
                   .lower = solution->initial_value - error_bound,
                   .upper = solution->initial_value + error_bound,
                   .error_bound = error_bound,
                   .policy_changes = sweep->policy_changes,
                   .seconds = rdt_clock() - details->began};
    return true;
}

void rdt_solution_conclude(rdt_solution *solution, const rdt_bellman *bellman) {
    const rdt_model *model = bellman->model;
    for (size_t state = 0; state < model->states; state++) {
        solution->values[state] = value_at(solution->details, bellman, state);
        if (!rdt_is_terminal(model, state))
            solution->policy[bellman->choice[state]] = 1;
    }
    for (size_t row = 0; bellman->policy && row < model->rows; row++)
        solution->policy[row] = bellman->policy[row];
}

bool rdt_solution_give_up(rdt_solution *solution, rdt_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(solution->reason, sizeof solution->reason, format, arguments);
    va_end(arguments);
    solution->status = status;
    return true;
}

bool rdt_solution_is_out_of_limits(rdt_solution *solution) {
    const rdt_options *options = &solution->details->options;
    if (options->interrupted && *options->interrupted)
        return rdt_solution_give_up(solution, RDT_INTERRUPTED, "the solve was interrupted");
    if (options->max_iterations && solution->iterations >= options->max_iterations)
        return rdt_solution_give_up(solution, RDT_ITERATION_LIMIT,
                                    "the limit of %zu iterations was reached",
                                    options->max_iterations);
    if (rdt_clock() - solution->details->began >= options->max_seconds)
        return rdt_solution_give_up(solution, RDT_TIME_LIMIT, "the limit of %s seconds was reached",
                                    rdt_format_number(options->max_seconds).text);
    return false;
}
