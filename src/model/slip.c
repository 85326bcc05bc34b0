#include "model/slip.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"

enum {
    SHORTEST_NAME = 5 /* too many words are one letter from a shorter one */
};

typedef struct letters {
    char text[64];
} letters;

static letters letters_of(const char *name) {
    letters kept = {0};
    for (size_t count = 0; *name && count + 1 < sizeof kept.text; name++)
        if (!strchr(" _-.", *name))
            kept.text[count++] = *name;
    rdt_lower_case(kept.text);
    return kept;
}

static bool is_another_word(const char *word) {
    static const char *const words[] = {"auction", "cont",  "county", "court", "lever",
                                        "loser",   "lover", "smart",  "stars", "stats"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (!strcmp(word, words[i]))
            return true;
    return false;
}

/* Two letters swapped, or one added, dropped or changed. Another first letter makes another word,
 * as in height and power, and a digit makes a variant, as in weight2. */
static bool is_slip(const char *word, const char *name) {
    size_t same = 0;
    while (word[same] && word[same] == name[same])
        same++;
    word += same;
    name += same;
    if (!*word && !*name)
        return true;
    if (strspn(word, RDT_DIGITS) || strspn(name, RDT_DIGITS))
        return false;
    if (*word && *name && word[0] == name[1] && word[1] == name[0] && !strcmp(word + 2, name + 2))
        return true;
    return same && ((*word && !strcmp(word + 1, name)) || (*name && !strcmp(word, name + 1)) ||
                    (*word && *name && !strcmp(word + 1, name + 1)));
}

/* As in lower_bound. */
static bool names_bound(const char *word, const char *name) {
    return (!strcmp(name, "lower") || !strcmp(name, "upper")) &&
           !strncmp(word, name, strlen(name)) && is_slip(word + strlen(name), "bound");
}

bool rdt_check_slip(const char *column, const char *missing, rdt_error *error) {
    letters word = letters_of(column), name = letters_of(missing);
    return strlen(name.text) < SHORTEST_NAME || is_another_word(word.text) ||
           !(is_slip(word.text, name.text) || names_bound(word.text, name.text)) ||
           rdt_fail(
               error, RDT_BAD_INPUT,
               "the column '%.80s' would be ignored, but looks like '%s'; correct its name, or "
               "give it one less alike",
               column, missing);
}
