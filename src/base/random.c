#include "base/random.h"

uint64_t rdt_random_bits(rdt_random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

double rdt_random_uniform(rdt_random *random) {
    return (double)(rdt_random_bits(random) >> 11) * 0x1p-53;
}

size_t rdt_random_below(rdt_random *random, size_t count) {
    return (size_t)(rdt_random_uniform(random) * (double)count);
}
