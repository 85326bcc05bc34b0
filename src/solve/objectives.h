/* Each objective's solver. It fills in a solution that has begun, and returns false on an error. */
#ifndef RDT_SOLVE_OBJECTIVES_H
#define RDT_SOLVE_OBJECTIVES_H

#include "solve/solution.h"

bool rdt_solve_discounted(rdt_solution *solution, rdt_error *error);
/* `finite`, and `reach` within a horizon. */
bool rdt_solve_finite(rdt_solution *solution, rdt_error *error);
/* `total` and `reach`: by strategy iteration, or by value iteration or Gauss-Seidel. */
bool rdt_solve_total(rdt_solution *solution, rdt_error *error);
bool rdt_sweep_total(rdt_solution *solution, rdt_error *error);
bool rdt_solve_average(rdt_solution *solution, rdt_error *error);
/* Finds the gains and the policy of a nominal model that has several end components. For one that
 * has not, it leaves `solved` false. */
bool rdt_solve_multichain(rdt_solution *solution, bool *solved, rdt_error *error);

#endif
