/* Two short cuts to the states of a component from which `reach` succeeds for certain. Most states
 * come after their successors, so a few passes in place spare qualitative.h its copy. */
#ifndef RDT_SOLVE_TOTAL_CERTAIN_H
#define RDT_SOLVE_TOTAL_CERTAIN_H

#include "solve/total/subgame.h"

/* Where every way out is a certain success, an agent who is alone only has to head for one, or
 * cannot avoid it. The values must be NaN. Returns whether that has settled every state. */
bool rdt_attract_in_place(const rdt_subgame *game);
/* Of the states whose proved values are within their error of certainty, settles those that their
 * successors show to be certain. Returns those that stay in doubt. Release them with free(). */
uint32_t *rdt_sift_certain_states(const rdt_subgame *game, size_t *count, rdt_error *error);

#endif
