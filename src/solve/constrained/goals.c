#include "solve/constrained/goals.h"

#include <float.h>
#include <string.h>

#include <redoubt/learn.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/memory.h"
#include "model/edit.h"
#include "nature/binding.h"
#include "solve/premises.h"

/* The bound on the gap sums scaled rewards, so values must follow those, and nature must be
 * hostile. */
static const char *obstacle(const rdt_binding *binding, const rdt_options *options) {
    if (options->temperature > 0)
        return "a temperature";
    if (!binding)
        return NULL;
    if (binding->penalised)
        return "a set that has a penalty";
    if (options->nature == RDT_NATURE_BEST)
        return "a nature that helps";
    return binding->unlisted && !isnan(binding->unlisted_reward)
               ? "a reward for unlisted transitions, which further rewards lack"
               : NULL;
}

static bool check_set(rdt_goals *goals, const rdt_model *model, rdt_error *error) {
    rdt_binding *binding;
    if (!rdt_bind_for_objective(&binding, model, goals->set, &goals->inner, error))
        return false;
    goals->robust = binding != NULL;
    const char *flaw = obstacle(binding, &goals->inner);
    rdt_binding_free(binding);
    return !flaw || rdt_fail(error, RDT_BAD_USAGE, "a constraint is not certified with %s", flaw);
}

static rdt_goal make_goal(const rdt_model *model, bool cost, double budget, double discount) {
    double largest = 0, sign = cost ? -1 : 1;
    for (size_t row = 0; row < model->rows; row++)
        for (size_t t = model->row[row].first; t < model->row[row + 1].first; t++)
            largest = fmax(largest, fabs(rdt_model_reward(model, row, t)));
    return (rdt_goal){model, sign, sign * budget, (largest > 0 ? largest : 1) / (1 - discount)};
}

bool rdt_goals_open(rdt_goals *goals, const rdt_model *model, const rdt_set *set,
                    const rdt_options *options, rdt_error *error) {
    *goals = (rdt_goals){.set = set, .inner = *options};
    goals->deadline = rdt_clock() + options->max_seconds;
    goals->inner.constraint.count = 0;
    goals->inner.gap = NAN;
    goals->inner.relative = false;
    goals->inner.observer = NULL;
    goals->inner.reporter = NULL;
    goals->inner.start_values = goals->inner.start_policy = NULL;
    goals->goal[goals->count++] = make_goal(model, options->minimize, NAN, options->discount);
    for (size_t i = 0; i < options->constraint.count; i++) {
        rdt_budget budget;
        const rdt_model *paying = rdt_budget_parse(options->constraint.text[i], &budget, error)
                                      ? rdt_model_with_reward(model, budget.reward, error)
                                      : NULL;
        if (!paying)
            return false;
        goals->goal[goals->count++] =
            make_goal(paying, budget.at_most, budget.limit, options->discount);
    }
    return check_set(goals, model, error) &&
           (goals->blend = rdt_model_copy(goals->goal[1].model, error));
}

void rdt_goals_close(rdt_goals *goals) {
    for (size_t k = 1; k < goals->count; k++)
        rdt_model_free((rdt_model *)goals->goal[k].model);
    rdt_model_free(goals->blend);
}

/* A solve that stops short still has a bound, so its limit only ends the search. */
static rdt_solution *solve_inner(rdt_goals *goals, const rdt_goal *goal, const double *policy,
                                 rdt_error *error) {
    rdt_options options = goals->inner;
    options.minimize = goal->sign < 0;
    options.tolerance = fmax(goals->precision * goal->size, DBL_MIN);
    options.max_seconds = isnan(goals->deadline) ? NAN : fmax(goals->deadline - rdt_clock(), 0);
    rdt_solution *solution = rdt_evaluate(goal->model, goals->set, &options, policy, error);
    if (solution && solution->status != RDT_CERTIFIED && solution->status != RDT_PRECISION_LIMIT)
        goals->halt = solution->status;
    if (rdt_clock() > goals->deadline)
        goals->halt = RDT_TIME_LIMIT;
    return solution;
}

rdt_solution *rdt_goal_evaluate(rdt_goals *goals, size_t goal, const double *policy,
                                rdt_error *error) {
    rdt_solution *solution = solve_inner(goals, &goals->goal[goal], policy, error);
    if (!solution && goal > 0)
        rdt_error_prefix(error, "the reward '%s'",
                         goals->goal[goal].model->settings.text[RDT_REWARD_NAME]);
    return solution;
}

bool rdt_goals_value(rdt_goals *goals, rdt_candidate *candidate, double *gradients,
                     rdt_error *error) {
    size_t rows = goals->blend->rows;
    for (size_t k = 0; k < goals->count; k++) {
        rdt_solution *solution = rdt_goal_evaluate(goals, k, candidate->policy, error);
        bool done = solution && (!gradients || rdt_gradient(solution, gradients + k * rows, error));
        if (done) {
            candidate->value[k] = goals->goal[k].sign * solution->initial_value;
            candidate->error[k] = solution->error_bound;
        }
        rdt_solution_free(solution);
        if (!done)
            return false;
        for (size_t row = 0; gradients && row < rows; row++)
            gradients[k * rows + row] *= goals->goal[k].sign;
    }
    return true;
}

bool rdt_goals_blend(rdt_goals *goals, const double *weights, double *policy, double *ceiling,
                     rdt_error *error) {
    rdt_model *blend = goals->blend;
    rdt_goal sum = {blend, .sign = 1};
    memset(blend->reward, 0, blend->transitions * sizeof *blend->reward);
    for (size_t k = 0; k < goals->count; k++) {
        const rdt_goal *goal = &goals->goal[k];
        sum.size += weights[k] * goal->size;
        for (size_t row = 0; weights[k] > 0 && row < blend->rows; row++)
            for (size_t t = blend->row[row].first; t < blend->row[row + 1].first; t++)
                blend->reward[t] += weights[k] * goal->sign * rdt_model_reward(goal->model, row, t);
    }
    rdt_solution *solution =
        rdt_model_summarise(blend, error) ? solve_inner(goals, &sum, NULL, error) : NULL;
    if (!solution)
        return false;
    double rounding = 2 * (double)goals->count * DBL_EPSILON * sum.size;
    *ceiling = solution->initial_value + solution->error_bound + rounding;
    memcpy(policy, solution->policy, blend->rows * sizeof *policy);
    rdt_solution_free(solution);
    return true;
}
