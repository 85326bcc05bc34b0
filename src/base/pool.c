#include "base/pool.h"

#include "base/memory.h"

typedef struct rdt_pool_chunk {
    struct rdt_pool_chunk *older;
    double numbers[];
} chunk;

/* In doubles, with the link: one huge page. */
enum {
    LARGE_CHUNK = 1 << 18
};

/* A smaller chunk is not zeroed, so that only its used pages are touched. */
bool rdt_pool_grow(rdt_pool *pool, size_t expected, size_t longest, rdt_error *error) {
    size_t size = expected < LARGE_CHUNK ? expected : LARGE_CHUNK;
    size = size > 8 * longest ? size : 8 * longest + 1;
    chunk *added = size < LARGE_CHUNK ? rdt_resize(NULL, size, sizeof(double), error)
                                      : rdt_allocate(size, sizeof(double), error);
    if (!added)
        return false;
    added->older = pool->chunk;
    *pool = (rdt_pool){added, .capacity = size - 1};
    return true;
}

double *rdt_pool_take(rdt_pool *pool, size_t count) {
    if (pool->used + count > pool->capacity &&
        !rdt_pool_grow(pool, 2 * (pool->capacity + 1), count, &(rdt_error){0}))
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
