#include "linear/renewal.h"

#include <string.h>

#include "linear/vector.h"

enum {
    SMALL_CHAIN = 64, /* for which elimination is always cheap */
    MIXING_STEPS = 16,
    MOST_ANCHORINGS = 4
};

/* A chain mixes fast if its steps leave less than this of the span of a rough vector. */
static const double mixed_span = 0.01;
/* An anchor will do if no state is visited this many times as often. */
static const double most_visits = 1e3;
static const double usual_work = 1000, full_reduction = 1e-13, rough_reduction = 1e-3;
/* Keeps an elimination's sums finite. */
static const double least_stopping = 1e-290;

bool rdt_renewal_open(rdt_renewal *work, const rdt_matrix *chain, rdt_error *error) {
    size_t states = chain->size;
    *work = (rdt_renewal){chain, .converged = true, .most_work = usual_work, .cut = *chain,
                          .transpose = *chain};
    work->cut.rows = work->transpose.rows = NULL;
    work->ahead = (rdt_system){&work->cut, RDT_RICHARDSON, .discount = 1};
    work->back = (rdt_system){&work->transpose, RDT_RICHARDSON, .discount = 1};
    return RDT_NEW(work->cut.rows, states, error) && RDT_NEW(work->anchor, states, error) &&
           RDT_NEW(work->share, states, error) && RDT_NEW(work->b, states, error);
}

void rdt_renewal_close(rdt_renewal *work) {
    rdt_system_close(&work->ahead);
    rdt_system_close(&work->back);
    rdt_elimination_free(work->elimination);
    rdt_matrix_close(&work->cut);
    rdt_matrix_close(&work->transpose);
    free(work->columns.chance);
    free(work->anchor);
    free(work->share);
    free(work->b);
}

/* ---- Iteration ---- */

static bool iterate(rdt_renewal *work, rdt_system *system, double reduction, double *x,
                    rdt_error *error) {
    size_t states = work->chain->size;
    double goal = reduction * rdt_magnitude(rdt_vector_range(x, states));
    memcpy(work->b, x, states * sizeof *x);
    memset(x, 0, states * sizeof *x);
    if (!rdt_system_solve(system, work->b, goal, x, error))
        return false;
    work->converged &=
        system->size <= rdt_max(1e4 * goal, 1e-12 * rdt_magnitude(rdt_vector_range(x, states)));
    return true;
}

static bool transpose(rdt_renewal *work, const rdt_matrix *matrix, double discount,
                      rdt_error *error) {
    size_t states = matrix->size;
    rdt_entries *store = &work->columns;
    if ((!work->transpose.rows &&
         !(RDT_NEW(work->transpose.rows, states, error) && rdt_system_open(&work->ahead, error) &&
           rdt_system_open(&work->back, error))) ||
        !rdt_entries_reset(store, (uint32_t)rdt_matrix_entries(matrix, 0, states) + 1, error))
        return false;
    const rdt_successors *rows = matrix->rows;
    rdt_successors *columns = work->transpose.rows;
    work->back.discount = discount;
    work->back.transpose = matrix;
    memset(columns, 0, states * sizeof *columns);
    for (size_t state = 0; state < states; state++)
        for (size_t i = 0; i < rows[state].count; i++)
            columns[rows[state].next[i]].count++;
    for (size_t state = 0, used = 0; state < states; state++) {
        size_t count = columns[state].count;
        columns[state] = (rdt_successors){store->chance + used, store->next + used, .count = 0};
        used += count;
    }
    for (uint32_t state = 0; state < states; state++)
        for (size_t i = 0; i < rows[state].count; i++) {
            rdt_successors *column = &columns[rows[state].next[i]];
            size_t place = (size_t)(column->next - store->next) + column->count++;
            store->chance[place] = rows[state].chance[i];
            store->next[place] = state;
        }
    return true;
}

/* Tries the fractional parts of multiples of the golden ratio. */
static bool mixes_fast(rdt_renewal *work) {
    size_t states = work->chain->size;
    for (size_t state = 0; state < states; state++)
        work->b[state] = (uint32_t)(state * 0x9e3779b9U) * 0x1p-32;
    for (int step = 0; step < MIXING_STEPS; step += 2) {
        rdt_matrix_apply(work->chain, 1, work->b, work->share);
        rdt_matrix_apply(work->chain, 1, work->share, work->b);
        if (rdt_span(rdt_vector_range(work->b, states)) < mixed_span)
            return true;
    }
    return false;
}

/* ---- The cut ---- */

/* Moves each anchor to the state of its class that has most of `share`. */
static void move_anchors(rdt_renewal *work) {
    uint32_t *anchor = work->anchor;
    double *best = work->b; /* by old anchor: the number of a state */
    for (size_t state = 0; state < work->chain->size; state++)
        best[state] = (double)state;
    for (size_t state = 0; state < work->chain->size; state++)
        if (anchor[state] != RDT_FAR &&
            work->share[state] > work->share[(size_t)best[anchor[state]]])
            best[anchor[state]] = (double)state;
    for (size_t state = 0; state < work->chain->size; state++)
        anchor[state] = anchor[state] == RDT_FAR ? RDT_FAR : (uint32_t)best[anchor[state]];
}

/* Leaves in `share` where the rounds start. */
static void cut_at_anchors(rdt_renewal *work) {
    memset(work->share, 0, work->chain->size * sizeof *work->share);
    for (size_t state = 0; state < work->chain->size; state++) {
        rdt_successors row = work->cut.rows[state] = work->chain->rows[state];
        if (work->anchor[state] != state)
            continue;
        work->cut.rows[state].count = 0;
        for (size_t i = 0; i < row.count; i++)
            work->share[row.next[i]] += rdt_max(row.chance[i], 0);
    }
}

static bool count_by_elimination(rdt_renewal *work, rdt_error *error) {
    rdt_elimination_plan plan = {least_stopping, .most_work = work->most_work};
    if (!work->elimination && !(work->elimination = rdt_elimination_new(&work->cut, error)))
        return false;
    for (int attempt = 1;; attempt++) {
        cut_at_anchors(work);
        if (!rdt_eliminate(work->elimination, &plan, &work->exact, error))
            return false;
        work->most_work *= work->exact;
        if (!work->exact)
            return true;
        rdt_elimination_solve_transposed(work->elimination, work->share);
        if (attempt == MOST_ANCHORINGS ||
            rdt_vector_range(work->share, work->chain->size).high < most_visits)
            return true;
        move_anchors(work);
    }
}

/* Runs between visits to a rare state are too long to sum, so a rough solve finds a frequent one.
 */
static bool count_by_iteration(rdt_renewal *work, rdt_error *error) {
    size_t states = work->chain->size;
    for (size_t state = 0; state < states; state++)
        work->share[state] = 1;
    if (!transpose(work, work->chain, 1 - rdt_min(1e-3, 0.1 / (double)states), error) ||
        !iterate(work, &work->back, rough_reduction, work->share, error))
        return false;
    move_anchors(work);
    cut_at_anchors(work);
    return transpose(work, &work->cut, 1, error) && rdt_renewal_visits(work, work->share, error);
}

static void normalise(rdt_renewal *work) {
    const uint32_t *anchor = work->anchor;
    memset(work->b, 0, work->chain->size * sizeof *work->b);
    for (size_t state = 0; state < work->chain->size; state++) {
        work->share[state] = anchor[state] == RDT_FAR ? 0 : rdt_max(work->share[state], 0);
        work->b[anchor[state] == RDT_FAR ? state : anchor[state]] += work->share[state];
    }
    for (size_t state = 0; state < work->chain->size; state++)
        if (work->share[state] > 0)
            work->share[state] /= work->b[anchor[state]];
}

bool rdt_renewal_cut(rdt_renewal *work, rdt_error *error) {
    bool eliminates = work->most_work > 0 &&
                      (work->exact || work->chain->size <= SMALL_CHAIN || !mixes_fast(work));
    work->converged = true;
    work->exact = false;
    if (!rdt_matrix_recurrent_classes(work->chain, work->anchor, error) ||
        (eliminates && !count_by_elimination(work, error)) ||
        (!work->exact && !count_by_iteration(work, error)))
        return false;
    normalise(work);
    return true;
}

/* ---- Solves ---- */

bool rdt_renewal_sum(rdt_renewal *work, double *x, rdt_error *error) {
    if (!work->exact)
        return iterate(work, &work->ahead, full_reduction, x, error);
    memcpy(work->b, x, work->chain->size * sizeof *x);
    rdt_elimination_solve(work->elimination, work->b, &(rdt_wide){.lead = x});
    return true;
}

bool rdt_renewal_visits(rdt_renewal *work, double *x, rdt_error *error) {
    if (!work->exact)
        return iterate(work, &work->back, full_reduction, x, error);
    rdt_elimination_solve_transposed(work->elimination, x);
    return true;
}

bool rdt_renewal_discounted_visits(rdt_renewal *work, double discount, double *x,
                                   rdt_error *error) {
    return transpose(work, work->chain, discount, error) &&
           iterate(work, &work->back, full_reduction, x, error);
}

void rdt_renewal_class_means(const rdt_renewal *work, const double *x, double *means) {
    memset(means, 0, work->chain->size * sizeof *means);
    for (size_t state = 0; state < work->chain->size; state++)
        if (work->anchor[state] != RDT_FAR)
            means[work->anchor[state]] += work->share[state] * x[state];
}

bool rdt_renewal_mean(rdt_renewal *work, double *x, rdt_error *error) {
    size_t states = work->chain->size, classes = 0, anchor = 0;
    rdt_renewal_class_means(work, x, work->b);
    for (size_t state = 0; state < states; state++)
        if (work->anchor[state] == state)
            classes++, anchor = state;
    for (size_t state = 0; state < states; state++)
        x[state] = work->b[classes == 1 ? anchor : state];
    return classes == 1 || rdt_renewal_sum(work, x, error);
}
