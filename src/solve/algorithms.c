#include "solve/algorithms.h"

#include <string.h>

#include "base/memory.h"
#include "solve/vector.h"

enum {
    MOST_RESPONSES = 100, /* of nature to one policy */
    MOST_RELAXED_STEPS = 40,
    RELAXED_SWEEPS = 20,
    MANY_ACTIONS = 16,
};

static size_t states_of(const rdt_iteration *run) {
    return run->bellman->model->states;
}

static bool is_greedy(const rdt_iteration *run) {
    return !run->solution->details->fixed;
}

/* Values matter only up to a constant, and rounding is least when they are centred on 0. */
static void centre(rdt_iteration *run) {
    rdt_vector_add(run->values, 0, run->values,
                   -rdt_middle(rdt_vector_range(run->values, states_of(run))), states_of(run));
}

/* ---- Valuing a policy ---- */

/* A valued chain's residual is the same in every state, give or take the goal, so one state tells
 * it. */
static double chain_residual(const rdt_iteration *run, size_t state) {
    const rdt_bellman *bellman = run->bellman;
    double reward = rdt_bellman_reward(bellman, state);
    return reward +
           bellman->question.worth.discount *
               rdt_expectation(run->linear.chain.rows[state], run->values) -
           run->values[state];
}

/* Freezes both sides as of the last sweep, and values their chain to a residual of span `goal`. */
static bool value_chain(rdt_iteration *run, double goal, rdt_error *error) {
    run->linear.chain.discount = run->bellman->question.worth.discount * (1 - run->leak);
    if (!rdt_linear_freeze(&run->linear, run->bellman, error) ||
        !rdt_linear_solve(&run->linear, run->bellman->change, rdt_max(goal, run->sweep.error / 8),
                          run->values, error))
        return false;
    centre(run);
    run->drift = chain_residual(run, 0);
    return true;
}

/* Policy iteration for nature, until the policy's own residual meets the goal. */
static bool value_policy(rdt_iteration *run, double goal, rdt_error *error) {
    double chain_goal = goal / 2;
    for (int response = 0; response < MOST_RESPONSES; response++, chain_goal *= 0.8) {
        rdt_sweep sweep;
        if (!value_chain(run, chain_goal, error))
            return false;
        if (!run->bellman->host)
            break;
        if (!rdt_bellman_sweep(run->bellman, run->values, false, &sweep, error))
            return false;
        if (rdt_span(sweep.change) <= rdt_max(goal, 4 * sweep.error) ||
            rdt_solution_is_out_of_limits(run->solution))
            break;
    }
    return true;
}

/* ---- The textbook methods (Puterman, chapter 6) ---- */

/* Without a discount, half steps let a periodic chain converge. */
static bool value_iteration(rdt_iteration *run, __attribute__((unused)) rdt_error *error) {
    if (run->bellman->question.worth.discount < 1) {
        memcpy(run->values, run->bellman->result, states_of(run) * sizeof *run->values);
    } else {
        rdt_vector_add(run->values, 0.5, run->bellman->change, 0, states_of(run));
        centre(run);
    }
    return true;
}

static bool gauss_seidel(rdt_iteration *run, rdt_error *error) {
    return rdt_bellman_sweep_in_place(run->bellman, run->values, is_greedy(run), error);
}

/* Ties cannot make it cycle, since it ends on the certificate and not on a repeated policy. */
static bool policy_iteration(rdt_iteration *run, rdt_error *error) {
    return value_policy(run, 0, error);
}

/* Against nature it need not converge, so it falls back on value iteration while it stalls. */
static bool modified_policy_iteration(rdt_iteration *run, rdt_error *error) {
    size_t sweeps = run->solution->details->options.policy_sweeps;
    double halving = 1 / (1 - run->bellman->question.worth.discount);
    if (run->bellman->host &&
        (double)run->progress.stalled > RDT_PATIENCE + 4 * halving / (double)(sweeps + 1))
        sweeps = 0;
    value_iteration(run, error);
    for (rdt_sweep sweep; sweeps > 0 && !rdt_solution_is_out_of_limits(run->solution); sweeps--)
        if (!rdt_bellman_sweep(run->bellman, run->values, false, &sweep, error) ||
            !value_iteration(run, error))
            return false;
    return true;
}

/* Ho, Petrik and Wiesemann (2021), with the tolerances of their experiments. */
static bool partial_policy_iteration(rdt_iteration *run, rdt_error *error) {
    double discount = run->bellman->question.worth.discount;
    double shrinking = run->progress.stalled > RDT_PATIENCE ? rdt_min(discount * discount, 0.9)
                                                            : discount * discount;
    run->last_goal = rdt_min(shrinking * run->last_goal, rdt_span(run->sweep.change) / 2);
    return value_policy(run, run->last_goal, error);
}

/* ---- The tuned method ----
 *
 * Both sides are frozen and their chain is valued loosely. That is Newton's method: fast, but it
 * can cycle. While the span fails to halve it turns into partial policy iteration, which converges.
 */

static double tightening(const rdt_iteration *run, double rate) {
    return run->progress.stalled > RDT_PATIENCE
               ? pow(rate, (double)(run->progress.stalled - RDT_PATIENCE))
               : 1;
}

/* As Eisenstat and Walker choose it: the faster the span falls, the more a chain is worth solving.
 */
static double newton_goal(const rdt_iteration *run) {
    double span = rdt_span(run->sweep.change), fall = span / run->last_span;
    double loosest = run->bellman->question.worth.discount < 0.999 ? 0.1 : 0.02;
    double reduction = rdt_max(rdt_min(loosest, fall * fall), 1e-3);
    if (run->solution->iterations == 1)
        reduction = 0.05;
    else if (run->sweep.policy_changes == 0 && !run->bellman->host)
        reduction = 0;
    double goal = rdt_max(reduction * span, rdt_min(run->enough, span / 2));
    return goal * tightening(run, 0.9);
}

/* A policy that is still changing is not worth following far, and its far future is the hard part
 * of a slow chain. Nor should a loop that it closes by mistake move the values by much more than
 * their span. */
static double newton_leak(const rdt_iteration *run) {
    if (!run->linear.krylov || run->sweep.policy_changes == 0)
        return 0;
    double unrest = (double)run->sweep.policy_changes / (double)states_of(run);
    double residual =
        rdt_span(run->sweep.change) / rdt_span(rdt_vector_range(run->values, states_of(run)));
    return 0.03 * rdt_max(unrest, rdt_min(10 * residual, 1)) * tightening(run, 0.8);
}

/* While a slow chain's policy changes wholesale, a loose Krylov solve is noise to the states that
 * rewards have hardly reached. Relaxation is not, but it is thrown by a shift, so nothing is
 * centred. */
static bool relax(rdt_iteration *run, rdt_error *error) {
    run->relaxed_steps++;
    run->linear.chain.discount = run->bellman->question.worth.discount;
    run->progress = rdt_fresh_progress();
    return rdt_linear_freeze(&run->linear, run->bellman, error) &&
           rdt_linear_relax(&run->linear, run->bellman->change, RELAXED_SWEEPS, run->values, error);
}

static bool wants_relaxing(const rdt_iteration *run) {
    return run->linear.krylov && run->relaxed_steps < MOST_RELAXED_STEPS &&
           run->sweep.policy_changes > states_of(run) / 16 + 64 &&
           (run->relaxed_steps > 0 || rdt_span(run->sweep.change) > run->last_span);
}

static bool newton(rdt_iteration *run, rdt_error *error) {
    if (wants_relaxing(run))
        return relax(run, error);
    double goal = newton_goal(run);
    run->leak = newton_leak(run);
    bool contested = run->bellman->question.hostile && is_greedy(run);
    return contested && run->progress.stalled >= RDT_PATIENCE ? value_policy(run, 2 * goal, error)
                                                              : value_chain(run, goal, error);
}

/* One step of value iteration from zero, which needs no transitions. */
static void act_myopically(rdt_iteration *run) {
    const rdt_model *model = run->bellman->model;
    double sign = run->bellman->question.worth.reward_sign;
    bool greedy = is_greedy(run);
    for (size_t state = 0; state < model->states; state++) {
        uint32_t choice = run->bellman->choice[state];
        for (uint32_t row = choice + 1; greedy && row < model->first_row[state + 1]; row++)
            choice =
                sign * model->row[row].reward > sign * model->row[choice].reward ? row : choice;
        if (greedy)
            rdt_bellman_choose(run->bellman, state, choice);
        run->values[state] = rdt_is_terminal(model, state) ? 0 : sign * model->row[choice].reward;
    }
}

/* With many actions, a sweep over a sample of them costs little. If it shows the myopic values to
 * be far off, its step brings them so near that only the first true sweep has to read every row. */
static bool guess(rdt_iteration *run, rdt_error *error) {
    act_myopically(run);
    if (!is_greedy(run) || run->bellman->model->rows < MANY_ACTIONS * states_of(run) ||
        run->bellman->question.worth.discount == 1)
        return true;
    if (!rdt_bellman_sample(run->bellman, run->values, &run->sweep, error))
        return false;
    double span = rdt_span(run->sweep.change);
    return span < rdt_span(rdt_vector_range(run->values, states_of(run))) / 4 ||
           value_chain(run, span / 100, error);
}

/* ---- The loop ---- */

static bool (*const steps[])(rdt_iteration *, rdt_error *) = {
    [RDT_AUTO] = newton,
    [RDT_VALUE_ITERATION] = value_iteration,
    [RDT_GAUSS_SEIDEL] = gauss_seidel,
    [RDT_POLICY_ITERATION] = policy_iteration,
    [RDT_MODIFIED_POLICY_ITERATION] = modified_policy_iteration,
    [RDT_PARTIAL_POLICY_ITERATION] = partial_policy_iteration,
};

bool rdt_iteration_is_at_noise(const rdt_iteration *run) {
    rdt_algorithm algorithm = run->solution->details->options.algorithm;
    bool sweeps_only = algorithm == RDT_VALUE_ITERATION || algorithm == RDT_GAUSS_SEIDEL ||
                       algorithm == RDT_MODIFIED_POLICY_ITERATION;
    double patience = RDT_PATIENCE + (sweeps_only ? (double)run->solution->iterations / 8 : 0);
    return rdt_span(run->sweep.change) <= 16 * run->sweep.error &&
           (double)run->progress.stalled > patience;
}

static void note_progress(rdt_iteration *run) {
    rdt_note_progress(&run->progress, rdt_span(run->sweep.change), run->sweep.policy_changes);
    run->idle = run->solution->error_bound < run->best_bound * (1 - 1e-6) ? 0 : run->idle + 1;
    if (run->solution->error_bound < run->best_bound) {
        run->best_bound = run->solution->error_bound;
        run->best_discount = run->bellman->question.worth.discount;
        memcpy(run->best_values, run->values, states_of(run) * sizeof *run->values);
    }
}

static bool sweep_and_certify(rdt_iteration *run, const rdt_certifier *certifier,
                              rdt_error *error) {
    return rdt_bellman_sweep(run->bellman, run->values, is_greedy(run), &run->sweep, error) &&
           certifier->certify(run, error);
}

/* Policy iteration's bound can rise on the way, so an early end goes back to the best values. The
 * trace keeps the iterations as they were. */
static bool return_to_best(rdt_iteration *run, const rdt_certifier *certifier, rdt_error *error) {
    if (run->solution->error_bound <= run->best_bound)
        return true;
    if (run->best_discount != run->bellman->question.worth.discount)
        rdt_bellman_rediscount(run->bellman, run->values, run->best_discount);
    memcpy(run->values, run->best_values, states_of(run) * sizeof *run->values);
    run->solution->details->halted = true;
    bool swept = sweep_and_certify(run, certifier, error);
    run->solution->iterations--;
    return swept;
}

static bool loop(rdt_iteration *run, const rdt_certifier *certifier, rdt_error *error) {
    for (;;) {
        if (!sweep_and_certify(run, certifier, error))
            return false;
        if (rdt_solution_certify(run->solution))
            return true;
        note_progress(run);
        double discount = run->bellman->question.worth.discount, span = rdt_span(run->sweep.change);
        if (rdt_solution_is_out_of_limits(run->solution) || certifier->is_stuck(run))
            return return_to_best(run, certifier, error);
        if (run->bellman->question.worth.discount != discount)
            run->progress = rdt_fresh_progress(), run->last_goal = INFINITY;
        if (!steps[run->solution->details->options.algorithm](run, error))
            return false;
        run->last_span = span;
    }
}

bool rdt_iterate(rdt_solution *solution, const rdt_certifier *certifier, double enough,
                 rdt_error *error) {
    rdt_details *details = solution->details;
    const rdt_options *options = &details->options;
    rdt_iteration run = {solution,
                         &details->bellman,
                         details->basis,
                         .enough = enough,
                         .best_bound = INFINITY,
                         .progress = rdt_fresh_progress(),
                         .last_span = INFINITY,
                         .last_goal = INFINITY};
    run.bellman->question.accuracy = enough / 16;
    bool guesses = options->algorithm == RDT_AUTO && !options->start_values;
    bool done =
        RDT_NEW(run.best_values, details->model->states, error) &&
        rdt_linear_open(&run.linear, run.bellman, false, error) &&
        (guesses ? guess(&run, error) : rdt_take_basis(details, options->start_values, error)) &&
        loop(&run, certifier, error);
    rdt_bellman_get_policy(run.bellman, solution->policy);
    rdt_linear_close(&run.linear);
    free(run.best_values);
    return done;
}
