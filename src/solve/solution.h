/* Building a solution, and what it keeps in order to give Q-values and nature's model later. */
#ifndef RDT_SOLVE_SOLUTION_H
#define RDT_SOLVE_SOLUTION_H

#include "solve/bellman.h"

typedef struct rdt_details {
    const rdt_model *model;
    rdt_binding *binding;
    rdt_options options;
    bool fixed;    /* the policy was given */
    double *basis; /* the values, in the operator's terms, that the last sweep backed up */
    double shift;  /* what was added to that sweep's result */
    double *q;
    size_t trace_capacity;
    double began;
} rdt_details;

/* Binds the set and opens the operator. Close the operator even on failure. */
rdt_solution *rdt_solution_begin(rdt_bellman *bellman, const rdt_model *model, const rdt_set *set,
                                 const rdt_options *options, const double *policy,
                                 rdt_error *error);
/* Copies one of a user's values into the operator's terms. */
bool rdt_take_value(const rdt_model *model, const double *values, size_t state, bool minimize,
                    double *taken, rdt_error *error);
/* Sets the basis from a user's values, with 0 at terminal states. */
bool rdt_solution_take_basis(rdt_solution *solution, const double *values, rdt_error *error);
/* Adds the last sweep to the trace. Its result plus `shift` is within `error_bound` of the truth.
 */
bool rdt_solution_record(rdt_solution *solution, const rdt_bellman *bellman, const rdt_sweep *sweep,
                         double shift, double error_bound, rdt_error *error);
/* Takes the values and the policy from the last sweep, which is the last one recorded. */
void rdt_solution_conclude(rdt_solution *solution, const rdt_bellman *bellman);
/* Marks the solution as not certified, and returns true. */
__attribute__((format(printf, 3, 4))) bool
rdt_solution_give_up(rdt_solution *solution, rdt_status status, const char *format, ...);
/* Gives up, and returns true, if a limit of the options has been reached. */
bool rdt_solution_is_out_of_limits(rdt_solution *solution);
/* Closes the operator and stops the clock. Returns the solution, or frees it unless `succeeded`. */
rdt_solution *rdt_solution_end(rdt_solution *solution, rdt_bellman *bellman, bool succeeded);

#endif
