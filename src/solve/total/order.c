#include "solve/total/order.h"

#include <math.h>

#include "base/memory.h"

enum {
    SMALLEST = 256 /* component that repays a search */
};

/* A transition is rare below this share of an even split of its row. */
static const double rare_share = 0.1;

typedef struct search {
    const rdt_model *model;
    const double *chance; /* by transition */
    double *values;       /* NaN at the states that are still to be visited */
} search;

typedef struct frame {
    uint32_t state, row, transition;
} frame;

static bool is_rare(const search *work, size_t row, size_t transition) {
    return work->chance[transition] * work->model->row[row].count < rare_share;
}

static bool has_rare_step(const search *work, rdt_states component) {
    const rdt_model *model = work->model;
    for (const uint32_t *state = component.states; state < component.states + component.count;
         state++)
        for (size_t row = model->first_row[*state]; row < model->first_row[*state + 1]; row++)
            for (size_t t = model->row[row].first; t < model->row[row + 1].first; t++)
                if (is_rare(work, row, t) && isnan(work->values[model->next[t]]))
                    return true;
    return false;
}

static frame enter(const search *work, uint32_t state) {
    uint32_t row = work->model->first_row[state];
    work->values[state] = 0;
    return (frame){state, row, work->model->row[row].first};
}

/* Moves on to a likely transition to a new state, and returns whether there is one. */
static bool advance(const search *work, frame *at) {
    const rdt_model *model = work->model;
    for (; at->row < model->first_row[at->state + 1]; at->row++)
        for (; at->transition < model->row[at->row + 1].first; at->transition++)
            if (isnan(work->values[model->next[at->transition]]) &&
                !is_rare(work, at->row, at->transition))
                return true;
    return false;
}

/* A depth-first search, which lists each state as it leaves it. Returns the end of the list. */
static uint32_t *visit(const search *work, uint32_t root, frame *path, uint32_t *order) {
    frame at = enter(work, root);
    for (size_t depth = 0;;)
        if (advance(work, &at)) {
            path[depth++] = at;
            at = enter(work, work->model->next[at.transition]);
        } else {
            *order++ = at.state;
            if (depth == 0)
                return order;
            at = path[--depth];
        }
}

bool rdt_order_by_likely_steps(const rdt_model *model, rdt_states component, double *values,
                               uint32_t **order, rdt_error *error) {
    search work = {model,
                   model->probability ? model->probability : rdt_model_column(model, "upper"),
                   .values = values};
    *order = NULL;
    if (component.count < SMALLEST || !work.chance || !has_rare_step(&work, component))
        return true;
    frame *path = rdt_allocate_stack(component.count, sizeof *path, error);
    uint32_t *end = *order = path ? rdt_allocate_stack(component.count, sizeof *end, error) : NULL;
    for (size_t place = 0; end && place < component.count; place++)
        if (isnan(values[component.states[place]]))
            end = visit(&work, component.states[place], path, end);
    free(path);
    return end != NULL;
}
