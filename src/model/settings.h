/* What a model says about itself, and about how it is solved unless the user says otherwise. */
#ifndef RDT_MODEL_SETTINGS_H
#define RDT_MODEL_SETTINGS_H

#include <redoubt/inspect.h>

typedef enum rdt_model_setting {
    RDT_DEFAULT_SET,     /* a plugin's name */
    RDT_DEFAULT_SUPPORT, /* listed or all */
    RDT_LEAST_REWARD,    /* of a transition that is not listed */
    RDT_MOST_REWARD,
    RDT_REWARD_NAME, /* of the reward structure that was read */
    RDT_OWN_DISCOUNT,
    RDT_MEANING, /* of its rewards: reward or cost */
    RDT_SETTINGS
} rdt_model_setting;

/* The reward's name where a model checker's file gave none. */
#define RDT_NO_REWARDS "(none)"

/* Each is text, or NULL. */
typedef struct rdt_settings {
    char *text[RDT_SETTINGS];
} rdt_settings;

const char *rdt_setting_name(rdt_model_setting setting);
bool rdt_settings_put(rdt_settings *settings, rdt_model_setting setting, const char *text,
                      rdt_error *error);
/* Gives `copy` the settings that it lacks. */
bool rdt_settings_inherit(rdt_settings *copy, const rdt_settings *settings, rdt_error *error);
/* Takes NAME=VALUE. */
bool rdt_settings_parse(rdt_settings *settings, const char *assignment, rdt_error *error);
/* NaN if it is not given. */
double rdt_settings_number(const rdt_settings *settings, rdt_model_setting setting);
bool rdt_settings_hold(const rdt_settings *settings, rdt_model_setting setting, const char *text);
void rdt_settings_free(rdt_settings *settings);

/* True if its file gave no rewards, and nobody has filled any in since. */
bool rdt_model_lacks_rewards(const rdt_model *model);
/* True if the model says that its rows list only some of their successors. */
bool rdt_model_is_open(const rdt_model *model);

#endif
