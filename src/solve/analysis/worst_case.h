/* Nature's worst-case kernel for a solution. A solve skips most rows, so it is found on request. */
#ifndef RDT_SOLVE_ANALYSIS_WORST_CASE_H
#define RDT_SOLVE_ANALYSIS_WORST_CASE_H

#include "solve/solution.h"

typedef struct rdt_response {
    rdt_bellman bellman; /* with the solution's policy, and a pick for every row */
    double *values;      /* in the agent's terms: those that nature answered */
} rdt_response;

/* Close the response even on failure. */
bool rdt_respond(rdt_response *response, const rdt_solution *solution, rdt_error *error);
void rdt_response_close(rdt_response *response);
/* Gives the solution its Q-values, unless it has them. */
bool rdt_response_q(rdt_response *response, rdt_solution *solution, rdt_error *error);
/* Writes each state's expected visits from the start if `counting`, else its long-run share. */
bool rdt_response_visits(rdt_response *response, const rdt_solution *solution, bool counting,
                         double *by_state, rdt_error *error);
/* Writes the values that the solution's last sweep backed up or, if `own`, its own, in the agent's
 * terms. */
void rdt_basis_of(const rdt_solution *solution, bool own, double *values);

#endif
