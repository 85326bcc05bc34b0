#include "model/derive.h"

#include <string.h>

#include "base/memory.h"
#include "base/sum.h"
#include "model/builder.h"
#include <redoubt/inspect.h>

static bool fill(rdt_builder *builder, const rdt_model *model, rdt_row_maker *make, void *context,
                 rdt_error *error) {
    builder->as_given = true;
    for (size_t action = 0; action < rdt_model_actions(model); action++)
        if (!rdt_names_add(builder->model->action_names, rdt_model_name_of_action(model, action),
                           &(uint32_t){0}, error))
            return false;
    for (size_t state = 0; state < model->states; state++)
        if (!rdt_builder_state(builder, rdt_model_state_name(model, state), error))
            return false;
    for (size_t state = 0; state < model->states; state++)
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++) {
            rdt_transition line = {.state = rdt_model_state_name(model, state),
                                   .action = rdt_model_action_name(model, row)};
            if (!make(context, builder, line, row, error))
                return false;
        }
    return true;
}

static bool inherit_labels(rdt_model *heir, const rdt_model *model, const uint32_t *states,
                           rdt_error *error) {
    for (size_t i = 0; i < model->labels.count; i++) {
        const rdt_label *label = &model->labels.label[i];
        const char *name = rdt_model_label_name(model, i);
        if (!rdt_labels_add(&heir->labels, name, RDT_NONE, error))
            return false;
        rdt_label *own = &heir->labels.label[rdt_model_find_label(heir, name)];
        for (size_t j = 0; j < (states ? heir->states : label->count); j++)
            if ((!states || rdt_find_index(label->states, label->count, states[j]) != RDT_NONE) &&
                !rdt_label_add(own, states ? j : label->states[j], error))
                return false;
    }
    rdt_labels_renumber(&heir->labels, NULL);
    return true;
}

bool rdt_model_inherit_labels(rdt_model *heir, const rdt_model *model, rdt_error *error) {
    return inherit_labels(heir, model, NULL, error);
}

static bool inherit_start(rdt_model *heir, const rdt_model *model, const uint32_t *states,
                          rdt_error *error) {
    if (!RDT_NEW(heir->start, heir->states, error))
        return false;
    for (size_t i = 0; i < (states ? heir->states : model->states); i++)
        heir->start[i] = model->start[states ? states[i] : i];
    double total = rdt_sum_of(heir->start, heir->states);
    if (total > 0) {
        rdt_rescale(heir->start, heir->states, total);
    } else {
        free(heir->start);
        heir->start = NULL;
    }
    return true;
}

bool rdt_model_add_structure(rdt_model *model, const char *name, const double *rewards,
                             rdt_error *error) {
    if (!RDT_RESIZE(model->structures, model->structure_count + 1, error))
        return false;
    rdt_column *own = &model->structures[model->structure_count++];
    *own = (rdt_column){.name = rdt_copy_text(name, error)};
    return own->name && RDT_NEW(own->values, model->rows, error) &&
           memcpy(own->values, rewards, model->rows * sizeof *rewards);
}

/* What properties need. The heir has the same states. */
static bool inherit_questions(rdt_model *heir, const rdt_model *model, rdt_error *error) {
    heir->paid_structure = model->paid_structure;
    if (!rdt_definitions_copy(&heir->definitions, &model->definitions, error))
        return false;
    if (!model->structure_count || heir->rows != model->rows ||
        memcmp(heir->action, model->action, model->rows * sizeof *model->action) != 0)
        return true;
    bool done = (heir->offered_rewards = rdt_copy_text(model->offered_rewards, error));
    for (size_t i = 0; done && i < model->structure_count; i++)
        done = rdt_model_add_structure(heir, model->structures[i].name, model->structures[i].values,
                                       error);
    return done;
}

bool rdt_model_inherit(rdt_model *heir, const rdt_model *model, const uint32_t *states,
                       rdt_error *error) {
    const char *reward = model->settings.text[RDT_REWARD_NAME];
    if (model->misspelling && !heir->misspelling &&
        !(heir->misspelling = rdt_copy_text(model->misspelling, error)))
        return false;
    return rdt_valuations_inherit(&heir->valuations, heir->states, &model->valuations,
                                  model->states, states, error) &&
           (states || inherit_questions(heir, model, error)) &&
           (!model->start || inherit_start(heir, model, states, error)) &&
           inherit_labels(heir, model, states, error) &&
           (!reward || rdt_settings_put(&heir->settings, RDT_REWARD_NAME, reward, error));
}

rdt_model *rdt_model_derive(const rdt_model *model, const rdt_layout *layout, rdt_row_maker *make,
                            void *context, rdt_error *error) {
    rdt_builder *builder = rdt_builder_new(layout, error);
    bool filled = builder && fill(builder, model, make, context, error);
    rdt_model *heir = rdt_builder_finish_if(builder, filled, error);
    return rdt_model_if(heir, heir && rdt_model_inherit(heir, model, NULL, error));
}
