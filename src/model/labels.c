#include "model/labels.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "model/model.h"

static rdt_label *declare(rdt_labels *labels, const char *name, rdt_error *error) {
    uint32_t number;
    if (!name || !*name) {
        rdt_error_set(error, RDT_BAD_INPUT, "a label has no name");
        return NULL;
    }
    if ((!labels->names && !RDT_NEW(labels->names, 1, error)) ||
        !rdt_reserve(&labels->label, &labels->capacity, labels->count + 1, sizeof *labels->label,
                     error) ||
        !rdt_names_add(labels->names, name, &number, error))
        return NULL;
    if (number == labels->count)
        labels->label[labels->count++] = (rdt_label){0};
    return &labels->label[number];
}

bool rdt_label_add(rdt_label *label, size_t state, rdt_error *error) {
    if (!rdt_reserve(&label->states, &label->capacity, label->count + 1, sizeof *label->states,
                     error))
        return false;
    label->states[label->count++] = (uint32_t)state;
    return true;
}

bool rdt_labels_add(rdt_labels *labels, const char *name, size_t state, rdt_error *error) {
    rdt_label *label = declare(labels, name, error);
    return label && (state == RDT_NONE || rdt_label_add(label, state, error));
}

static void tidy(rdt_label *label) {
    if (!label->count)
        return;
    qsort(label->states, label->count, sizeof *label->states, rdt_compare_indices);
    size_t kept = 1;
    for (size_t i = 1; i < label->count; i++)
        if (label->states[i] != label->states[kept - 1])
            label->states[kept++] = label->states[i];
    label->count = kept;
}

bool rdt_labels_hold(const rdt_labels *labels, const char *name, size_t state) {
    size_t number = labels->count ? rdt_names_find(labels->names, name) : RDT_NONE;
    return number != RDT_NONE &&
           rdt_find_index(labels->label[number].states, labels->label[number].count,
                          (uint32_t)state) != RDT_NONE;
}

void rdt_labels_renumber(rdt_labels *labels, const uint32_t *place) {
    for (size_t i = 0; i < labels->count; i++) {
        rdt_label *label = &labels->label[i];
        for (size_t j = 0; place && j < label->count; j++)
            label->states[j] = place[label->states[j]];
        tidy(label);
    }
}

void rdt_labels_free(rdt_labels *labels) {
    for (size_t i = 0; i < labels->count; i++)
        free(labels->label[i].states);
    free(labels->label);
    rdt_names_free(labels->names);
}

bool rdt_state_labels_make(rdt_state_labels *made, const rdt_model *model, rdt_error *error) {
    const rdt_labels *labels = &model->labels;
    *made = (rdt_state_labels){0};
    if (!RDT_NEW(made->first, model->states + 1, error))
        return false;
    for (size_t i = 0; i < labels->count; i++)
        for (size_t j = 0; j < labels->label[i].count; j++)
            made->first[labels->label[i].states[j]]++;
    for (size_t state = 0; state < model->states; state++)
        made->first[state + 1] += made->first[state];
    if (!RDT_NEW(made->label, made->first[model->states], error))
        return false;
    for (size_t i = labels->count; i-- > 0;)
        for (size_t j = 0; j < labels->label[i].count; j++)
            made->label[--made->first[labels->label[i].states[j]]] = (uint32_t)i;
    return true;
}

void rdt_state_labels_free(rdt_state_labels *made) {
    free(made->first);
    free(made->label);
}

size_t rdt_model_labels(const rdt_model *model) {
    return model->labels.count;
}

const char *rdt_model_label_name(const rdt_model *model, size_t label) {
    return rdt_names_text(model->labels.names, label);
}

size_t rdt_model_find_label(const rdt_model *model, const char *name) {
    return model->labels.count ? rdt_names_find(model->labels.names, name) : RDT_NONE;
}

const uint32_t *rdt_model_label_states(const rdt_model *model, size_t label, size_t *count) {
    *count = model->labels.label[label].count;
    return model->labels.label[label].states;
}

bool rdt_model_set_label(rdt_model *model, const char *name, const bool *marked, rdt_error *error) {
    rdt_label *label = declare(&model->labels, name, error);
    if (!label)
        return false;
    label->count = 0;
    for (size_t state = 0; state < model->states; state++)
        if (marked[state] && !rdt_label_add(label, state, error))
            return false;
    return true;
}
