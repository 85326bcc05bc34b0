/* Makes each row a distribution, and works out what the solver reads about it. */
#include <stdio.h>
#include <string.h>

#include <redoubt/loops.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/sum.h"
#include "model/builder.h"

enum {
    LONGEST_ROW = (1 << 30) - 1
};

static bool refuse_sum(const rdt_builder *builder, const rdt_draft_row *draft, size_t first,
                       double total, rdt_error *error) {
    const rdt_model *model = builder->model;
    char outcome[160] = "";
    size_t line = rdt_row_line(builder, draft);
    if (model->outcome) {
        snprintf(outcome, sizeof outcome, ", outcome '%.140s'",
                 rdt_model_outcome_name(model, model->outcome[first]));
        line = rdt_transition_line(builder, draft, first);
    }
    return rdt_refuse_line(builder, line, error, "the probabilities of %s%s sum to %s, not 1%s",
                           rdt_model_row_name(builder->model, draft->row).text, outcome,
                           rdt_round_number(total, 10).text,
                           total > 0 && isfinite(total) ? "; --normalize rescales rows" : "");
}

static size_t outcome_end(const rdt_model *model, size_t first, size_t row_end) {
    if (!model->outcome)
        return row_end;
    size_t end = first + 1;
    while (end < row_end && model->outcome[end] == model->outcome[first])
        end++;
    return end;
}

/* Each outcome must sum to one by itself; then they share the row evenly. */
static bool settle_probabilities(const rdt_builder *builder, const rdt_draft_row *draft,
                                 rdt_error *error) {
    double *probability = builder->model->probability;
    size_t row_end = draft->first + draft->count, outcomes = 0;
    for (size_t first = draft->first, end; first < row_end; first = end, outcomes++) {
        end = outcome_end(builder->model, first, row_end);
        double total = rdt_sum_of(probability + first, end - first);
        if (!rdt_is_near_one(total) && !(builder->normalize && total > 0 && isfinite(total)))
            return refuse_sum(builder, draft, first, total, error);
        rdt_rescale(probability + first, end - first, total);
    }
    rdt_rescale(probability + draft->first, draft->count, (double)outcomes);
    return true;
}

static bool is_consecutive(const uint32_t *next, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (next[i] != next[0] + i)
            return false;
    return true;
}

rdt_model_row rdt_summarise_row(const rdt_model *model, const rdt_draft_row *draft) {
    const double *reward =
        model->reward ? model->reward + draft->first : &model->row[draft->row].reward;
    const double *probability = model->probability ? model->probability + draft->first : NULL;
    bool one_reward = !model->reward || rdt_first_different(reward, draft->count) == draft->count;
    return (rdt_model_row){
        .first = (uint32_t)draft->first,
        .count = (unsigned)draft->count,
        .consecutive = is_consecutive(model->next + draft->first, draft->count),
        .one_reward = one_reward,
        .reward = one_reward ? reward[0] : rdt_mean(reward, probability, 1, draft->count),
    };
}

/* Without probabilities, the largest |r| covers whichever nature picks. */
static float reward_size(const rdt_model *model, size_t row) {
    double size = 0;
    for (size_t t = model->row[row].first; t < model->row[row + 1].first; t++)
        size = model->probability ? size + model->probability[t] * fabs(model->reward[t])
                                  : fmax(size, fabs(model->reward[t]));
    size *= 1 + 4 * FLT_EPSILON; /* covers this sum's rounding, and the float's */
    return size > FLT_MAX ? INFINITY : size > 0 && size < FLT_MIN ? FLT_MIN : (float)size;
}

bool rdt_measure_rewards(rdt_model *model, rdt_error *error) {
    size_t plain = model->reward ? 0 : model->rows;
    while (plain < model->rows && model->row[plain].one_reward)
        plain++;
    if (plain == model->rows)
        return true;
    if (!RDT_NEW(model->reward_size, model->rows, error))
        return false;
    for (size_t row = 0; row < model->rows; row++)
        model->reward_size[row] = reward_size(model, row);
    return true;
}

static bool check_transition(rdt_builder *builder, const rdt_draft_row *draft, size_t t,
                             rdt_error *error) {
    rdt_model *model = builder->model;
    if (model->next[t] >= model->states)
        return rdt_refuse_line(builder, rdt_row_line(builder, draft), error,
                               "%s leads to state %u, but there are only %zu states",
                               rdt_model_row_name(builder->model, draft->row).text, model->next[t],
                               model->states);
    if (model->probability)
        model->probability[t] += 0.0; /* never -0 */
    for (size_t i = 0; i < model->column_count; i++)
        builder->spare[i] = model->columns[i].values[t];
    rdt_transition given = {"",
                            "",
                            "",
                            model->probability ? model->probability[t] : 0,
                            rdt_model_reward(model, draft->row, t),
                            builder->spare,
                            .line = rdt_row_line(builder, draft)};
    if (rdt_check_numbers(builder, &given, error))
        return true;
    /* Numbered names are spelt only now that a message needs them. */
    given.state = rdt_model_state_name(model, rdt_model_state_of(model, draft->row));
    given.action = rdt_model_action_name(model, draft->row);
    rdt_check_numbers(builder, &given, error);
    size_t length = strlen(error->message);
    snprintf(error->message + length, sizeof error->message - length, " (next state '%.140s')",
             rdt_model_state_name(model, model->next[t]));
    return false;
}

/* Transitions that came by name were checked as they came. */
static bool check_indexed_row(rdt_builder *builder, const rdt_draft_row *draft, rdt_error *error) {
    if (!draft->count)
        return rdt_refuse_line(builder, rdt_row_line(builder, draft), error,
                               "%s has no transitions",
                               rdt_model_row_name(builder->model, draft->row).text);
    bool sound = rdt_reserve(&builder->spare, &builder->spare_capacity,
                             builder->model->column_count, sizeof(double), error);
    for (size_t t = draft->first; sound && t < draft->first + draft->count; t++)
        sound = check_transition(builder, draft, t, error);
    return sound;
}

/* Moves the row down to follow the `kept` transitions that are finished. */
static bool finish_row(rdt_builder *builder, rdt_draft_row draft, size_t kept, rdt_error *error) {
    rdt_model *model = builder->model;
    if ((builder->indexed && !check_indexed_row(builder, &draft, error)) ||
        !rdt_merge_row(builder, &draft, kept, error) ||
        (model->probability && !settle_probabilities(builder, &draft, error)) ||
        !rdt_settle_bounds(builder, &draft, error))
        return false;
    if (draft.count > LONGEST_ROW)
        return rdt_refuse_line(builder, rdt_row_line(builder, &draft), error,
                               "%s has more than %d transitions",
                               rdt_model_row_name(builder->model, draft.row).text, LONGEST_ROW);
    model->row[draft.row] = rdt_summarise_row(model, &draft);
    return true;
}

/* ---- Plain rows, which have probabilities, and are sorted and sound as they come ---- */

RDT_INLINE bool are_moderate(const double *numbers, size_t count) {
    uint64_t flaws = 0;
    RDT_FOR_ROW(i, count,
                reduction(|
                          : flaws),
                { flaws |= !(fabs(numbers[i]) <= RDT_LARGEST_NUMBER); });
    return !flaws;
}

RDT_INLINE bool is_below(const double *low, const double *high, size_t count) {
    uint64_t flaws = 0;
    RDT_FOR_ROW(i, count, reduction(| : flaws), { flaws |= !(low[i] <= high[i]); });
    return !flaws;
}

RDT_INLINE bool are_chances(const double *numbers, size_t count) {
    uint64_t flaws = 0;
    RDT_FOR_ROW(i, count,
                reduction(|
                          : flaws),
                { flaws |= !((numbers[i] >= 0) & (numbers[i] <= 1)); });
    return !flaws;
}

RDT_INLINE bool has_plain_columns(const rdt_builder *builder, size_t first, size_t count) {
    const rdt_model *model = builder->model;
    const double *probability = model->probability + first;
    for (const rdt_column *column = model->columns; column < model->columns + model->column_count;
         column++) {
        const double *values = column->values + first;
        if (column == builder->lower
                ? !are_chances(values, count) || !is_below(values, probability, count)
            : column == builder->upper
                ? !are_chances(values, count) || !is_below(probability, values, count)
                : !are_moderate(values, count))
            return false;
    }
    return true;
}

RDT_INLINE bool ascends(const uint32_t *next, size_t count) {
    uint32_t flaws = 0;
    RDT_FOR_ROW(i, count - 1, reduction(| : flaws), { flaws |= next[i] >= next[i + 1]; });
    return !flaws;
}

/* As accurate as rdt_sum_of where the sum is near one, and NaN if a term has a minus sign. Each
 * term is split at 2^-40, so that the high parts add up exactly in any order (Rump, Ogita and
 * Oishi). */
RDT_INLINE double sum_of_chances(const double *terms, size_t count) {
    const double splitter = 0x1p12;
    double high = 0, low = 0;
    uint64_t bits = 0;
    RDT_FOR_ROW(i, count, reduction(+ : high, low) reduction(| : bits), {
        double part = (terms[i] + splitter) - splitter;
        uint64_t own;
        memcpy(&own, &terms[i], sizeof own);
        high += part;
        low += terms[i] - part;
        bits |= own;
    });
    return bits >> 63 ? NAN : high + low;
}

/* Does finish_row's work for each row from `row` on, until one is not plain, and returns that one.
 * The model has probabilities and no outcomes. */
RDT_VECTORISED static size_t finish_plain_rows(const rdt_builder *builder, size_t row) {
    rdt_model *model = builder->model;
    size_t longest = model->longest_row, states = model->states, rows = model->rows;
    for (rdt_model_row *own = &model->row[row]; row < rows; row++, own++) {
        size_t first = own->first, count = own[1].first - first;
        const uint32_t *next = model->next + first;
        double *probability = model->probability + first;
        if (count - 1 >= LONGEST_ROW)
            break;
        double total = sum_of_chances(probability, count);
        if (!rdt_is_near_one(total) || !ascends(next, count) || next[count - 1] >= states ||
            !(model->reward ? are_moderate(model->reward + first, count)
                            : are_moderate(&own->reward, 1)))
            break;
        if (fabs(total - 1) > DBL_EPSILON)
            RDT_FOR_ROW(i, count, , { probability[i] /= total; });
        if (!has_plain_columns(builder, first, count))
            break;
        *own = model->reward
                   ? rdt_summarise_row(model, &(rdt_draft_row){row, first, count})
                   : (rdt_model_row){own->first, (unsigned)count,
                                     next[count - 1] - next[0] == count - 1, true, own->reward};
        longest = count > longest ? count : longest;
    }
    model->longest_row = longest;
    return row;
}

bool rdt_finish_rows(rdt_builder *builder, rdt_error *error) {
    rdt_model *model = builder->model;
    size_t kept = 0;
    for (size_t row = 0; row < model->rows; row++) {
        if (model->probability && !model->outcome && model->row[row].first == kept) {
            row = finish_plain_rows(builder, row);
            kept = model->row[row].first;
            if (row == model->rows)
                break;
        }

        size_t first = model->row[row].first;
        if (!finish_row(builder, (rdt_draft_row){row, first, model->row[row + 1].first - first},
                        kept, error))
            return false;
        kept += model->row[row].count;
        if (model->row[row].count > model->longest_row)
            model->longest_row = model->row[row].count;
    }
    model->transitions = kept;
    model->row[model->rows].first = (uint32_t)kept;
    return rdt_measure_rewards(model, error);
}
