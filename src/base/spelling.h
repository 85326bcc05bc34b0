/* Finds the name that a user most likely meant. */
#ifndef RDT_BASE_SPELLING_H
#define RDT_BASE_SPELLING_H

#include <redoubt/redoubt.h>

/* Start as {.word = ...}, offer every right name, then call rdt_fail_unknown. */
typedef struct rdt_spelling {
    const char *word;
    char nearest[128]; /* empty until a name is offered */
    size_t distance, offers;
} rdt_spelling;

void rdt_spelling_offer(rdt_spelling *spelling, const char *name);
/* Reports "unknown KIND 'word'" as bad usage, with any likely name, and returns false. */
bool rdt_fail_unknown(const rdt_spelling *spelling, const char *kind, rdt_error *error);
/* Finds `word` among `count` names, or else fails in that way. */
bool rdt_find_word(const char *word, const char *const *names, size_t count, const char *kind,
                   size_t *index, rdt_error *error);

#endif
