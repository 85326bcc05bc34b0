#include "base/decimal.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

__extension__ typedef unsigned __int128 wide;

enum {
    MOST_PLACES = 27, /* 5^27 is below 2^63 */
    MOST_READ = 19,
    MOST_WRITTEN = 17,
    MANTISSA_BITS = 53,
    FIVE_BITS = 74, /* so that a product with a mantissa fits */
    FIVES_AT_ONCE = 22
};

static uint64_t power_of_five(int exponent) {
    static const uint64_t low[] = {1, 5, 25, 125, 625, 3125, 15625, 78125};
    static const uint64_t high[] = {1, 390625, 152587890625, 59604644775390625};
    return high[exponent / 8] * low[exponent % 8];
}

static uint64_t power_of_ten(int exponent) {
    return power_of_five(exponent) << exponent;
}

/* digits / 10^places. The quotient has ten bits to spare, and its last notes any remainder, so
 * converting it rounds as the exact number would. */
static double divide(uint64_t digits, int places) {
    uint64_t five = power_of_five(places);
    int shift = __builtin_clzll(digits) + 63 - __builtin_clzll(five);
    wide dividend = (wide)digits << shift;
    uint64_t quotient = (uint64_t)(dividend / five);
    uint64_t scale_bits = (uint64_t)(1023 - shift - places) << (MANTISSA_BITS - 1);
    double scale;
    memcpy(&scale, &scale_bits, sizeof scale);
    return (double)(quotient | ((wide)quotient * five != dividend)) * scale;
}

static const char *take_digits(const char *text, uint64_t *digits) {
    uint64_t taken = *digits;
    for (; (unsigned char)(*text - '0') < 10; text++)
        taken = 10 * taken + (uint64_t)(*text - '0');
    *digits = taken;
    return text;
}

bool rdt_decimal_read(const char *text, double *value) {
    const char *first = text + (*text == '-');
    uint64_t digits = 0;
    const char *point = take_digits(first, &digits);
    const char *end = *point == '.' ? take_digits(point + 1, &digits) : point;
    if (*end || point == first || end - point > MOST_PLACES + 1)
        return false;
    while (*first == '0' || *first == '.')
        first++;
    if (end - first - (first < point && point < end) > MOST_READ)
        return false;
    double size = end > point && digits ? divide(digits, (int)(end - point - 1)) : (double)digits;
    *value = *text == '-' ? -size : size;
    return true;
}

/* A positive double, times the power of ten that gives it 17 whole digits: scaled / 2^shift. */
typedef struct magnified {
    wide scaled;
    wide gap;   /* to the next double, on the same scale */
    wide slack; /* by which `scaled` may fall short; 0 but for tiny numbers */
    int shift, places;
    bool crowded;  /* it is a power of two, so the double below it is half as far */
    bool doubtful; /* the slack could have changed a rounding */
} magnified;

/* The leading bits of 5^exponent. Each of at most 14 steps loses less than 2^-73 of it. */
static wide leading_power_of_five(int exponent, int *dropped) {
    wide power = power_of_five(exponent < MOST_PLACES ? exponent : MOST_PLACES);
    *dropped = 0;
    for (int left = exponent - MOST_PLACES; left > 0; left -= FIVES_AT_ONCE) {
        power *= power_of_five(left < FIVES_AT_ONCE ? left : FIVES_AT_ONCE);
        uint64_t excess = (uint64_t)(power >> FIVE_BITS);
        int bits = excess ? 64 - __builtin_clzll(excess) : 0;
        power >>= bits;
        *dropped += bits;
    }
    return power;
}

static magnified magnify(double size) {
    int exponent;
    uint64_t mantissa = (uint64_t)(frexp(size, &exponent) * 0x1p53);
    magnified made = {.places = MOST_WRITTEN - 1 - (int)floor((exponent - 1) * (M_LN2 / M_LN10)),
                      .crowded = mantissa == UINT64_C(1) << (MANTISSA_BITS - 1)};
    for (;; made.places--) {
        int dropped;
        made.gap = leading_power_of_five(made.places, &dropped);
        made.scaled = mantissa * made.gap;
        made.slack = dropped ? made.scaled >> (FIVE_BITS - 5) : 0;
        made.shift = MANTISSA_BITS - exponent - made.places - dropped;
        if (made.scaled >> made.shift < power_of_ten(MOST_WRITTEN))
            return made;
    }
}

static bool is_within(wide a, wide b, wide distance) {
    return (a < b ? b - a : a - b) < distance;
}

/* Rounds to a multiple of `unit`, and is true if that is nearer the double than its neighbours. */
static inline bool round_to(magnified *number, uint64_t unit, uint64_t *digits) {
    uint64_t units = (uint64_t)(number->scaled >> number->shift) / unit;
    wide step = (wide)unit << number->shift, rest = number->scaled - units * step;
    bool up = 2 * rest + (units & 1) > step;
    *digits = (units + up) * unit;
    wide miss = (up ? step - rest : rest) * (!up && number->crowded ? 4 : 2);
    number->doubtful |= is_within(2 * rest, step, 2 * number->slack) ||
                        is_within(miss, number->gap, 5 * number->slack);
    return miss < number->gap;
}

/* Writes digits / 10^places, without trailing zeros. */
static void lay_out(uint64_t digits, int places, char *text) {
    char buffer[MOST_WRITTEN + 1], *end = buffer + sizeof buffer, *first = end;
    for (; digits % 10000 == 0; places -= 4)
        digits /= 10000;
    for (; digits % 10 == 0; places--)
        digits /= 10;
    for (; digits >= 10; digits /= 100) { /* by pairs, as each division waits for the last */
        unsigned pair = (unsigned)(digits % 100);
        *--first = (char)('0' + pair % 10);
        *--first = (char)('0' + pair / 10);
    }
    if (digits)
        *--first = (char)('0' + digits);
    int exponent = (int)(end - first) - places - 1;
    bool scientific = exponent < -4;
    for (int whole = scientific ? 1 : exponent + 1; whole > 0; whole--)
        *text++ = (char)(first < end ? *first++ : '0');
    if (exponent < 0 && !scientific)
        text = mempcpy(text, "0.000", (size_t)(1 - exponent));
    else if (first < end)
        *text++ = '.';
    text = mempcpy(text, first, (size_t)(end - first));
    if (!scientific)
        return;
    text = mempcpy(text, "e-", 2);
    for (int unit = exponent <= -100 ? 100 : 10; unit; unit /= 10)
        *text++ = (char)('0' - exponent / unit % 10);
}

bool rdt_decimal_write(double value, char *text) {
    if (value == 0)
        return (*text = '0');
    if (!(fabs(value) > DBL_MIN && fabs(value) < 1e15))
        return false;
    uint64_t digits = (uint64_t)fabs(value);
    magnified number = {0};
    if ((double)digits != fabs(value)) {
        number = magnify(fabs(value));
        if (!round_to(&number, 100, &digits) && !round_to(&number, 10, &digits))
            round_to(&number, 1, &digits);
    }
    if (number.doubtful)
        return false;
    *text = '-';
    lay_out(digits, number.places, text + (value < 0));
    return true;
}
