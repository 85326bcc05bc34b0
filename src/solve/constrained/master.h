/* The master problem of column generation (Dantzig and Wolfe, 1960): mix some candidates so that
 * one goal is highest, while goals 1 to `limits` reach their aims. Mixing is taken to be linear. */
#ifndef RDT_SOLVE_CONSTRAINED_MASTER_H
#define RDT_SOLVE_CONSTRAINED_MASTER_H

#include "solve/constrained/goals.h"

#define RDT_MOST_POLICIES ((size_t)4 * (RDT_MOST_GOALS + 1))

typedef struct rdt_master {
    const rdt_goals *goals;
    size_t target, limits;
    const double *aim; /* by goal */

    size_t count;
    rdt_candidate column[RDT_MOST_POLICIES]; /* the first must reach the aims by itself */

    double share[RDT_MOST_POLICIES]; /* of each column in the best mixture... */
    double value[RDT_MOST_GOALS];    /* ...and what that is worth */
    double weight[RDT_MOST_GOALS];   /* 1 for the target, and the multipliers of the aims */
} rdt_master;

/* Returns a new last column, with room for its policy. An old one that has no share may go. */
rdt_candidate *rdt_master_add(rdt_master *master, rdt_error *error);
void rdt_master_solve(rdt_master *master);
/* By how much the candidate's weighted sum of values surely beats the mixture's. */
double rdt_master_gain(const rdt_master *master, const rdt_candidate *candidate);
void rdt_master_close(rdt_master *master);

#endif
