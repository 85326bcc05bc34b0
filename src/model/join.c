#include "model/join.h"

#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "model/derive.h"
#include "model/indexed.h"

typedef struct joint {
    const rdt_model *pattern;
    const char *pattern_name;
    const rdt_model *const *models;
    const char *const *names;
    size_t count;
    uint32_t *own, *common; /* by model and state: its index in that model, and in the pattern */
    rdt_builder *builder;
} joint;

static rdt_row_text name_model(const joint *work, size_t m) {
    rdt_row_text name;
    if (work->names)
        snprintf(name.text, sizeof name.text, "model '%.200s'", work->names[m]);
    else
        snprintf(name.text, sizeof name.text, "model %zu", m);
    return name;
}

/* Refuses the first state or action that `model` has and `other` lacks. */
static bool covers(const rdt_model *other, const char *other_name, const rdt_model *model,
                   const char *name, uint32_t *map, rdt_error *error) {
    for (size_t state = 0; state < model->states; state++) {
        size_t there = rdt_model_find_state(other, rdt_model_state_name(model, state));
        if (there == RDT_NONE)
            return rdt_fail(error, RDT_BAD_INPUT, "%s lacks state '%.140s', which %s has",
                            other_name, rdt_model_state_name(model, state), name);
        map[state] = (uint32_t)there;
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++)
            if (rdt_model_find_row(other, there, rdt_model_action_name(model, row)) == RDT_NONE)
                return rdt_fail(error, RDT_BAD_INPUT, "%s lacks %s, which %s has", other_name,
                                rdt_model_row_name(model, row).text, name);
    }
    return true;
}

static bool align(const joint *work, size_t m, rdt_error *error) {
    const rdt_model *pattern = work->pattern, *model = work->models[m];
    rdt_row_text name = name_model(work, m);
    uint32_t *own = work->own + m * pattern->states;
    if (!model->probability || model->outcomes > 1)
        return rdt_fail(error, RDT_BAD_INPUT,
                        "%s has %s, and must have one probability for each transition", name.text,
                        model->probability ? "several outcomes" : "bounds alone");
    if (!covers(model, name.text, pattern, work->pattern_name, own, error))
        return false;
    /* A model with more states is about to be refused, but needs more room until then. */
    uint32_t *common = work->common + m * pattern->states, *room = NULL;
    bool same = (model->states == pattern->states || RDT_NEW(room, model->states, error)) &&
                covers(pattern, work->pattern_name, model, name.text, room ? room : common, error);
    free(room);
    for (size_t state = 0; same && state < pattern->states; state++)
        if (fabs(rdt_model_start(model, own[state]) - rdt_model_start(pattern, state)) > 1e-14)
            return rdt_fail(error, RDT_BAD_INPUT,
                            "%s and %s differ in the chance of starting in state '%.140s'",
                            name.text, work->pattern_name, rdt_model_state_name(pattern, state));
    return same;
}

static bool add_row(const joint *work, size_t state, size_t row, rdt_error *error) {
    const rdt_model *pattern = work->pattern;
    bool done = rdt_indexed_row(work->builder, pattern->action[row], 0, error);
    for (size_t m = 0; done && m < work->count; m++) {
        const rdt_model *model = work->models[m];
        const uint32_t *common = work->common + m * pattern->states;
        size_t own = rdt_model_find_row(model, work->own[m * pattern->states + state],
                                        rdt_model_action_name(pattern, row));
        for (size_t t = model->row[own].first; done && t < model->row[own + 1].first; t++)
            done = rdt_indexed_add(work->builder, common[model->next[t]], model->probability[t],
                                   rdt_model_reward(model, own, t), NULL, error) &&
                   (work->count == 1 || rdt_indexed_outcome(work->builder, m, error));
    }
    return done;
}

static bool name_outcomes(const joint *work, rdt_error *error) {
    for (size_t m = 0; work->names && work->count > 1 && m < work->count; m++) {
        uint32_t number;
        if (!rdt_names_add(work->builder->model->outcome_names, work->names[m], &number, error))
            return false;
        if (number != m)
            return rdt_fail(error, RDT_BAD_INPUT, "two models are named '%.140s'", work->names[m]);
    }
    return true;
}

static bool fill(joint *work, rdt_error *error) {
    const rdt_model *pattern = work->pattern;
    bool done = RDT_NEW(work->own, work->count * pattern->states, error) &&
                RDT_NEW(work->common, work->count * pattern->states, error);
    for (size_t m = 0; done && m < work->count; m++)
        done = align(work, m, error);
    done = done && (work->builder = rdt_indexed_new(&(rdt_layout){0}, error)) &&
           rdt_names_copy(work->builder->model->state_names, pattern->state_names, NULL,
                          pattern->states, error) &&
           rdt_names_copy(work->builder->model->action_names, pattern->action_names, NULL,
                          pattern->action_names->count, error);
    for (size_t state = 0; done && state < pattern->states; state++) {
        done = rdt_indexed_state(work->builder, error);
        for (size_t row = pattern->first_row[state]; done && row < pattern->first_row[state + 1];
             row++)
            done = add_row(work, state, row, error);
    }
    return done;
}

static rdt_model *join(joint *work, bool named, rdt_error *error) {
    bool filled = fill(work, error) && (!named || name_outcomes(work, error));
    free(work->own);
    free(work->common);

    rdt_model *model = rdt_builder_finish_if(work->builder, filled, error);
    return rdt_model_if(model, model && rdt_model_inherit(model, work->pattern, NULL, error));
}

rdt_model *rdt_model_join_like(const rdt_model *pattern, const char *its_name,
                               const rdt_model *const *models, const char *const *names,
                               size_t count, rdt_error *error) {
    return join(&(joint){pattern, its_name, models, names, .count = count}, false, error);
}

rdt_model *rdt_model_join(const rdt_model *const *models, const char *const *names, size_t count,
                          rdt_error *error) {
    if (count > 0)
        return join(&(joint){models[0], "the first", models, names, .count = count}, true, error);
    rdt_error_set(error, RDT_BAD_USAGE, "there are no models to join");
    return NULL;
}
