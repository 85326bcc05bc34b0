#include "solve/krylov.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

/* With rows scaled by their pivots the matrix is K - L - U - C: diagonal, earlier and later states
 * of the block, and other blocks. The method runs on (I - L)^-1 (K - L - U - C) (I - U)^-1. */

typedef struct entries {
    double *weight;
    uint32_t *column;
} entries;

typedef struct part {
    entries lower, upper; /* `lower` holds C too, with its columns in `backward` */
    size_t capacity;
    double sums[2]; /* the block's share of two inner products */
} part;

struct rdt_krylov {
    const rdt_chain *chain;
    part *parts;
    uint32_t *lower_count, *upper_count;
    double *scale, *excess;     /* by state: 1 / pivot, and K - 2 */
    double *forward, *backward; /* the two triangular solves' results, adjacent in memory */
    double *residual, *shadow, *direction, *direction_image, *residual_image;

    /* The arguments of the pass in hand. */
    const double *b;
    double *x, *image;
    double alpha, beta, omega;
};

enum {
    VECTORS = 9
};

rdt_krylov *rdt_krylov_new(const rdt_chain *chain, rdt_error *error) {
    rdt_krylov *krylov;
    size_t states = chain->states;
    if (!RDT_NEW(krylov, 1, error))
        return NULL;
    krylov->chain = chain;
    if (!RDT_NEW(krylov->parts, chain->block_count, error) ||
        !RDT_NEW(krylov->lower_count, 2 * states, error) ||
        !RDT_NEW(krylov->forward, VECTORS * states, error)) {
        rdt_krylov_free(krylov);
        return NULL;
    }
    double **vectors[VECTORS] = {
        &krylov->forward,   &krylov->backward,        &krylov->scale,
        &krylov->excess,    &krylov->residual,        &krylov->shadow,
        &krylov->direction, &krylov->direction_image, &krylov->residual_image};
    for (size_t i = 1; i < VECTORS; i++)
        *vectors[i] = krylov->forward + i * states;
    krylov->upper_count = krylov->lower_count + states;
    return krylov;
}

void rdt_krylov_free(rdt_krylov *krylov) {
    if (!krylov)
        return;
    for (size_t i = 0; krylov->parts && i < krylov->chain->block_count; i++) {
        free(krylov->parts[i].lower.weight);
        free(krylov->parts[i].lower.column);
    }
    free(krylov->parts);
    free(krylov->lower_count);
    free(krylov->forward);
    free(krylov);
}

/* L fills a block's storage from the front and U from the back, so each solve reads forwards. */
static void factor_block(void *context, size_t index, __attribute__((unused)) size_t thread) {
    rdt_krylov *krylov = context;
    const rdt_chain *chain = krylov->chain;
    size_t first = chain->blocks[index].first_state, end = chain->blocks[index].end_state;
    part *own = &krylov->parts[index];
    double *weight = own->lower.weight, *upper_sum = krylov->forward, relaxation = 0.5;
    uint32_t *column = own->lower.column;
    size_t front = 0, back = own->capacity;
    for (size_t state = first; state < end; state++) {
        rdt_successors row = chain->rows[state];
        size_t row_front = front, row_back = back;
        double stay = 0, fill = 0, later = 0;
        for (size_t i = 0; i < row.count; i++) {
            uint32_t next = row.next[i];
            double chance = row.chance[i];
            if (next == state) {
                stay += chance;
            } else if (next < first || next >= end) {
                weight[front] = chance, column[front++] = next + (uint32_t)chain->states;
            } else if (next < state) {
                weight[front] = chance, column[front++] = next;
                fill += chance * upper_sum[next];
            } else {
                weight[--back] = chance, column[back] = next;
                later += chance;
            }
        }
        double diagonal = 1 - chain->discount * stay;
        double scale = 1 / (diagonal - relaxation * chain->discount * fill),
               factor = scale * chain->discount;
        for (size_t i = row_front; i < front; i++)
            weight[i] *= factor;
        for (size_t i = back; i < row_back; i++)
            weight[i] *= factor;
        upper_sum[state] = later * factor;
        krylov->scale[state] = scale;
        krylov->excess[state] = diagonal * scale - 2;
        krylov->lower_count[state] = (uint32_t)(front - row_front);
        krylov->upper_count[state] = (uint32_t)(row_back - back);
    }
    own->upper = (entries){weight + back, column + back};
}

static bool make_room(part *own, size_t needed, rdt_error *error) {
    if (needed <= own->capacity)
        return true;
    free(own->lower.weight);
    free(own->lower.column);
    *own = (part){.capacity = needed + needed / 4};
    return RDT_NEW(own->lower.weight, own->capacity, error) &&
           RDT_NEW(own->lower.column, own->capacity, error);
}

bool rdt_krylov_factor(rdt_krylov *krylov, rdt_error *error) {
    const rdt_chain *chain = krylov->chain;
    for (size_t i = 0; i < chain->block_count; i++)
        if (!make_room(&krylov->parts[i], chain->blocks[i].entries, error))
            return false;
    rdt_team_run(chain->team, chain->block_count, factor_block, krylov);
    return true;
}

/* Adds a row's terms to `sum` and moves on to the next row. The nearest state comes last in both
 * triangles, so that only one term waits for the result before. */
RDT_INLINE double add_row(entries *cursor, uint32_t count, const double *vector, double sum) {
    for (uint32_t i = 0; i < count; i++)
        sum += cursor->weight[i] * vector[cursor->column[i]];
    cursor->weight += count;
    cursor->column += count;
    return sum;
}

/* backward = (I - U)^-1 vector */
RDT_INLINE void solve_backward(const rdt_krylov *krylov, size_t index, const double *vector) {
    const rdt_chain_block *block = &krylov->chain->blocks[index];
    entries cursor = krylov->parts[index].upper;
    double *backward = krylov->backward;
    for (size_t state = block->end_state; state-- > block->first_state;)
        backward[state] = add_row(&cursor, krylov->upper_count[state], backward, vector[state]);
}

/* forward = (I - L)^-1 (forward + C backward) */
RDT_INLINE void solve_forward(const rdt_krylov *krylov, size_t index) {
    const rdt_chain_block *block = &krylov->chain->blocks[index];
    entries cursor = krylov->parts[index].lower;
    double *forward = krylov->forward;
    for (size_t state = block->first_state; state < block->end_state; state++)
        forward[state] = add_row(&cursor, krylov->lower_count[state], forward, forward[state]);
}

typedef enum pass {
    START,
    TURN,
    IMAGE_OF_DIRECTION,
    HALF_STEP,
    IMAGE_OF_RESIDUAL,
    FULL_STEP
} pass;

typedef struct job {
    rdt_krylov *krylov;
    pass pass;
} job;

RDT_VECTORISED static void run_pass(rdt_krylov *k, pass which, size_t index) {
    size_t first = k->chain->blocks[index].first_state,
           count = k->chain->blocks[index].end_state - first;
    double *forward = k->forward + first, *backward = k->backward + first, *x = k->x + first;
    double *r = k->residual + first, *shadow = k->shadow + first, *p = k->direction + first;
    double *v = k->direction_image + first, *t = k->residual_image + first,
           *sums = k->parts[index].sums;
    const double *excess = k->excess + first;
    double alpha = k->alpha, beta = k->beta, omega = k->omega;
    switch (which) {
    case START: {
        const double *b = k->b + first, *scale = k->scale + first;
        RDT_FOR_ROW(i, count, , { forward[i] = b[i] * scale[i]; });
        solve_forward(k, index);
        RDT_FOR_ROW(i, count, , {
            r[i] = shadow[i] = forward[i];
            x[i] = p[i] = v[i] = 0;
        });
        sums[0] = sums[1] = rdt_dot(r, r, count);
        break;
    }
    case TURN:
        RDT_FOR_ROW(i, count, , { p[i] = r[i] + beta * (p[i] - omega * v[i]); });
        solve_backward(k, index, k->direction);
        break;
    case HALF_STEP:
        RDT_FOR_ROW(i, count, , {
            x[i] += alpha * backward[i];
            r[i] -= alpha * v[i];
        });
        solve_backward(k, index, k->residual);
        break;
    case IMAGE_OF_DIRECTION:
    case IMAGE_OF_RESIDUAL: {
        const double *in = which == IMAGE_OF_DIRECTION ? p : r;
        double *out = which == IMAGE_OF_DIRECTION ? v : t;
        RDT_FOR_ROW(i, count, , { forward[i] = -in[i] - excess[i] * backward[i]; });
        solve_forward(k, index);
        RDT_FOR_ROW(i, count, , { out[i] = backward[i] - forward[i]; });
        sums[0] = rdt_dot(out, which == IMAGE_OF_DIRECTION ? shadow : r, count);
        sums[1] = which == IMAGE_OF_DIRECTION ? 0 : rdt_dot(out, out, count);
        break;
    }
    case FULL_STEP:
        RDT_FOR_ROW(i, count, , {
            x[i] += omega * backward[i];
            r[i] -= omega * t[i];
        });
        sums[0] = rdt_dot(shadow, r, count);
        sums[1] = rdt_dot(r, r, count);
    }
}

static void run_block(void *context, size_t index, __attribute__((unused)) size_t thread) {
    const job *work = context;
    run_pass(work->krylov, work->pass, index);
}

typedef struct products {
    double first, second;
} products;

static products run(rdt_krylov *krylov, pass which) {
    const rdt_chain *chain = krylov->chain;
    products total = {0, 0};
    rdt_team_run(chain->team, chain->block_count, run_block, &(job){krylov, which});
    for (size_t i = 0; i < chain->block_count; i++) {
        total.first += krylov->parts[i].sums[0];
        total.second += krylov->parts[i].sums[1];
    }
    return total;
}

size_t rdt_krylov_solve(rdt_krylov *krylov, const double *b, double reduction,
                        size_t most_iterations, double *x) {
    krylov->b = b;
    krylov->x = x;
    krylov->beta = krylov->omega = 0;
    memset(krylov->backward, 0, krylov->chain->states * sizeof *krylov->backward);
    products now = run(krylov, START);
    double goal = now.second * reduction * reduction;
    size_t iterations = 0;
    while (iterations < most_iterations && now.second > goal && isfinite(krylov->beta)) {
        iterations++;
        run(krylov, TURN);
        krylov->alpha = now.first / run(krylov, IMAGE_OF_DIRECTION).first;
        if (!isfinite(krylov->alpha))
            break;
        run(krylov, HALF_STEP);
        products image = run(krylov, IMAGE_OF_RESIDUAL);
        krylov->omega = image.second > 0 ? image.first / image.second : 0;
        products next = run(krylov, FULL_STEP);
        krylov->beta = next.first / now.first * krylov->alpha / krylov->omega;
        now = next;
    }
    return iterations;
}
