#include "base/random.h"

size_t rdt_random_below(rdt_random *random, size_t count) {
    return (size_t)(rdt_random_uniform(random) * (double)count);
}
