/* Gamma variates by Marsaglia and Tsang's method (2000), on normal ones from their ziggurat. */
#ifndef RDT_DATA_GAMMA_H
#define RDT_DATA_GAMMA_H

#include <stddef.h>

#include "base/random.h"

enum {
    RDT_LAYERS = 256
};

/* Layers of equal area cover half of the bell. Layer i is width[i] wide, and lies between height[i]
 * and height[i + 1]. The lowest stands in for the tail too. */
typedef struct rdt_ziggurat {
    double width[RDT_LAYERS + 1], height[RDT_LAYERS + 1];
} rdt_ziggurat;

void rdt_ziggurat_build(rdt_ziggurat *layers);
/* Writes `count` independent draws, all above 0, of one shape and of scale 1. */
void rdt_draw_gammas(const rdt_ziggurat *layers, rdt_random *random, double shape, size_t count,
                     double *draws);

#endif
