/* What a model says about itself, for programs that see only the public headers. */
#include <stdio.h>

#include "model/model.h"

bool rdt_model_is_terminal(const rdt_model *model, size_t state) {
    return rdt_is_terminal(model, state);
}

size_t rdt_model_most_actions(const rdt_model *model) {
    return model->most_actions;
}

size_t rdt_model_longest_row(const rdt_model *model) {
    return model->longest_row;
}

bool rdt_model_has_probabilities(const rdt_model *model) {
    return model->probability != NULL;
}

const char *rdt_model_reward_structures(const rdt_model *model) {
    return model->offered_rewards;
}

const char *rdt_model_program(const rdt_model *model) {
    return model->definitions.source[RDT_MODEL_SOURCE].text;
}

const char *rdt_model_properties(const rdt_model *model) {
    return model->definitions.source[RDT_PROPERTY_SOURCE].text;
}

void rdt_model_questions(const rdt_model *model, rdt_questions *questions) {
    *questions =
        (rdt_questions){questions->size, .cut_short = model->definitions.cut_short,
                        .reward_structures = model->offered_rewards,
                        .paid_structure = model->paid_structure, .misspelling = model->misspelling};
    for (rdt_source_role role = 0; role < RDT_SOURCES; role++) {
        questions->title[role] = model->definitions.source[role].title;
        questions->text[role] = model->definitions.source[role].text;
    }
}

const double *rdt_model_structure(const rdt_model *model, size_t structure, const char **name) {
    if (structure >= model->structure_count)
        return NULL;
    *name = model->structures[structure].name;
    return model->structures[structure].values;
}

const char *rdt_model_setting_name(size_t setting) {
    return setting < RDT_SETTINGS ? rdt_setting_name((rdt_model_setting)setting) : NULL;
}

const char *rdt_model_setting_text(const rdt_model *model, size_t setting) {
    return setting < RDT_SETTINGS ? model->settings.text[setting] : NULL;
}

bool rdt_model_add_setting(rdt_model *model, const char *assignment, rdt_error *error) {
    return rdt_settings_parse(&model->settings, assignment, error);
}

size_t rdt_model_valuation_text(const rdt_model *model, size_t state, char *text, size_t size) {
    rdt_valuation_text room;
    const char *whole = rdt_model_valuation(model, state, &room);
    return (size_t)snprintf(text, size, "%s", whole ? whole : "");
}
