/* Numbers the names of states, actions or outcomes, and finds them in constant time.
 *
 * The spellings that programs give one whole number (3, 3.0, 3e+00) are one name. Any other text,
 * 007 and 1.50 included, is only itself.
 *
 * Numbered names are whole numbers that ascend. They take no memory until their text is wanted.
 */
#ifndef RDT_MODEL_NAMES_H
#define RDT_MODEL_NAMES_H

#include <redoubt/redoubt.h>

#define RDT_NOT_WHOLE INT64_MIN

enum {
    RDT_LONGEST_NAME = 1 << 16,
    RDT_MOST_NAMES = INT32_MAX
};

typedef struct rdt_name {
    size_t offset; /* of its text */
    int64_t whole; /* the whole number that it spells, or RDT_NOT_WHOLE */
} rdt_name;

typedef struct rdt_names {
    size_t count, capacity;
    rdt_name *name; /* NULL if they are numbered */
    size_t words;   /* names that are no whole number */
    bool decorated; /* some whole number is not in plain digits */
    char *text;
    size_t text_length, text_capacity;
    struct rdt_name_slot *slots;
    unsigned slot_bits;

    uint32_t *numbers; /* of numbered names; NULL if they count from 0 */
    uint64_t *digits;  /* room for their texts, which stays untouched until one is wanted */
} rdt_names;

/* Zeroed memory is an empty set of names; this frees that memory too. */
void rdt_names_free(rdt_names *names);
/* Refuses a name that no CSV cell could hold. */
bool rdt_check_name_length(const char *text, rdt_error *error);
/* The whole number that the text spells, or RDT_NOT_WHOLE. */
int64_t rdt_whole_number(const char *text);
/* Gives the name's number, which is the next unused one if the name is new. */
bool rdt_names_add(rdt_names *names, const char *text, uint32_t *number, rdt_error *error);
size_t rdt_names_find(const rdt_names *names, const char *text);
/* Orders names by value if they are all whole numbers, else by the alphabet. */
bool rdt_names_order(rdt_names *names, uint32_t *place, rdt_error *error);
/* Gives name i the number place[i], also among the `count` numbers in `uses`. */
bool rdt_names_renumber(rdt_names *names, const uint32_t *place, uint32_t *uses, size_t count,
                        rdt_error *error);
/* Does both. */
bool rdt_names_sort(rdt_names *names, uint32_t *uses, size_t count, rdt_error *error);
/* If every name is a whole number, spells them all in plain digits. */
bool rdt_names_simplify(rdt_names *names, rdt_error *error);

/* Makes an empty set the numbered names 0 to count - 1, to which none can be added. */
bool rdt_names_number(rdt_names *names, size_t count, rdt_error *error);
/* Gives an empty set `count` of another's names: those at the ascending `places`, else the first.
 */
bool rdt_names_copy(rdt_names *copy, const rdt_names *names, const uint32_t *places, size_t count,
                    rdt_error *error);
/* Writes a numbered name into `room`, and gives that. */
char *rdt_names_write(const rdt_names *names, size_t number, char room[16]);
/* The text of a numbered name. Threads may ask at the same time. */
const char *rdt_names_spell(const rdt_names *names, size_t number);

static inline const char *rdt_names_text(const rdt_names *names, size_t number) {
    return names->name ? names->text + names->name[number].offset : rdt_names_spell(names, number);
}

/* The whole number that the name spells, or RDT_NOT_WHOLE. */
static inline int64_t rdt_names_whole(const rdt_names *names, size_t number) {
    return names->name      ? names->name[number].whole
           : names->numbers ? names->numbers[number]
                            : (int64_t)number;
}

#endif
