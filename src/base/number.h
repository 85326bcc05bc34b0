/* Numbers as text, with a decimal point whatever the program's locale. */
#ifndef RDT_BASE_NUMBER_H
#define RDT_BASE_NUMBER_H

#include <stdbool.h>

/* Returned by value, so that rdt_format_number(x).text can be an argument. */
typedef struct rdt_number_text {
    char text[32];
} rdt_number_text;

/* True if the whole of `text` is one finite number. */
bool rdt_parse_number(const char *text, double *value);
/* Short text that reads back as exactly `value`; "nan", "inf" or "-inf" if it is not finite. */
rdt_number_text rdt_format_number(double value);
/* At most `digits` significant digits, for messages. */
rdt_number_text rdt_round_number(double value, int digits);

#endif
