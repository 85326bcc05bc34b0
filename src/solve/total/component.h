/* The choice of a method for one subgame. Each function sets its values, strategies and errors. */
#ifndef RDT_SOLVE_TOTAL_COMPONENT_H
#define RDT_SOLVE_TOTAL_COMPONENT_H

#include "solve/total/subgame.h"

/* For a list of states of the whole operator, on the Jacobi scale. An error goes to the worker. */
bool rdt_solve_component(rdt_subgame *game, rdt_worker *worker);
/* For a subgame that has all the states of its operator. If its values are already `proved`, this
 * only settles those that are certain. */
bool rdt_solve_subgame(rdt_subgame *game, rdt_algorithm algorithm, bool proved, rdt_error *error);

#endif
