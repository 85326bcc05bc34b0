#include "model/names.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"

/* A whole number below HASHED is its own tag, so finding it reads nothing but its slot. */
#define HASHED UINT32_C(0x80000000)
#define GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

enum {
    MOST_DIGITS = 18,
    LEAST_LONG_NUMBER = 10000000, /* its text overflows one word */
    FIRST_SLOT_BITS = 4
};

typedef struct rdt_name_slot {
    uint32_t tag;
    uint32_t successor; /* the name's number plus one; 0 in a free slot */
} slot;

typedef struct key {
    const char *text;
    int64_t whole;
    bool decorated;
    uint32_t tag;
} key;

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static size_t count_digits(const char *text) {
    return strspn(text, RDT_DIGITS);
}

/* Continues a number of `digits` digits with an ending such as ".0", "e+05" or ".5E+07". */
static int64_t finish_whole(int64_t value, size_t digits, const char *ending) {
    const char *fraction = ending + (*ending == '.');
    size_t places = count_digits(fraction), shift = 0;
    const char *end = fraction + places;
    if ((*ending == '.') != (places > 0))
        return RDT_NOT_WHOLE;
    if ((*end == 'e' || *end == 'E') && end[1] == '+' && is_digit(end[2]))
        for (end += 2; is_digit(*end) && shift <= MOST_DIGITS; end++)
            shift = 10 * shift + (size_t)(*end - '0');
    if (*end || digits + shift > MOST_DIGITS ||
        (places > shift && strspn(fraction + shift, "0") < places - shift))
        return RDT_NOT_WHOLE;
    for (size_t i = 0; i < shift; i++)
        value = 10 * value + (i < places ? fraction[i] - '0' : 0);
    return value;
}

static inline int64_t read_whole(const char *text, bool *decorated) {
    bool negative = *text == '-';
    const char *digit = text + negative;
    size_t count = 0;
    int64_t value = 0;
    while (count < MOST_DIGITS && is_digit(digit[count]))
        value = 10 * value + (digit[count++] - '0');
    if (!count || (count > 1 && digit[0] == '0'))
        return RDT_NOT_WHOLE;
    if (digit[count] && (value = finish_whole(value, count, digit + count)) == RDT_NOT_WHOLE)
        return RDT_NOT_WHOLE;
    *decorated = digit[count] || (negative && !value);
    return negative ? -value : value;
}

int64_t rdt_whole_number(const char *text) {
    return read_whole(text, &(bool){false});
}

static inline key make_key(const char *text) {
    key made = {.text = text};
    made.whole = read_whole(text, &made.decorated);
    uint64_t hash = (uint64_t)made.whole;
    if (made.whole == RDT_NOT_WHOLE) /* FNV-1a */
        for (const char *letter = text; *letter; letter++)
            hash = (hash ^ (unsigned char)*letter) * UINT64_C(0x100000001B3);
    bool small = made.whole >= 0 && made.whole < HASHED;
    made.tag = small ? (uint32_t)made.whole : (uint32_t)(hash * GOLDEN_RATIO >> 32) | HASHED;
    return made;
}

static inline bool holds(const rdt_names *names, slot at, const key *wanted) {
    if (at.tag != wanted->tag || at.tag < HASHED)
        return at.tag == wanted->tag;
    size_t number = at.successor - 1;
    return names->name[number].whole == wanted->whole &&
           (wanted->whole != RDT_NOT_WHOLE || !strcmp(rdt_names_text(names, number), wanted->text));
}

/* The slot that holds `wanted`, else the free one where `tag` belongs. Neighbouring ids get
 * neighbouring slots, which suits the cache; a collision leaves that crowd by a hashed stride. */
static inline slot *probe(const rdt_names *names, uint32_t tag, const key *wanted) {
    size_t mask = ((size_t)1 << names->slot_bits) - 1, at = tag & mask;
    while (names->slots[at].successor && !(wanted && holds(names, names->slots[at], wanted)))
        at = (at + (tag * GOLDEN_RATIO >> (64 - names->slot_bits) | 1)) & mask;
    return &names->slots[at];
}

static size_t slot_count(const rdt_names *names) {
    return names->slots ? (size_t)1 << names->slot_bits : 0;
}

static bool double_slots(rdt_names *names, rdt_error *error) {
    slot *old = names->slots, *slots;
    size_t old_count = slot_count(names);
    unsigned bits = old ? names->slot_bits + 1 : FIRST_SLOT_BITS;
    if (!RDT_NEW(slots, (size_t)1 << bits, error))
        return false;
    names->slots = slots;
    names->slot_bits = bits;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].successor)
            *probe(names, old[i].tag, NULL) = old[i];
    free(old);
    return true;
}

static bool store_text(rdt_names *names, rdt_name *name, const char *text, rdt_error *error) {
    size_t size = strlen(text) + 1;
    if (!rdt_reserve(&names->text, &names->text_capacity, names->text_length + size, 1, error))
        return false;
    memcpy(names->text + names->text_length, text, size);
    name->offset = names->text_length;
    names->text_length += size;
    return true;
}

bool rdt_check_name_length(const char *text, rdt_error *error) {
    return strlen(text) <= RDT_LONGEST_NAME ||
           rdt_fail(error, RDT_BAD_INPUT, "the name '%.40s...' is longer than %d bytes", text,
                    RDT_LONGEST_NAME);
}

static bool append(rdt_names *names, const key *added, slot *place, rdt_error *error) {
    if (names->count == RDT_MOST_NAMES)
        return rdt_fail(error, RDT_BAD_INPUT, "more than %d different names", RDT_MOST_NAMES);
    rdt_name name = {.whole = added->whole};
    if (!rdt_check_name_length(added->text, error) ||
        !rdt_reserve(&names->name, &names->capacity, names->count + 1, sizeof name, error) ||
        !store_text(names, &name, added->text, error))
        return false;
    names->name[names->count++] = name;
    names->words += added->whole == RDT_NOT_WHOLE;
    names->decorated |= added->decorated;
    *place = (slot){added->tag, (uint32_t)names->count};
    return true;
}

bool rdt_names_add(rdt_names *names, const char *text, uint32_t *number, rdt_error *error) {
    if (2 * names->count >= slot_count(names) && !double_slots(names, error))
        return false;
    key wanted = make_key(text);
    slot *place = probe(names, wanted.tag, &wanted);
    if (!place->successor && !append(names, &wanted, place, error))
        return false;
    *number = place->successor - 1;
    return true;
}

static size_t find_numbered(const rdt_names *names, int64_t whole) {
    if (whole < 0 || whole > RDT_MOST_NAMES)
        return RDT_NONE;
    return names->numbers ? rdt_find_index(names->numbers, names->count, (uint32_t)whole)
           : (size_t)whole < names->count ? (size_t)whole
                                          : RDT_NONE;
}

size_t rdt_names_find(const rdt_names *names, const char *text) {
    key wanted = make_key(text);
    if (!names->slots)
        return find_numbered(names, wanted.whole);
    uint32_t successor = probe(names, wanted.tag, &wanted)->successor;
    return successor ? successor - 1 : RDT_NONE;
}

bool rdt_names_renumber(rdt_names *names, const uint32_t *place, uint32_t *uses, size_t count,
                        rdt_error *error) {
    rdt_name *moved;
    if (!RDT_NEW(moved, names->count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        uses[i] = place[uses[i]];
    for (size_t i = 0; i < names->count; i++)
        moved[place[i]] = names->name[i];
    free(names->name);
    names->name = moved;
    names->capacity = names->count;
    for (size_t i = 0; i < slot_count(names); i++)
        if (names->slots[i].successor)
            names->slots[i].successor = place[names->slots[i].successor - 1] + 1;
    return true;
}

static int compare_texts(const void *left, const void *right, void *names) {
    return strcmp(rdt_names_text(names, ((const rdt_ranked *)left)->item),
                  rdt_names_text(names, ((const rdt_ranked *)right)->item));
}

bool rdt_names_order(rdt_names *names, uint32_t *place, rdt_error *error) {
    rdt_ranked *ranked;
    if (!RDT_NEW(ranked, names->count, error))
        return false;
    for (uint32_t i = 0; i < names->count; i++)
        ranked[i] = (rdt_ranked){names->name[i].whole, i};
    if (names->words)
        qsort_r(ranked, names->count, sizeof *ranked, compare_texts, names);
    else
        rdt_sort_ranked(ranked, names->count);
    for (uint32_t i = 0; i < names->count; i++)
        place[ranked[i].item] = i;
    free(ranked);
    return true;
}

bool rdt_names_sort(rdt_names *names, uint32_t *uses, size_t count, rdt_error *error) {
    uint32_t *place = NULL;
    bool done = names->count < 2 ||
                (RDT_NEW(place, names->count, error) && rdt_names_order(names, place, error) &&
                 rdt_names_renumber(names, place, uses, count, error));
    free(place);
    return done;
}

bool rdt_names_simplify(rdt_names *names, rdt_error *error) {
    if (names->words || !names->decorated)
        return true;
    names->text_length = 0;
    names->decorated = false;
    for (size_t i = 0; i < names->count; i++) {
        char digits[MOST_DIGITS + 3];
        snprintf(digits, sizeof digits, "%" PRId64, names->name[i].whole);
        if (!store_text(names, &names->name[i], digits, error))
            return false;
    }
    return true;
}

static size_t words_per_number(const rdt_names *names) {
    return rdt_names_whole(names, names->count - 1) < LEAST_LONG_NUMBER ? 1 : 2;
}

bool rdt_names_number(rdt_names *names, size_t count, rdt_error *error) {
    names->count = count;
    return !count || RDT_NEW(names->digits, count * words_per_number(names), error);
}

char *rdt_names_write(const rdt_names *names, size_t number, char room[16]) {
    rdt_number_text digits = rdt_format_number((double)rdt_names_whole(names, number));
    return memcpy(room, digits.text, strlen(digits.text) + 1);
}

/* Each word is written once, atomically, so a reader never meets a write. */
const char *rdt_names_spell(const rdt_names *names, size_t number) {
    size_t words = words_per_number(names);
    uint64_t *place = names->digits + number * words, spelt[2] = {0};
    if (!__atomic_load_n(place, __ATOMIC_ACQUIRE)) {
        rdt_names_write(names, number, (char *)spelt);
        for (size_t i = words; i-- > 0;)
            if (spelt[i])
                __atomic_compare_exchange_n(&place[i], &(uint64_t){0}, spelt[i], false,
                                            __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
    }
    return (const char *)place;
}

bool rdt_names_copy(rdt_names *copy, const rdt_names *names, const uint32_t *places, size_t count,
                    rdt_error *error) {
    if (!names->name && (places || names->numbers) && !RDT_NEW(copy->numbers, count, error))
        return false;
    for (size_t i = 0; (names->name || copy->numbers) && i < count; i++) {
        size_t place = places ? places[i] : i;
        if (copy->numbers)
            copy->numbers[i] = (uint32_t)rdt_names_whole(names, place);
        else if (!rdt_names_add(copy, rdt_names_text(names, place), &(uint32_t){0}, error))
            return false;
    }
    return names->name || rdt_names_number(copy, count, error);
}

void rdt_names_free(rdt_names *names) {
    if (!names)
        return;
    free(names->name);
    free(names->text);
    free(names->slots);
    free(names->numbers);
    free(names->digits);
    free(names);
}
