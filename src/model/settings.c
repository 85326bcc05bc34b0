#include "model/settings.h"

#include <string.h>

#include <redoubt/caller.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/spelling.h"
#include "model/model.h"

static const char *const names[RDT_SETTINGS] = {
    [RDT_DEFAULT_SET] = "set",
    [RDT_DEFAULT_SUPPORT] = "support",
    [RDT_LEAST_REWARD] = "least_reward",
    [RDT_MOST_REWARD] = "most_reward",
    [RDT_REWARD_NAME] = "reward",
    [RDT_OWN_DISCOUNT] = "discount",
    [RDT_MEANING] = "values",
};

const char *rdt_setting_name(rdt_model_setting setting) {
    return names[setting];
}

/* What the text should be, if it is not. A set is never a path, or a data file could run code. */
static const char *expectation(rdt_model_setting setting, const char *text) {
    double number;
    if (setting == RDT_DEFAULT_SET && (!*text || strpbrk(text, "/:.")))
        return "a plugin's name alone";
    if (setting == RDT_DEFAULT_SUPPORT && strcmp(text, "listed") != 0 && strcmp(text, "all") != 0)
        return "listed or all";
    if (setting == RDT_MEANING && strcmp(text, "reward") != 0 && strcmp(text, "cost") != 0)
        return "reward or cost";
    if (setting == RDT_OWN_DISCOUNT)
        return rdt_parse_number(text, &number) && 0 <= number && number <= 1 ? NULL : "from 0 to 1";
    if (setting == RDT_LEAST_REWARD || setting == RDT_MOST_REWARD)
        return rdt_parse_number(text, &number) ? NULL : "a finite number";
    return NULL;
}

bool rdt_settings_put(rdt_settings *settings, rdt_model_setting setting, const char *text,
                      rdt_error *error) {
    const char *expected = expectation(setting, text);
    if (expected)
        return rdt_fail(error, RDT_BAD_INPUT, "the setting %s must be %s, not '%.80s'",
                        names[setting], expected, text);
    if (settings->text[setting])
        return rdt_fail(error, RDT_BAD_INPUT, "the setting %s is given twice", names[setting]);
    if (!(settings->text[setting] = rdt_copy_text(text, error)))
        return false;
    return !(rdt_settings_number(settings, RDT_LEAST_REWARD) >
             rdt_settings_number(settings, RDT_MOST_REWARD)) ||
           rdt_fail(error, RDT_BAD_INPUT, "least_reward exceeds most_reward");
}

bool rdt_settings_inherit(rdt_settings *copy, const rdt_settings *settings, rdt_error *error) {
    for (rdt_model_setting setting = 0; setting < RDT_SETTINGS; setting++)
        if (settings->text[setting] && !copy->text[setting] &&
            !rdt_settings_put(copy, setting, settings->text[setting], error))
            return false;
    return true;
}

bool rdt_settings_parse(rdt_settings *settings, const char *assignment, rdt_error *error) {
    char name[64] = "";
    size_t length = strcspn(assignment, "=");
    strncat(name, assignment, length < sizeof name ? length : sizeof name - 1);
    size_t setting;
    if (rdt_find_word(name, names, RDT_SETTINGS, "setting", &setting, error))
        return rdt_settings_put(settings, (rdt_model_setting)setting,
                                assignment + length + (assignment[length] == '='), error);
    error->fault = RDT_BAD_INPUT;
    return false;
}

double rdt_settings_number(const rdt_settings *settings, rdt_model_setting setting) {
    double number;
    const char *text = settings->text[setting];
    return text && rdt_parse_number(text, &number) ? number : NAN;
}

bool rdt_settings_hold(const rdt_settings *settings, rdt_model_setting setting, const char *text) {
    return settings->text[setting] && !strcmp(settings->text[setting], text);
}

void rdt_settings_free(rdt_settings *settings) {
    for (rdt_model_setting setting = 0; setting < RDT_SETTINGS; setting++)
        free(settings->text[setting]);
}

/* Outcomes and bounds are part of the model's format, and each has the set that it stands for. */
const char *rdt_model_default_set(const rdt_model *model) {
    if (model->settings.text[RDT_DEFAULT_SET])
        return model->settings.text[RDT_DEFAULT_SET];
    if (model->outcomes > 1)
        return "scenarios";
    bool bounded = rdt_model_find_column(model, "lower") && rdt_model_find_column(model, "upper");
    return bounded ? "interval" : NULL;
}

bool rdt_model_lacks_rewards(const rdt_model *model) {
    if (!rdt_settings_hold(&model->settings, RDT_REWARD_NAME, RDT_NO_REWARDS) || model->reward)
        return false;
    for (size_t row = 0; row < model->rows; row++)
        if (model->row[row].reward != 0)
            return false;
    return true;
}

bool rdt_model_is_open(const rdt_model *model) {
    return rdt_settings_hold(&model->settings, RDT_DEFAULT_SUPPORT, "all");
}

rdt_support rdt_model_support(const rdt_model *model, const rdt_options *options) {
    return !options->support_given && rdt_model_is_open(model) ? RDT_SUPPORT_ALL : options->support;
}
