/* Directed graphs on a model's states. No algorithm here recurses. */
#ifndef RDT_MODEL_GRAPH_H
#define RDT_MODEL_GRAPH_H

#include "model/model.h"

#define RDT_FAR UINT32_MAX

typedef struct rdt_graph {
    size_t nodes;
    size_t *first; /* nodes + 1 */
    uint32_t *edges;
} rdt_graph;

/* Each of these fills `graph`, which is to be closed even on failure. */
bool rdt_graph_open(rdt_graph *graph, size_t nodes, size_t most_edges, rdt_error *error);
/* The transitions of the rows that `used` marks (NULL: all), with listed zeros if `zeros`. */
bool rdt_graph_of_model(rdt_graph *graph, const rdt_model *model, const bool *used, bool zeros,
                        rdt_error *error);
/* The same transitions, backwards. */
bool rdt_graph_of_predecessors(rdt_graph *graph, const rdt_model *model, const bool *used,
                               bool zeros, rdt_error *error);
void rdt_graph_close(rdt_graph *graph);

/* `distance` holds 0 at the sources and RDT_FAR elsewhere. Fills in those that can be reached. */
bool rdt_graph_distances(const rdt_graph *graph, uint32_t *distance, rdt_error *error);
/* Names each node's strongly connected component by one of its nodes. `order`, unless it is NULL,
 * gets the nodes component by component, each after those that it leads to. */
bool rdt_graph_components(const rdt_graph *graph, uint32_t *component, uint32_t *order,
                          rdt_error *error);
/* The same for the components that have an edge and that no edge leaves; other nodes get RDT_FAR.
 */
bool rdt_graph_closed_loops(const rdt_graph *graph, uint32_t *loop, rdt_error *error);

/* The same for the maximal end components of the nominal model, in which the agent can stay for
 * ever. `stays` marks their rows. A terminal state is one by itself. */
bool rdt_end_components(const rdt_model *model, uint32_t *component, bool *stays, rdt_error *error);

#endif
