/* Policy iteration spreads the effect of a reward by a few transitions in each sweep, which takes
 * dozens of sweeps on a grid and thousands in a maze. These two heuristics spread it further, and
 * leave a policy to be valued. No certificate rests on them. */
#ifndef RDT_SOLVE_DISCOUNTED_PROPAGATION_H
#define RDT_SOLVE_DISCOUNTED_PROPAGATION_H

#include "solve/discounted/iteration.h"

/* Has both sides play as if each transition on the way to a goal cost the values' span. Goals have
 * the best rewards or values. Only the policy and nature's picks mean anything afterwards. */
bool rdt_follow_shortest_paths(rdt_iteration *work, bool by_values, rdt_error *error);

/* Prioritised sweeping (Moore and Atkeson, 1993) with a plain queue. Backs up, in place, each state
 * whose successor has just gained, from where the last sweep gained most. It errs on the high side,
 * since policy iteration takes back a wrong move in one step, but finds a right one state by state.
 */
bool rdt_propagate_gains(rdt_iteration *work, rdt_error *error);

#endif
