/* `average`: the choice of a method, and the verdict on the errors that it proved.
 *
 * Most models have one gain, which iteration on the whole model finds fastest. Where it finds that
 * the gains differ, or the model falls into small components, strategy iteration gives each state
 * its own. */
#include "solve/average/average.h"

#include "bellman/long_run.h"
#include "linear/vector.h"

enum {
    LARGE_COMPONENT = 1000 /* which repays a first guess from iteration on the whole model */
};

typedef struct shape {
    size_t largest; /* component */
    size_t closed;  /* components that no run leaves, with all terminal states as one */
} shape;

static shape shape_of(const rdt_levels *levels, size_t states) {
    shape found = {1,
                   rdt_lone_states(levels, 0).count + (levels->first[2 * levels->count] < states)};
    for (size_t level = 0; level < levels->count; level++) {
        rdt_states cyclic = rdt_cyclic_states(levels, level);
        for (size_t place = 0, count; place < cyclic.count; place += count) {
            count = rdt_component_at(levels, cyclic, place).count;
            found.largest = count > found.largest ? count : found.largest;
            found.closed += level == 0;
        }
    }
    return found;
}

/* Under a shared budget, iteration can prove one gain that no stationary policy quite attains. */
static bool is_worth_iterating(const rdt_run *run, shape model) {
    if (run->options->algorithm != RDT_AUTO)
        return model.closed == 1;
    return model.largest >= LARGE_COMPONENT ||
           (model.closed == 1 && (2 * model.largest > run->problem->model->states ||
                                  rdt_bellman_couples_actions(&run->bellman)));
}

static void explain(rdt_run *run) {
    rdt_solution *solution = run->solution;
    rdt_range gains = rdt_vector_range(solution->gains, run->problem->model->states);
    if (solution->error_bound <= 1e-4 * rdt_magnitude(gains))
        rdt_solution_give_up_on_precision(
            solution, run->options->relative ? solution->relative_error : solution->error_bound);
    else if (rdt_bellman_couples_actions(&run->bellman) && !run->fixed)
        rdt_solution_give_up(solution, RDT_UNMET_ASSUMPTION,
                             "no stationary policy was found that is optimal to the tolerance, and "
                             "under an s-rectangular set none need exist");
    else
        rdt_solution_give_up(solution, RDT_PRECISION_LIMIT,
                             "runs take too long to settle, or the set comes too close to cutting "
                             "a transition, for rounding to allow a useful bound");
}

/* Nature's picks are kept, since the bias alone does not tell where she leads the run. */
static void take_gains(rdt_run *run, const double *gains, const double *errors) {
    rdt_solution *solution = run->solution;
    run->has_relative_error = true;
    solution->error_bound = solution->relative_error = 0;
    for (size_t state = 0; state < run->problem->model->states; state++) {
        solution->gains[state] = run->problem->sign * gains[state] + 0.0;
        solution->error_bound = rdt_max(solution->error_bound, errors[state]);
        solution->relative_error =
            rdt_max(solution->relative_error, errors[state] / (fabs(gains[state]) + RDT_TINY));
    }
    solution->gain = rdt_start_mean(run->problem, solution->gains);
    rdt_bellman_get_policy(&run->bellman, solution->policy);
    free(solution->details->basis);
    solution->details->basis = NULL;
    if (!rdt_run_certify(run) && !rdt_run_is_out_of_limits(run))
        explain(run);
}

/* An answer with one gain stands unless this one is better. */
static bool solve_by_state(rdt_run *run, const rdt_levels *levels, bool *taken, rdt_error *error) {
    rdt_solution *solution = run->solution;
    size_t states = run->problem->model->states;
    const double *basis = solution->details->basis;
    double *gains;
    if (!RDT_NEW(gains, 2 * states, error))
        return false;
    double *errors = gains + states;
    bool done = rdt_solve_gains(run, levels, basis, gains, errors, error);
    *taken = done && !(rdt_vector_range(errors, states).high > solution->error_bound);
    if (*taken)
        take_gains(run, gains, errors);
    free(gains);
    if (!done || *taken)
        return done;
    if (!rdt_run_is_out_of_limits(run))
        explain(run);
    rdt_bellman_set_policy(&run->bellman, solution->policy);
    return rdt_bellman_sweep(&run->bellman, basis, false, &(rdt_sweep){0}, error);
}

/* With several closed components one gain is unlikely, and iteration only supplies a guess. */
static bool find_gains(rdt_run *run, bool *by_state, rdt_error *error) {
    const rdt_model *model = run->problem->model;
    bool listed = !run->problem->binding || !run->problem->binding->unlisted;
    rdt_levels levels = {0};
    bool done = !listed || rdt_levels_open(&levels, model, NULL, error);
    shape found = done && listed ? shape_of(&levels, model->states) : (shape){model->states, 1};
    bool iterates = is_worth_iterating(run, found), guesses = found.closed > 1;
    done = done && (!iterates || rdt_solve_one_gain(run, guesses, error));
    rdt_status status = run->solution->status;
    if (!iterates || (guesses && status != RDT_CERTIFIED))
        run->solution->error_bound = INFINITY;
    if (done && (isinf(run->solution->error_bound) || status == RDT_UNMET_ASSUMPTION))
        done = solve_by_state(run, listed ? &levels : NULL, by_state, error);
    rdt_levels_close(&levels);
    return done;
}

bool rdt_solve_average(rdt_run *run, rdt_error *error) {
    rdt_solution *solution = run->solution;
    size_t states = run->problem->model->states;
    double *bias = solution->values;
    bool by_state = false, found;
    if (!RDT_NEW(solution->gains, states, error) || !find_gains(run, &by_state, error) ||
        !rdt_long_run_bias(&run->bellman, by_state, bias, &found, error))
        return false;
    /* The gain stands whatever becomes of the bias. The basis, if there is one, is a bias up to a
     * constant. */
    for (size_t state = 0; !found && state < states; state++)
        bias[state] = by_state ? NAN : solution->details->basis[state];
    /* Its row of the trace takes the place of the last that a limit allowed. */
    solution->iterations -= by_state && rdt_run_limit(run, true) == RDT_ITERATION_LIMIT;
    if (by_state &&
        !rdt_run_record(run, rdt_step_of(run, &(rdt_sweep){0}, solution->gain), bias, 0, error))
        return false;
    rdt_solution_set_values(solution, bias, 0);
    if (by_state) {
        solution->details->picks = run->bellman.host;
        run->bellman.host = NULL;
    }
    return true;
}
