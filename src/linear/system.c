#include "linear/system.h"

#include <string.h>

#include "base/memory.h"
#include "linear/vector.h"

enum {
    TRIAL_STEPS = 4,        /* of Richardson's iteration, between two looks at its rate */
    FIRST_ITERATIONS = 100, /* of BiCGSTAB, in the first of its rounds */
    MOST_ROUNDS = 5,
    TINY_CHAIN = 16 /* which keeps plain steps, since they leave round values round */
};

/* Richardson's iteration has failed if its trial steps leave this much of the residual. */
static const double slow_ratio = 0.4;
/* So it has if a step is this many times the residual, since runs then take as long to mix. */
static const double longest_step = 16;
/* What an elimination may spend on each entry, and the least chance that an incomplete one keeps.
 */
static const double incomplete_work = 25, exact_work = 500, least_chance = 0.003;
/* What an iteration of BiCGSTAB costs in the same units. */
static const double iteration_work = 2;
/* Keeps an elimination from dividing by zero. */
static const double least_stopping = 1e-100;

bool rdt_system_open(rdt_system *system, rdt_error *error) {
    size_t size = system->matrix->size;
    system->patience = FIRST_ITERATIONS;
    return RDT_NEW(system->residual, size, error) && RDT_NEW(system->step, size, error) &&
           RDT_NEW(system->image, size, error) &&
           (!system->up_to_constant || RDT_NEW(system->step_image, size, error)) &&
           (system->method >= RDT_RICHARDSON ||
            (system->elimination = rdt_elimination_new(system->matrix, error)));
}

void rdt_system_close(rdt_system *system) {
    rdt_elimination_free(system->elimination);
    rdt_krylov_free(system->krylov);
    rdt_numbering_close(&system->numbering);
    free(system->residual);
    free(system->step);
    free(system->image);
    free(system->step_image);
}

/* ---- Elimination, which solves ((1 + stopping) I - P) x = b ---- */

static double stopping_of(const rdt_system *system) {
    return rdt_max(system->stopping, least_stopping);
}

/* Puts what the step leaves of b in the residual, and returns its size. */
static double find_left(rdt_system *system, const double *b) {
    const rdt_matrix *matrix = system->matrix;
    double *left = system->residual;
    rdt_matrix_apply(matrix, 1, system->step, left);
    rdt_vector_add(left, -1 - stopping_of(system), system->step, 0, matrix->size);
    rdt_vector_add(left, 1, b, 0, matrix->size);
    return rdt_magnitude(rdt_vector_range(left, matrix->size));
}

/* Iterative refinement. It fails unless each pass halves the residual. */
static bool refine(rdt_system *system, const double *b, double goal) {
    size_t size = system->matrix->size;
    for (double expected = rdt_magnitude(rdt_vector_range(b, size));; expected /= 2) {
        double left = find_left(system, b);
        if (left <= goal ||
            left <= 16 * DBL_EPSILON * rdt_magnitude(rdt_vector_range(system->step, size)))
            return true;
        if (!(left <= expected))
            return false;
        rdt_elimination_solve(system->elimination, system->residual,
                              &(rdt_wide){.lead = system->image});
        rdt_vector_add(system->step, 1, system->image, 0, size);
    }
}

/* Leaves the solution in the step, or goes on to the next method. */
static bool eliminate(rdt_system *system, const double *b, double goal, bool *solved,
                      rdt_error *error) {
    bool exact = system->method == RDT_EXACT_ELIMINATION, factored;
    rdt_elimination_plan plan = {stopping_of(system), .most_work = exact_work};
    if (!exact)
        plan =
            (rdt_elimination_plan){plan.stopping, incomplete_work, system->sequence, least_chance};
    if (!rdt_eliminate(system->elimination, &plan, &factored, error))
        return false;
    if (factored)
        rdt_elimination_solve(system->elimination, b, &(rdt_wide){.lead = system->step});
    if (!(*solved = factored && (exact || refine(system, b, goal))))
        system->method = factored ? RDT_EXACT_ELIMINATION : RDT_RICHARDSON;
    return true;
}

static void take_eliminated(rdt_system *system, double *values) {
    rdt_vector_add(values, 1 + stopping_of(system), system->step, 0, system->matrix->size);
    system->size = 0;
}

/* ---- Iteration ---- */

static double size_of(const rdt_system *system, rdt_range range) {
    return system->up_to_constant ? rdt_span(range) : rdt_magnitude(range);
}

static void take_image_as_residual(rdt_system *system) {
    double *residual = system->image;
    system->image = system->residual;
    system->residual = residual;
    system->size = size_of(system, rdt_vector_range(residual, system->matrix->size));
}

/* Adding the residual to the values leaves discount P times it. */
static void iterate(rdt_system *system, double *values, double goal, size_t most_steps) {
    for (size_t step = 0; step < most_steps && system->size > goal; step++) {
        rdt_vector_add(values, 1, system->residual, 0, system->matrix->size);
        rdt_matrix_apply(system->matrix, system->discount, system->residual, system->image);
        take_image_as_residual(system);
    }
}

/* Richardson's iteration, accelerated as Orthomin(2) (Vinsome, 1976): each step's image is
 * orthogonal to the last one's, and its length leaves the least residual. Means are taken out.
 * Returns the greatest length. */
static double iterate_up_to_constant(rdt_system *system, double *values, double goal, bool fresh) {
    size_t size = system->matrix->size;
    double *r = system->residual, *w = system->image, *p = system->step, *q = system->step_image;
    double longest = 0;
    rdt_vector_add(r, 0, r, -rdt_vector_mean(r, size), size);
    for (size_t step = 0; step < TRIAL_STEPS && system->size > goal; step++, fresh = false) {
        rdt_matrix_apply(system->matrix, -system->discount, r, w);
        rdt_vector_add(w, 1, r, -rdt_vector_mean(w, size), size);
        double turn = fresh ? 0 : -rdt_vector_projection(w, q, size);
        rdt_vector_scale_and_add(p, turn, r, size);
        rdt_vector_scale_and_add(q, turn, w, size);
        double length = rdt_vector_projection(r, q, size);
        rdt_vector_add(values, length, p, 0, size);
        rdt_vector_add(r, -length, q, 0, size);
        system->size = rdt_span(rdt_vector_range(r, size));
        longest = rdt_max(longest, length);
    }
    return longest;
}

/* Takes the step if it shrinks the true residual. */
static void try_step(rdt_system *system, double *values) {
    size_t size = system->matrix->size;
    rdt_matrix_apply(system->matrix, system->discount, system->step, system->image);
    rdt_vector_add(system->image, 1, system->residual, 0, size);
    if (size_of(system, rdt_vector_subtract(system->image, system->step, system->image, size)) <
        system->size) {
        rdt_vector_add(values, 1, system->step, 0, size);
        take_image_as_residual(system);
    }
}

/* Finds the step by an exact elimination, unless that costs more than BiCGSTAB's failures have. */
static bool step_by_elimination(rdt_system *system, bool *factored, rdt_error *error) {
    size_t size = system->matrix->size;
    rdt_elimination_plan plan = {rdt_max(1 / system->discount - 1, least_stopping),
                                 .most_work = iteration_work * (double)system->wasted};
    rdt_elimination *factors =
        rdt_elimination_new(system->transpose ? system->transpose : system->matrix, error);
    bool done = factors && rdt_eliminate(factors, &plan, factored, error);
    if (done && *factored) {
        if (system->transpose)
            rdt_elimination_solve_transposed(
                factors, memcpy(system->step, system->residual, size * sizeof *system->step));
        else
            rdt_elimination_solve(factors, system->residual, &(rdt_wide){.lead = system->step});
        rdt_vector_add(system->step, plan.stopping, system->step, 0, size);
    }
    rdt_elimination_free(factors);
    return done;
}

/* Long cycles and corridors stall any iteration, and only those have little fill. The search for an
 * order is dear, so one failed round is too few, and an elimination that gives up waits longer. */
static bool try_last_resort(rdt_system *system, double *values, size_t wasted, rdt_error *error) {
    bool factored;
    system->wasted += wasted;
    if (system->wasted <= system->patience)
        return true;
    if (!step_by_elimination(system, &factored, error))
        return false;
    if (factored)
        try_step(system, values);
    system->patience = factored ? 0 : 2 * system->wasted;
    system->wasted = 0;
    return true;
}

static bool prepare_bicgstab(rdt_system *system, rdt_error *error) {
    rdt_numbering *numbering = &system->numbering;
    return (system->krylov || (system->krylov = rdt_krylov_new(system->matrix, error))) &&
           rdt_renumber(numbering, system->matrix, error) &&
           rdt_krylov_factor(system->krylov, numbering->used ? &numbering->matrix : system->matrix,
                             system->discount, error);
}

/* Finds the step, and returns the iterations that it took. */
static size_t step_by_bicgstab(rdt_system *system, double reduction, size_t most) {
    const uint32_t *order = system->numbering.order;
    if (!system->numbering.used)
        return rdt_krylov_solve(system->krylov, system->residual, reduction, most, system->step);
    for (size_t place = 0; place < system->matrix->size; place++)
        system->step[place] = system->residual[order[place]];
    size_t used = rdt_krylov_solve(system->krylov, system->step, reduction, most, system->image);
    for (size_t place = 0; place < system->matrix->size; place++)
        system->step[order[place]] = system->image[place];
    return used;
}

static bool run_bicgstab(rdt_system *system, double *values, double goal, rdt_error *error) {
    size_t size = system->matrix->size, most = FIRST_ITERATIONS;
    double strictness = 1;
    for (int round = 0; round < MOST_ROUNDS && system->size > goal * (round ? 2 : 1); round++) {
        double before = system->size;
        /* A constant is the slowest part of a residual, and here it does not matter. */
        if (system->up_to_constant)
            rdt_vector_add(system->residual, 0, values, -rdt_vector_mean(system->residual, size),
                           size);
        size_t used = step_by_bicgstab(system, goal / before / (round + 1) / strictness, most);
        try_step(system, values);
        /* The method met its own goal and the true residual did not follow. */
        if (system->size == before && used < most)
            strictness *= 100;
        if (system->size == before || (used == most && system->size > before / 100)) {
            if (!try_last_resort(system, values, most, error))
                return false;
            most *= 2;
        }
        if (system->size == before)
            iterate(system, values, goal, 2 * used + TRIAL_STEPS);
    }
    return true;
}

static bool solve_iteratively(rdt_system *system, const double *b, double goal, double *values,
                              rdt_error *error) {
    memcpy(system->image, b, system->matrix->size * sizeof *b);
    take_image_as_residual(system);
    for (bool fresh = true; system->method == RDT_RICHARDSON && system->size > goal;
         fresh = false) {
        double before = system->size, length = 1;
        if (system->up_to_constant && system->matrix->size > TINY_CHAIN)
            length = iterate_up_to_constant(system, values, goal, fresh);
        else
            iterate(system, values, goal, TRIAL_STEPS);
        if (system->size > rdt_max(goal, slow_ratio * before) || length > longest_step) {
            system->method = RDT_BICGSTAB;
            if (system->pauses)
                return true;
        }
    }
    if (system->size > goal &&
        !(prepare_bicgstab(system, error) && run_bicgstab(system, values, goal, error)))
        return false;
    rdt_vector_add(values, 1, system->residual, 0, system->matrix->size);
    return true;
}

bool rdt_system_solve(rdt_system *system, const double *b, double goal, double *values,
                      rdt_error *error) {
    for (bool solved; system->method < RDT_RICHARDSON;) {
        if (!eliminate(system, b, goal, &solved, error))
            return false;
        if (solved) {
            take_eliminated(system, values);
            return true;
        }
    }
    return solve_iteratively(system, b, goal, values, error);
}
