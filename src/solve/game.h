/* The undiscounted game on the states that are not settled: finding good strategies for both sides,
 * and proving bounds from them. Values are in the agent's terms. */
#ifndef RDT_SOLVE_GAME_H
#define RDT_SOLVE_GAME_H

#include "solve/increments.h"
#include "solve/linear.h"
#include "solve/solution.h"

typedef struct rdt_game {
    rdt_solution *solution;
    rdt_bellman *bellman;
    size_t states;
    double idle;    /* what a run is worth that goes on for ever with no rewards: 0 or infinite */
    rdt_range caps; /* on any finite value, from the rewards' signs */
    double nudge;   /* the small cost or bonus of a step, which breaks ties with idling */
    double noise;   /* the least nudge that rounding allowed in the last sweep */
    double leak;    /* the chance that a step ends the run, in the linear systems only */

    rdt_linear linear;
    rdt_increment *increments;
    double *residual, *step;
    bool *pinned; /* by state: held at what idling is worth */
    uint32_t *loop;
    unsigned char *loop_signs; /* by the state that names the loop */
    double far; /* stands in for the value of a loop that is infinite; 0 until there is one */
    bool has_far_pins;
} rdt_game;

/* Values a first pair of strategies, in which the agent heads for a `distance` of 0. */
bool rdt_game_start(rdt_game *game, const uint32_t *distance, rdt_error *error);
/* Improves the basis until each step is nudged towards idling and neither side would change, or
 * until it stalls. The operator is left with both sides' strategies. */
bool rdt_game_play(rdt_game *game, rdt_error *error);
/* Moves `bound`, from the game's values, up (side 1) or down (-1) until it provably bounds what
 * that side can get against the other's strategy. It spoils that side's own strategy. */
bool rdt_game_verify(rdt_game *game, double side, double *bound, bool *verified, rdt_error *error);

/* For those two: solves the chain for the residual, and adds the result to `values`. */
bool rdt_game_advance(rdt_game *game, double goal, double *values, rdt_error *error);

#endif
