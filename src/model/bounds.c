/* The rules for the columns `lower` and `upper`. A NaN is a bound that is not given. */
#include "base/number.h"
#include "base/sum.h"
#include "model/builder.h"

static double given_bound(const rdt_builder *builder, const rdt_transition *transition,
                          const rdt_column *column) {
    return column ? transition->columns[column - builder->model->columns] : NAN;
}

bool rdt_check_bounds(const rdt_builder *builder, const rdt_transition *transition,
                      rdt_error *error) {
    double lower = given_bound(builder, transition, builder->lower);
    double upper = given_bound(builder, transition, builder->upper);
    if (builder->bounds_only && (isnan(lower) || isnan(upper)))
        return rdt_refuse_line(builder, transition->line, error, "%s has no %s bound",
                               rdt_name_row(transition->state, transition->action).text,
                               isnan(lower) ? "lower" : "upper");
    lower = isnan(lower) ? 0 : lower;
    upper = isnan(upper) ? 1 : upper;
    if (0 <= lower && lower <= upper && upper <= 1)
        return true;
    return rdt_refuse_line(builder, transition->line, error,
                           "%s has the bounds [%s, %s], which break 0 <= lower <= upper <= 1",
                           rdt_name_row(transition->state, transition->action).text,
                           rdt_format_number(lower).text, rdt_format_number(upper).text);
}

/* `side` is -1 for lower bounds, which may sum to less than one, and 1 for upper bounds. */
static bool settle_sum(const rdt_builder *builder, const rdt_draft_row *draft,
                       const rdt_column *column, double side, rdt_error *error) {
    double *bounds = column->values + draft->first;
    double total = rdt_sum_of(bounds, draft->count);
    if (!(side * (total - 1) < 0))
        return true;
    bool rescalable = builder->bounds_only && total > 0;
    if (!rdt_is_near_one(total) && !(builder->normalize && rescalable))
        return rdt_refuse_line(builder, rdt_row_line(builder, draft), error,
                               "the %s bounds of %s sum to %s, so no distribution fits them%s",
                               column->name, rdt_model_row_name(builder->model, draft->row).text,
                               rdt_round_number(total, 10).text,
                               rescalable ? "; --normalize rescales rows" : "");
    if (builder->bounds_only)
        rdt_rescale(bounds, draft->count, total);
    return true;
}

/* A bound that misses its probability by rounding moves to it, which keeps the set non-empty. */
static bool admit_probabilities(const rdt_builder *builder, const rdt_draft_row *draft,
                                const rdt_column *column, double side, rdt_error *error) {
    const double *probability = builder->model->probability;
    for (size_t t = draft->first; t < draft->first + draft->count; t++) {
        double excess = side * (probability[t] - column->values[t]);
        /* Relative, so that rare events are checked too; rescaling may have used one slack. */
        if (excess > 2 * RDT_SUM_SLACK * probability[t])
            return rdt_refuse_line(builder, rdt_transition_line(builder, draft, t), error,
                                   "the probability %s of %s is %s its %s bound %s",
                                   rdt_round_number(probability[t], 10).text,
                                   rdt_model_row_name(builder->model, draft->row).text,
                                   side > 0 ? "above" : "below", column->name,
                                   rdt_round_number(column->values[t], 10).text);
        if (excess > 0)
            column->values[t] = probability[t];
    }
    return true;
}

static bool settle_side(const rdt_builder *builder, const rdt_draft_row *draft,
                        const rdt_column *column, double side, rdt_error *error) {
    return !column ||
           (settle_sum(builder, draft, column, side, error) &&
            (builder->bounds_only || admit_probabilities(builder, draft, column, side, error)));
}

bool rdt_settle_bounds(const rdt_builder *builder, const rdt_draft_row *draft, rdt_error *error) {
    if (!settle_side(builder, draft, builder->lower, -1, error) ||
        !settle_side(builder, draft, builder->upper, 1, error))
        return false;
    /* Merged lower bounds can pass one, and so their capped upper bounds, by rounding. */
    for (size_t t = draft->first; builder->bounds_only && t < draft->first + draft->count; t++)
        builder->lower->values[t] = fmin(builder->lower->values[t], builder->upper->values[t]);
    return true;
}
