#include "model/edit.h"

#include <string.h>

#include "base/memory.h"
#include "base/spelling.h"
#include "model/builder.h"
#include "model/derive.h"
#include "model/names.h"

/* `copy` is the address of a pointer, which stays NULL if `array` is. */
static bool copy_array(void *copy, const void *array, size_t count, size_t size, rdt_error *error) {
    void *made = array ? rdt_resize(NULL, count ? count : 1, size, error) : NULL;
    if (made)
        memcpy(copy, &(void *){memcpy(made, array, count * size)}, sizeof made);
    return made || !array;
}

#define COPY(member, count)                                                                        \
    copy_array(&copy->member, model->member, count, sizeof *model->member, error)

static bool copy_names(rdt_names **copy, const rdt_names *names, rdt_error *error) {
    return RDT_NEW(*copy, 1, error) && rdt_names_copy(*copy, names, NULL, names->count, error);
}

static bool copy_columns(rdt_model *copy, const rdt_model *model, rdt_error *error) {
    if (!RDT_NEW(copy->columns, model->column_count, error))
        return false;
    for (size_t i = 0; i < model->column_count; i++) {
        copy->columns[copy->column_count++].gap_line = model->columns[i].gap_line;
        if (!(copy->columns[i].name = rdt_copy_text(model->columns[i].name, error)) ||
            !COPY(columns[i].values, model->transitions))
            return false;
    }
    return true;
}

static bool copy_parts(rdt_model *copy, const rdt_model *model, rdt_error *error) {
    return COPY(first_row, model->states + 1) && COPY(row, model->rows + 1) &&
           COPY(action, model->rows) && COPY(row_index, model->rows) &&
           COPY(reward_size, model->rows) && COPY(next, model->transitions) &&
           COPY(probability, model->transitions) && COPY(reward, model->transitions) &&
           COPY(outcome, model->transitions) && copy_columns(copy, model, error) &&
           (!model->source || (copy->source = rdt_copy_text(model->source, error))) &&
           copy_names(&copy->state_names, model->state_names, error) &&
           copy_names(&copy->action_names, model->action_names, error) &&
           copy_names(&copy->outcome_names, model->outcome_names, error) &&
           rdt_model_inherit(copy, model, NULL, error) &&
           rdt_settings_inherit(&copy->settings, &model->settings, error);
}

rdt_model *rdt_model_copy(const rdt_model *model, rdt_error *error) {
    rdt_model *copy;
    if (!RDT_NEW(copy, 1, error))
        return NULL;
    *copy = (rdt_model){.states = model->states,
                        .rows = model->rows,
                        .transitions = model->transitions,
                        .longest_row = model->longest_row,
                        .most_actions = model->most_actions,
                        .outcomes = model->outcomes};
    return rdt_model_if(copy, copy_parts(copy, model, error));
}

void rdt_model_drop_column(rdt_model *model, const char *name) {
    const rdt_column *found = rdt_model_find_column(model, name);
    if (!found)
        return;
    size_t place = (size_t)(found - model->columns);
    free(found->name);
    free(found->values);
    memmove(model->columns + place, found + 1, (--model->column_count - place) * sizeof *found);
}

void rdt_model_drop_setting(rdt_model *model, rdt_model_setting setting) {
    free(model->settings.text[setting]);
    model->settings.text[setting] = NULL;
}

bool rdt_model_summarise(rdt_model *model, rdt_error *error) {
    for (size_t row = 0; model->reward && row < model->rows; row++) {
        rdt_draft_row draft = {row, model->row[row].first, model->row[row].count};
        model->row[row] = rdt_summarise_row(model, &draft);
    }
    free(model->reward_size);
    model->reward_size = NULL;
    return rdt_measure_rewards(model, error);
}

static bool refuse_unknown(const rdt_model *model, const char *name, rdt_error *error) {
    rdt_spelling spelling = {.word = name};
    for (size_t i = 0; i < model->column_count; i++)
        rdt_spelling_offer(&spelling, model->columns[i].name);
    rdt_fail_unknown(&spelling, "further reward", error);
    error->fault = RDT_BAD_INPUT;
    return rdt_fail_in(error, model->source, 0);
}

static bool check_rewards(const rdt_model *model, const rdt_column *column, rdt_error *error) {
    for (size_t row = 0; row < model->rows; row++)
        for (size_t t = model->row[row].first; t < model->row[row + 1].first; t++)
            if (!(fabs(column->values[t]) <= RDT_LARGEST_NUMBER))
                return rdt_refuse_at(
                    error, model->source, isnan(column->values[t]) ? column->gap_line : 0,
                    "the reward '%s' needs one number, within 1e100 of 0, for %s, next state "
                    "'%.140s'",
                    column->name, rdt_model_row_name(model, row).text,
                    rdt_model_state_name(model, model->next[t]));
    return true;
}

bool rdt_model_pay_column(rdt_model *model, const char *name, rdt_error *error) {
    const rdt_column *column = rdt_model_find_column(model, name);
    if (!column)
        return refuse_unknown(model, name, error);
    rdt_model_drop_setting(model, RDT_REWARD_NAME);
    if (!check_rewards(model, column, error) ||
        !RDT_RESIZE(model->reward, model->transitions, error) ||
        !rdt_settings_put(&model->settings, RDT_REWARD_NAME, column->name, error))
        return false;
    memcpy(model->reward, column->values, model->transitions * sizeof *model->reward);
    /* These describe the old reward. */
    rdt_model_drop_column(model, RDT_REWARD_LOWER);
    rdt_model_drop_column(model, RDT_REWARD_UPPER);
    rdt_model_drop_setting(model, RDT_LEAST_REWARD);
    rdt_model_drop_setting(model, RDT_MOST_REWARD);
    return rdt_model_summarise(model, error);
}

rdt_model *rdt_model_with_reward(const rdt_model *model, const char *name, rdt_error *error) {
    rdt_model *copy = rdt_model_copy(model, error);
    return rdt_model_if(copy, copy && rdt_model_pay_column(copy, name, error));
}
