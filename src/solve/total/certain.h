/* Two short cuts to the states of a component from which `reach` succeeds for certain. Most states
 * come after their successors, so a few passes in place often make it needless to copy the
 * component for qualitative.h. */
#ifndef RDT_SOLVE_TOTAL_CERTAIN_H
#define RDT_SOLVE_TOTAL_CERTAIN_H

#include "solve/total/subgame.h"

/* For a component with no set, whose every way out is a certain success. A maximiser only has to
 * head for one, and a minimiser may be unable to avoid them. The values must be NaN. Returns
 * whether that has settled every state. */
bool rdt_attract_in_place(const rdt_subgame *game);
/* Of the states whose proved values are within their error of certainty, settles those that their
 * successors show to be certain. Returns those that stay in doubt. Release them with free(). */
uint32_t *rdt_sift_certain_states(const rdt_subgame *game, size_t *count, rdt_error *error);

#endif
