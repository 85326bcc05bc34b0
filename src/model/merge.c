/* Sorts a row's transitions and merges those that repeat a successor. */
#include <string.h>

#include "base/memory.h"
#include "base/sum.h"
#include "model/builder.h"

/* Inlined, so that `size` is a constant and each copy is one move. */
static inline void gather(void *array, size_t size, size_t first, size_t count,
                          const uint32_t *from, void *spare) {
    if (!array)
        return;
    for (size_t i = 0; i < count; i++)
        memcpy((char *)spare + i * size, (char *)array + from[i] * size, size);
    memcpy((char *)array + first * size, spare, count * size);
}

bool rdt_move_transitions(rdt_builder *builder, size_t first, size_t count, const uint32_t *from,
                          rdt_error *error) {
    rdt_model *model = builder->model;
    if (!rdt_reserve(&builder->spare, &builder->spare_capacity, count, sizeof(double), error))
        return false;
    gather(model->next, sizeof(uint32_t), first, count, from, builder->spare);
    gather(model->outcome, sizeof(uint32_t), first, count, from, builder->spare);
    gather(builder->line, sizeof(uint32_t), first, count, from, builder->spare);
    gather(model->probability, sizeof(double), first, count, from, builder->spare);
    gather(model->reward, sizeof(double), first, count, from, builder->spare);
    for (size_t i = 0; i < model->column_count; i++)
        gather(model->columns[i].values, sizeof(double), first, count, from, builder->spare);
    return true;
}

static bool ascends(const rdt_model *model, const rdt_draft_row *draft) {
    for (size_t t = draft->first + 1; t < draft->first + draft->count; t++)
        if (rdt_transition_key(model, t) <= rdt_transition_key(model, t - 1))
            return false;
    return true;
}

static bool sort_row(rdt_builder *builder, const rdt_draft_row *draft, rdt_error *error) {
    if (!rdt_reserve(&builder->ranked, &builder->ranked_capacity, draft->count,
                     sizeof *builder->ranked, error) ||
        !rdt_reserve(&builder->from, &builder->from_capacity, draft->count, sizeof *builder->from,
                     error))
        return false;
    for (size_t i = 0, t = draft->first; i < draft->count; i++, t++)
        builder->ranked[i] =
            (rdt_ranked){(int64_t)rdt_transition_key(builder->model, t), (uint32_t)t};
    rdt_sort_ranked(builder->ranked, draft->count);
    for (size_t i = 0; i < draft->count; i++)
        builder->from[i] = builder->ranked[i].item;
    return rdt_move_transitions(builder, draft->first, draft->count, builder->from, error);
}

static void copy_transition(rdt_builder *builder, size_t from, size_t to) {
    rdt_model *model = builder->model;
    model->next[to] = model->next[from];
    if (model->reward)
        model->reward[to] = model->reward[from];
    if (model->probability)
        model->probability[to] = model->probability[from];
    if (model->outcome)
        model->outcome[to] = model->outcome[from];
    if (builder->line)
        builder->line[to] = builder->line[from];
    for (size_t i = 0; i < model->column_count; i++)
        model->columns[i].values[to] = model->columns[i].values[from];
}

/* Transitions of one row with the same outcome and successor, which merge into the first. */
typedef struct repeats {
    const rdt_draft_row *draft;
    size_t first, count;
} repeats;

static bool refuse_repeat(const rdt_builder *builder, const repeats *group, size_t transition,
                          const char *why, rdt_error *error) {
    return rdt_refuse_line(builder, rdt_transition_line(builder, group->draft, transition), error,
                           "%s lists next state '%s' twice, %s",
                           rdt_model_row_name(builder->model, group->draft->row).text,
                           rdt_model_state_name(builder->model, builder->model->next[transition]),
                           why);
}

static bool merge_column(const rdt_builder *builder, rdt_column *column, const repeats *group,
                         rdt_error *error) {
    double *values = column->values + group->first;
    if (column == builder->lower || column == builder->upper) {
        for (size_t i = 1; i < group->count; i++)
            if (!isnan(values[i]) != !isnan(values[0]))
                return refuse_repeat(builder, group, group->first + i,
                                     "once with a bound and once without", error);
        values[0] = rdt_sum_of(values, group->count);
        if (column == builder->upper && values[0] > 1)
            values[0] = 1;
        return true;
    }
    size_t differing = rdt_first_different(values, group->count);
    if (differing < group->count) {
        size_t line = rdt_transition_line(builder, group->draft, group->first + differing);
        if (!column->gap_line || (line && line < column->gap_line))
            column->gap_line = line;
        values[0] = NAN;
    }
    return true;
}

static bool merge_repeats(const rdt_builder *builder, const repeats *group, rdt_error *error) {
    rdt_model *model = builder->model;
    double *reward = model->reward ? model->reward + group->first : NULL;
    size_t differing = reward ? rdt_first_different(reward, group->count) : group->count;
    if (model->probability) {
        double *probability = model->probability + group->first;
        double total = rdt_sum_of(probability, group->count);
        if (differing < group->count)
            reward[0] = rdt_mean(reward, total > 0 ? probability : NULL, total, group->count);
        probability[0] = total;
    } else if (differing < group->count) {
        return refuse_repeat(builder, group, group->first + differing,
                             "with different rewards and no probability to average them by", error);
    }
    for (size_t i = 0; i < model->column_count; i++)
        if (!merge_column(builder, &model->columns[i], group, error))
            return false;
    return true;
}

bool rdt_merge_row(rdt_builder *builder, rdt_draft_row *draft, size_t target, rdt_error *error) {
    const rdt_model *model = builder->model;
    bool clean = ascends(model, draft);
    if (clean && target == draft->first)
        return true;
    if (!clean && !sort_row(builder, draft, error))
        return false;
    size_t end = draft->first + draft->count, kept = 0;
    for (repeats group = {draft, draft->first, 0}; group.first < end; group.first += group.count) {
        uint64_t key = rdt_transition_key(model, group.first);
        group.count = 1;
        while (group.first + group.count < end &&
               rdt_transition_key(model, group.first + group.count) == key)
            group.count++;
        if (group.count > 1 && !merge_repeats(builder, &group, error))
            return false;
        copy_transition(builder, group.first, target + kept++);
    }
    draft->first = target;
    draft->count = kept;
    return true;
}
