#include "base/sort.h"

#include <string.h>

#include "base/memory.h"

enum {
    MOST_INSERTED = 32
};

static int compare_numbers(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void rdt_sort_numbers(double *numbers, size_t count) {
    qsort(numbers, count, sizeof *numbers, compare_numbers);
}

static int compare_ranked(const void *left, const void *right) {
    const rdt_ranked *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->item > b->item) - (a->item < b->item);
}

void rdt_sort_ranked(rdt_ranked *ranked, size_t count) {
    /* A model has a great many short lists, on which qsort's overhead would dominate. */
    for (size_t i = 1; i < count; i++) {
        rdt_ranked moving = ranked[i];
        size_t at = i;
        for (; at > 0 && compare_ranked(&ranked[at - 1], &moving) > 0; at--) {
            if (count > MOST_INSERTED) {
                qsort(ranked, count, sizeof *ranked, compare_ranked);
                return;
            }
            ranked[at] = ranked[at - 1];
        }
        ranked[at] = moving;
    }
}

size_t rdt_count_below(const uint32_t *indices, size_t count, uint32_t index) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (indices[middle] < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t rdt_find_index(const uint32_t *indices, size_t count, uint32_t index) {
    size_t place = rdt_count_below(indices, count, index);
    return place < count && indices[place] == index ? place : SIZE_MAX;
}

int rdt_compare_indices(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

/* Indices that lie close together are sorted by marking them in a table of bits. */
uint32_t *rdt_sorted_indices(const uint32_t *indices, size_t count, rdt_error *error) {
    uint32_t *sorted, low = UINT32_MAX, high = 0;
    for (size_t i = 0; i < count; i++) {
        low = indices[i] < low ? indices[i] : low;
        high = indices[i] > high ? indices[i] : high;
    }
    size_t words = (high - low) / 64 + 1, used = 0;
    uint64_t *bits = NULL;
    if ((words <= 16 * count && !RDT_NEW(bits, words, error)) || !RDT_NEW(sorted, count, error)) {
        free(bits);
        return NULL;
    }
    if (!bits)
        qsort(memcpy(sorted, indices, count * sizeof *sorted), count, sizeof *sorted,
              rdt_compare_indices);
    for (size_t i = 0; bits && i < count; i++)
        bits[(indices[i] - low) / 64] |= (uint64_t)1 << (indices[i] - low) % 64;
    for (size_t word = 0; bits && word < words; word++)
        for (; bits[word]; bits[word] &= bits[word] - 1)
            sorted[used++] = (uint32_t)(low + 64 * word + (size_t)__builtin_ctzll(bits[word]));
    free(bits);
    return sorted;
}
