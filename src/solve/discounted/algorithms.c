#include "solve/discounted/algorithms.h"

#include <string.h>

#include "base/memory.h"
#include "linear/vector.h"
#include "solve/discounted/newton.h"

/* ---- The textbook methods (Puterman, chapter 6) ---- */

/* Without a discount, half steps let a periodic chain converge. */
static bool value_iteration(rdt_iteration *work, __attribute__((unused)) rdt_error *error) {
    if (work->bellman->question.worth.discount < 1) {
        memcpy(work->values, work->bellman->result,
               rdt_iteration_states(work) * sizeof *work->values);
    } else {
        rdt_vector_add(work->values, 0.5, work->bellman->change, 0, rdt_iteration_states(work));
        rdt_iteration_centre(work);
    }
    return true;
}

static bool gauss_seidel(rdt_iteration *work, rdt_error *error) {
    return rdt_bellman_sweep_in_place(work->bellman, work->values, rdt_iteration_is_greedy(work),
                                      error);
}

/* Ties cannot make it cycle, since it ends on the certificate and not on a repeated policy. */
static bool policy_iteration(rdt_iteration *work, rdt_error *error) {
    return rdt_value_policy(work, 0, error);
}

/* Against nature it need not converge, so it falls back on value iteration while it stalls. */
static bool modified_policy_iteration(rdt_iteration *work, rdt_error *error) {
    size_t sweeps = work->run->options->policy_sweeps;
    double halving = 1 / (1 - work->bellman->question.worth.discount);
    if (work->bellman->host &&
        (double)work->progress.stalled > RDT_PATIENCE + 4 * halving / (double)(sweeps + 1))
        sweeps = 0;
    value_iteration(work, error);
    for (rdt_sweep sweep; sweeps > 0 && !rdt_run_is_out_of_limits(work->run); sweeps--)
        if (!rdt_bellman_sweep(work->bellman, work->values, false, &sweep, error) ||
            !value_iteration(work, error))
            return false;
    return true;
}

/* Ho, Petrik and Wiesemann (2021), with the tolerances of their experiments. */
static bool partial_policy_iteration(rdt_iteration *work, rdt_error *error) {
    double discount = work->bellman->question.worth.discount;
    double shrinking = work->progress.stalled > RDT_PATIENCE ? rdt_min(discount * discount, 0.9)
                                                             : discount * discount;
    work->last_goal = rdt_min(shrinking * work->last_goal, rdt_span(work->sweep.change) / 2);
    return rdt_value_policy(work, work->last_goal, error);
}

/* ---- The loop ---- */

static bool (*const steps[])(rdt_iteration *, rdt_error *) = {
    [RDT_AUTO] = rdt_newton_step,
    [RDT_VALUE_ITERATION] = value_iteration,
    [RDT_GAUSS_SEIDEL] = gauss_seidel,
    [RDT_POLICY_ITERATION] = policy_iteration,
    [RDT_MODIFIED_POLICY_ITERATION] = modified_policy_iteration,
    [RDT_PARTIAL_POLICY_ITERATION] = partial_policy_iteration,
};

bool rdt_iteration_is_at_noise(const rdt_iteration *work) {
    rdt_algorithm algorithm = work->run->options->algorithm;
    bool sweeps_only = algorithm == RDT_VALUE_ITERATION || algorithm == RDT_GAUSS_SEIDEL ||
                       algorithm == RDT_MODIFIED_POLICY_ITERATION;
    double patience =
        RDT_PATIENCE + (sweeps_only ? (double)work->run->solution->iterations / 8 : 0);
    return rdt_span(work->sweep.change) <= 16 * work->sweep.error &&
           (double)work->progress.stalled > patience;
}

static void note_progress(rdt_iteration *work) {
    rdt_note_progress(&work->progress, rdt_span(work->sweep.change), work->sweep.policy_changes);
    work->idle =
        work->run->solution->error_bound < work->best_bound * (1 - 1e-6) ? 0 : work->idle + 1;
    if (work->run->solution->error_bound < work->best_bound) {
        work->best_bound = work->run->solution->error_bound;
        work->best_discount = work->bellman->question.worth.discount;
        memcpy(work->best_values, work->values, rdt_iteration_states(work) * sizeof *work->values);
    }
}

static bool sweep_and_certify(rdt_iteration *work, const rdt_certifier *certifier,
                              rdt_error *error) {
    return rdt_bellman_sweep(work->bellman, work->values, rdt_iteration_is_greedy(work),
                             &work->sweep, error) &&
           certifier->certify(work, error);
}

/* Policy iteration's bound can rise on the way, so an early end goes back to the best values. The
 * trace keeps the iterations as they were. */
static bool return_to_best(rdt_iteration *work, const rdt_certifier *certifier, rdt_error *error) {
    if (work->run->solution->error_bound <= work->best_bound)
        return true;
    if (work->best_discount != work->bellman->question.worth.discount)
        rdt_bellman_rediscount(work->bellman, work->values, work->best_discount);
    memcpy(work->values, work->best_values, rdt_iteration_states(work) * sizeof *work->values);
    bool halted = work->run->halted;
    work->run->halted = true; /* which hides this sweep from the observer */
    bool swept = sweep_and_certify(work, certifier, error);
    work->run->halted = halted;
    work->run->solution->iterations--;
    return swept;
}

static bool loop(rdt_iteration *work, const rdt_certifier *certifier, rdt_error *error) {
    for (;;) {
        if (!sweep_and_certify(work, certifier, error))
            return false;
        if (rdt_run_certify(work->run))
            return true;
        note_progress(work);
        double discount = work->bellman->question.worth.discount,
               span = rdt_span(work->sweep.change);
        if (rdt_run_is_out_of_limits(work->run) || certifier->is_stuck(work))
            return return_to_best(work, certifier, error);
        if (work->bellman->question.worth.discount != discount) {
            work->progress = rdt_fresh_progress(), work->last_goal = INFINITY;
            work->has_fallen_back = false;
            work->sweep.change =
                rdt_vector_range(work->bellman->change, rdt_iteration_states(work));
        }
        if (!steps[work->run->options->algorithm](work, error))
            return false;
        work->last_span = span;
    }
}

static bool equip(rdt_iteration *work, rdt_error *error) {
    size_t states = rdt_iteration_states(work);
    work->system = (rdt_system){&work->chain.matrix, RDT_RICHARDSON, .up_to_constant = true};
    return RDT_NEW(work->run->solution->details->basis, states, error) &&
           RDT_NEW(work->best_values, states, error) && RDT_NEW(work->residual, states, error) &&
           rdt_chain_open(&work->chain, work->bellman, error) &&
           rdt_system_open(&work->system, error);
}

static bool start(rdt_iteration *work, rdt_error *error) {
    const rdt_run *run = work->run;
    work->values = run->solution->details->basis;
    bool automatic = run->options->algorithm == RDT_AUTO;
    if (automatic && !run->start_values) {
        rdt_newton_start(work);
        return true;
    }
    /* Against nature's last picks, a policy that has moved a little is valued all but exactly. */
    return rdt_take_values(run->problem, run->start_values, work->values, error) &&
           (!(automatic && run->fixed && run->has_picks) ||
            rdt_value_other_chain(work, 1e-7, error));
}

bool rdt_iterate(rdt_run *run, const rdt_certifier *certifier, double enough, rdt_error *error) {
    rdt_iteration work = {run,
                          &run->bellman,
                          .enough = enough,
                          .best_bound = INFINITY,
                          .progress = rdt_fresh_progress(),
                          .last_span = INFINITY,
                          .last_goal = INFINITY};
    work.bellman->question.accuracy = enough / 16;
    bool done = equip(&work, error) && start(&work, error) && loop(&work, certifier, error);
    rdt_bellman_get_policy(work.bellman, run->solution->policy);
    rdt_system_close(&work.system);
    rdt_chain_close(&work.chain);
    free(work.best_values);
    free(work.residual);
    return done;
}
