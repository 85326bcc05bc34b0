/* One row's worst case. The row is the only one of a model whose states are its successors. */
#include <string.h>

#include <redoubt/learn.h>

#include "base/error.h"
#include "base/number.h"
#include "base/sum.h"
#include "learn/moving.h"

enum {
    LONGEST_LONE_ROW = 1 << 24
};

/* Iterative sets answer to this share of the spread of z. */
static const double relative_accuracy = 1e-12;

struct rdt_lone_row {
    rdt_moving_set moving;
};

static rdt_model *uniform_row(size_t count, rdt_error *error) {
    rdt_builder *builder = rdt_builder_new(&(rdt_layout){.normalize = true}, error);
    bool filled = builder != NULL;
    for (size_t i = 1; filled && i <= count; i++) {
        rdt_number_text next = rdt_format_number((double)i);
        filled = rdt_builder_add(builder, &(rdt_transition){"1", "1", next.text, .probability = 1},
                                 error);
    }
    return rdt_builder_finish_if(builder, filled, error);
}

rdt_lone_row *rdt_lone_row_new(const rdt_set *set, size_t count, rdt_error *error) {
    rdt_options options = rdt_default_options();
    rdt_lone_row *row = NULL;
    if (count < 1 || count > LONGEST_LONE_ROW)
        rdt_error_set(error, RDT_BAD_USAGE, "a row must have from 1 to %d entries, not %zu",
                      LONGEST_LONE_ROW, count);
    else if (RDT_NEW(row, 1, error) &&
             rdt_moving_open(&row->moving, uniform_row(count, error), set, &options, error))
        return row;
    rdt_lone_row_free(row);
    return NULL;
}

void rdt_lone_row_free(rdt_lone_row *row) {
    if (row)
        rdt_moving_close(&row->moving);
    free(row);
}

static bool check_row(size_t count, const double *p, const double *z, double *spread,
                      rdt_error *error) {
    double total = 0, low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (!(p[i] >= 0))
            return rdt_fail(error, RDT_BAD_INPUT, "p holds %s, which is no probability",
                            rdt_format_number(p[i]).text);
        if (!(fabs(z[i]) <= 1e100))
            return rdt_fail(error, RDT_BAD_INPUT, "z holds %s, which is not within 1e100 of 0",
                            rdt_format_number(z[i]).text);
        total += p[i];
        low = rdt_min(low, z[i]);
        high = rdt_max(high, z[i]);
    }
    *spread = high - low;
    return rdt_is_near_one(total) ||
           rdt_fail(error, RDT_BAD_INPUT, "p sums to %s, not 1", rdt_round_number(total, 10).text);
}

bool rdt_lone_row_worst(rdt_lone_row *row, const double *p, const double *z, double *q,
                        double *value, rdt_error *error) {
    rdt_moving_set *moving = &row->moving;
    size_t count = moving->model->transitions;
    double spread;
    if (!check_row(count, p, z, &spread, error))
        return false;
    rdt_moving_centre(moving, 0, p);
    rdt_question question = {{z, .discount = 1, .reward_sign = 1},
                             .hostile = true,
                             .accuracy = relative_accuracy * spread};
    if (!rdt_moving_ask(moving, &question, NULL, value, error))
        return false;
    memcpy(q, rdt_host_pick(moving->host, moving->model, 0).listed.chance, count * sizeof *q);
    return true;
}
