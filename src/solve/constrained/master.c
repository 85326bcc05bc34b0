/* The simplex method on a dense tableau, with Bland's rule. The first column's share is what the
 * others leave, so that the origin is feasible. */
#include "solve/constrained/master.h"

#include <string.h>

#include "base/memory.h"

enum {
    RIGHT = 0, /* the tableau's right-hand side takes the first column's place */
    MOST_PIVOTS = 10000
};

/* Entries are in units of their goal's size, so a smaller one is rounding. */
static const double tiny = 1e-14;

/* Row 0 says that the shares sum to at most one, row k is goal k's aim, and the last row is the
 * target. Each row's slack follows the columns. */
typedef struct tableau {
    size_t rows, width;
    double entry[RDT_MOST_GOALS + 1][RDT_MOST_POLICIES + RDT_MOST_GOALS];
    size_t basis[RDT_MOST_GOALS];
} tableau;

rdt_candidate *rdt_master_add(rdt_master *master, rdt_error *error) {
    if (master->count == 4 * (master->limits + 2)) {
        size_t idle = 1;
        while (master->share[idle] > 0)
            idle++;
        rdt_candidate spare = master->column[idle];
        memmove(master->column + idle, master->column + idle + 1,
                (--master->count - idle) * sizeof spare);
        memmove(master->share + idle, master->share + idle + 1,
                (master->count - idle) * sizeof *master->share);
        master->column[master->count] = spare;
    }
    master->share[master->count] = 0;
    rdt_candidate *added = &master->column[master->count++];
    return added->policy || RDT_NEW(added->policy, master->goals->blend->rows, error) ? added
                                                                                      : NULL;
}

void rdt_master_close(rdt_master *master) {
    for (size_t j = 0; j < RDT_MOST_POLICIES; j++)
        free(master->column[j].policy);
}

/* What each column loses to the first. A loss within their errors counts as none. */
static void fill_losses(const rdt_master *master, size_t goal, double *row) {
    const rdt_candidate *first = master->column;
    for (size_t j = 1; j < master->count; j++) {
        double loss = first->value[goal] - first[j].value[goal];
        bool noise = fabs(loss) <= first->error[goal] + first[j].error[goal];
        row[j] = noise ? 0 : loss / master->goals->goal[goal].size;
    }
}

static void fill(const rdt_master *master, tableau *table) {
    *table = (tableau){.rows = 1 + master->limits, .width = master->count + 1 + master->limits};
    for (size_t j = 0; j < master->count; j++)
        table->entry[0][j] = 1;
    for (size_t k = 1; k < table->rows; k++) {
        fill_losses(master, k, table->entry[k]);
        table->entry[k][RIGHT] =
            fmax(master->column->value[k] - master->aim[k], 0) / master->goals->goal[k].size;
    }
    fill_losses(master, master->target, table->entry[table->rows]);
    for (size_t i = 0; i < table->rows; i++)
        table->entry[i][table->basis[i] = master->count + i] = 1;
}

static size_t leaving_row(const tableau *table, size_t entering) {
    size_t leaving = RDT_NONE;
    double least = INFINITY;
    for (size_t i = 0; i < table->rows; i++) {
        if (!(table->entry[i][entering] > tiny))
            continue;
        double ratio = fmax(table->entry[i][RIGHT], 0) / table->entry[i][entering];
        if (leaving == RDT_NONE || ratio < least ||
            (ratio == least && table->basis[i] < table->basis[leaving]))
            leaving = i, least = ratio;
    }
    return leaving;
}

/* False at the optimum. */
static bool pivot(tableau *table) {
    size_t entering = 1;
    while (entering < table->width && table->entry[table->rows][entering] >= -tiny)
        entering++;
    size_t leaving = entering < table->width ? leaving_row(table, entering) : RDT_NONE;
    if (leaving == RDT_NONE)
        return false;
    double *own = table->entry[leaving], divisor = own[entering];
    for (size_t j = 0; j < table->width; j++)
        own[j] /= divisor;
    for (size_t i = 0; i <= table->rows; i++) {
        double factor = i == leaving ? 0 : table->entry[i][entering];
        for (size_t j = 0; j < table->width; j++)
            table->entry[i][j] -= factor * own[j];
    }
    table->basis[leaving] = entering;
    return true;
}

void rdt_master_solve(rdt_master *master) {
    const rdt_goal *goal = master->goals->goal;
    tableau table;
    fill(master, &table);
    for (size_t pivots = 0; pivots < MOST_PIVOTS && pivot(&table);)
        pivots++;
    memset(master->share, 0, sizeof master->share);
    memset(master->weight, 0, sizeof master->weight);
    memset(master->value, 0, sizeof master->value);
    for (size_t i = 0; i < table.rows; i++)
        if (table.basis[i] <= master->count) /* The slack of row 0 is the first column's share. */
            master->share[table.basis[i] % master->count] = fmax(table.entry[i][RIGHT], 0);
    master->weight[master->target] = 1;
    for (size_t k = 1; k < table.rows; k++)
        master->weight[k] = fmax(table.entry[table.rows][master->count + k], 0) *
                            goal[master->target].size / goal[k].size;
    for (size_t k = 0; k < master->goals->count; k++)
        for (size_t j = 0; j < master->count; j++)
            master->value[k] += master->share[j] * master->column[j].value[k];
}

double rdt_master_gain(const rdt_master *master, const rdt_candidate *candidate) {
    double gain = 0;
    for (size_t k = 0; k < master->goals->count; k++)
        gain += master->weight[k] * (candidate->value[k] - master->value[k] - candidate->error[k]);
    return gain;
}
