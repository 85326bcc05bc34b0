/* Arrays of doubles that are handed out one after another, never move, and are freed together. */
#ifndef RDT_BASE_POOL_H
#define RDT_BASE_POOL_H

#include "base/error.h"

/* It starts as all zeros. */
typedef struct rdt_pool {
    struct rdt_pool_chunk *chunk; /* the newest */
    size_t used, capacity;        /* of that chunk */
} rdt_pool;

/* Adds room for about `expected` numbers, in arrays of up to `longest`. A pool also grows by
 * itself. */
bool rdt_pool_grow(rdt_pool *pool, size_t expected, size_t longest, rdt_error *error);
/* NULL if memory runs out. */
double *rdt_pool_take(rdt_pool *pool, size_t count);
void rdt_pool_close(rdt_pool *pool);

#endif
