#include "model/graph.h"

#include <string.h>

#include "base/memory.h"

bool rdt_graph_open(rdt_graph *graph, size_t nodes, size_t most_edges, rdt_error *error) {
    *graph = (rdt_graph){.nodes = nodes};
    return RDT_NEW(graph->first, nodes + 2, error) && RDT_NEW(graph->edges, most_edges, error);
}

void rdt_graph_close(rdt_graph *graph) {
    free(graph->first);
    free(graph->edges);
    *graph = (rdt_graph){0};
}

/* A state's rows mostly share their successors, so each edge is kept once. */
static size_t add_row(rdt_graph *graph, size_t count, const rdt_model *model, size_t row,
                      bool zeros, uint32_t *marks, uint32_t mark) {
    for (size_t t = model->row[row].first; t < model->row[row + 1].first; t++)
        if (marks[model->next[t]] != mark && (zeros || model->probability[t] > 0)) {
            marks[model->next[t]] = mark;
            graph->edges[count++] = model->next[t];
        }
    return count;
}

bool rdt_graph_of_model(rdt_graph *graph, const rdt_model *model, const bool *used, bool zeros,
                        rdt_error *error) {
    uint32_t *marks;
    if (!rdt_graph_open(graph, model->states, model->transitions, error) ||
        !RDT_NEW(marks, model->states, error))
        return false;
    for (size_t state = 0, count = 0; state < model->states; graph->first[++state] = count)
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++)
            if (!used || used[row])
                count = add_row(graph, count, model, row, zeros, marks, (uint32_t)state + 1);
    free(marks);
    return true;
}

/* A counting sort, in which first[node + 1] runs from the node's first edge to the next node's. */
static bool reverse(rdt_graph *graph, const rdt_graph *forward, rdt_error *error) {
    size_t nodes = forward->nodes;
    if (!rdt_graph_open(graph, nodes, forward->first[nodes], error))
        return false;
    for (size_t edge = 0; edge < forward->first[nodes]; edge++)
        graph->first[forward->edges[edge] + 2]++;
    for (size_t node = 2; node <= nodes; node++)
        graph->first[node] += graph->first[node - 1];
    for (size_t node = 0; node < nodes; node++)
        for (size_t edge = forward->first[node]; edge < forward->first[node + 1]; edge++)
            graph->edges[graph->first[forward->edges[edge] + 1]++] = (uint32_t)node;
    return true;
}

bool rdt_graph_of_predecessors(rdt_graph *graph, const rdt_model *model, const bool *used,
                               bool zeros, rdt_error *error) {
    rdt_graph forward;
    *graph = (rdt_graph){0};
    bool built =
        rdt_graph_of_model(&forward, model, used, zeros, error) && reverse(graph, &forward, error);
    rdt_graph_close(&forward);
    return built;
}

bool rdt_graph_distances(const rdt_graph *graph, uint32_t *distance, rdt_error *error) {
    uint32_t *queue;
    size_t count = 0;
    if (!RDT_NEW(queue, graph->nodes, error))
        return false;
    for (uint32_t node = 0; node < graph->nodes; node++)
        if (distance[node] == 0)
            queue[count++] = node;
    for (size_t i = 0; i < count; i++)
        for (size_t edge = graph->first[queue[i]]; edge < graph->first[queue[i] + 1]; edge++)
            if (distance[graph->edges[edge]] == RDT_FAR) {
                distance[graph->edges[edge]] = distance[queue[i]] + 1;
                queue[count++] = graph->edges[edge];
            }
    free(queue);
    return true;
}

/* Tarjan's algorithm. A node's number is its height on the stack of unfinished nodes. */
typedef struct search {
    const rdt_graph *graph;
    uint32_t *component;
    uint32_t *order; /* the next place to fill; may be NULL */
    uint32_t *low;   /* by node: 0 before its visit, RDT_FAR once it has a component */
    uint32_t *stack, height;
    struct frame {
        size_t edge;
        uint32_t node, number;
    } * path;
} search;

static struct frame enter(search *walk, uint32_t node) {
    walk->stack[walk->height] = node;
    walk->low[node] = ++walk->height;
    return (struct frame){walk->graph->first[node], node, walk->height};
}

static void leave(search *walk, const struct frame *frame) {
    if (walk->low[frame->node] != frame->number)
        return;
    while (walk->height >= frame->number) {
        uint32_t member = walk->stack[--walk->height];
        walk->component[member] = frame->node;
        walk->low[member] = RDT_FAR;
        if (walk->order)
            *walk->order++ = member;
    }
}

static void visit(search *walk, uint32_t root) {
    size_t depth = 0;
    walk->path[depth++] = enter(walk, root);
    while (depth > 0) {
        struct frame *frame = &walk->path[depth - 1];
        if (frame->edge == walk->graph->first[frame->node + 1]) {
            leave(walk, frame);
            depth--;
            continue;
        }
        uint32_t next = walk->graph->edges[frame->edge];
        if (walk->low[next] == 0) {
            walk->path[depth++] = enter(walk, next);
            continue;
        }
        if (walk->low[next] < walk->low[frame->node])
            walk->low[frame->node] = walk->low[next];
        frame->edge++;
    }
}

bool rdt_graph_components(const rdt_graph *graph, uint32_t *component, uint32_t *order,
                          rdt_error *error) {
    search walk = {graph, component, .order = order};
    bool ready = RDT_NEW(walk.low, graph->nodes, error) &&
                 RDT_NEW(walk.stack, graph->nodes, error) &&
                 RDT_NEW(walk.path, graph->nodes, error);
    /* Most models number their states forwards, and are then read in order. */
    for (uint32_t node = (uint32_t)graph->nodes; ready && node-- > 0;)
        if (walk.low[node] == 0)
            visit(&walk, node);
    free(walk.low);
    free(walk.stack);
    free(walk.path);
    return ready;
}

bool rdt_graph_closed_loops(const rdt_graph *graph, uint32_t *loop, rdt_error *error) {
    bool *open;
    if (!rdt_graph_components(graph, loop, NULL, error) || !RDT_NEW(open, graph->nodes, error))
        return false;
    for (size_t node = 0; node < graph->nodes; node++) {
        open[loop[node]] |= graph->first[node] == graph->first[node + 1];
        for (size_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++)
            open[loop[node]] |= loop[graph->edges[edge]] != loop[node];
    }
    for (size_t node = 0; node < graph->nodes; node++)
        loop[node] = open[loop[node]] ? RDT_FAR : loop[node];
    free(open);
    return true;
}

typedef struct pruning {
    const rdt_model *model;
    uint32_t *component;
    bool *stays;
    uint32_t *dropped; /* states left with no row, whose predecessors are still to be pruned */
    size_t dropped_count;
    bool changed;
} pruning;

static bool leaves(const pruning *work, size_t state, size_t row) {
    const rdt_model *model = work->model;
    for (size_t t = model->row[row].first; t < model->row[row + 1].first; t++)
        if (model->probability[t] > 0 && work->component[model->next[t]] != work->component[state])
            return true;
    return false;
}

static void prune_state(pruning *work, uint32_t state) {
    const rdt_model *model = work->model;
    if (work->component[state] == RDT_FAR || rdt_is_terminal(model, state))
        return;
    bool any = false;
    for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++) {
        if (work->stays[row] && leaves(work, state, row)) {
            work->stays[row] = false;
            work->changed = true;
        }
        any |= work->stays[row];
    }
    if (!any) {
        work->component[state] = RDT_FAR;
        work->dropped[work->dropped_count++] = state;
    }
}

/* Drops the rows that leave their component, then the states that have none, and so on. */
static bool prune(pruning *work, rdt_error *error) {
    rdt_graph graph, backward = {0};
    bool ready = rdt_graph_of_model(&graph, work->model, work->stays, false, error) &&
                 reverse(&backward, &graph, error) &&
                 rdt_graph_components(&graph, work->component, NULL, error);
    work->changed = false;
    for (uint32_t state = 0; ready && state < graph.nodes; state++)
        prune_state(work, state);
    while (work->dropped_count > 0) {
        uint32_t state = work->dropped[--work->dropped_count];
        for (size_t edge = backward.first[state]; edge < backward.first[state + 1]; edge++)
            prune_state(work, backward.edges[edge]);
    }
    rdt_graph_close(&graph);
    rdt_graph_close(&backward);
    return ready;
}

bool rdt_end_components(const rdt_model *model, uint32_t *component, bool *stays,
                        rdt_error *error) {
    pruning work = {model, component, stays, .changed = true};
    bool sound = RDT_NEW(work.dropped, model->states, error);
    memset(stays, true, model->rows);
    while (sound && work.changed)
        sound = prune(&work, error);
    free(work.dropped);
    return sound;
}
