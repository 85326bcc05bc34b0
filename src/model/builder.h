/* The builder's insides. It appends transitions straight to the model's arrays, and finishing works
 * on them in place, so input that is already in order is never copied. */
#ifndef RDT_MODEL_BUILDER_H
#define RDT_MODEL_BUILDER_H

#include "base/error.h"
#include "base/sort.h"
#include "model/model.h"

#define RDT_MOST_TRANSITIONS ((size_t)UINT32_MAX - 1)
#define RDT_LARGEST_NUMBER 1e100 /* so that no sum, difference or square of values can overflow */

/* Transitions that were added one after another with the same state and action. */
typedef struct rdt_run {
    union {
        uint32_t state;
        uint32_t row; /* once the rows are numbered */
    };
    uint32_t action;
    uint32_t first; /* it ends where the next run begins */
    uint32_t line;
} rdt_run;

struct rdt_builder {
    rdt_model *model;
    bool bounds_only, normalize;
    bool indexed;                        /* it is filled as indexed.h says, and has no runs */
    bool as_given;                       /* numbered states and actions are not sorted */
    size_t state_capacity, row_capacity; /* if it is indexed */
    rdt_column *lower, *upper;           /* among the model's columns, or NULL */
    const rdt_column *done;              /* likewise: it marks the steps that end an episode */
    size_t capacity;                     /* of each array by transition */
    uint32_t *line; /* by transition; NULL if indexed, or without columns and outcomes */

    rdt_run *runs;
    size_t run_count, run_capacity;
    uint32_t *declared; /* states, in the order of their declaration */
    size_t declared_count, declared_capacity;

    uint32_t *row_line; /* by row, once they are arranged: its first line; may be NULL */
    rdt_ranked *ranked; /* room to sort one state's actions or one row's transitions */
    size_t ranked_capacity;
    uint32_t *from; /* room for a row's new order */
    size_t from_capacity;
    double *spare; /* room to move transitions */
    size_t spare_capacity;
};

/* The row that is being finished. */
typedef struct rdt_draft_row {
    size_t row;
    size_t first, count; /* its transitions */
} rdt_draft_row;

bool rdt_builder_resize(rdt_builder *builder, size_t transitions, bool outcomes, rdt_error *error);
bool rdt_check_numbers(const rdt_builder *builder, const rdt_transition *given, rdt_error *error);

static inline size_t rdt_row_line(const rdt_builder *builder, const rdt_draft_row *draft) {
    return builder->row_line ? builder->row_line[draft->row] : 0;
}

static inline size_t rdt_transition_line(const rdt_builder *builder, const rdt_draft_row *draft,
                                         size_t transition) {
    return builder->line ? builder->line[transition] : rdt_row_line(builder, draft);
}

/* arrange.c: numbers the states and outcomes for good, and gathers the transitions into rows. */
bool rdt_arrange(rdt_builder *builder, rdt_error *error);

/* merge.c */
/* Puts transition from[i] at first + i. */
bool rdt_move_transitions(rdt_builder *builder, size_t first, size_t count, const uint32_t *from,
                          rdt_error *error);
/* Sorts the row, merges its repeats and moves what remains down to start at `target`. */
bool rdt_merge_row(rdt_builder *builder, rdt_draft_row *draft, size_t target, rdt_error *error);

/* bounds.c */
bool rdt_check_bounds(const rdt_builder *builder, const rdt_transition *transition,
                      rdt_error *error);
/* Checks that the row's bounds admit a distribution, its own if it has one. */
bool rdt_settle_bounds(const rdt_builder *builder, const rdt_draft_row *draft, rdt_error *error);

/* rows.c: merges, checks and summarises every row. */
bool rdt_finish_rows(rdt_builder *builder, rdt_error *error);
rdt_model_row rdt_summarise_row(const rdt_model *model, const rdt_draft_row *draft);
/* Fills in reward_size, unless every row has one reward. */
bool rdt_measure_rewards(rdt_model *model, rdt_error *error);

#define rdt_refuse_line(builder, line, error, ...)                                                 \
    rdt_refuse_at(error, (builder)->model->source, line, __VA_ARGS__)

#endif
