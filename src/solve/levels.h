/* A schedule for solving a model component by component (topological value iteration: Dai,
 * Mausam, Weld and Goldsmith, 2011). A strongly connected component's level is above those of all
 * that it leads to, so the components of one level are independent of each other. Every listed
 * transition counts, so the order holds under any set that keeps to the listed support. */
#ifndef RDT_SOLVE_LEVELS_H
#define RDT_SOLVE_LEVELS_H

#include "model/model.h"

typedef struct rdt_states {
    const uint32_t *states;
    size_t count;
} rdt_states;

typedef struct rdt_levels {
    size_t count;
    size_t cyclic;    /* how many levels have a component of several states */
    uint32_t *states; /* level by level: the lone states, and then the larger components */
    uint32_t *first;  /* where each of those two runs begins, for each level */
    uint32_t *name;   /* by state: one state of its component */
} rdt_levels;

/* States that `stopped` marks, or without it the terminal ones, are in no level. Close the levels
 * even on failure. */
bool rdt_levels_open(rdt_levels *levels, const rdt_model *model, const bool *stopped,
                     rdt_error *error);
void rdt_levels_close(rdt_levels *levels);

/* The states of a level that are components by themselves. They may have self-loops. */
static inline rdt_states rdt_lone_states(const rdt_levels *levels, size_t level) {
    const uint32_t *first = levels->first + 2 * level;
    return (rdt_states){levels->states + first[0], first[1] - first[0]};
}

/* Its other states, component by component. In each, most come after their successors. */
static inline rdt_states rdt_cyclic_states(const rdt_levels *levels, size_t level) {
    const uint32_t *first = levels->first + 2 * level + 1;
    return (rdt_states){levels->states + first[0], first[1] - first[0]};
}

/* The component that begins at that place of a level's cyclic states. */
rdt_states rdt_component_at(const rdt_levels *levels, rdt_states cyclic, size_t place);

#endif
