/* A table's numbers, with a decimal point or a decimal comma. */
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "formats/table.h"

#define DIGITS "0123456789"
#define MINUS_SIGN "\xE2\x88\x92"

enum {
    LONGEST_NUMBER = 64
};

/* Reads what a spreadsheet shows: a decimal comma, a percentage or a typeset minus. */
static bool parse_displayed(const char *text, double *value) {
    char plain[LONGEST_NUMBER + sizeof "-e-2"];
    bool minus = !strncmp(text, MINUS_SIGN, strlen(MINUS_SIGN));
    text += minus ? strlen(MINUS_SIGN) : 0;
    size_t length = strcspn(text, " %");
    const char *rest = text + length + strspn(text + length, " ");
    if (length > LONGEST_NUMBER || (*rest && strcmp(rest, "%") != 0))
        return false;
    snprintf(plain, sizeof plain, "%s%.*s%s", minus ? "-" : "", (int)length, text,
             *rest ? "e-2" : "");
    char *comma = strchr(plain, ',');
    if (comma)
        *comma = '.';
    return rdt_parse_number(plain, value);
}

static void note_mark(rdt_table *table, const char *text) {
    const char *digits = text + strcspn(text, DIGITS ".,");
    size_t whole = strspn(digits, DIGITS);
    if (digits[whole] != '.' && digits[whole] != ',')
        return;
    rdt_mark *mark = digits[whole] == '.' ? &table->point : &table->comma;
    const char *fraction = digits + whole + 1;
    if (whole < 1 || whole > 3 || *digits == '0' || strspn(fraction, DIGITS) != 3 ||
        fraction[3] == 'e' || fraction[3] == 'E') {
        mark->proven = true;
    } else if (!mark->doubtful_line) {
        mark->doubtful_line = table->line;
        snprintf(mark->doubtful, sizeof mark->doubtful, "%s", text);
    }
}

static double convert(rdt_table *table, const char *text) {
    double value;
    bool plain = rdt_parse_number(text, &value);
    if (!plain && !parse_displayed(text, &value))
        return NAN;
    if (!plain || !table->point.proven)
        note_mark(table, text);
    return value;
}

double rdt_table_value(rdt_table *table, size_t column) {
    rdt_table_cell *cell = &table->cells[column];
    if (!cell->converted)
        cell->number = convert(table, cell->text);
    cell->converted = true;
    return cell->number;
}

bool rdt_table_number(rdt_table *table, size_t column, double *value, rdt_error *error) {
    *value = rdt_table_value(table, column);
    if (!isnan(*value))
        return true;
    const char *name = table->header.names[column], *text = table->cells[column].text;
    if (!*text)
        return rdt_table_refuse(table, error, "the %s is empty", name);
    return rdt_table_refuse(table, error, "the %s '%.80s' is not a finite number", name, text);
}

bool rdt_table_check_marks(const rdt_table *table, rdt_error *error) {
    const rdt_mark *point = &table->point, *comma = &table->comma;
    bool decimal_comma =
        !point->proven &&
        (comma->proven || (table->header.separator == ';' && comma->doubtful_line));
    const rdt_mark *other = decimal_comma ? point : comma;
    if (!other->doubtful_line)
        return true;
    return rdt_refuse_at(error, table->source, other->doubtful_line,
                         "the %s in '%s' may mark decimals or thousands; write all numbers with "
                         "one decimal mark and no thousands separator",
                         decimal_comma ? "point" : "comma", other->doubtful);
}
