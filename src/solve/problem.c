#include "solve/problem.h"

#include <string.h>

#include "linear/vector.h"
#include "solve/across/across.h"
#include "solve/premises.h"

static bool mark(const rdt_model *model, const char *names, const bool *states, bool *marked,
                 rdt_error *error) {
    if (states)
        memcpy(marked, states, model->states * sizeof *marked);
    return !names || rdt_model_mark(model, names, marked, error);
}

/* A state that is both a target and to be avoided counts as reached. */
static bool mark_stopped(rdt_problem *problem, rdt_error *error) {
    const rdt_model *model = problem->given_model;
    const rdt_options *options = &problem->options;
    if (!rdt_has_target(options))
        return true;
    if (!RDT_NEW(problem->target, model->states, error) ||
        !RDT_NEW(problem->stopped, model->states, error) ||
        !mark(model, options->target, options->target_states, problem->target, error) ||
        !mark(model, options->avoid, options->avoid_states, problem->stopped, error))
        return false;
    const bool *target = problem->target;
    bool *stopped = problem->stopped;
    for (size_t state = 0, states = model->states; state < states; state++)
        stopped[state] |= target[state] | rdt_is_terminal(model, state);
    return true;
}

static bool copy_start(rdt_problem *problem, rdt_error *error) {
    const rdt_model *model = problem->given_model;
    rdt_entries *start = &problem->start;
    uint32_t count = 0;
    for (size_t state = 0; model->start && state < model->states; state++)
        count += model->start[state] > 0;
    if (!rdt_entries_reset(start, count, error))
        return false;
    for (uint32_t state = 0; start->count < count; state++)
        if (model->start[state] > 0) {
            start->chance[start->count] = model->start[state];
            start->next[start->count++] = state;
        }
    return true;
}

static bool complete(rdt_problem *problem, rdt_error *error) {
    rdt_options *options = &problem->options;
    if (options->constraint.count)
        return rdt_fail(error, RDT_BAD_USAGE, "a constraint goes only with a whole solve");
    problem->objective = rdt_objective_of(options);
    problem->sign = options->minimize ? -1 : 1;
    if (isnan(options->discount))
        options->discount = 1;
    if (problem->objective->ignores_rewards && isnan(options->unlisted_reward))
        options->unlisted_reward = 0;
    if (!copy_start(problem, error) || !mark_stopped(problem, error) ||
        !rdt_bind_for_objective(&problem->binding, problem->given_model, problem->set, options,
                                error))
        return false;
    problem->model = problem->binding ? problem->binding->model : problem->given_model;
    return true;
}

rdt_problem *rdt_problem_new(const rdt_model *model, const rdt_set *set, const rdt_options *options,
                             bool solving, rdt_error *error) {
    rdt_problem *problem;
    if (!RDT_NEW(problem, 1, error))
        return NULL;
    problem->given_model = model;
    problem->set = set;
    problem->holders = 1;
    if (rdt_options_take(options, &problem->options, solving, error) && complete(problem, error))
        return problem;
    rdt_problem_release(problem);
    return NULL;
}

rdt_problem *rdt_problem_hold(rdt_problem *problem) {
    problem->holders++;
    return problem;
}

void rdt_problem_release(rdt_problem *problem) {
    if (!problem || --problem->holders > 0)
        return;
    rdt_binding_free(problem->binding);
    free(problem->target);
    free(problem->stopped);
    free(problem->start.chance);
    free(problem);
}

bool rdt_problem_open_operator(const rdt_problem *problem, const double *policy,
                               rdt_bellman *bellman, rdt_error *error) {
    const rdt_options *options = &problem->options;
    if (rdt_is_across(options))
        return rdt_fail(error, RDT_BAD_USAGE,
                        "a solution across whole models has no one model to analyse; evaluate its "
                        "policy in the one that you want");
    rdt_bellman_setup setup = {problem->model,
                               problem->binding,
                               problem->stopped,
                               options->discount,
                               .reward_sign =
                                   problem->objective->ignores_rewards ? 0 : problem->sign,
                               .hostile = options->nature == RDT_NATURE_WORST,
                               .threads = options->threads,
                               .policy = policy,
                               .temperature = options->temperature};
    return rdt_bellman_open(bellman, &setup, error);
}

/* A state that no run starts in does not count, even if its value is infinite. */
double rdt_start_mean(const rdt_problem *problem, const double *values) {
    return problem->start.count > 0 ? rdt_expectation(rdt_successors_of(&problem->start), values)
                                    : rdt_vector_mean(values, problem->model->states);
}

bool rdt_take_value(const rdt_problem *problem, const double *given, size_t state, double *values,
                    rdt_error *error) {
    double value = rdt_ends_run(problem, state) ? rdt_end_value(problem, state)
                   : given                      ? given[state]
                                                : 0;
    values[state] = problem->sign * value;
    return fabs(value) <= 1e150 ||
           rdt_fail(error, RDT_BAD_INPUT,
                    "the value given for state '%s' is not finite, or is beyond 1e150",
                    rdt_model_state_name(problem->model, state));
}

bool rdt_take_values(const rdt_problem *problem, const double *given, double *values,
                     rdt_error *error) {
    for (size_t state = 0; state < problem->model->states; state++)
        if (!rdt_take_value(problem, given, state, values, error))
            return false;
    return true;
}

/* Adding 0 turns -0 into 0. */
void rdt_give_values(const rdt_problem *problem, const double *values, double shift,
                     double *converted) {
    for (size_t state = 0; state < problem->model->states; state++)
        converted[state] = rdt_ends_run(problem, state)
                               ? rdt_end_value(problem, state)
                               : problem->sign * (values[state] + shift) + 0.0;
}
