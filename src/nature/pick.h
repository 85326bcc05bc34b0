/* A row as it stands, nominal or as nature last picked it, and its value. */
#ifndef RDT_NATURE_PICK_H
#define RDT_NATURE_PICK_H

#include <redoubt/loops.h>

#include "base/memory.h"
#include "model/model.h"

typedef enum rdt_scale {
    RDT_PLAIN,    /* reward_sign * reward + discount * values[next] */
    RDT_RELATIVE, /* undiscounted, and less the state's own value, so that equal values cancel */
    RDT_GRADED    /* values[next], plus a grade for the sign of reward_sign * reward */
} rdt_scale;

/* What a transition is worth to an agent who maximises. */
typedef struct rdt_worth {
    const double *values;
    double discount, reward_sign;
    rdt_scale scale;
    double gain_grade, loss_grade;
} rdt_worth;

RDT_INLINE double rdt_worth_of(const rdt_worth *worth, size_t state, size_t next, double reward) {
    double paid = worth->reward_sign * reward;
    if (worth->scale == RDT_PLAIN)
        return paid + worth->discount * worth->values[next];
    if (worth->scale == RDT_RELATIVE)
        return paid + (worth->values[next] - worth->values[state]);
    return worth->values[next] + (paid > 0 ? worth->gain_grade : paid < 0 ? worth->loss_grade : 0);
}

typedef struct rdt_successors {
    const double *chance;
    const uint32_t *next;
    uint32_t count;
    bool consecutive;
} rdt_successors;

/* Successors that are owned, and can grow. Release `chance` with free(). */
typedef struct rdt_entries {
    double *chance;
    uint32_t *next; /* in the same block as `chance` */
    uint32_t count, capacity;
} rdt_entries;

/* Empties the entries, and makes room for `count`. */
static inline bool rdt_entries_reset(rdt_entries *entries, uint32_t count, rdt_error *error) {
    entries->count = 0;
    if (count <= entries->capacity)
        return true;
    double *block = rdt_resize(entries->chance, count, sizeof(double) + sizeof(uint32_t), error);
    if (block)
        *entries = (rdt_entries){block, (uint32_t *)(block + count), .capacity = count};
    return block != NULL;
}

typedef struct rdt_pick {
    rdt_successors listed;
    const rdt_entries *opened; /* the unlisted states that got mass; may be NULL */
    double reward;             /* expected */
    double error;              /* rounding in that reward, where the row has several */
} rdt_pick;

/* On average. */
RDT_INLINE bool rdt_has_short_rows(const rdt_model *model) {
    return model->transitions < RDT_LONG_ROW * model->rows;
}

/* Scalar loads with several sums beat gathers, so only consecutive successors are vectorised. */
RDT_INLINE double rdt_expectation(rdt_successors row, const double *values) {
    const double *chance = row.chance;
    const uint32_t *next = row.next;
    if (row.count >= RDT_LONG_ROW && row.consecutive)
        return rdt_dot(chance, values + next[0], row.count);
    double even = 0, odd = 0;
    size_t i = 0;
    for (; i + 4 <= row.count; i += 4) {
        even += chance[i] * values[next[i]] + chance[i + 2] * values[next[i + 2]];
        odd += chance[i + 1] * values[next[i + 1]] + chance[i + 3] * values[next[i + 3]];
    }
    for (; i < row.count; i++)
        even += chance[i] * values[next[i]];
    return even + odd;
}

RDT_INLINE rdt_successors rdt_successors_of(const rdt_entries *entries) {
    return entries ? (rdt_successors){entries->chance, entries->next, entries->count, false}
                   : (rdt_successors){0};
}

/* The reward of a row's listed entry. */
RDT_INLINE double rdt_entry_reward(const rdt_model *model, rdt_model_row row, size_t entry) {
    return row.one_reward ? row.reward : model->reward[row.first + entry];
}

/* Of a run of consecutive successors only the first is read. The processor cannot foresee a load so
 * far from the last, and would wait for it as long as the whole row takes. */
RDT_INLINE void rdt_prefetch_later_run(const rdt_model *model, size_t row) {
    if (model->row[row].count >= RDT_LONG_ROW && row + 6 < model->rows)
        __builtin_prefetch(model->next + model->row[row + 6].first);
}

RDT_INLINE rdt_pick rdt_nominal_pick(const rdt_model *model, size_t row) {
    rdt_model_row stored = model->row[row];
    rdt_prefetch_later_run(model, row);
    return (rdt_pick){{model->probability + stored.first, model->next + stored.first, stored.count,
                       stored.consecutive},
                      .reward = stored.reward,
                      .error = stored.one_reward ? 0 : 4 * DBL_EPSILON * model->reward_size[row]};
}

/* On the plain scale. */
RDT_INLINE double rdt_pick_value(rdt_pick pick, const rdt_worth *worth) {
    double future = rdt_expectation(pick.listed, worth->values);
    if (pick.opened)
        future += rdt_expectation(rdt_successors_of(pick.opened), worth->values);
    return worth->reward_sign * pick.reward + worth->discount * future;
}

#endif
