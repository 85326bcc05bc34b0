/* Optimistic value iteration (Hartmanns and Kaminski, 2020): iterate until the values seem to have
 * converged, guess a bound on each side of them, and check the guesses. */
#ifndef RDT_SOLVE_TOTAL_OPTIMISTIC_H
#define RDT_SOLVE_TOTAL_OPTIMISTIC_H

#include "solve/total/subgame.h"

/* Leaves `proved` false if the iteration is hopeless, or a limit came first. RDT_AUTO makes
 * Gauss-Seidel sweeps on the Jacobi scale, which must be posed, and gives up as soon as they are
 * slow. The textbook methods need the whole operator, and give up only if they stall. */
bool rdt_iterate_optimistically(rdt_subgame *game, rdt_algorithm algorithm, bool *proved,
                                rdt_error *error);

typedef enum rdt_guess_outcome {
    RDT_GUESS_FAILS,
    RDT_GUESS_HOLDS, /* but further from the values than the goal allows */
    RDT_GUESS_MEETS_GOAL
} rdt_guess_outcome;

/* Proves bounds about `width` times the goal away from the values, in at most `sweeps` sweeps for
 * each, and sets the subgame's errors. The Jacobi scale must be posed. The values stay as they are.
 */
bool rdt_guess_bounds(rdt_subgame *game, double width, size_t sweeps, rdt_guess_outcome *outcome,
                      rdt_error *error);

/* With rewards of one sign, an iterate of exactly 0 is mostly the true value, and is guessed to be.
 */
static inline double rdt_offset_at(const rdt_subgame *game, double value) {
    return value == 0 && isfinite(game->goal.relative) ? 0 : rdt_goal_at(game, value);
}

#endif
