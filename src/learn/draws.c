#include "learn/draws.h"

#include <string.h>

#include <redoubt/loops.h>

#include "base/error.h"
#include "base/memory.h"
#include "learn/binomial.h"
#include "model/edit.h"

enum {
    BLOCK = 8,
    DRAWS_PER_BINOMIAL = 10 /* single draws that take as long as one binomial */
};

bool rdt_check_drawable(const rdt_model *model, rdt_error *error) {
    return model->probability ||
           rdt_refuse_at(error, model->source, 0,
                         "draws need probabilities, and the model has only bounds");
}

size_t rdt_model_sample(const rdt_model *model, size_t row, uint64_t *stream) {
    if (!model->probability)
        return RDT_NONE;
    rdt_random random = {*stream};
    size_t t = model->row[row].first, end = t + model->row[row].count;
    const double *p = model->probability;
    double left = rdt_random_uniform(&random);
    *stream = random.state;
    for (; t + BLOCK < end; t += BLOCK) {
        double block = ((p[t] + p[t + 1]) + (p[t + 2] + p[t + 3])) +
                       ((p[t + 4] + p[t + 5]) + (p[t + 6] + p[t + 7]));
        if (left < block) {
            end = t + BLOCK;
            break;
        }
        left -= block;
    }
    /* Counting needs no branch that depends on the draw. */
    size_t drawn = t;
    for (; t + 1 < end; t++)
        drawn += (left -= p[t]) >= 0;
    while (p[drawn] == 0) /* Rounding can carry a draw past the last possible transition. */
        drawn--;
    return drawn;
}

/* Vose's method. `work` holds the underfull entries from its start, and the others from its end. */
static void build_aliases(const double *p, uint32_t count, double *load, uint32_t *work,
                          rdt_alias *table) {
    size_t under = 0, over = count;
    for (uint32_t i = 0; i < count; i++) {
        load[i] = p[i] * count;
        work[load[i] < 1 ? under++ : --over] = i;
        table[i].alias = i;
    }
    while (under > 0 && over < count) {
        uint32_t small = work[--under], large = work[over];
        table[small] = (rdt_alias){(uint64_t)(load[small] * 0x1p64), large};
        if ((load[large] = (load[large] + load[small]) - 1) < 1)
            work[under++] = work[over++];
    }
}

rdt_alias *rdt_alias_table(const rdt_model *model, rdt_error *error) {
    rdt_alias *table = NULL;
    double *load = NULL;
    uint32_t *work = NULL;
    if (RDT_NEW(load, model->longest_row, error) && RDT_NEW(work, model->longest_row, error) &&
        RDT_NEW(table, model->transitions, error))
        for (const rdt_model_row *row = model->row; row < model->row + model->rows; row++)
            build_aliases(model->probability + row->first, row->count, load, work,
                          table + row->first);
    free(load);
    free(work);
    return table;
}

static inline void draw_singly(rdt_random *random, uint64_t draws, const rdt_alias *table,
                               size_t count, double *counts) {
    rdt_random stream = *random;
    for (uint64_t i = 0; i < draws; i++) {
        __extension__ unsigned __int128 place = (unsigned __int128)rdt_random_bits(&stream) * count;
        uint32_t entry = (uint32_t)(place >> 64), alias = table[entry].alias;
        uint32_t stays = -(uint32_t)((uint64_t)place < table[entry].threshold);
        counts[alias ^ ((alias ^ entry) & stays)]++;
    }
    *random = stream;
}

static size_t outcome_end(const rdt_model *model, size_t row, size_t first) {
    return model->outcome ? rdt_model_seek(model, row, (uint64_t)(model->outcome[first] + 1) << 32)
                          : model->row[row + 1].first;
}

/* Rows, or outcomes of rows, that are drawn together. Each entry takes a binomial share of the
 * draws that the earlier ones left, and until then its count holds the chance of the later ones. */
typedef struct multinomials {
    const double *chance;
    double *counts;
    size_t count;
    size_t at[RDT_MOST_BINOMIALS], end[RDT_MOST_BINOMIALS];
    double left[RDT_MOST_BINOMIALS];
} multinomials;

static void draw_next_entries(rdt_random *random, multinomials *open) {
    double share[RDT_MOST_BINOMIALS], drawn[RDT_MOST_BINOMIALS];
    size_t count = open->count, kept = 0;
    share[0] = 0; /* The compiler cannot see that some are open. */
    for (size_t i = 0; i < count; i++) {
        double own = open->chance[open->at[i]], later = open->counts[open->at[i]];
        share[i] = rdt_min(own, later) / rdt_max(own + later, DBL_MIN);
    }
    rdt_draw_binomials(random, count, open->left, share, drawn);
    for (size_t i = 0; i < count; i++) {
        size_t t = open->at[i], end = open->end[i];
        double rest = open->left[i] - drawn[i];
        double own = rest + rdt_at_most(open->chance[t], open->counts[t]) * (drawn[i] - rest);
        open->counts[t] = own;
        open->counts[end - 1] = open->left[kept] = open->left[i] - own;
        open->at[kept] = t + 1;
        open->end[kept] = end;
        kept += t + 2 < end;
    }
    open->count = kept;
}

static void add_multinomial(rdt_random *random, multinomials *open, size_t first, size_t end,
                            double draws) {
    double later = 0;
    for (size_t t = end; t-- > first; later += open->chance[t])
        open->counts[t] = later;
    open->counts[end - 1] = open->left[open->count] = draws;
    open->at[open->count] = first;
    open->end[open->count] = end;
    open->count += first + 1 < end;
    while (open->count == RDT_MOST_BINOMIALS)
        draw_next_entries(random, open);
}

bool rdt_draw_rows(const rdt_model *model, const rdt_alias *table, uint64_t draws, uint64_t *stream,
                   double *counts, rdt_error *error) {
    if (draws < 1 || (double)draws > RDT_MOST_DRAWS)
        return rdt_fail(error, RDT_BAD_USAGE, "the number of draws must be from 1 to 1e15");
    rdt_random random = {*stream};
    multinomials open;
    open.chance = model->probability;
    open.counts = memset(counts, 0, model->transitions * sizeof *counts);
    open.count = 0;
    for (size_t row = 0; row < model->rows; row++) {
        size_t first = model->row[row].first, count = model->row[row].count;
        if (table && !model->outcome && draws <= DRAWS_PER_BINOMIAL * (count - 1))
            draw_singly(&random, draws, table + first, count, counts + first);
        else
            for (size_t end; first < model->row[row + 1].first; first = end) {
                end = outcome_end(model, row, first);
                add_multinomial(&random, &open, first, end, (double)draws);
            }
    }
    while (open.count)
        draw_next_entries(&random, &open);
    *stream = random.state;
    return true;
}

/* Bounds and counts describe the old probabilities, and so does a set that rests on bounds. */
static void forget_evidence(rdt_model *model) {
    if (rdt_model_find_column(model, "lower"))
        rdt_model_drop_setting(model, RDT_DEFAULT_SET);
    rdt_model_drop_column(model, "lower");
    rdt_model_drop_column(model, "upper");
    rdt_model_drop_column(model, "count");
}

static bool take_frequencies(rdt_model *copy, const rdt_model *model, uint64_t draws,
                             uint64_t *stream, rdt_error *error) {
    if (!rdt_draw_rows(model, NULL, draws, stream, copy->probability, error))
        return false;
    for (size_t row = 0; row < copy->rows; row++) {
        double total = (double)draws * (double)rdt_model_row_outcomes(copy, row);
        for (size_t t = copy->row[row].first; t < copy->row[row + 1].first; t++)
            copy->probability[t] /= total;
    }
    forget_evidence(copy);
    return rdt_model_summarise(copy, error);
}

rdt_model *rdt_model_resample(const rdt_model *model, uint64_t draws, uint64_t *stream,
                              rdt_error *error) {
    rdt_model *copy = rdt_check_drawable(model, error) ? rdt_model_copy(model, error) : NULL;
    return rdt_model_if(copy, copy && take_frequencies(copy, model, draws, stream, error));
}
