/* One gain for all states, as in a unichain or a communicating model.
 *
 * For any v, every state's gain lies between min d and max d, where d = Tv - v with no discount,
 * and that sweep's policy earns at least min d. This is the certificate of certificate.c for one
 * class, so it holds for periodic chains and for every kind of set.
 *
 * Value iteration works on T itself. The other methods work with a discount that rises towards 1,
 * where they converge whatever the chain's structure. A discounted sweep of w is an undiscounted
 * sweep of discount * w, so the certificate costs nothing more. */
#include "linear/vector.h"
#include "solve/average/average.h"
#include "solve/discounted/algorithms.h"

enum {
    MOST_GUESSES = 60
};

/* Of 1 - discount. */
static const double first_gap = 1e-3, least_gap = 1e-13;
/* What a rise of the discount leaves of that gap. After a steeper one the last policy is too poor a
 * start. */
static const double least_share = 0.03, most_share = 0.1;

static bool certify(rdt_iteration *work, rdt_error *error) {
    rdt_solution *solution = work->run->solution;
    const rdt_model *model = work->bellman->model;
    double *gains = solution->gains, sign = work->run->problem->sign;
    for (size_t state = 0; state < model->states; state++)
        gains[state] = sign * (work->bellman->change[state] +
                               (1 - work->bellman->question.worth.discount) * work->values[state]);
    rdt_sweep sweep = work->sweep;
    sweep.change = rdt_vector_range(gains, model->states);
    solution->error_bound = rdt_span(sweep.change) / 2 + 2 * sweep.error;
    solution->gain = rdt_middle(sweep.change) + 0.0;
    for (size_t state = 0; state < model->states; state++)
        gains[state] = rdt_is_terminal(model, state) ? 0 : solution->gain;
    return rdt_run_record(work->run, rdt_step_of(work->run, &sweep, solution->gain),
                          work->bellman->result, 0, error);
}

static bool give_up(rdt_iteration *work) {
    if (work->best_bound <= 64 * work->sweep.error &&
        work->best_bound <= RDT_NINE_DIGITS * fabs(work->run->solution->gain))
        return rdt_solution_give_up_on_precision(work->run->solution, work->best_bound);
    return rdt_solution_give_up(work->run->solution, RDT_UNMET_ASSUMPTION, "the gains differ");
}

/* The span of d is that of the discounted residual, plus what the discount itself adds. Once the
 * second leads, the discount rises. If gains differ, that part does not fall. */
static bool is_stuck(rdt_iteration *work) {
    const rdt_run *run = work->run;
    size_t states = work->bellman->model->states;
    double gap = 1 - work->bellman->question.worth.discount;
    double added = gap * rdt_span(rdt_vector_range(work->values, states));
    if (run->options->relative) {
        work->enough = run->options->tolerance / 2 *
                       rdt_max(fabs(run->solution->gain), run->solution->error_bound);
        work->bellman->question.accuracy = work->enough / 16;
    }
    if (gap == 0)
        return work->idle > 2000 + 2 * states && give_up(work);
    bool converged = rdt_span(work->sweep.change) <= added / 4 || rdt_iteration_is_at_noise(work);
    bool differ = gap < rdt_min(1e-5, 0.1 / (double)states) &&
                  added > 0.01 * run->solution->trace[0].error_bound;
    if (work->progress.stalled > 200 + states || !(added < 1e6 * work->best_bound) ||
        (converged && (differ || gap <= least_gap || work->sweep.error > work->enough ||
                       added < work->enough / 64)))
        return give_up(work);
    if (converged)
        rdt_bellman_rediscount(
            work->bellman, work->values,
            1 - rdt_max(gap * rdt_max(rdt_min(work->enough / 4 / added, most_share), least_share),
                        least_gap / 2));
    return false;
}

static bool is_good_guess(rdt_iteration *work) {
    bool enough = work->run->solution->iterations >= MOST_GUESSES;
    return enough ? give_up(work) : is_stuck(work);
}

/* Nature's model is later drawn from the basis, with no discount. */
bool rdt_solve_one_gain(rdt_run *run, bool guesses, rdt_error *error) {
    run->bellman.question.worth.discount =
        run->options->algorithm == RDT_VALUE_ITERATION ? 1 : 1 - first_gap;
    if (!rdt_iterate(run, &(rdt_certifier){certify, guesses ? is_good_guess : is_stuck},
                     run->options->tolerance / 2, error))
        return false;
    rdt_bellman_rediscount(&run->bellman, run->solution->details->basis, 1);
    return true;
}
