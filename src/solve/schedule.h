/* Shares the components of one level out among the operator's threads. What is solved together
 * depends on the levels alone, so the result is the same for any number of threads. */
#ifndef RDT_SOLVE_SCHEDULE_H
#define RDT_SOLVE_SCHEDULE_H

#include "bellman/part.h"
#include "solve/levels.h"

typedef struct rdt_worker {
    size_t thread;
    /* The component in hand is most of its level and much of the model. It is solved before the
     * others, and may use all threads and add to the trace. */
    bool alone;
    uint32_t *places; /* scratch for rdt_part_open */
    bool failed;
    rdt_error error;
} rdt_worker;

/* Returns false on an error, which it puts in the worker's. */
typedef bool rdt_states_solver(void *context, rdt_states states, rdt_worker *worker);

typedef struct rdt_schedule {
    rdt_bellman *bellman;
    const rdt_levels *levels;
    rdt_states_solver *solve_lone_states, *solve_component;
    void *context;
    rdt_worker *workers; /* starts as NULL */
} rdt_schedule;

/* The levels below must be solved, and the operator posed. Close the schedule after the last. */
bool rdt_solve_level(rdt_schedule *schedule, size_t level, rdt_error *error);
void rdt_schedule_close(rdt_schedule *schedule);

/* Copies some states of the whole operator. They keep the model's order, in which neighbours are
 * mostly near each other. Close the part even on failure. */
bool rdt_worker_open_part(rdt_worker *worker, rdt_part *part, const rdt_bellman *whole,
                          rdt_states states);

#endif
