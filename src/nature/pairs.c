#include "nature/pairs.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "model/model.h"

enum {
    MOST_PAIRS = 1 << 29 /* 4 GiB */
};

/* A state's actions often share their successors, and then share their pairs. */
static bool repeats_previous(const rdt_model *model, size_t row) {
    const rdt_model_row *here = &model->row[row];
    return row > 0 && here[-1].count == here->count &&
           !memcmp(model->next + here[-1].first, model->next + here->first,
                   here->count * sizeof *model->next);
}

static bool settle_pair(size_t from, size_t to, double *value, rdt_pair_function *settle,
                        const void *context, rdt_error *error) {
    if (from == to)
        *value = 0;
    return !isnan(*value) ||
           settle(context, (rdt_site){from, RDT_NONE, RDT_NONE, to, RDT_NONE}, value, error);
}

bool rdt_pairs_complete(double *table, const rdt_model *model, bool everywhere,
                        rdt_pair_function *settle, const void *context, rdt_error *error) {
    for (size_t row = 0; row < model->rows; row++) {
        const uint32_t *next = model->next + model->row[row].first;
        size_t listed = repeats_previous(model, row) ? 0 : model->row[row].count;
        for (size_t i = 0; i < listed; i++)
            for (size_t j = 0; j < (everywhere ? model->states : listed); j++) {
                size_t to = everywhere ? j : next[j];
                if (!settle_pair(next[i], to, &table[next[i] * model->states + to], settle, context,
                                 error))
                    return false;
            }
    }
    return true;
}

static bool fill_blocks(rdt_values *bound, const rdt_model *model, rdt_pair_function *settle,
                        const void *context, rdt_error *error) {
    size_t used = 0;
    for (size_t row = 0; row < model->rows; row++) {
        const uint32_t *next = model->next + model->row[row].first;
        size_t listed = repeats_previous(model, row) ? 0 : model->row[row].count;
        bound->block[row] = listed ? used : bound->block[row - 1];
        for (size_t i = 0; i < listed; i++)
            for (size_t j = 0; j < listed; j++)
                if (!settle_pair(next[i], next[j], &bound->owned[used++], settle, context, error))
                    return false;
    }
    return true;
}

bool rdt_pairs_bind(rdt_values *bound, const rdt_model *model, bool everywhere,
                    rdt_pair_function *settle, const void *context, rdt_error *error) {
    size_t in_table = model->states * model->states, in_blocks = 0;
    for (size_t row = 0; row < model->rows; row++)
        if (!repeats_previous(model, row))
            in_blocks += (size_t)model->row[row].count * model->row[row].count;
    bool by_row = !everywhere && in_blocks <= in_table;
    size_t count = by_row ? in_blocks : in_table;
    if (count > MOST_PAIRS)
        return rdt_fail(error, RDT_BAD_INPUT,
                        "it needs values for %zu pairs of states, and the limit is %d", count,
                        MOST_PAIRS);
    if (!RDT_NEW(bound->owned, count, error) ||
        (by_row && !RDT_NEW(bound->block, model->rows, error)))
        return false;
    bound->shape = RDT_PER_PAIR;
    bound->values = bound->owned;
    for (size_t i = 0; i < count; i++)
        bound->owned[i] = NAN;
    return by_row ? fill_blocks(bound, model, settle, context, error)
                  : rdt_pairs_complete(bound->owned, model, everywhere, settle, context, error);
}
