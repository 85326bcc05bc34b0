#include "base/pool.h"

#include "base/memory.h"

typedef struct rdt_pool_chunk {
    struct rdt_pool_chunk *older;
    double numbers[];
} chunk;

/* In doubles, with the link. A pool takes huge pages only once it has filled one's worth. */
enum {
    FIRST_CHUNK = 1 << 9,
    SMALL_CHUNK = 1 << 13,
    HUGE_CHUNK = 1 << 18
};

static bool add_chunk(rdt_pool *pool, size_t count) {
    size_t size = pool->total == 0           ? FIRST_CHUNK
                  : pool->total < HUGE_CHUNK ? SMALL_CHUNK
                                             : HUGE_CHUNK;
    while (size <= 8 * count)
        size *= 2;
    rdt_error ignored;
    chunk *added = size < HUGE_CHUNK ? rdt_resize(NULL, size, sizeof(double), &ignored)
                                     : rdt_allocate(size, sizeof(double), &ignored);
    if (!added)
        return false;
    added->older = pool->chunk;
    *pool = (rdt_pool){added, .capacity = size - 1, .total = pool->total + size};
    return true;
}

double *rdt_pool_take(rdt_pool *pool, size_t count) {
    if (pool->used + count > pool->capacity && !add_chunk(pool, count))
        return NULL;
    pool->used += count;
    return pool->chunk->numbers + (pool->used - count);
}

void rdt_pool_close(rdt_pool *pool) {
    for (chunk *older; pool->chunk; pool->chunk = older) {
        older = pool->chunk->older;
        free(pool->chunk);
    }
}
