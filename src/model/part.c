/* Submodels: some states and rows of a model, or one of its outcomes. */
#include "base/memory.h"
#include "base/sort.h"
#include "model/derive.h"
#include "model/indexed.h"

typedef struct cut {
    const rdt_model *model;
    const uint32_t *states; /* NULL for all */
    size_t count;
    const bool *rows;
    bool one_version; /* it takes `outcome` alone */
    size_t outcome;
    rdt_builder *builder;
    double *columns; /* of one transition */
} cut;

static size_t state_at(const cut *part, size_t place) {
    return part->states ? part->states[place] : place;
}

static bool check_states(const cut *part, rdt_error *error) {
    for (size_t i = 0; part->states && i < part->count; i++)
        if (part->states[i] >= part->model->states || (i && part->states[i] <= part->states[i - 1]))
            return rdt_fail(error, RDT_BAD_INPUT,
                            "the states of a submodel must ascend, and be below %zu; %u is not so",
                            part->model->states, part->states[i]);
    return true;
}

static bool start(cut *part, rdt_error *error) {
    const rdt_model *model = part->model;
    const char **names;
    if (!RDT_NEW(names, model->column_count, error))
        return false;
    for (size_t i = 0; i < model->column_count; i++)
        names[i] = model->columns[i].name;
    rdt_layout layout = {model->source, .bounds_only = !model->probability,
                         .normalize = model->outcomes > 1, .column_count = model->column_count,
                         .columns = names};
    part->builder = rdt_indexed_new(&layout, error);
    free(names);
    rdt_model *heir = part->builder ? part->builder->model : NULL;
    return heir && RDT_NEW(part->columns, model->column_count, error) &&
           rdt_names_copy(heir->state_names, model->state_names, part->states, part->count,
                          error) &&
           rdt_names_copy(heir->action_names, model->action_names, NULL, model->action_names->count,
                          error) &&
           (part->one_version || !model->outcome ||
            rdt_names_copy(heir->outcome_names, model->outcome_names, NULL, model->outcomes,
                           error));
}

static bool is_possible(const rdt_model *model, size_t transition) {
    const double *upper = rdt_model_column(model, "upper");
    return rdt_model_probability(model, transition) > 0 || (upper && upper[transition] != 0);
}

static bool copy_transition(const cut *part, size_t row, size_t t, rdt_error *error) {
    const rdt_model *model = part->model;
    size_t next =
        part->states ? rdt_find_index(part->states, part->count, model->next[t]) : model->next[t];
    if (next == RDT_NONE)
        return !is_possible(model, t) ||
               rdt_fail(error, RDT_BAD_INPUT, "%s leads to '%.140s', which the submodel leaves out",
                        rdt_model_row_name(model, row).text,
                        rdt_model_state_name(model, model->next[t]));
    for (size_t i = 0; i < model->column_count; i++)
        part->columns[i] = model->columns[i].values[t];
    return rdt_indexed_add(part->builder, next, rdt_model_probability(model, t),
                           rdt_model_reward(model, row, t), part->columns, error) &&
           (part->one_version || !model->outcome ||
            rdt_indexed_outcome(part->builder, model->outcome[t], error));
}

static bool copy_row(const cut *part, size_t row, rdt_error *error) {
    const rdt_model *model = part->model;
    size_t first = model->row[row].first, end = model->row[row + 1].first;
    if (part->one_version && part->outcome != RDT_NONE) {
        size_t own_first = rdt_model_seek(model, row, (uint64_t)part->outcome << 32);
        size_t own_end = rdt_model_seek(model, row, (uint64_t)(part->outcome + 1) << 32);
        if (own_first < own_end)
            first = own_first, end = own_end;
    }
    bool done = rdt_indexed_row(part->builder, model->action[row], 0, error);
    for (size_t t = first; done && t < end; t++)
        done = copy_transition(part, row, t, error);
    return done;
}

static bool copy_states(const cut *part, rdt_error *error) {
    const rdt_model *model = part->model;
    for (size_t place = 0; place < part->count; place++) {
        size_t state = state_at(part, place);
        if (!rdt_indexed_state(part->builder, error))
            return false;
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++)
            if ((!part->rows || part->rows[row]) && !copy_row(part, row, error))
                return false;
    }
    return true;
}

/* One version has no use for a set over the outcomes. */
static bool inherit_settings(rdt_model *heir, const cut *part, rdt_error *error) {
    rdt_settings wanted = part->model->settings;
    if (part->one_version && part->model->outcome)
        wanted.text[RDT_DEFAULT_SET] = NULL;
    return rdt_settings_inherit(&heir->settings, &wanted, error);
}

static rdt_model *make(cut *part, rdt_error *error) {
    bool filled = check_states(part, error) && start(part, error) && copy_states(part, error);
    free(part->columns);

    rdt_model *heir = rdt_builder_finish_if(part->builder, filled, error);
    return rdt_model_if(heir, heir && rdt_model_inherit(heir, part->model, part->states, error) &&
                                  inherit_settings(heir, part, error));
}

rdt_model *rdt_model_part(const rdt_model *model, const uint32_t *states, size_t count,
                          const bool *rows, rdt_error *error) {
    return make(&(cut){model, states, states ? count : model->states, .rows = rows}, error);
}

rdt_model *rdt_model_of_outcome(const rdt_model *model, size_t outcome, rdt_error *error) {
    if (outcome == RDT_NONE || outcome < model->outcomes)
        return make(&(cut){model, .count = model->states, .one_version = true, .outcome = outcome},
                    error);
    rdt_error_set(error, RDT_BAD_USAGE, "the model has %zu outcomes, so none has the index %zu",
                  model->outcomes, outcome);
    return NULL;
}
