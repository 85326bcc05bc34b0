#include "formats/import.h"

#include <string.h>

#include "base/memory.h"
#include "base/sum.h"
#include "base/text.h"
#include "formats/stream.h"

enum {
    MOST_UNMENTIONED = 1 << 20 /* states beyond those that the transitions could mention */
};

bool rdt_import_open(rdt_import *import, const char *path, const rdt_reading *reading,
                     rdt_error *error) {
    *import = (rdt_import){rdt_input_name(path), reading, .states = RDT_NONE, .kept = 1};
    rdt_layout layout = {.source = import->source, .normalize = reading->normalize};
    import->builder = rdt_indexed_new(&layout, error);
    return import->builder && (import->model = import->builder->model);
}

void rdt_import_close(rdt_import *import) {
    rdt_builder_free(import->builder);
    free(import->last_owner);
    rdt_texts_free(&import->names);
}

bool rdt_import_count(rdt_import *import, const rdt_line *line, const char *word,
                      rdt_error *error) {
    return rdt_word_index(line, word, "number of states", &import->states, error);
}

bool rdt_import_state(rdt_import *import, const rdt_line *line, const char *word, size_t *state,
                      rdt_error *error) {
    if (!rdt_word_index(line, word, "state", state, error))
        return false;
    if (*state >= import->states)
        return rdt_line_refuse(line, error,
                               "there is no state %zu: the model has %zu, numbered from 0", *state,
                               import->states);
    import->reach = *state < import->reach ? import->reach : *state + 1;
    return true;
}

/* These formats write a terminal state as a free self-loop with the label `deadlock`. One that
 * would not be rescaled to 1 is the builder's to refuse. */
static void drop_idle_loop(rdt_import *import) {
    rdt_model *model = import->model;
    if (!import->idle || !rdt_labels_hold(&model->labels, "deadlock", import->state))
        return;
    size_t first = model->row[model->rows - 1].first;
    const double *chances =
        model->probability ? model->probability : import->builder->lower->values;
    double total = rdt_sum_of(chances + first, model->transitions - first);
    if (rdt_is_near_one(total) || (import->builder->normalize && total > 0 && isfinite(total))) {
        model->rows--;
        model->transitions = first;
    }
}

/* Ends the last state, and begins states until there are `count`. */
static bool begin_states(rdt_import *import, size_t count, rdt_error *error) {
    drop_idle_loop(import);
    if (count > 2 * import->transitions + MOST_UNMENTIONED)
        return rdt_refuse_at(error, import->source, 0,
                             "%zu states are too many for %zu transitions", count,
                             import->transitions);
    while (import->model->states < count)
        if (!rdt_indexed_state(import->builder, error))
            return false;
    return true;
}

/* Gives the action's number, and says whether the state had it already. */
static bool claim_action(rdt_import *import, const char *name, uint32_t *action, bool *taken,
                         rdt_error *error) {
    size_t known = import->model->action_names->count;
    if (!rdt_names_add(import->model->action_names, name, action, error) ||
        (*action == known && !rdt_reserve(&import->last_owner, &import->owner_capacity, known + 1,
                                          sizeof *import->last_owner, error)))
        return false;
    *taken = *action < known && import->last_owner[*action] == import->state + 1;
    import->last_owner[*action] = (uint32_t)import->state + 1;
    return true;
}

static bool name_action(rdt_import *import, const rdt_line *line, char *name, uint32_t *action,
                        rdt_error *error) {
    rdt_number_text number;
    bool unnamed = !name || !*name || rdt_same_text(name, "__NOLABEL__"), taken;
    if (unnamed)
        number = rdt_format_number((double)import->choice);
    name = unnamed ? number.text : rdt_word_name(line, name, "an action", error);
    if (!name || !claim_action(import, name, action, &taken, error))
        return false;
    while (taken) {
        const char *stem = rdt_names_text(import->model->action_names, *action);
        size_t size = strlen(stem) + sizeof number.text;
        char *longer;
        if (!RDT_NEW(longer, size, error))
            return false;
        snprintf(longer, size, "%s#%zu", stem, import->choice);
        bool claimed = claim_action(import, longer, action, &taken, error);
        free(longer);
        if (!claimed)
            return rdt_fail_in(error, line->source, line->number);
    }
    return true;
}

bool rdt_import_choice(rdt_import *import, const rdt_line *line, size_t state, size_t choice,
                       char *name, rdt_error *error) {
    bool same_state = import->choices && state == import->state;
    if (import->choices && (same_state ? choice <= import->choice : state < import->state))
        return rdt_line_refuse(line, error,
                               "states, and each state's choices, must ascend, but this "
                               "line follows state %zu, choice %zu",
                               import->state, import->choice);
    if (!same_state && !begin_states(import, state + 1, error))
        return false;
    import->idle = !same_state;
    import->choices++;
    import->state = state;
    import->choice = choice;
    uint32_t action;
    return name_action(import, line, name, &action, error) &&
           rdt_indexed_row(import->builder, action, line->number, error);
}

bool rdt_import_transition(rdt_import *import, size_t next, rdt_chance chance, rdt_error *error) {
    rdt_builder *builder = import->builder;
    double columns[RDT_MOST_KEPT + 1];
    if (chance.is_interval && !builder->bounds_only && !rdt_builder_take_bounds(builder, error))
        return false;
    if (builder->bounds_only) {
        columns[builder->lower - import->model->columns] = chance.lower;
        columns[builder->upper - import->model->columns] = chance.upper;
    }
    import->idle &= next == import->state && chance.lower == chance.upper && chance.lower > 0 &&
                    import->paid[0] == 0;
    for (size_t i = 1; i < import->kept; i++) {
        columns[import->first_further + i - 1] = import->paid[i];
        import->idle &= import->paid[i] == 0;
    }
    import->transitions++;
    return rdt_indexed_add(builder, next, chance.lower, import->paid[0], columns, error);
}

bool rdt_import_name(rdt_import *import, const rdt_line *line, size_t state, rdt_error *error) {
    const char *name = rdt_word_name(line, line->rest, "a state", error);
    return name && rdt_texts_put(&import->names, state, name, error);
}

bool rdt_import_check_count(const char *source, const char *what, size_t promised, size_t found,
                            rdt_error *error) {
    return promised == RDT_NONE || promised == found ||
           rdt_refuse_at(error, source, 0, "the header promises %zu %s, but the file holds %zu",
                         promised, what, found);
}

/* Keeps the names of the actions that rows still have, and puts numbered ones in order. */
static bool settle_actions(rdt_model *model, rdt_error *error) {
    rdt_names *all = model->action_names, *used = NULL;
    uint32_t *place;
    bool done = RDT_NEW(place, all->count, error) && RDT_NEW(used, 1, error);
    for (size_t row = 0; done && row < model->rows; row++)
        place[model->action[row]] = 1;
    for (size_t i = 0; done && i < all->count; i++)
        done = !place[i] || rdt_names_add(used, rdt_names_text(all, i), &place[i], error);
    for (size_t row = 0; done && row < model->rows; row++)
        model->action[row] = place[model->action[row]];
    done = done && rdt_names_simplify(used, error) &&
           (used->words || rdt_names_sort(used, model->action, model->rows, error));
    model->action_names = done ? used : all;
    rdt_names_free(done ? all : used);
    free(place);

    return done;
}

static bool start_at_init(rdt_model *model, rdt_error *error) {
    size_t label = rdt_model_find_label(model, "init"), count = 0;
    const uint32_t *states =
        label == RDT_NONE ? NULL : rdt_model_label_states(model, label, &count);
    if (model->start || !count || count == model->states)
        return true;
    if (!RDT_NEW(model->start, model->states, error))
        return false;
    for (size_t i = 0; i < count; i++)
        model->start[states[i]] = 1 / (double)count;
    return true;
}

static bool rename_states(const rdt_import *import, rdt_model *model, rdt_error *error) {
    if (!import->names.count)
        return true;
    rdt_names_free(model->state_names);
    if (!RDT_NEW(model->state_names, 1, error))
        return false;
    for (size_t state = 0; state < model->states; state++) {
        const char *name = state < import->names.count ? import->names.text[state] : NULL;
        uint32_t number = UINT32_MAX;
        if (name && *name && !rdt_names_add(model->state_names, name, &number, error))
            return false;
        if (number != state)
            return rdt_refuse_at(error, import->source, 0,
                                 "state %zu has no name of its own, though others have", state);
    }
    return true;
}

rdt_model *rdt_import_finish(rdt_import *import, rdt_error *error) {
    size_t states = import->states == RDT_NONE ? import->reach : import->states;
    if (!begin_states(import, states, error) || !settle_actions(import->model, error) ||
        !rdt_valuations_cover(&import->model->valuations, states, error))
        return NULL;
    return rdt_import_complete(import, error);
}

rdt_model *rdt_import_complete(rdt_import *import, rdt_error *error) {
    rdt_model *model = rdt_builder_finish(import->builder, error);
    import->builder = NULL;
    return rdt_model_if(model, model && start_at_init(model, error) &&
                                   rename_states(import, model, error));
}
