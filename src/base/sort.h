/* Sorting in ascending order. */
#ifndef RDT_BASE_SORT_H
#define RDT_BASE_SORT_H

#include <redoubt/redoubt.h>

/* Something to sort: `item` breaks ties. */
typedef struct rdt_ranked {
    int64_t key;
    uint32_t item;
} rdt_ranked;

void rdt_sort_numbers(double *numbers, size_t count);
void rdt_sort_ranked(rdt_ranked *ranked, size_t count);
/* A sorted copy of different indices. Release it with free(). */
uint32_t *rdt_sorted_indices(const uint32_t *indices, size_t count, rdt_error *error);
/* For qsort. */
int rdt_compare_indices(const void *a, const void *b);
/* How many of the ascending indices are below `index`. */
size_t rdt_count_below(const uint32_t *indices, size_t count, uint32_t index);
/* The place of `index` among ascending ones, or SIZE_MAX. */
size_t rdt_find_index(const uint32_t *indices, size_t count, uint32_t index);

#endif
