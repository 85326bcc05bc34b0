/* The two ways to keep a gradient step among the policies. */
#include <redoubt/elementary.h>
#include <redoubt/learn.h>

#include "base/error.h"
#include "base/memory.h"
#include "model/model.h"

static bool check_finite(const rdt_model *model, const double *table, rdt_error *error) {
    for (size_t row = 0; row < model->rows; row++)
        if (!isfinite(table[row]))
            return rdt_fail(error, RDT_BAD_INPUT, "the step is not finite in %s",
                            rdt_model_row_name(model, row).text);
    return true;
}

/* Michelot's method: the projection is max(x - level, 0), and the level rises to its place as the
 * entries below it drop out. Measuring from the largest entry keeps a huge step's digits. */
static void project(const double *x, size_t count, double *result) {
    double top = rdt_range_of(x, count).high, level = -1;
    for (size_t kept = count + 1, before = SIZE_MAX; kept < before;) {
        double sum = 0;
        before = kept;
        kept = 0;
        for (size_t i = 0; i < count; i++) {
            kept += x[i] - top > level;
            sum += x[i] - top > level ? x[i] - top : 0;
        }
        level = (sum - 1) / (double)kept;
    }
    for (size_t i = 0; i < count; i++)
        result[i] = rdt_max(x[i] - top - level, 0);
}

bool rdt_policy_project(const rdt_model *model, const double *table, double *result,
                        rdt_error *error) {
    if (!check_finite(model, table, error))
        return false;
    for (size_t state = 0; state < model->states; state++) {
        size_t first = model->first_row[state];
        if (!rdt_is_terminal(model, state))
            project(table + first, model->first_row[state + 1] - first, result + first);
    }
    return true;
}

/* A chance that underflowed could never recover, so none that is above 0 falls below DBL_MIN. */
static void tilt(const double *policy, const double *step, size_t count, double *result) {
    double top = -INFINITY, total = 0;
    for (size_t i = 0; i < count; i++)
        top = policy[i] > 0 ? rdt_max(top, step[i]) : top;
    for (size_t i = 0; i < count; i++)
        total += result[i] = policy[i] > 0 ? policy[i] * exp(step[i] - top) : 0;
    for (size_t i = 0; i < count; i++)
        result[i] = policy[i] > 0 ? rdt_max(result[i] / total, DBL_MIN) : 0;
}

bool rdt_policy_mirror(const rdt_model *model, const double *policy, const double *step,
                       double *result, rdt_error *error) {
    double *checked =
        check_finite(model, step, error) ? rdt_policy_copy(model, policy, error) : NULL;
    if (!checked)
        return false;
    for (size_t state = 0; state < model->states; state++) {
        size_t first = model->first_row[state];
        tilt(checked + first, step + first, model->first_row[state + 1] - first, result + first);
    }
    free(checked);
    return true;
}
