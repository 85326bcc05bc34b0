#include "base/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"

enum {
    COMPARED_LETTERS = 64,
    FEW_NAMES = 4
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein distance, ignoring letter case. */
static size_t edit_distance(const char *from, const char *to) {
    size_t width = strnlen(to, COMPARED_LETTERS), cost[COMPARED_LETTERS + 1] = {0};
    for (size_t j = 0; j <= width; j++)
        cost[j] = j;
    for (size_t i = 0; i < COMPARED_LETTERS && from[i]; i++) {
        size_t diagonal = cost[0]++;
        for (size_t j = 0; j < width; j++) {
            bool differs = tolower((unsigned char)from[i]) != tolower((unsigned char)to[j]);
            size_t replaced = diagonal + differs;
            diagonal = cost[j + 1];
            cost[j + 1] = smaller(replaced, smaller(cost[j], cost[j + 1]) + 1);
        }
    }
    return cost[width];
}

void rdt_spelling_offer(rdt_spelling *spelling, const char *name) {
    /* An abbreviation is as near as one slip, however much it leaves out. */
    bool abbreviated = strlen(spelling->word) > 2 && strstr(name, spelling->word);
    size_t distance = abbreviated ? 1 : edit_distance(spelling->word, name);
    spelling->offers++;
    /* Ties go by the alphabet, so that the order of offers does not matter. */
    if (spelling->nearest[0] &&
        (distance > spelling->distance ||
         (distance == spelling->distance && strcmp(name, spelling->nearest) > 0)))
        return;
    snprintf(spelling->nearest, sizeof spelling->nearest, "%s", name);
    spelling->distance = distance;
}

/* Among many names, one that differs in half the letters is nearest only by chance. */
static bool is_likely(const rdt_spelling *spelling) {
    size_t letters = strlen(spelling->word) - strspn(spelling->word, "-");
    return spelling->offers <= FEW_NAMES || spelling->distance <= 2 ||
           2 * spelling->distance < letters;
}

bool rdt_fail_unknown(const rdt_spelling *spelling, const char *kind, rdt_error *error) {
    if (!spelling->nearest[0] || !is_likely(spelling))
        return rdt_fail(error, RDT_BAD_USAGE, "unknown %s '%s'", kind, spelling->word);
    return rdt_fail(error, RDT_BAD_USAGE, "unknown %s '%s'; did you mean '%s'?", kind,
                    spelling->word, spelling->nearest);
}

bool rdt_find_word(const char *word, const char *const *names, size_t count, const char *kind,
                   size_t *index, rdt_error *error) {
    rdt_spelling spelling = {.word = word};
    for (*index = 0; *index < count; ++*index) {
        if (!strcmp(word, names[*index]))
            return true;
        rdt_spelling_offer(&spelling, names[*index]);
    }
    return rdt_fail_unknown(&spelling, kind, error);
}
