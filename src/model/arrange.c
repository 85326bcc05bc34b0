/* Puts states, outcomes and rows in their final order. */
#include <string.h>

#include "base/memory.h"
#include "model/builder.h"
#include "model/names.h"

#define UNPLACED UINT32_MAX

/* Succeeds if the names are whole numbers without gaps, which need no sort. */
static bool place_by_offset(const rdt_names *names, uint32_t *place) {
    if (names->words)
        return false;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < names->count; i++)
        if (names->name[i].whole < least)
            least = names->name[i].whole;
    for (size_t i = 0; i < names->count; i++) {
        if (names->name[i].whole - least >= (int64_t)names->count)
            return false;
        place[i] = (uint32_t)(names->name[i].whole - least);
    }
    return true;
}

static void place_next(uint32_t *place, uint32_t *placed) {
    if (*place == UNPLACED)
        *place = (*placed)++;
}

static void place_by_appearance(const rdt_builder *builder, uint32_t *place) {
    uint32_t placed = 0;
    for (size_t state = 0; state < builder->model->states; state++)
        place[state] = UNPLACED;
    for (size_t i = 0; i < builder->declared_count; i++)
        place_next(&place[builder->declared[i]], &placed);
    for (size_t i = 0; i < builder->run_count; i++)
        place_next(&place[builder->runs[i].state], &placed);
    for (size_t state = 0; state < builder->model->states; state++)
        place_next(&place[state], &placed);
}

static bool order_states(rdt_builder *builder, rdt_error *error) {
    rdt_model *model = builder->model;
    rdt_names *names = model->state_names;
    uint32_t *place;
    model->states = names->count;
    if (!RDT_NEW(place, model->states, error))
        return false;
    bool by_appearance = names->words || builder->as_given;
    if (by_appearance)
        place_by_appearance(builder, place);
    bool done =
        (by_appearance || place_by_offset(names, place) || rdt_names_order(names, place, error)) &&
        rdt_names_renumber(names, place, model->next, model->transitions, error);
    for (size_t i = 0; i < builder->run_count; i++)
        builder->runs[i].state = place[builder->runs[i].state];
    rdt_labels_renumber(&model->labels, place);
    free(place);
    return done;
}

/* What it takes to turn runs into rows. */
typedef struct grouping {
    uint32_t *order;     /* the runs by state, and within a state as they came */
    uint32_t *state_end; /* by state: where its runs end in `order` */
    uint32_t *seen;      /* by action: 1 + the last state that was seen to have it */
    uint32_t *row_of;    /* by action: its row in that state */
} grouping;

static void sort_runs_by_state(const rdt_builder *builder, const grouping *groups) {
    for (size_t i = 0; i < builder->run_count; i++)
        groups->state_end[builder->runs[i].state + 1]++;
    for (size_t state = 1; state < builder->model->states; state++)
        groups->state_end[state] += groups->state_end[state - 1];
    for (uint32_t i = 0; i < builder->run_count; i++)
        groups->order[groups->state_end[builder->runs[i].state]++] = i;
}

/* Leaves the first run of each of the state's actions in builder->ranked, in their final order. */
static size_t rank_actions(rdt_builder *builder, const grouping *groups, uint32_t state,
                           size_t begin) {
    size_t count = 0;
    bool numbered = !builder->as_given;
    for (size_t i = begin; i < groups->state_end[state]; i++) {
        uint32_t action = builder->runs[groups->order[i]].action;
        if (groups->seen[action] == state + 1)
            continue;
        groups->seen[action] = state + 1;
        int64_t whole = builder->model->action_names->name[action].whole;
        numbered &= whole != RDT_NOT_WHOLE;
        builder->ranked[count++] = (rdt_ranked){whole, groups->order[i]};
    }
    if (numbered)
        rdt_sort_ranked(builder->ranked, count);
    return count;
}

/* Numbers the rows, and replaces each run's state with its row. */
static void number_rows(rdt_builder *builder, const grouping *groups) {
    rdt_model *model = builder->model;
    size_t begin = 0;
    for (uint32_t state = 0; state < model->states; state++) {
        size_t actions = rank_actions(builder, groups, state, begin);
        for (size_t i = 0; i < actions; i++)
            groups->row_of[builder->runs[builder->ranked[i].item].action] = (uint32_t)model->rows++;
        for (; begin < groups->state_end[state]; begin++) {
            rdt_run *run = &builder->runs[groups->order[begin]];
            run->row = groups->row_of[run->action];
        }
        model->first_row[state + 1] = (uint32_t)model->rows;
        if (actions > model->most_actions)
            model->most_actions = actions;
    }
}

static bool find_rows(rdt_builder *builder, rdt_error *error) {
    rdt_model *model = builder->model;
    size_t actions = model->action_names->count;
    grouping groups = {0};
    bool ready = RDT_NEW(groups.order, builder->run_count, error) &&
                 RDT_NEW(groups.state_end, model->states + 1, error) &&
                 RDT_NEW(groups.seen, actions, error) && RDT_NEW(groups.row_of, actions, error) &&
                 RDT_NEW(model->first_row, model->states + 1, error) &&
                 rdt_reserve(&builder->ranked, &builder->ranked_capacity, actions,
                             sizeof *builder->ranked, error);
    if (ready) {
        sort_runs_by_state(builder, &groups);
        number_rows(builder, &groups);
    }
    free(groups.order);
    free(groups.state_end);
    free(groups.seen);
    free(groups.row_of);
    return ready;
}

static uint32_t run_end(const rdt_builder *builder, size_t i) {
    return i + 1 < builder->run_count ? builder->runs[i + 1].first
                                      : (uint32_t)builder->model->transitions;
}

/* Gives each row its action, its line and its first transition. */
static bool lay_out_rows(rdt_builder *builder, rdt_error *error) {
    rdt_model *model = builder->model;
    if (!RDT_NEW(model->row, model->rows + 1, error) ||
        !RDT_NEW(model->action, model->rows, error) ||
        !RDT_NEW(builder->row_line, model->rows, error))
        return false;
    for (size_t i = builder->run_count; i-- > 0;) {
        const rdt_run *run = &builder->runs[i];
        model->action[run->row] = run->action;
        builder->row_line[run->row] = run->line;
        model->row[run->row + 1].first += run_end(builder, i) - run->first;
    }
    for (size_t row = 0; row < model->rows; row++)
        model->row[row + 1].first += model->row[row].first;
    return true;
}

static bool runs_are_in_order(const rdt_builder *builder) {
    for (size_t i = 1; i < builder->run_count; i++)
        if (builder->runs[i].row < builder->runs[i - 1].row)
            return false;
    return true;
}

/* For each place in the finished rows, the transition that belongs there. */
static uint32_t *trace_transitions(const rdt_builder *builder, rdt_error *error) {
    const rdt_model *model = builder->model;
    uint32_t *from = NULL, *filled;
    if (RDT_NEW(filled, model->rows, error) && RDT_NEW(from, model->transitions, error)) {
        for (size_t row = 0; row < model->rows; row++)
            filled[row] = model->row[row].first;
        for (size_t i = 0; i < builder->run_count; i++)
            for (uint32_t t = builder->runs[i].first; t < run_end(builder, i); t++)
                from[filled[builder->runs[i].row]++] = t;
    }
    free(filled);
    return from;
}

static bool gather_rows(rdt_builder *builder, rdt_error *error) {
    bool in_order = runs_are_in_order(builder);
    uint32_t *from = in_order ? NULL : trace_transitions(builder, error);
    free(builder->runs); /* before the move, to lower the peak */
    builder->runs = NULL;
    bool done = in_order || (from && rdt_move_transitions(builder, 0, builder->model->transitions,
                                                          from, error));
    free(from);
    return done;
}

/* Numbered actions ascend, so that an action's index can be its name. */
static bool order_actions(const rdt_builder *builder, rdt_error *error) {
    rdt_model *model = builder->model;
    return model->action_names->words || builder->as_given ||
           rdt_names_sort(model->action_names, model->action, model->rows, error);
}

bool rdt_arrange(rdt_builder *builder, rdt_error *error) {
    rdt_model *model = builder->model;
    return rdt_names_simplify(model->state_names, error) &&
           rdt_names_simplify(model->action_names, error) &&
           rdt_names_simplify(model->outcome_names, error) && order_states(builder, error) &&
           rdt_names_sort(model->outcome_names, model->outcome, model->transitions, error) &&
           find_rows(builder, error) && lay_out_rows(builder, error) &&
           order_actions(builder, error) && gather_rows(builder, error);
}
