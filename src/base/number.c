#include "base/number.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/decimal.h"

/* The "C" locale object is a constant in common C libraries, so this costs no allocation. */
static locale_t enter_plain_locale(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_plain_locale(locale_t previous) {
    locale_t plain = uselocale(previous);
    if (plain != previous)
        freelocale(plain);
}

bool rdt_parse_number(const char *text, double *value) {
    if (rdt_decimal_read(text, value))
        return true;
    char *end;
    locale_t previous = enter_plain_locale();
    *value = strtod(text, &end);
    leave_plain_locale(previous);
    return end != text && *end == '\0' && isfinite(*value);
}

rdt_number_text rdt_round_number(double value, int digits) {
    rdt_number_text number = {"nan"};
    if (isnan(value))
        return number;
    locale_t previous = enter_plain_locale();
    snprintf(number.text, sizeof number.text, "%.*g", digits, value + 0.0); /* never "-0" */
    leave_plain_locale(previous);
    return number;
}

rdt_number_text rdt_format_number(double value) {
    rdt_number_text number = {0};
    if (rdt_decimal_write(value, number.text))
        return number;
    for (int digits = 15; digits < 17; digits++) {
        number = rdt_round_number(value, digits);
        double back;
        if (rdt_parse_number(number.text, &back) && back == value)
            return number;
    }
    return rdt_round_number(value, 17);
}
