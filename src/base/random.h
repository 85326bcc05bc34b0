/* Seeded random streams (SplitMix64), the same on every machine. */
#ifndef RDT_BASE_RANDOM_H
#define RDT_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct rdt_random {
    uint64_t state; /* any seed */
} rdt_random;

uint64_t rdt_random_bits(rdt_random *random);
/* In [0, 1). */
double rdt_random_uniform(rdt_random *random);
/* In [0, count). */
size_t rdt_random_below(rdt_random *random, size_t count);

#endif
