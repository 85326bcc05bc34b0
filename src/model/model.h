/* The model's storage: compressed sparse rows, laid out for the solver's sweeps. */
#ifndef RDT_MODEL_MODEL_H
#define RDT_MODEL_MODEL_H

#include <redoubt/inspect.h>

#include "model/definitions.h"
#include "model/labels.h"
#include "model/settings.h"

/* All that a nominal backup reads about a row, in 16 bytes. */
typedef struct rdt_model_row {
    uint32_t first;           /* its first transition */
    unsigned count : 30;      /* at least 1 */
    unsigned consecutive : 1; /* next[first + i] == next[first] + i, so sweeps load no indices */
    unsigned one_reward : 1;  /* all its transitions pay `reward`, listed zeros included */
    double reward;            /* else the expected reward; the plain mean without probabilities */
} rdt_model_row;

typedef struct rdt_column {
    char *name;      /* in lower case */
    double *values;  /* by transition; NaN where a cell was no number or merged lines disagreed */
    size_t gap_line; /* the first line that left a NaN, or 0 */
} rdt_column;

/* A new member that bears on any result needs a line in contents.c. */
struct rdt_model {
    size_t states, rows, transitions;
    size_t longest_row, most_actions;
    uint32_t *first_row; /* states + 1 */
    rdt_model_row *row;  /* rows + 1: the last holds `first` only */
    uint32_t *action;    /* by row, into action_names */

    /* By transition. A row is sorted by outcome, then by successor. */
    uint32_t *next;
    double *probability; /* sums to 1 over a row; NULL in a model of bounds alone */
    double *reward;      /* NULL if every row has one reward */
    float *reward_size;  /* by row, and NULL with `reward`: at least the sum of p |r|, which scales
                            the rounding error of the expected reward */

    /* With several outcomes a row lists each (outcome, successor) apart, with its own reward, and
     * `probability` is their even mixture. */
    size_t outcomes;   /* at least 1 */
    uint32_t *outcome; /* by transition; NULL for one outcome */

    size_t column_count;
    rdt_column *columns;
    double *start; /* by state; NULL for uniform */
    rdt_labels labels;
    rdt_valuations valuations;
    rdt_definitions definitions;
    rdt_settings settings;
    char *offered_rewards;  /* the reward structures of its file, as a list; may be NULL */
    size_t paid_structure;  /* the place among those, from 1, of the one that it pays; or 0 */
    size_t structure_count; /* 0, unless it pays none of them and keeps them all for properties */
    rdt_column *structures; /* by row */
    char *misspelling;      /* why it must not be solved, as twins.h finds; else NULL */

    char *source; /* for messages; may be NULL */
    struct rdt_names *state_names, *action_names, *outcome_names;
    uint64_t *row_index; /* action << 32 | row, ascending in each state; NULL if all are short */
};

/* As rdt_builder_finish if the builder was `filled`. Otherwise frees it, even if it is NULL. */
rdt_model *rdt_builder_finish_if(rdt_builder *builder, bool filled, rdt_error *error);
/* The last step of making a model: gives it if it is `sound`, and else frees it and gives NULL. */
rdt_model *rdt_model_if(rdt_model *model, bool sound);
/* The builder's last step: prepares rdt_model_find_row for states with many actions. */
bool rdt_model_index_rows(rdt_model *model, rdt_error *error);
/* The row's first transition whose rdt_transition_key is at least `key`, else its end. */
size_t rdt_model_seek(const rdt_model *model, size_t row, uint64_t key);
/* RDT_NONE if `row` does not list `next_state` under `outcome`. */
size_t rdt_model_find_transition(const rdt_model *model, size_t row, size_t outcome,
                                 size_t next_state);
/* How many of the model's outcomes `row` lists; each has an equal share of its probability. */
size_t rdt_model_row_outcomes(const rdt_model *model, size_t row);

const rdt_column *rdt_model_find_column(const rdt_model *model, const char *name);

/* "state 'a', action 'go'", returned by value for messages. */
typedef struct rdt_row_text {
    char text[320];
} rdt_row_text;

rdt_row_text rdt_name_row(const char *state, const char *action);
rdt_row_text rdt_model_row_name(const rdt_model *model, size_t row);
/* The state that has this row, by bisection. */
size_t rdt_model_state_of(const rdt_model *model, size_t row);

/* reward_view.c: nature may pick a transition's reward between these two columns, where they hold a
 * number. */
#define RDT_REWARD_LOWER "reward_lower"
#define RDT_REWARD_UPPER "reward_upper"
/* Makes a view of the model that pays the `low` or the high end of each such reward, and shares its
 * other arrays. `view` stays NULL if the model lacks that column. Free it whether or not this
 * succeeds. */
bool rdt_reward_view_make(rdt_model **view, const rdt_model *model, bool low, rdt_error *error);
/* The same, for a view that pays these rewards, by row. */
bool rdt_reward_view_by_row(rdt_model **view, const rdt_model *model, const double *rewards,
                            rdt_error *error);
void rdt_reward_view_free(rdt_model *view);

/* Refuses a model that keeps several reward structures, of which the user has yet to pick one. */
bool rdt_check_rewards_chosen(const rdt_model *model, rdt_error *error);

/* Copies a policy, rescaled to sum to one in each state. Refuses, by the state's name, one that is
 * not within 1e-5 of a distribution there. */
double *rdt_policy_copy(const rdt_model *model, const double *policy, rdt_error *error);

static inline bool rdt_is_terminal(const rdt_model *model, size_t state) {
    return model->first_row[state] == model->first_row[state + 1];
}

/* Ascends along a row. */
static inline uint64_t rdt_transition_key(const rdt_model *model, size_t transition) {
    return (uint64_t)(model->outcome ? model->outcome[transition] : 0) << 32 |
           model->next[transition];
}

#endif
