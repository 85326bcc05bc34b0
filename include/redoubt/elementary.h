/* The exponential and the logarithm without calls or branches, so that loops over a row vectorise.
 * Each is within a few units in the last place, over the stated range only. */
#ifndef REDOUBT_ELEMENTARY_H
#define REDOUBT_ELEMENTARY_H

#include <stdint.h>
#include <string.h>

#include <redoubt/numerics.h>

/* ln 2 in two parts, of which the first times any exponent is exact. */
#define RDT_LN2_HEAD 0x1.62e42feep-1
#define RDT_LN2_TAIL 0x1.a39ef35793c76p-33

RDT_INLINE uint64_t rdt_bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

RDT_INLINE double rdt_from_bits(uint64_t bits) {
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

typedef struct rdt_power {
    double value, less_one; /* exp(x) and expm1(x) */
} rdt_power;

/* For x from -700 to 700. It is 2^k exp(r), with Taylor's series for the small r. */
RDT_INLINE rdt_power rdt_exp(double x) {
    double shifted = x * 0x1.71547652b82fep0 + 0x1.8p52, k = shifted - 0x1.8p52;
    double r = (x - k * RDT_LN2_HEAD) - k * RDT_LN2_TAIL, r2 = r * r, r4 = r2 * r2;
    double first = (1. / 2 + r * (1. / 6)) + r2 * (1. / 24 + r * (1. / 120));
    double second = (1. / 720 + r * (1. / 5040)) + r2 * (1. / 40320 + r * (1. / 362880));
    double third =
        (1. / 3628800 + r * (1. / 39916800)) + r2 * (1. / 479001600 + r * (1. / 6227020800));
    double scale = rdt_from_bits((rdt_bits_of(shifted) + 1023) << 52);
    double rise = scale * (r + r2 * (first + r4 * (second + r4 * third)));
    return (rdt_power){scale + rise, (scale - 1) + rise};
}

/* ln(1 + x) for finite x above -1. With 1 + x = 2^k (1 + f), it is k ln 2 + 2 atanh(f / (2 + f)).
 */
RDT_INLINE double rdt_log1p(double x) {
    uint64_t bits = rdt_bits_of(1 + x);
    uint64_t exponent = (bits + (rdt_bits_of(1) - rdt_bits_of(0x1.6a09e667f3bcdp-1))) >> 52;
    double k = rdt_from_bits(rdt_bits_of(0x1p52) | exponent) - (0x1p52 + 1023);
    double f = k == 0 ? x : rdt_from_bits(bits - ((exponent - 1023) << 52)) - 1;
    double s = f / (2 + f), t = s * s, t2 = t * t, t4 = t2 * t2;
    double first = (2. / 3 + t * (2. / 5)) + t2 * (2. / 7 + t * (2. / 9));
    double second = (2. / 11 + t * (2. / 13)) + t2 * (2. / 15 + t * (2. / 17));
    double series = t * (first + t4 * (second + t4 * (2. / 19)));
    return k * RDT_LN2_HEAD + (2 * s + (s * series + k * RDT_LN2_TAIL));
}

#endif
