#include "model/indexed.h"

#include <redoubt/loops.h>

#include "base/memory.h"

rdt_builder *rdt_indexed_new(const rdt_layout *layout, rdt_error *error) {
    rdt_builder *builder = rdt_builder_new(layout, error);
    if (builder)
        builder->indexed = true;
    return builder;
}

static bool resize_rows(rdt_builder *builder, size_t count, rdt_error *error) {
    rdt_model *model = builder->model;
    if (!RDT_RESIZE(model->row, count + 1, error) || !RDT_RESIZE(model->action, count, error) ||
        (builder->row_line && !RDT_RESIZE(builder->row_line, count, error)))
        return false;
    builder->row_capacity = count;
    return true;
}

static bool check_count(const rdt_builder *builder, size_t count, size_t most, const char *kind,
                        rdt_error *error) {
    return count <= most || rdt_refuse_line(builder, 0, error, "more than %zu %s", most, kind);
}

bool rdt_indexed_reserve(rdt_builder *builder, size_t states, size_t rows, size_t transitions,
                         rdt_error *error) {
    rdt_model *model = builder->model;
    return check_count(builder, states, RDT_MOST_NAMES, "states", error) &&
           check_count(builder, rows, RDT_MOST_TRANSITIONS, "rows", error) &&
           check_count(builder, transitions, RDT_MOST_TRANSITIONS, "transitions", error) &&
           rdt_reserve(&model->first_row, &builder->state_capacity, states + 1,
                       sizeof *model->first_row, error) &&
           (rows <= builder->row_capacity || resize_rows(builder, rows, error)) &&
           (transitions <= builder->capacity ||
            rdt_builder_resize(builder, transitions, model->outcome, error));
}

/* Twice the count, but within the limit for as long as one more is. */
static size_t doubled(size_t count) {
    return count < RDT_MOST_TRANSITIONS / 2 - 8 ? 2 * count + 16
           : count < RDT_MOST_TRANSITIONS       ? RDT_MOST_TRANSITIONS
                                                : count + 1;
}

bool rdt_indexed_state(rdt_builder *builder, rdt_error *error) {
    rdt_model *model = builder->model;
    if (model->states + 1 >= builder->state_capacity &&
        !rdt_indexed_reserve(builder, model->states + 1, 0, 0, error))
        return false;
    model->first_row[model->states++] = (uint32_t)model->rows;
    return true;
}

/* An index that is too large for its array stays too large for the model, and so is refused. */
static uint32_t narrowed(size_t index) {
    return index < UINT32_MAX ? (uint32_t)index : UINT32_MAX;
}

bool rdt_indexed_row(rdt_builder *builder, size_t action, size_t line, rdt_error *error) {
    rdt_model *model = builder->model;
    if ((model->rows == builder->row_capacity &&
         !rdt_indexed_reserve(builder, 0, doubled(model->rows), 0, error)) ||
        (line && !builder->row_line && !RDT_NEW(builder->row_line, builder->row_capacity, error)))
        return false;
    if (builder->row_line)
        builder->row_line[model->rows] = narrowed(line);
    model->action[model->rows] = narrowed(action);
    model->row[model->rows++] = (rdt_model_row){.first = (uint32_t)model->transitions};
    return true;
}

static bool spread_rewards(rdt_builder *builder, rdt_error *error) {
    rdt_model *model = builder->model;
    if (!RDT_RESIZE(model->reward, builder->capacity, error))
        return false;
    model->row[model->rows].first = (uint32_t)model->transitions;
    for (const rdt_model_row *row = model->row; row < model->row + model->rows; row++)
        for (size_t t = row[0].first; t < row[1].first; t++)
            model->reward[t] = row->reward;
    return true;
}

bool rdt_indexed_add(rdt_builder *builder, size_t next_state, double probability, double reward,
                     const double *columns, rdt_error *error) {
    rdt_model *model = builder->model;
    rdt_model_row *row = &model->row[model->rows - 1];
    size_t at = model->transitions;
    if (at == builder->capacity && !rdt_indexed_reserve(builder, 0, 0, doubled(at), error))
        return false;
    if (at == row->first)
        row->reward = reward;
    else if (reward != row->reward && !model->reward && !spread_rewards(builder, error))
        return false;
    if (model->reward)
        model->reward[at] = reward;
    if (model->probability)
        model->probability[at] = probability;
    model->next[at] = narrowed(next_state);
    for (size_t i = 0; i < model->column_count; i++)
        model->columns[i].values[at] = columns[i];
    model->transitions++;
    return true;
}

bool rdt_indexed_outcome(rdt_builder *builder, size_t outcome, rdt_error *error) {
    rdt_model *model = builder->model;
    if (!model->outcome && !RDT_NEW(model->outcome, builder->capacity, error))
        return false;
    model->outcome[model->transitions - 1] = narrowed(outcome);
    return true;
}

RDT_VECTORISED static size_t count_used(const uint32_t *indices, size_t count) {
    uint32_t largest = 0;
#pragma omp simd reduction(max : largest)
    for (size_t i = 0; i < count; i++)
        largest = indices[i] > largest ? indices[i] : largest;
    return count ? (size_t)largest + 1 : 0;
}

/* Numbers the names, unless there are some, which must then cover the `used` indices. */
static bool name_all(const rdt_builder *builder, rdt_names *names, size_t used, const char *kind,
                     rdt_error *error) {
    if (!names->count)
        return check_count(builder, used, RDT_MOST_NAMES, kind, error) &&
               rdt_names_number(names, used, error);
    return used <= names->count ||
           rdt_refuse_line(builder, 0, error, "there are %zu %s, so none has the index %zu",
                           names->count, kind, used - 1);
}

static bool refuse_repeated_action(rdt_builder *builder, size_t state, rdt_error *error) {
    const rdt_model *model = builder->model;
    size_t first = model->first_row[state], count = model->first_row[state + 1] - first;
    if (!rdt_reserve(&builder->ranked, &builder->ranked_capacity, count, sizeof *builder->ranked,
                     error))
        return false;
    for (size_t i = 0; i < count; i++)
        builder->ranked[i] = (rdt_ranked){model->action[first + i], (uint32_t)(first + i)};
    rdt_sort_ranked(builder->ranked, count);
    for (size_t i = 1; i < count; i++)
        if (builder->ranked[i].key == builder->ranked[i - 1].key) {
            rdt_draft_row draft = {.row = builder->ranked[i].item};
            return rdt_refuse_line(builder, rdt_row_line(builder, &draft), error,
                                   "%s is given twice",
                                   rdt_model_row_name(builder->model, draft.row).text);
        }
    return true;
}

static bool survey_actions(rdt_builder *builder, rdt_error *error) {
    rdt_model *model = builder->model;
    for (size_t state = 0; state < model->states; state++) {
        size_t first = model->first_row[state], end = model->first_row[state + 1];
        bool ascending = true;
        for (size_t row = first + 1; row < end; row++)
            ascending &= model->action[row] > model->action[row - 1];
        if (!ascending && !refuse_repeated_action(builder, state, error))
            return false;
        if (end - first > model->most_actions)
            model->most_actions = end - first;
    }
    return true;
}

bool rdt_indexed_close(rdt_builder *builder, rdt_error *error) {
    rdt_model *model = builder->model;
    if (model->rows < builder->row_capacity && !resize_rows(builder, model->rows, error))
        return false;
    model->first_row[model->states] = (uint32_t)model->rows;
    model->row[model->rows] = (rdt_model_row){.first = (uint32_t)model->transitions};
    size_t outcomes = model->outcome ? count_used(model->outcome, model->transitions) : 0;
    rdt_labels_renumber(&model->labels, NULL);
    return name_all(builder, model->state_names, model->states, "states", error) &&
           name_all(builder, model->action_names, count_used(model->action, model->rows), "actions",
                    error) &&
           name_all(builder, model->outcome_names, outcomes, "outcomes", error) &&
           survey_actions(builder, error);
}
