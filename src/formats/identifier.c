#include "formats/identifier.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define PREFIX "redoubt_"
#define PLAIN RDT_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

static bool has_prefix(const char *text) {
    return !strncmp(text, PREFIX, strlen(PREFIX));
}

void rdt_write_identifier(FILE *file, const char *name) {
    if (!name[strspn(name, PLAIN "_")] && !strspn(name, RDT_DIGITS) && !has_prefix(name) &&
        strcmp(name, "__NOLABEL__") != 0) {
        fputs(name, file);
        return;
    }
    fputs(PREFIX, file);
    for (; *name; name++)
        fprintf(file, strchr(PLAIN, *name) ? "%c" : "_%02X", (unsigned char)*name);
}

char *rdt_identifier_name(char *word) {
    size_t length = strlen(word);
    if (length > 2 && word[0] == '"' && word[length - 1] == '"') {
        word[length - 1] = '\0';
        word++;
    }
    if (!has_prefix(word) || !word[strlen(PREFIX)])
        return word;
    char *end = word;
    for (const char *letter = word + strlen(PREFIX); *letter; letter++) {
        bool coded = *letter == '_' && strspn(letter + 1, RDT_DIGITS "ABCDEF") >= 2;
        *end++ = (char)(coded ? strtol((char[]){letter[1], letter[2], '\0'}, NULL, 16) : *letter);
        letter += coded ? 2 : 0;
    }
    *end = '\0';
    return word;
}
