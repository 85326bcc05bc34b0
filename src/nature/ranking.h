#ifndef RDT_NATURE_RANKING_H
#define RDT_NATURE_RANKING_H

#include <stddef.h>
#include <stdint.h>

/* Writes the `count` states with the least sign * value to `ranking`, least first. Ties go to the
 * earlier state. It takes one pass and a heap, so a short ranking costs no sort of all states. */
void rdt_rank_states(const double *values, size_t states, double sign, uint32_t *ranking,
                     size_t count);

#endif
