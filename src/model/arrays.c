/* Models from a caller's arrays, and a model's own arrays for the caller. */
#include <string.h>

#include <redoubt/loops.h>

#include "base/memory.h"
#include "model/indexed.h"

typedef struct source {
    const rdt_arrays *arrays;
    rdt_builder *builder;
    size_t rows;           /* those that are left out too */
    const double *upper;   /* among the arrays' columns, or NULL */
    const double *chances; /* the probabilities, or else the upper bounds */
} source;

static size_t first_row(const rdt_arrays *arrays, size_t state) {
    return arrays->first_row ? arrays->first_row[state] : state * arrays->actions;
}

static bool is_available(const rdt_arrays *arrays, size_t row) {
    return !arrays->available || arrays->available[row];
}

static double row_reward(const rdt_arrays *arrays, size_t row) {
    return arrays->row_reward ? arrays->row_reward[row] : 0;
}

RDT_VECTORISED static bool never_falls(const uint32_t *offsets, size_t count) {
    uint32_t falls = 0;
#pragma omp simd reduction(| : falls)
    for (size_t i = 0; i < count; i++)
        falls |= offsets[i + 1] < offsets[i];
    return !falls;
}

static bool check_offsets(const source *from, const uint32_t *offsets, size_t count,
                          const char *name, rdt_error *error) {
    if (offsets[0])
        return rdt_refuse_line(from->builder, 0, error, "%s[0] is %u, not 0", name, offsets[0]);
    if (never_falls(offsets, count))
        return true;
    size_t i = 1;
    while (offsets[i] >= offsets[i - 1])
        i++;
    return rdt_refuse_line(from->builder, 0, error, "%s[%zu] is below the entry before it", name,
                           i);
}

static const char *missing_array(const rdt_arrays *arrays, const rdt_builder *builder) {
    if (!arrays->first_transition != !arrays->next_state)
        return "first_transition and next_state go together";
    if (arrays->next_state && arrays->outcomes > 1 && !arrays->outcome)
        return "a sparse model with several outcomes needs the array outcome";
    for (size_t i = 0; i < builder->model->column_count; i++)
        if (!arrays->columns || !arrays->columns[i])
            return "a column of the layout has no array";
    return arrays->states > RDT_MOST_NAMES || arrays->actions > RDT_MOST_NAMES
               ? "there are too many states or actions"
               : NULL;
}

static bool survey(source *from, rdt_error *error) {
    const rdt_arrays *arrays = from->arrays;
    const rdt_builder *builder = from->builder;
    const char *flaw = missing_array(arrays, builder);
    if (flaw)
        return rdt_refuse_line(builder, 0, error, "%s", flaw);
    from->rows = first_row(arrays, arrays->states);
    from->upper = builder->upper ? arrays->columns[builder->upper - builder->model->columns] : NULL;
    from->chances = builder->bounds_only ? from->upper : arrays->probability;
    if (!from->chances)
        return rdt_refuse_line(builder, 0, error, "there are no probabilities");
    return (!arrays->first_row ||
            check_offsets(from, arrays->first_row, arrays->states, "first_row", error)) &&
           (!arrays->first_transition ||
            check_offsets(from, arrays->first_transition, from->rows, "first_transition", error));
}

static bool take_names(const source *from, rdt_names *names, const char *const *texts, size_t count,
                       const char *kind, rdt_error *error) {
    if (!texts)
        return rdt_names_number(names, count, error);
    for (size_t i = 0; i < count; i++) {
        uint32_t number;
        if (!texts[i] || !*texts[i])
            return rdt_refuse_line(from->builder, 0, error, "%s %zu has no name", kind, i);
        if (!rdt_names_add(names, texts[i], &number, error))
            return false;
        if (number != i)
            return rdt_refuse_line(from->builder, 0, error, "%ss %u and %zu are both named '%.80s'",
                                   kind, number, i, texts[i]);
    }
    return true;
}

static bool take_all_names(const source *from, rdt_error *error) {
    const rdt_arrays *arrays = from->arrays;
    rdt_model *model = from->builder->model;
    return take_names(from, model->state_names, arrays->state_names, arrays->states, "state",
                      error) &&
           take_names(from, model->action_names, arrays->action_names, arrays->actions, "action",
                      error) &&
           (arrays->outcomes < 2 || take_names(from, model->outcome_names, arrays->outcome_names,
                                               arrays->outcomes, "outcome", error));
}

static void copy_slice(void *to, size_t at, const void *from, size_t first, size_t count,
                       size_t size) {
    if (to && count)
        memcpy((char *)to + at * size, (const char *)from + first * size, count * size);
}

/* Copies the transitions of the given rows `begin` to `end`, so that they end at `last`. */
static void copy_transitions(const source *from, size_t begin, size_t end, size_t last) {
    const rdt_arrays *arrays = from->arrays;
    rdt_model *model = from->builder->model;
    size_t first = arrays->first_transition[begin], count = arrays->first_transition[end] - first;
    size_t at = last - count;
    copy_slice(model->next, at, arrays->next_state, first, count, sizeof(uint32_t));
    copy_slice(model->outcome, at, arrays->outcome, first, count, sizeof(uint32_t));
    copy_slice(model->probability, at, arrays->probability, first, count, sizeof(double));
    copy_slice(model->reward, at, arrays->reward, first, count, sizeof(double));
    for (size_t i = 0; i < model->column_count; i++)
        copy_slice(model->columns[i].values, at, arrays->columns[i], first, count, sizeof(double));
}

static bool reserve(const source *from, size_t transitions, bool outcomes, rdt_error *error) {
    rdt_model *model = from->builder->model;
    return rdt_indexed_reserve(from->builder, from->arrays->states, from->rows, transitions,
                               error) &&
           (!from->arrays->reward || RDT_RESIZE(model->reward, transitions, error)) &&
           (!outcomes || RDT_RESIZE(model->outcome, transitions, error));
}

/* Numbers the rows that are available, and gives each its action. */
static void take_actions(const source *from) {
    const rdt_arrays *arrays = from->arrays;
    rdt_model *model = from->builder->model;
    uint32_t rows = 0;
    model->states = arrays->states;
    if (!arrays->available && arrays->first_row && arrays->action) {
        copy_slice(model->first_row, 0, arrays->first_row, 0, arrays->states, sizeof(uint32_t));
        copy_slice(model->action, 0, arrays->action, 0, from->rows, sizeof(uint32_t));
        model->rows = from->rows;
        return;
    }
    for (size_t state = 0; state < arrays->states; state++) {
        size_t begin = first_row(arrays, state), end = first_row(arrays, state + 1);
        model->first_row[state] = rows;
        for (size_t row = begin; row < end; row++)
            if (is_available(arrays, row))
                model->action[rows++] = arrays->action ? arrays->action[row] : row - begin;
    }
    model->rows = rows;
}

/* Rows that follow each other are copied in one piece. */
static bool take_sparse(const source *from, rdt_error *error) {
    const rdt_arrays arrays = *from->arrays;
    const uint32_t *first = arrays.first_transition;
    if (!reserve(from, first[from->rows], arrays.outcome, error))
        return false;
    rdt_model_row *own = from->builder->model->row;
    size_t uncopied = 0, skipped = 0;
    for (size_t row = 0; row < from->rows; row++)
        if (is_available(&arrays, row)) {
            *own++ = (rdt_model_row){first[row] - skipped, .reward = row_reward(&arrays, row)};
        } else {
            copy_transitions(from, uncopied, row, first[row] - skipped);
            uncopied = row + 1;
            skipped += first[row + 1] - first[row];
        }
    from->builder->model->transitions = first[from->rows] - skipped;
    copy_transitions(from, uncopied, from->rows, first[from->rows] - skipped);
    return true;
}

/* One outcome of a dense row. An entry is listed if it has a chance, or may have one. */
typedef struct dense_row {
    size_t offset;
    const double *probability, *upper;
} dense_row;

static dense_row dense_row_at(const source *from, size_t row, size_t outcome) {
    size_t offset = (outcome * from->rows + row) * from->arrays->states;
    return (dense_row){offset, from->chances + offset,
                       (from->upper ? from->upper : from->chances) + offset};
}

RDT_INLINE bool is_listed(dense_row row, size_t next) {
    return (row.probability[next] != 0) | (row.upper[next] > 0);
}

RDT_INLINE size_t count_between(dense_row row, size_t begin, size_t end) {
    size_t count = 0;
#pragma omp simd reduction(+ : count)
    for (size_t next = begin; next < end; next++)
        count += is_listed(row, next);
    return count;
}

RDT_VECTORISED static size_t count_listed(dense_row row, size_t states) {
    return count_between(row, 0, states);
}

/* Most stretches of a dense row are all zeros, or have none. */
RDT_VECTORISED static size_t list_successors(dense_row row, size_t states, uint32_t *successors) {
    enum {
        STRETCH = 32
    };
    size_t count = 0, next = 0;
    while (next < states) {
        size_t end = next + STRETCH < states ? next + STRETCH : states;
        size_t listed = count_between(row, next, end), last = count + listed;
        if (listed == end - next) {
#pragma omp simd
            for (size_t i = 0; i < listed; i++)
                successors[count + i] = (uint32_t)(next + i);
        } else {
            for (; count < last; count += is_listed(row, next++))
                successors[count] = (uint32_t)next;
        }
        count = last, next = end;
    }
    return count;
}

static void gather(double *to, size_t at, const double *from, size_t offset, const uint32_t *next,
                   size_t count) {
    if (count && next[count - 1] - next[0] == count - 1)
        copy_slice(to, at, from, offset + next[0], count, sizeof *to);
    else
        for (size_t i = 0; to && i < count; i++)
            to[at + i] = from[offset + next[i]];
}

static void take_dense_row(const source *from, dense_row row, size_t outcome) {
    const rdt_arrays *arrays = from->arrays;
    rdt_model *model = from->builder->model;
    size_t at = model->transitions, count = list_successors(row, arrays->states, model->next + at);
    const uint32_t *next = model->next + at;
    gather(model->probability, at, arrays->probability, row.offset, next, count);
    gather(model->reward, at, arrays->reward, row.offset, next, count);
    for (size_t i = 0; i < model->column_count; i++)
        gather(model->columns[i].values, at, arrays->columns[i], row.offset, next, count);
    for (size_t i = 0; model->outcome && i < count; i++)
        model->outcome[at + i] = (uint32_t)outcome;
    model->transitions += count;
}

static bool take_dense(const source *from, rdt_error *error) {
    const rdt_arrays *arrays = from->arrays;
    rdt_model *model = from->builder->model;
    size_t outcomes = arrays->outcomes ? arrays->outcomes : 1, transitions = 0;
    for (size_t row = 0; row < from->rows; row++)
        for (size_t outcome = 0; outcome < outcomes && is_available(arrays, row); outcome++)
            transitions += count_listed(dense_row_at(from, row, outcome), arrays->states);
    if (!reserve(from, transitions, outcomes > 1, error))
        return false;
    for (size_t row = 0, kept = 0; row < from->rows; row++) {
        if (!is_available(arrays, row))
            continue;
        model->row[kept++] =
            (rdt_model_row){(uint32_t)model->transitions, .reward = row_reward(arrays, row)};
        for (size_t outcome = 0; outcome < outcomes; outcome++)
            take_dense_row(from, dense_row_at(from, row, outcome), outcome);
    }
    return true;
}

rdt_model *rdt_model_from_arrays(const rdt_arrays *arrays, const rdt_layout *layout,
                                 rdt_error *error) {
    source from = {arrays, .builder = rdt_indexed_new(layout ? layout : &(rdt_layout){0}, error)};
    bool filled = from.builder && survey(&from, error) && take_all_names(&from, error) &&
                  (arrays->next_state ? take_sparse : take_dense)(&from, error);
    if (filled)
        take_actions(&from);
    return rdt_builder_finish_if(from.builder, filled, error);
}

void rdt_model_arrays(const rdt_model *model, rdt_arrays *arrays, uint32_t *first_transition,
                      double *row_reward) {
    for (size_t row = 0; first_transition && row <= model->rows; row++)
        first_transition[row] = model->row[row].first;
    for (size_t row = 0; row_reward && row < model->rows; row++)
        row_reward[row] = model->row[row].reward;
    *arrays = (rdt_arrays){.size = arrays->size,
                           .states = model->states,
                           .actions = model->action_names->count,
                           .outcomes = model->outcomes,
                           .first_row = model->first_row,
                           .action = model->action,
                           .row_reward = row_reward,
                           .first_transition = first_transition,
                           .next_state = model->next,
                           .outcome = model->outcome,
                           .probability = model->probability,
                           .reward = model->reward};
}
