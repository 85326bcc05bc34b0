/* Seeded random streams (SplitMix64), the same on every machine. */
#ifndef RDT_BASE_RANDOM_H
#define RDT_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct rdt_random {
    uint64_t state; /* any seed */
} rdt_random;

static inline uint64_t rdt_random_bits(rdt_random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* In [0, 1). */
static inline double rdt_random_uniform(rdt_random *random) {
    return (double)(rdt_random_bits(random) >> 11) * 0x1p-53;
}

/* In [0, count). */
static inline size_t rdt_random_below(rdt_random *random, size_t count) {
    return (size_t)(rdt_random_uniform(random) * (double)count);
}

#endif
