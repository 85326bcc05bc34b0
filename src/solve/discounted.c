/* The discounted solver: inexact policy iteration, stopped on two-sided bounds.
 *
 * Certificate. With d = Tv - v, the true values lie between Tv + g min d and Tv + g max d, where
 * g = discount / (1 - discount), for robust operators too (MacQueen, 1966; Puterman, 6.6). The
 * answer is their midpoint, and that sweep's policy earns at least the lower one. Any v will do, so
 * nothing between sweeps needs to be exact, and v is kept centred on 0, where rounding is least.
 *
 * Steps. Between sweeps both sides are frozen and their chain is valued loosely. That is Newton's
 * method: fast, but it can cycle. While the span of d fails to halve, the steps turn into partial
 * policy iteration (Ho, Petrik and Wiesemann, 2021) with a shrinking tolerance, which converges.
 */
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "solve/linear.h"
#include "solve/options.h"
#include "solve/solution.h"
#include "solve/vector.h"

enum {
    PATIENCE = 8,         /* sweeps without progress before the safeguard begins */
    MOST_RESPONSES = 100, /* of nature to one policy */
};

typedef struct solver {
    rdt_solution *solution;
    rdt_bellman *bellman;
    rdt_linear linear;
    double *values;
    double discount, tolerance;

    rdt_sweep sweep;
    double last_span;
    double milestone; /* the span when it last halved... */
    size_t stalled;   /* ...and the sweeps since then */
    double best_bound, *best_values;
} solver;

/* One step of value iteration from zero, which needs no transitions. */
static void guess(solver *run) {
    const rdt_model *model = run->bellman->model;
    double sign = run->bellman->question.worth.reward_sign;
    for (size_t state = 0; state < model->states; state++) {
        uint32_t *choice = &run->bellman->choice[state];
        for (uint32_t row = *choice + 1;
             !run->solution->details->fixed && row < model->first_row[state + 1]; row++)
            *choice =
                sign * model->row[row].reward > sign * model->row[*choice].reward ? row : *choice;
        run->values[state] = rdt_is_terminal(model, state) ? 0 : sign * model->row[*choice].reward;
    }
}

static void centre(solver *run) {
    size_t states = run->bellman->model->states;
    rdt_vector_add(run->values, 0, run->values, -rdt_middle(rdt_vector_range(run->values, states)),
                   states);
}

static bool sweep_and_certify(solver *run, rdt_error *error) {
    rdt_sweep *sweep = &run->sweep;
    if (!rdt_bellman_sweep(run->bellman, run->values, !run->solution->details->fixed, sweep, error))
        return false;
    double horizon = 1 / (1 - run->discount);
    double shift = run->discount * horizon * rdt_middle(sweep->change);
    double bound = horizon * (run->discount * rdt_span(sweep->change) / 2 + sweep->error) +
                   4 * DBL_EPSILON * fabs(shift);
    return rdt_solution_record(run->solution, run->bellman, sweep, shift, bound, error);
}

static void note_progress(solver *run) {
    double span = rdt_span(run->sweep.change);
    run->stalled++;
    if (span < run->milestone / 2) {
        run->milestone = span;
        run->stalled = 0;
    }
    if (run->solution->error_bound < run->best_bound) {
        run->best_bound = run->solution->error_bound;
        memcpy(run->best_values, run->values, run->bellman->model->states * sizeof *run->values);
    }
}

/* Value iteration halves the span within 1 / (1 - discount) sweeps, so a far longer stall means
 * that the operator is not what it should be. */
static bool is_stuck(solver *run) {
    double span = run->discount * rdt_span(run->sweep.change), noise = run->sweep.error;
    double floor = noise / (1 - run->discount);
    if ((span <= noise && floor > run->tolerance) ||
        (span <= 16 * noise && run->stalled > PATIENCE))
        return rdt_solution_give_up(
            run->solution, RDT_PRECISION_LIMIT,
            "rounding and the set's own error allow no bound below about %s; "
            "raise the tolerance",
            rdt_round_number(run->best_bound, 2).text);
    return (double)run->stalled > 200 + 20 / (1 - run->discount) &&
           rdt_solution_give_up(
               run->solution, RDT_PRECISION_LIMIT,
               "the error has stopped falling, so the set's answers may not be the worst cases");
}

/* The span to which the next chain's residual is brought. */
static double goal_of(const solver *run) {
    double span = rdt_span(run->sweep.change);
    double enough = run->tolerance * (1 - run->discount);
    double gain = span / run->last_span;
    double reduction = rdt_max(rdt_min(0.1, 1 * gain * gain), 1e-3);
    if (run->sweep.policy_changes == 0 && !run->bellman->host && run->solution->iterations > 1)
        reduction = 0;
    double goal = rdt_max(reduction * span, rdt_min(enough, span / 2));
    if (run->stalled > PATIENCE)
        goal *= pow(0.9, (double)run->stalled - PATIENCE);
    return rdt_max(goal, run->sweep.error / 8);
}

/* Lets nature respond to the policy until the policy's own residual meets the goal. */
static bool settle_nature(solver *run, double goal, rdt_error *error) {
    double chain_goal = goal / 2;
    for (int response = 0; response < MOST_RESPONSES; response++) {
        rdt_sweep sweep;
        if (!rdt_bellman_sweep(run->bellman, run->values, false, &sweep, error))
            return false;
        if (rdt_span(sweep.change) <= rdt_max(goal, 4 * sweep.error) ||
            rdt_solution_is_out_of_limits(run->solution))
            break;
        if (!rdt_linear_improve(&run->linear, run->bellman, run->values,
                                rdt_max(chain_goal, sweep.error / 8), error))
            return false;
        chain_goal *= 0.8;
        centre(run);
    }
    return true;
}

static bool step(solver *run, rdt_error *error) {
    double goal = goal_of(run);
    bool contested =
        run->bellman->host && run->bellman->question.hostile && !run->solution->details->fixed;
    run->last_span = rdt_span(run->sweep.change);
    if (!rdt_linear_improve(&run->linear, run->bellman, run->values, goal, error))
        return false;
    centre(run);
    return !contested || run->stalled < PATIENCE || settle_nature(run, 2 * goal, error);
}

/* Policy iteration's bound can rise on the way, so an early end goes back to the best values. */
static bool return_to_best(solver *run, rdt_error *error) {
    if (run->solution->error_bound <= run->best_bound)
        return true;
    memcpy(run->values, run->best_values, run->bellman->model->states * sizeof *run->values);
    run->solution->iterations--;
    return sweep_and_certify(run, error);
}

static bool iterate(solver *run, rdt_error *error) {
    for (;;) {
        if (!sweep_and_certify(run, error))
            return false;
        if (run->solution->error_bound <= run->tolerance) {
            run->solution->status = RDT_CERTIFIED;
            run->solution->reason[0] = '\0';
            return true;
        }
        note_progress(run);
        if (rdt_solution_is_out_of_limits(run->solution) || is_stuck(run))
            return return_to_best(run, error);
        if (!step(run, error))
            return false;
    }
}

static bool solve(rdt_solution *solution, rdt_bellman *bellman, rdt_error *error) {
    const rdt_options *options = &solution->details->options;
    solver run = {solution,
                  bellman,
                  .values = solution->details->basis,
                  .discount = options->discount,
                  .tolerance = options->tolerance,
                  .milestone = INFINITY,
                  .best_bound = INFINITY,
                  .best_values = solution->values};
    bellman->question.accuracy = run.tolerance * (1 - run.discount) / 16;
    guess(&run);
    bool solved = (!options->start_values ||
                   rdt_solution_take_basis(solution, options->start_values, error)) &&
                  rdt_linear_open(&run.linear, bellman, error) && iterate(&run, error);
    if (solved)
        rdt_solution_conclude(solution, bellman);
    rdt_linear_close(&run.linear);
    return solved;
}

rdt_solution *rdt_evaluate(const rdt_model *model, const rdt_set *set, const rdt_options *options,
                           const double *policy, rdt_error *error) {
    if (!rdt_options_check(options, true, error))
        return NULL;
    rdt_bellman bellman;
    rdt_solution *solution = rdt_solution_begin(&bellman, model, set, options, policy, error);
    return rdt_solution_end(solution, &bellman, solution && solve(solution, &bellman, error));
}

rdt_solution *rdt_solve(const rdt_model *model, const rdt_set *set, const rdt_options *options,
                        rdt_error *error) {
    return rdt_evaluate(model, set, options, NULL, error);
}
