#include "model/derive.h"

#include "base/memory.h"

static bool fill(rdt_builder *builder, const rdt_model *model, rdt_row_maker *make, void *context,
                 rdt_error *error) {
    for (size_t state = 0; state < model->states; state++)
        if (!rdt_builder_state(builder, rdt_model_state_name(model, state), error))
            return false;
    for (size_t state = 0; state < model->states; state++)
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++) {
            rdt_transition line = {.state = rdt_model_state_name(model, state),
                                   .action = rdt_model_action_name(model, row)};
            if (!make(context, builder, line, state, row, error))
                return false;
        }
    return true;
}

/* Numbered states are sorted when they are built, and so may have moved. */
static size_t heir_of(const rdt_model *heir, const rdt_model *model, size_t state) {
    return rdt_model_find_state(heir, rdt_model_state_name(model, state));
}

bool rdt_model_inherit_labels(rdt_model *heir, const rdt_model *model, rdt_error *error) {
    for (size_t i = 0; i < model->labels.count; i++) {
        const rdt_label *label = &model->labels.label[i];
        const char *name = rdt_model_label_name(model, i);
        if (!rdt_labels_add(&heir->labels, name, RDT_NONE, error))
            return false;
        for (size_t j = 0; j < label->count; j++)
            if (!rdt_labels_add(&heir->labels, name, heir_of(heir, model, label->states[j]), error))
                return false;
    }
    rdt_labels_renumber(&heir->labels, NULL);
    return true;
}

static bool inherit(rdt_model *heir, const rdt_model *model, rdt_error *error) {
    const char *reward = model->settings.text[RDT_REWARD_NAME];
    if (model->start && !RDT_NEW(heir->start, heir->states, error))
        return false;
    for (size_t state = 0; (model->start || model->valuation) && state < model->states; state++) {
        size_t place = heir_of(heir, model, state);
        if (model->start)
            heir->start[place] = model->start[state];
        if (model->valuation && model->valuation[state] &&
            !rdt_model_set_valuation(heir, place, model->valuation[state], error))
            return false;
    }
    return rdt_model_inherit_labels(heir, model, error) &&
           (!reward || rdt_settings_put(&heir->settings, RDT_REWARD_NAME, reward, error));
}

rdt_model *rdt_model_derive(const rdt_model *model, const rdt_layout *layout, rdt_row_maker *make,
                            void *context, rdt_error *error) {
    rdt_builder *builder = rdt_builder_new(layout, error);
    if (!builder || !fill(builder, model, make, context, error)) {
        rdt_builder_free(builder);
        return NULL;
    }
    rdt_model *heir = rdt_builder_finish(builder, error);
    if (!heir || inherit(heir, model, error))
        return heir;
    rdt_model_free(heir);
    return NULL;
}

typedef struct version {
    const rdt_model *model;
    size_t outcome;
} version;

static bool copy_version(void *context, rdt_builder *builder, rdt_transition line, size_t state,
                         size_t row, rdt_error *error) {
    (void)state;
    const version *wanted = context;
    const rdt_model *model = wanted->model;
    size_t first = model->row[row].first, end = model->row[row + 1].first;
    size_t begin = wanted->outcome == RDT_NONE
                       ? end
                       : rdt_model_seek(model, row, (uint64_t)wanted->outcome << 32);
    bool listed = begin < end && model->outcome[begin] == wanted->outcome;
    for (size_t t = listed ? begin : first;
         t < end && (!listed || model->outcome[t] == wanted->outcome); t++) {
        line.next_state = rdt_model_state_name(model, model->next[t]);
        line.probability = model->probability[t];
        line.reward = rdt_model_reward(model, row, t);
        if (!rdt_builder_add(builder, &line, error))
            return false;
    }
    return true;
}

rdt_model *rdt_model_of_outcome(const rdt_model *model, size_t outcome, rdt_error *error) {
    return rdt_model_derive(model, &(rdt_layout){.source = model->source, .normalize = true},
                            copy_version, &(version){model, outcome}, error);
}
