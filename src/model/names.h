/* Numbers the names of states, actions or outcomes, and finds them in constant time.
 *
 * The spellings that programs give one whole number (3, 3.0, 3e+00) are one name. Any other text,
 * 007 and 1.50 included, is only itself.
 */
#ifndef RDT_MODEL_NAMES_H
#define RDT_MODEL_NAMES_H

#include <redoubt/redoubt.h>

#define RDT_NOT_WHOLE INT64_MIN

enum {
    RDT_LONGEST_NAME = 1 << 16
};

typedef struct rdt_name {
    size_t offset; /* of its text */
    int64_t whole; /* the whole number that it spells, or RDT_NOT_WHOLE */
} rdt_name;

typedef struct rdt_names {
    size_t count, capacity;
    rdt_name *name;
    size_t words;   /* names that are no whole number */
    bool decorated; /* some whole number is not in plain digits */
    char *text;
    size_t text_length, text_capacity;
    struct rdt_name_slot *slots;
    unsigned slot_bits;
} rdt_names;

/* Zeroed memory is an empty set of names; this frees that memory too. */
void rdt_names_free(rdt_names *names);
/* Refuses a name that no CSV cell could hold. */
bool rdt_check_name_length(const char *text, rdt_error *error);
/* Gives the name's number, which is the next unused one if the name is new. */
bool rdt_names_add(rdt_names *names, const char *text, uint32_t *number, rdt_error *error);
size_t rdt_names_find(const rdt_names *names, const char *text);
/* Orders names by value if they are all whole numbers, else by the alphabet. */
bool rdt_names_order(rdt_names *names, uint32_t *place, rdt_error *error);
/* Gives name i the number place[i]. */
bool rdt_names_renumber(rdt_names *names, const uint32_t *place, rdt_error *error);
/* If every name is a whole number, spells them all in plain digits. */
bool rdt_names_simplify(rdt_names *names, rdt_error *error);

static inline const char *rdt_names_text(const rdt_names *names, size_t number) {
    return names->text + names->name[number].offset;
}

#endif
