/* `total` and `reach` without a horizon: the rules of their game, the choice of a method, and the
 * verdict on the errors that it proved. */
#include "solve/total/component.h"
#include "solve/total/topological.h"

/* Without a tolerance, values with rewards of one sign also get this relative error. */
static const double six_digits = 5e-7;
/* No search aims at an error below a share of the value: the first where nine digits may certify,
 * and else the second. */
static const double default_floor = 256 * DBL_EPSILON, least_floor = 2 * DBL_EPSILON;
/* With rewards of both signs only absolute errors add up, so a relative tolerance is aimed at
 * values as small as this. */
static const double least_size = 1e-6;

static size_t find_payer(const rdt_run *run, double sign) {
    for (size_t state = 0;
         !run->problem->objective->ignores_rewards && state < run->problem->model->states; state++)
        if (!rdt_ends_run(run->problem, state) && rdt_may_pay(&run->bellman, state, sign))
            return state;
    return RDT_NONE;
}

static bool find_rules(const rdt_run *run, rdt_rules *rules, rdt_error *error) {
    const rdt_problem *problem = run->problem;
    double sign = problem->sign;
    size_t loser = find_payer(run, -sign);
    *rules = (rdt_rules){.chances = problem->objective->ignores_rewards};
    rules->idle = problem->target && !rules->chances ? sign * INFINITY : 0;
    if (rules->idle != 0 && loser != RDT_NONE)
        return rdt_fail(error, RDT_BAD_INPUT,
                        "state '%s' has a negative reward, which total with a target does not "
                        "allow; negate the rewards and switch the direction, or drop the target",
                        rdt_model_state_name(problem->model, loser));
    double least = loser != RDT_NONE ? -INFINITY : 0;
    double most = rules->chances                                           ? 1
                  : loser == RDT_NONE || find_payer(run, sign) != RDT_NONE ? INFINITY
                                                                           : 0;
    rules->caps = sign > 0 ? (rdt_range){least, most} : (rdt_range){-most, -least};
    return true;
}

static rdt_allowance goal_of(const rdt_options *options, const rdt_rules *rules) {
    if (!rdt_has_one_sign(rules))
        return (rdt_allowance){options->tolerance * (options->relative ? least_size : 1), INFINITY};
    if (options->relative)
        return (rdt_allowance){INFINITY, options->tolerance};
    return (rdt_allowance){options->tolerance, rdt_has_tolerance(options) ? INFINITY : six_digits};
}

/* A run that ends anywhere but at its target has idled for ever. */
static void set_end_values(const rdt_subgame *whole) {
    const rdt_problem *problem = whole->run->problem;
    rdt_worth *worth = &whole->bellman->question.worth;
    worth->idle = rdt_clamp(whole->rules->idle, (rdt_range){-RDT_HUGE, RDT_HUGE});
    for (size_t state = 0; problem->target && state < whole->count; state++)
        if (problem->stopped[state]) {
            whole->values[state] = problem->target[state]
                                       ? problem->sign * problem->objective->target_value
                                       : worth->idle;
            worth->has_infinite |= fabs(whole->values[state]) >= RDT_HUGE;
        }
}

/* Start values are checked here, and taken by each component when its turn comes. */
static bool check_start_values(const rdt_subgame *whole, bool keeps, rdt_error *error) {
    const rdt_run *run = whole->run;
    for (size_t state = 0; run->start_values && state < whole->count; state++) {
        if (rdt_ends_run(run->problem, state))
            continue;
        if (!rdt_take_value(run->problem, run->start_values, state, whole->values, error))
            return false;
        whole->values[state] *= keeps;
    }
    return true;
}

/* Nature can make one component of everything if she may use unlisted states, and the named methods
 * work on the whole model as they do in the textbook. */
static bool solve(rdt_subgame *whole, rdt_error *error) {
    const rdt_run *run = whole->run;
    bool by_components = run->options->algorithm == RDT_AUTO &&
                         !(run->problem->binding && run->problem->binding->unlisted);
    if (!check_start_values(whole, !by_components, error))
        return false;
    if (by_components)
        return rdt_solve_components(whole, error);
    if (!RDT_NEW(whole->settled, whole->count, error))
        return false;
    for (size_t state = 0; state < whole->count; state++)
        whole->settled[state] = rdt_ends_run(run->problem, state);
    whole->bellman->question.worth.has_infinite =
        rdt_has_one_sign(whole->rules) && !rdt_bellman_couples_actions(whole->bellman);
    whole->goal = (rdt_allowance){whole->goal.absolute / 2, whole->goal.relative / 2};
    whole->traced = true;
    return rdt_solve_subgame(whole, run->options->algorithm, false, error);
}

static bool has_large_value(const rdt_run *run) {
    for (size_t state = 0; state < run->problem->model->states; state++)
        if (isfinite(run->solution->values[state]) &&
            fabs(run->solution->values[state]) >= RDT_LARGE)
            return true;
    return false;
}

static void explain(const rdt_run *run, const rdt_rules *rules) {
    rdt_solution *solution = run->solution;
    double reached = run->options->relative ? solution->relative_error : solution->error_bound;
    if (has_large_value(run))
        rdt_solution_give_up(solution, RDT_PRECISION_LIMIT,
                             "a total seems to be 1e40 or more, which is beyond what can be "
                             "certified; if it is finite, scale the rewards down");
    else if (rules->chances ? solution->error_bound < 0.25 : isfinite(solution->error_bound))
        rdt_solution_give_up_on_precision(solution, reached);
    else if (!rdt_has_one_sign(rules))
        rdt_solution_give_up(
            solution, RDT_UNMET_ASSUMPTION,
            "a run may last for ever, or nearly, in a loop that mixes gains and losses, so its "
            "total may not exist; use a discount, a horizon or the average");
    else
        rdt_solution_give_up(solution, RDT_PRECISION_LIMIT,
                             "runs last too long, or the set comes too close to cutting a "
                             "transition, for rounding to allow a useful bound");
}

/* Without a tolerance, a limit that cost small values their digits leaves the solve uncertified.
 * Large values may go by nine digits: an error of half that, over the value plus the knee, is
 * within either nine digits or the tolerance. */
static void give_verdict(rdt_run *run, const rdt_subgame *whole) {
    bool by_digits =
        run->has_relative_error && !rdt_has_tolerance(run->options) && !run->options->relative;
    if (by_digits && whole->errors.relative > 2 * six_digits && rdt_run_is_out_of_limits(run))
        return;
    if (!(by_digits && whole->errors.blended <= RDT_NINE_DIGITS / 2) && !rdt_run_certify(run) &&
        !rdt_run_is_out_of_limits(run))
        explain(run, whole->rules);
}

/* The last row of the trace has the bounds. It takes the place of one that the limit allowed. */
static bool record_bounds(rdt_run *run, rdt_error *error) {
    rdt_solution *solution = run->solution;
    double *values = solution->values;
    rdt_step step = rdt_step_of(run, &(rdt_sweep){0}, 0);
    if (solution->iterations > 0 && (run->halted || run->options->algorithm != RDT_AUTO ||
                                     rdt_run_limit(run, true) == RDT_ITERATION_LIMIT))
        solution->trace[solution->iterations - 1].error_bound = step.error_bound;
    else if (!rdt_run_record(run, step, values, 0, error))
        return false;
    for (size_t state = 0; state < run->problem->model->states; state++)
        values[state] = rdt_users_value(run->problem, values[state]);
    solution->initial_value = rdt_start_mean(run->problem, values);
    step = rdt_step_of(run, &(rdt_sweep){0}, solution->initial_value);
    solution->trace[solution->iterations - 1].lower = step.lower;
    solution->trace[solution->iterations - 1].upper = step.upper;
    return true;
}

bool rdt_solve_total(rdt_run *run, rdt_error *error) {
    rdt_solution *solution = run->solution;
    rdt_rules rules;
    if (!find_rules(run, &rules, error))
        return false;
    bool by_digits = rdt_has_one_sign(&rules) && !rdt_has_tolerance(run->options);
    rdt_subgame whole = {run,
                         &rules,
                         &run->bellman,
                         .count = run->problem->model->states,
                         .values = solution->values,
                         .goal = goal_of(run->options, &rules),
                         .floor = by_digits ? default_floor : least_floor};
    set_end_values(&whole);
    bool done = solve(&whole, error);
    free(whole.settled);
    run->has_relative_error = rdt_has_one_sign(&rules);
    solution->error_bound = rdt_min(whole.errors.absolute, rules.caps.high - rules.caps.low);
    solution->relative_error = whole.errors.relative;
    if (!done || !record_bounds(run, error))
        return false;
    give_verdict(run, &whole);
    rdt_bellman_get_policy(&run->bellman, solution->policy);
    solution->details->picks = run->bellman.host;
    run->bellman.host = NULL;
    return true;
}
