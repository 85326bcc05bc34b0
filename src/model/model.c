#include "model/model.h"

#include <stdio.h>
#include <strings.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "model/names.h"

enum {
    MOST_SCANNED_ACTIONS = 32
};

static void free_columns(rdt_column *columns, size_t count) {
    for (size_t i = 0; i < count; i++) {
        free(columns[i].name);
        free(columns[i].values);
    }
    free(columns);
}

void rdt_model_free(rdt_model *model) {
    if (!model)
        return;
    free_columns(model->columns, model->column_count);
    free_columns(model->structures, model->structure_count);
    free(model->first_row);
    free(model->row);
    free(model->action);
    free(model->next);
    free(model->probability);
    free(model->reward);
    free(model->reward_size);
    free(model->outcome);
    free(model->start);
    rdt_labels_free(&model->labels);
    rdt_valuations_free(&model->valuations);
    rdt_definitions_free(&model->definitions);
    free(model->offered_rewards);
    free(model->misspelling);
    rdt_settings_free(&model->settings);
    free(model->source);
    free(model->row_index);
    rdt_names_free(model->state_names);
    rdt_names_free(model->action_names);
    rdt_names_free(model->outcome_names);
    free(model);
}

rdt_model *rdt_model_if(rdt_model *model, bool sound) {
    if (!sound)
        rdt_model_free(model);
    return sound ? model : NULL;
}

size_t rdt_model_states(const rdt_model *model) {
    return model->states;
}

size_t rdt_model_rows(const rdt_model *model) {
    return model->rows;
}

size_t rdt_model_transitions(const rdt_model *model) {
    return model->transitions;
}

size_t rdt_model_first_row(const rdt_model *model, size_t state) {
    return model->first_row[state];
}

size_t rdt_model_first_transition(const rdt_model *model, size_t row) {
    return model->row[row].first;
}

const char *rdt_model_state_name(const rdt_model *model, size_t state) {
    return rdt_names_text(model->state_names, state);
}

const char *rdt_model_spell_state(const rdt_model *model, size_t state, char room[16]) {
    const rdt_names *names = model->state_names;
    return names->name ? rdt_names_text(names, state) : rdt_names_write(names, state, room);
}

const char *rdt_model_action_name(const rdt_model *model, size_t row) {
    return rdt_names_text(model->action_names, model->action[row]);
}

size_t rdt_model_actions(const rdt_model *model) {
    return model->action_names->count;
}

size_t rdt_model_action(const rdt_model *model, size_t row) {
    return model->action[row];
}

const char *rdt_model_name_of_action(const rdt_model *model, size_t action) {
    return rdt_names_text(model->action_names, action);
}

size_t rdt_model_outcomes(const rdt_model *model) {
    return model->outcomes;
}

size_t rdt_model_outcome(const rdt_model *model, size_t transition) {
    return model->outcome ? model->outcome[transition] : 0;
}

size_t rdt_model_columns(const rdt_model *model) {
    return model->column_count;
}

const char *rdt_model_column_name(const rdt_model *model, size_t column) {
    return model->columns[column].name;
}

const char *rdt_model_outcome_name(const rdt_model *model, size_t outcome) {
    return model->outcome_names->count ? rdt_names_text(model->outcome_names, outcome) : "";
}

rdt_row_text rdt_name_row(const char *state, const char *action) {
    rdt_row_text row;
    snprintf(row.text, sizeof row.text, "state '%.140s', action '%.140s'", state, action);
    return row;
}

size_t rdt_model_state_of(const rdt_model *model, size_t row) {
    return rdt_count_below(model->first_row, model->states, (uint32_t)row + 1) - 1;
}

rdt_row_text rdt_model_row_name(const rdt_model *model, size_t row) {
    return rdt_name_row(rdt_model_state_name(model, rdt_model_state_of(model, row)),
                        rdt_model_action_name(model, row));
}

size_t rdt_model_next_state(const rdt_model *model, size_t transition) {
    return model->next[transition];
}

double rdt_model_probability(const rdt_model *model, size_t transition) {
    return model->probability ? model->probability[transition] : NAN;
}

double rdt_model_reward(const rdt_model *model, size_t row, size_t transition) {
    return model->reward ? model->reward[transition] : model->row[row].reward;
}

double rdt_model_start(const rdt_model *model, size_t state) {
    return model->start ? model->start[state] : 1 / (double)model->states;
}

size_t rdt_model_row_outcomes(const rdt_model *model, size_t row) {
    size_t count = 1;
    if (model->outcome)
        for (size_t t = model->row[row].first + 1; t < model->row[row + 1].first; t++)
            count += model->outcome[t] != model->outcome[t - 1];
    return count;
}

bool rdt_check_rewards_chosen(const rdt_model *model, rdt_error *error) {
    return !model->structure_count || !rdt_model_lacks_rewards(model) ||
           rdt_refuse_at(error, model->source, 0,
                         "the model has several reward structures (%s); pick one with --reward",
                         model->offered_rewards);
}

const rdt_column *rdt_model_find_column(const rdt_model *model, const char *name) {
    for (size_t i = 0; i < model->column_count; i++)
        if (!strcasecmp(model->columns[i].name, name))
            return &model->columns[i];
    return NULL;
}

const double *rdt_model_column(const rdt_model *model, const char *name) {
    const rdt_column *column = rdt_model_find_column(model, name);
    return column ? column->values : NULL;
}

size_t rdt_model_find_state(const rdt_model *model, const char *name) {
    return rdt_names_find(model->state_names, name);
}

static int compare_actions(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left >> 32, b = *(const uint64_t *)right >> 32;
    return (a > b) - (a < b);
}

bool rdt_model_index_rows(rdt_model *model, rdt_error *error) {
    if (model->most_actions <= MOST_SCANNED_ACTIONS)
        return true;
    if (!RDT_NEW(model->row_index, model->rows, error))
        return false;
    for (size_t row = 0; row < model->rows; row++)
        model->row_index[row] = (uint64_t)model->action[row] << 32 | row;
    for (size_t state = 0; state < model->states; state++) {
        uint64_t *own = model->row_index + model->first_row[state];
        size_t count = model->first_row[state + 1] - model->first_row[state], sorted = 1;
        while (sorted < count && own[sorted - 1] < own[sorted])
            sorted++;
        if (sorted < count)
            qsort(own, count, sizeof *own, compare_actions);
    }
    return true;
}

size_t rdt_model_find_row(const rdt_model *model, size_t state, const char *action) {
    size_t wanted = rdt_names_find(model->action_names, action);
    if (wanted == RDT_NONE || state >= model->states)
        return RDT_NONE;
    size_t first = model->first_row[state], end = model->first_row[state + 1];
    if (model->row_index) {
        uint64_t key = (uint64_t)wanted << 32;
        const uint64_t *found =
            bsearch(&key, model->row_index + first, end - first, sizeof key, compare_actions);
        return found ? (uint32_t)*found : RDT_NONE;
    }
    for (size_t row = first; row < end; row++)
        if (model->action[row] == wanted)
            return row;
    return RDT_NONE;
}

size_t rdt_model_seek(const rdt_model *model, size_t row, uint64_t key) {
    size_t low = model->row[row].first, high = model->row[row + 1].first;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (rdt_transition_key(model, middle) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t rdt_model_find_transition(const rdt_model *model, size_t row, size_t outcome,
                                 size_t next_state) {
    uint64_t wanted = (uint64_t)outcome << 32 | next_state;
    size_t found = rdt_model_seek(model, row, wanted);
    return found < model->row[row + 1].first && rdt_transition_key(model, found) == wanted
               ? found
               : RDT_NONE;
}
