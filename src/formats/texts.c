#include "formats/texts.h"

#include "base/memory.h"

bool rdt_texts_put(rdt_texts *texts, size_t number, const char *text, rdt_error *error) {
    if (!rdt_reserve(&texts->text, &texts->capacity, number + 1, sizeof *texts->text, error))
        return false;
    while (texts->count <= number)
        texts->text[texts->count++] = NULL;
    free(texts->text[number]);
    return (texts->text[number] = rdt_copy_text(text, error)) != NULL;
}

void rdt_texts_free(rdt_texts *texts) {
    for (size_t i = 0; i < texts->count; i++)
        free(texts->text[i]);
    free(texts->text);
}
