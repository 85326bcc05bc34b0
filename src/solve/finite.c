/* Backward induction, for `finite` and for `reach` within a horizon. The operator does not expand
 * errors, so the bound is the discounted sum of the sweeps' own. */
#include <string.h>

#include "base/memory.h"
#include "solve/objectives.h"
#include "solve/vector.h"

/* What changed in the policy with one more step to go. */
typedef struct change {
    uint32_t sweep, row;
    double chance;
} change;

typedef struct rdt_schedule {
    bool recorded;
    size_t count; /* of changes, which follow the terminal values */
    double terminal_values[];
} rdt_schedule;

/* The true values are the basis, which is kept centred to spare rounding, plus the level. */
typedef struct induction {
    rdt_details *details;
    long double level;
    size_t sweeps;
    double error;
    rdt_sweep sweep;
} induction;

static bool sweep_back(induction *run, rdt_error *error) {
    rdt_bellman *bellman = &run->details->bellman;
    size_t states = bellman->model->states;
    double discount = run->details->options.discount, *values = run->details->basis;
    if (run->sweeps > 0) {
        /* A chance of exactly 0 or 1 should stay so. */
        double middle =
            run->details->target ? 0 : rdt_middle(rdt_vector_range(bellman->result, states));
        memcpy(values, bellman->result, states * sizeof *values);
        rdt_vector_add(values, 0, values, -middle, states);
        run->level += middle;
    }
    if (!rdt_bellman_sweep(bellman, values, !run->details->fixed, &run->sweep, error))
        return false;
    double drift = (double)((1 - (long double)discount) * run->level);
    run->sweep.change = (rdt_range){run->sweep.change.low - drift, run->sweep.change.high - drift};
    run->level *= discount;
    run->error =
        discount * run->error + run->sweep.error + 2 * (double)(LDBL_EPSILON * fabsl(run->level));
    run->sweeps++;
    return true;
}

static induction begin(rdt_details *details) {
    double steps = rdt_min(details->options.horizon, 1 / (1 - details->options.discount));
    details->bellman.question.accuracy = details->options.tolerance / 16 / rdt_max(steps, 1);
    memcpy(details->basis, details->schedule->terminal_values,
           details->model->states * sizeof *details->basis);
    return (induction){.details = details};
}

/* Each sweep still to come moves the values by no more than the last did. */
static double bound_of(const induction *run) {
    const rdt_options *options = &run->details->options;
    double left = rdt_min(options->horizon - (double)run->sweeps,
                          options->discount / (1 - options->discount));
    return run->error + left * (rdt_magnitude(run->sweep.change) + 2 * run->sweep.error) +
           2 * DBL_EPSILON * fabs((double)run->level);
}

bool rdt_solve_finite(rdt_solution *solution, rdt_error *error) {
    rdt_details *details = solution->details;
    size_t bytes = details->model->states * sizeof *details->basis;
    if (!rdt_take_basis(details, details->options.terminal_values, error) ||
        !(details->schedule = rdt_allocate(sizeof(rdt_schedule) + bytes, 1, error)))
        return false;
    memcpy(details->schedule->terminal_values, details->basis, bytes);
    induction run = begin(details);
    rdt_solution_set_values(solution, details->basis, 0);
    while ((double)run.sweeps < details->options.horizon &&
           !(run.sweeps > 0 && rdt_solution_is_out_of_limits(solution))) {
        if (!sweep_back(&run, error))
            return false;
        solution->error_bound = bound_of(&run);
        rdt_solution_set_values(solution, details->bellman.result, (double)run.level);
        if (!rdt_solution_record(solution, &run.sweep, solution->initial_value,
                                 details->bellman.result, (double)run.level, error))
            return false;
    }
    rdt_bellman_get_policy(&details->bellman, solution->policy);
    if (solution->status == RDT_CERTIFIED && !rdt_solution_certify(solution))
        rdt_solution_give_up_on_precision(solution, solution->error_bound);
    return true;
}

static change *changes_of(rdt_schedule *schedule, size_t states) {
    return (change *)(schedule->terminal_values + states);
}

static bool note_changes(const induction *run, double *policy, size_t *capacity, rdt_error *error) {
    rdt_details *details = run->details;
    const rdt_model *model = details->model;
    size_t header = sizeof(rdt_schedule) + model->states * sizeof(double);
    for (size_t state = 0; state < model->states; state++)
        for (uint32_t row = model->first_row[state]; row < model->first_row[state + 1]; row++) {
            double chance = rdt_bellman_chance(&details->bellman, state, row);
            if (chance == policy[row])
                continue;
            if (!rdt_reserve(&details->schedule, capacity,
                             header + (details->schedule->count + 1) * sizeof(change), 1, error))
                return false;
            changes_of(details->schedule, model->states)[details->schedule->count++] =
                (change){(uint32_t)run->sweeps, row, chance};
            policy[row] = chance;
        }
    return true;
}

/* The solve repeats to the last bit, so it need not keep every step's policy unless one is wanted.
 */
static bool record(rdt_solution *solution, double *policy, rdt_error *error) {
    rdt_details *details = solution->details;
    size_t capacity = 0;
    bool sound = rdt_solution_reopen(solution, error);
    induction run = begin(details);
    details->schedule->count = 0;
    memset(policy, 0, details->model->rows * sizeof *policy);
    while (sound && run.sweeps < solution->iterations)
        sound = sweep_back(&run, error) && note_changes(&run, policy, &capacity, error);
    rdt_solution_release(solution);
    return details->schedule->recorded = sound;
}

bool rdt_solution_policy_at(rdt_solution *solution, size_t step, double *policy, rdt_error *error) {
    rdt_details *details = solution->details;
    if (!details->schedule)
        return rdt_fail(error, RDT_BAD_USAGE,
                        "only a solution with a horizon has a policy for each step");
    if ((double)step >= details->options.horizon)
        return rdt_fail(error, RDT_BAD_USAGE, "steps run from 0 to below the horizon of %.0f",
                        details->options.horizon);
    if (!details->schedule->recorded && !record(solution, policy, error))
        return false;
    const change *changes = changes_of(details->schedule, details->model->states);
    memset(policy, 0, details->model->rows * sizeof *policy);
    for (size_t i = 0; i < details->schedule->count &&
                       changes[i].sweep <= (size_t)details->options.horizon - step;
         i++)
        policy[changes[i].row] = changes[i].chance;
    return true;
}
