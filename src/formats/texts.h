/* Texts by number, where a number may have none. */
#ifndef RDT_FORMATS_TEXTS_H
#define RDT_FORMATS_TEXTS_H

#include <redoubt/redoubt.h>

typedef struct rdt_texts {
    char **text;
    size_t count, capacity;
} rdt_texts;

/* Keeps a copy, in place of any text that the number had. */
bool rdt_texts_put(rdt_texts *texts, size_t number, const char *text, rdt_error *error);
void rdt_texts_free(rdt_texts *texts);

#endif
