#include "solve/levels.h"

#include "base/graph.h"
#include "base/memory.h"

/* A state's transitions are adjacent, so the model's own array serves as the graph's edges. */
static bool find_components(const rdt_model *model, const bool *stopped, rdt_components found,
                            rdt_error *error) {
    rdt_graph graph = {model->states, .edges = model->next};
    if (!RDT_NEW(graph.first, model->states + 1, error))
        return false;
    for (size_t state = 0; state <= model->states; state++)
        graph.first[state] = model->row[model->first_row[state]].first;
    bool done = rdt_graph_components(&graph, stopped, found, error);
    free(graph.first);
    return done;
}

/* Turns each state's level into its run: twice the level, and one more in a larger component.
 * States that end the run get RDT_FAR. Returns the number of levels. */
static size_t find_runs(const rdt_model *model, const bool *stopped, rdt_components found) {
    uint32_t highest = 0;
    bool goes_on = false;
    for (size_t place = 0; place < model->states; place++) {
        uint32_t state = found.order[place], level = found.level[state];
        bool cyclic = goes_on;
        goes_on = found.name[state] != state;
        highest = level > highest ? level : highest;
        bool ends = level == 0 && (stopped ? stopped[state] : rdt_is_terminal(model, state));
        found.level[state] = ends ? RDT_FAR : 2 * level + (cyclic || goes_on);
    }
    return (size_t)highest + 1;
}

/* A counting sort, which keeps each component together. */
static void sort_by_run(rdt_levels *levels, size_t states, rdt_components found) {
    uint32_t *first = levels->first;
    for (size_t state = 0; state < states; state++)
        if (found.level[state] != RDT_FAR)
            first[found.level[state] + 2]++;
    for (size_t run = 0; run < 2 * levels->count; run++) {
        levels->cyclic += run % 2 == 1 && first[run + 2] > 0;
        first[run + 2] += first[run + 1];
    }
    for (size_t place = 0; place < states; place++) {
        uint32_t state = found.order[place];
        if (found.level[state] != RDT_FAR)
            levels->states[first[found.level[state] + 1]++] = state;
    }
}

bool rdt_levels_open(rdt_levels *levels, const rdt_model *model, const bool *stopped,
                     rdt_error *error) {
    rdt_components found = {0};
    *levels = (rdt_levels){0};
    bool done =
        RDT_NEW(found.name, model->states, error) && RDT_NEW(found.order, model->states, error) &&
        RDT_NEW(found.level, model->states, error) && find_components(model, stopped, found, error);
    levels->name = found.name;
    levels->count = done ? find_runs(model, stopped, found) : 0;
    done = done && RDT_NEW(levels->first, 2 * levels->count + 2, error) &&
           RDT_NEW(levels->states, model->states, error);
    if (done)
        sort_by_run(levels, model->states, found);
    free(found.order);
    free(found.level);
    return done;
}

void rdt_levels_close(rdt_levels *levels) {
    free(levels->states);
    free(levels->first);
    free(levels->name);
}

/* The state that names a component is its last. */
rdt_states rdt_component_at(const rdt_levels *levels, rdt_states cyclic, size_t place) {
    uint32_t name = levels->name[cyclic.states[place]];
    size_t count = 1;
    while (cyclic.states[place + count - 1] != name)
        count++;
    return (rdt_states){cyclic.states + place, count};
}
