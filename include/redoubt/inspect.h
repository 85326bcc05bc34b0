/* What a binding or a tool needs beyond solving: all that a model or a set says about itself. */
#ifndef REDOUBT_INSPECT_H
#define REDOUBT_INSPECT_H

#include <redoubt/arrays.h>
#include <redoubt/data.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- Models ---- */

/* A state is terminal if it has no rows. */
bool rdt_model_is_terminal(const rdt_model *model, size_t state);
/* The most rows of one state, and the most transitions of one row. */
size_t rdt_model_most_actions(const rdt_model *model);
size_t rdt_model_longest_row(const rdt_model *model);
/* False for a model of bounds alone. */
bool rdt_model_has_probabilities(const rdt_model *model);
/* The reward structures of its file, with commas between them; NULL if it names none. */
const char *rdt_model_reward_structures(const rdt_model *model);
/* The text of a model in the PRISM language, and that of its file of properties; or NULL. */
const char *rdt_model_program(const rdt_model *model);
const char *rdt_model_properties(const rdt_model *model);

/* What a model knows beyond its arrays, names, start, labels, settings and variables, so that a
 * program can store it whole. Any text may be NULL. */
typedef struct rdt_questions {
    size_t size; /* sizeof(rdt_questions) */
    /* In this order: its program, its file of properties, its constants and the property that it
     * was read for. A title is what messages call the text, such as its file's name. */
    const char *title[4], *text[4];
    bool cut_short;                /* it was explored only as far as that property needs */
    const char *reward_structures; /* as above */
    size_t paid_structure;         /* the place among those, from 1, of the one it pays; or 0 */
    const char *misspelling;       /* the refusal of a state that looks like a slip for another */
} rdt_questions;

/* The texts stay the model's. */
void rdt_model_questions(const rdt_model *model, rdt_questions *questions);
/* For a model that came from arrays. After a failure it can only be freed. */
bool rdt_model_set_questions(rdt_model *model, const rdt_questions *questions, rdt_error *error);
/* A model that pays none of its reward structures keeps each, by row, for later properties. This is
 * NULL past the last one. */
const double *rdt_model_structure(const rdt_model *model, size_t structure, const char **name);
bool rdt_model_add_structure(rdt_model *model, const char *name, const double *rewards,
                             rdt_error *error);

/* The support that a solve uses: that of the options if they give one, else the model's. */
rdt_support rdt_model_support(const rdt_model *model, const rdt_options *options);

/* False if the options' objective never reads a reward, so that a reader can spare them. */
bool rdt_uses_rewards(const rdt_options *options);

/* A model's settings, such as `set` and `support`, say how it is solved by default. This is NULL
 * past the last one. */
const char *rdt_model_setting_name(size_t setting);
/* NULL if the model does not have it. */
const char *rdt_model_setting_text(const rdt_model *model, size_t setting);
/* Takes NAME=VALUE, for a setting that the model does not have yet. */
bool rdt_model_add_setting(rdt_model *model, const char *assignment, rdt_error *error);

/* The variables that a model checker's states have. */
size_t rdt_model_variables(const rdt_model *model);
const char *rdt_model_variable_name(const rdt_model *model, size_t variable);
/* Writes one for each state: 0 and 1 for false and true, and NaN where the state lacks it. False,
 * with nothing written, if the values are words. */
bool rdt_model_variable_values(const rdt_model *model, size_t variable, double *values);
/* A number, true, false or a word, which may be written in `room`; NULL if the state lacks it. */
const char *rdt_model_variable_text(const rdt_model *model, size_t state, size_t variable,
                                    char room[32]);
/* Writes a state's variables as x=1&y=2, or nothing if it has none. As snprintf does, it returns
 * the length of the whole text, and cuts it to fit `size`. */
size_t rdt_model_valuation_text(const rdt_model *model, size_t state, char *text, size_t size);
bool rdt_model_set_valuation(rdt_model *model, size_t state, const char *text, rdt_error *error);

/* ---- Sets ---- */

/* Calls `visit` with each name that can be loaded, in no order and perhaps more than once. */
void rdt_plugin_visit_names(void (*visit)(const char *name, void *context), void *context);
size_t rdt_plugin_parameter_count(const rdt_plugin *plugin);
/* The declaration of a parameter of the set or of its ball; NULL if neither has it. */
const rdt_parameter *rdt_set_parameter(const rdt_set *set, const char *name);
/* The file that it was loaded from, or NULL. */
const char *rdt_set_origin(const rdt_set *set);
/* Has rdt_set_free call `release` with the context that rdt_set_new was given. */
void rdt_set_on_free(rdt_set *set, void (*release)(void *context));
/* "row", "transition", "pair of states", ... */
const char *rdt_shape_name(rdt_shape shape);
/* How many numbers the call gets for a parameter of that shape. */
size_t rdt_argument_length(rdt_shape shape, const rdt_row *call);

/* ---- Assessments ---- */

/* Their numbers by name, in the order in which they are reported. The name is NULL past the last.
 */
const char *rdt_statistic_name(size_t index);
double rdt_statistic(const rdt_assessment *assessment, size_t index);

/* ---- Processes ---- */

/* Ends the calling thread's idle helpers. Call it before fork(), or a solve in the child waits for
 * threads that it lacks. */
void rdt_release_threads(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
