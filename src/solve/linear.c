#include "solve/linear.h"

#include <string.h>

#include "base/memory.h"
#include "solve/direct.h"
#include "solve/vector.h"

enum {
    TRIAL_STEPS = 4,
    KRYLOV_ITERATIONS = 100,
    MOST_ROUNDS = 4
};

/* Plain iteration is slow if its trial steps leave this much of the residual. */
static const double slow_ratio = 0.3;

bool rdt_linear_open(rdt_linear *linear, rdt_bellman *bellman, rdt_error *error) {
    size_t states = bellman->model->states;
    *linear = (rdt_linear){0};
    return rdt_chain_open(&linear->chain, bellman, error) &&
           RDT_NEW(linear->residual, states, error) && RDT_NEW(linear->step, states, error) &&
           RDT_NEW(linear->image, states, error);
}

void rdt_linear_close(rdt_linear *linear) {
    rdt_krylov_free(linear->krylov);
    rdt_chain_close(&linear->chain);
    free(linear->residual);
    free(linear->step);
    free(linear->image);
}

static double take_image_as_residual(rdt_linear *linear) {
    double *residual = linear->image;
    linear->image = linear->residual;
    linear->residual = residual;
    return rdt_span(rdt_vector_range(residual, linear->chain.states));
}

/* Adding the residual to the values leaves discount P times it. Returns the new span. */
static double iterate(rdt_linear *linear, double *values, double span, double goal,
                      size_t most_steps) {
    for (size_t step = 0; step < most_steps && span > goal; step++) {
        rdt_vector_add(values, 1, linear->residual, 0, linear->chain.states);
        rdt_chain_apply(&linear->chain, linear->residual, linear->image);
        span = take_image_as_residual(linear);
    }
    return span;
}

/* Takes the step if it shrinks the true residual. Returns the span that then holds. */
static double try_step(rdt_linear *linear, double *values, double span) {
    size_t states = linear->chain.states;
    rdt_chain_apply(&linear->chain, linear->step, linear->image);
    rdt_vector_add(linear->image, 1, linear->residual, 0, states);
    if (!(rdt_span(rdt_vector_subtract(linear->image, linear->step, linear->image, states)) <
          span * 1)) {
        return span;
    }
    rdt_vector_add(values, 1, linear->step, 0, states);
    return take_image_as_residual(linear);
}

/* LU is worth a try if it costs no more than a few rounds of iteration have. */
static double try_direct(rdt_linear *linear, double *values, double span) {
    const rdt_chain *chain = &linear->chain;
    double affordable =
        10.0 * KRYLOV_ITERATIONS * (double)(rdt_chain_entries(chain) + chain->states);
    if (linear->direct_cost > affordable) {
        linear->direct_cost -= affordable / 2;
        return span;
    }
    memcpy(linear->step, linear->residual, chain->states * sizeof *linear->step);
    return rdt_direct_solve(chain, linear->step, 2 * affordable, &linear->direct_cost)
               ? try_step(linear, values, span)
               : span;
}

static void solve_slow_chain(rdt_linear *linear, double *values, double span, double goal) {
    size_t states = linear->chain.states;
    for (int round = 0; round < MOST_ROUNDS && span > goal * 2; round++) {
        double before = span;
        rdt_vector_add(linear->residual, 0, values, -rdt_vector_mean(linear->residual, states),
                       states);
        size_t used = rdt_krylov_solve(linear->krylov, linear->residual, goal / span,
                                       KRYLOV_ITERATIONS, linear->step);
        span = try_step(linear, values, span);
        if (used == KRYLOV_ITERATIONS && span > before / 100)
            span = try_direct(linear, values, span);
        if (span == before)
            span = iterate(linear, values, span, goal, 2 * used + TRIAL_STEPS);
    }
}

bool rdt_linear_improve(rdt_linear *linear, const rdt_bellman *bellman, double *values, double goal,
                        rdt_error *error) {
    size_t states = linear->chain.states;
    if (!rdt_chain_freeze(&linear->chain, bellman, !linear->krylov, error))
        return false;
    memcpy(linear->residual, bellman->change, states * sizeof *linear->residual);
    double span = rdt_span(rdt_vector_range(linear->residual, states));
    while (!linear->krylov && span > goal) {
        double before = span;
        span = iterate(linear, values, span, goal, TRIAL_STEPS);
        if (span > goal && span > slow_ratio * before &&
            !(linear->krylov = rdt_krylov_new(&linear->chain, error)))
            return false;
    }
    if (span > goal) {
        if (!rdt_krylov_factor(linear->krylov, error))
            return false;
        solve_slow_chain(linear, values, span, goal);
    }
    rdt_vector_add(values, 1, linear->residual, 0, states);
    return true;
}
