#include "data/gamma.h"

#include <redoubt/numerics.h>

/* Where the tail must begin for the 256th layer to end at the top of the bell. */
#define TAIL 3.6541528853610088

static double bell(double x) {
    return exp(-x * x / 2);
}

void rdt_ziggurat_build(rdt_ziggurat *layers) {
    double area = TAIL * bell(TAIL) + sqrt(M_PI / 2) * erfc(TAIL / M_SQRT2);
    layers->width[0] = area / bell(TAIL);
    layers->height[0] = 0;
    for (size_t i = 1; i < RDT_LAYERS; i++) {
        layers->height[i] = layers->height[i - 1] + area / layers->width[i - 1];
        layers->width[i] = sqrt(-2 * log(layers->height[i]));
    }
    layers->width[RDT_LAYERS] = 0;
    layers->height[RDT_LAYERS] = 1;
}

RDT_INLINE double draw_exponential(rdt_random *random) {
    return -log(1 - rdt_random_uniform(random));
}

RDT_INLINE double draw_tail(rdt_random *random) {
    for (;;) {
        double beyond = draw_exponential(random) / TAIL;
        if (2 * draw_exponential(random) > beyond * beyond)
            return TAIL + beyond;
    }
}

/* The lowest 8 bits pick the layer, and the highest 53 the place. */
RDT_INLINE double draw_normal(const rdt_ziggurat *layers, rdt_random *random) {
    for (;;) {
        uint64_t bits = rdt_random_bits(random);
        size_t layer = bits % RDT_LAYERS;
        double x = ((double)(bits >> 11) * 0x1p-52 - 1) * layers->width[layer];
        if (__builtin_expect(fabs(x) < layers->width[layer + 1], true))
            return x;
        if (layer == 0)
            return copysign(draw_tail(random), x);
        double low = layers->height[layer], high = layers->height[layer + 1];
        if (low + rdt_random_uniform(random) * (high - low) < bell(x))
            return x;
    }
}

/* The candidate d (1 + t)^3 is kept with the chance exp(3d (ln(1 + t) - t + t^2/2 - t^3/3)). The
 * series' remainder puts that above 1 - 3d t^4 / (4 min(1, 1 + t)), which spares most logarithms.
 */
RDT_INLINE double draw_gamma(const rdt_ziggurat *layers, rdt_random *random, double d, double c) {
    for (;;) {
        double t = c * draw_normal(layers, random), root = 1 + t, cube = root * root * root;
        double u = rdt_random_uniform(random);
        if (__builtin_expect((1 - u) * (1 + (t - fabs(t)) / 2) > 0.75 * d * (t * t) * (t * t),
                             true) ||
            (root > 0 && u < exp(d * (4.5 * t * t + 1 - cube + 3 * log(root)))))
            return d * cube;
    }
}

void rdt_draw_gammas(const rdt_ziggurat *layers, rdt_random *random, double shape, size_t count,
                     double *draws) {
    rdt_random stream = *random; /* a copy stays in a register */
    double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3, c = 1 / sqrt(9 * d);
    for (size_t i = 0; i < count; i++)
        draws[i] = draw_gamma(layers, &stream, d, c);
    for (size_t i = 0; shape < 1 && i < count; i++)
        draws[i] = fmax(draws[i] * exp(-draw_exponential(&stream) / shape), DBL_MIN);
    *random = stream;
}
