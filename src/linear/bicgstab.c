/* With rows scaled by their pivots the matrix is K - L - U - C: the diagonal, earlier and later
 * states of the block, and other blocks. The method runs on (I - L)^-1 (K - L - U - C) (I - U)^-1.
 */
#include "linear/bicgstab.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

/* The rows of L or U. The adjacent state's weight stands apart, so that a solve can carry that
 * state's result in a register: waiting for it to pass through memory would triple the time. So
 * does one more entry, which spares the rows of a grid any inner loop. */
typedef struct line {
    double adjacent, weight;
    uint32_t column;
    uint32_t count; /* of further entries */
} line;

typedef struct entries {
    double *weight;
    uint32_t *column;
} entries;

typedef struct part {
    entries lower, upper; /* `lower` holds C too, with its columns in `backward` */
    size_t capacity;
    bool out_of_memory;
    double sums[2]; /* the block's share of two inner products */
} part;

struct rdt_krylov {
    const rdt_matrix *matrix;
    double discount;
    part *parts;
    line *lower, *upper;        /* by state */
    double *scale, *excess;     /* by state: 1 / pivot, and K - 2 */
    double *forward, *backward; /* the two triangular solves' results, adjacent in memory */
    double *residual, *shadow, *direction, *direction_image, *residual_image;

    /* The arguments of the pass in hand. */
    const double *b;
    double *x;
    double alpha, beta, omega;
};

enum {
    VECTORS = 9
};

/* The share of the dropped fill that goes to the pivots. More is unstable on chains that drift. */
static const double fill_share = 0.5;
/* An iteration that leaves less than this of the residual's square is worth another, even past the
 * goal, since it costs little beside the factors. The second is where rounding ends that. */
static const double fast_fall = 1e-3, rounding_fall = 1e-24;

rdt_krylov *rdt_krylov_new(const rdt_matrix *matrix, rdt_error *error) {
    rdt_krylov *krylov;
    size_t states = matrix->size;
    if (!RDT_NEW(krylov, 1, error))
        return NULL;
    krylov->matrix = matrix;
    if (!RDT_NEW(krylov->parts, matrix->blocks, error) ||
        !RDT_NEW(krylov->lower, 2 * states, error) ||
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
    krylov->upper = krylov->lower + states;
    return krylov;
}

void rdt_krylov_free(rdt_krylov *krylov) {
    if (!krylov)
        return;
    for (size_t i = 0; krylov->parts && i < krylov->matrix->blocks; i++) {
        free(krylov->parts[i].lower.weight);
        free(krylov->parts[i].lower.column);
    }
    free(krylov->parts);
    free(krylov->lower);
    free(krylov->forward);
    free(krylov);
}

/* L fills a block's storage from the front and U from the back, so each solve reads forwards. */
typedef struct splitter {
    entries storage;
    size_t front, back;
    size_t first, end; /* the block's states */
} splitter;

typedef struct row_sums {
    double stay, before, after; /* the chances of the state itself and of its two neighbours */
    double later;
    double back, fill; /* of going to an earlier state, and then straight back or to a later one */
} row_sums;

/* The weight that a row of U gives to a later state, if it is one of the two that stand apart. */
static inline double weight_towards(const line *upper, size_t from, size_t state) {
    return from + 1 == state ? upper->adjacent : upper->column == state ? upper->weight : 0;
}

static inline row_sums split_row(const rdt_krylov *krylov, splitter *out, size_t state) {
    rdt_successors row = krylov->matrix->rows[state];
    const double *upper_sum = krylov->forward;
    row_sums sums = {0};
    for (size_t i = 0; i < row.count; i++) {
        size_t next = row.next[i], place;
        double chance = row.chance[i];
        if (chance == 0)
            continue;
        bool outside = next < out->first || next >= out->end;
        if (!outside && next < state) {
            double back = weight_towards(&krylov->upper[next], next, state);
            sums.back += chance * back;
            sums.fill += chance * (upper_sum[next] - back);
        }
        if (!outside && next + 1 - state <= 2) {
            sums.stay += next == state ? chance : 0;
            sums.before += next < state ? chance : 0;
            sums.after += next > state ? chance : 0;
            continue;
        }
        if (outside || next < state) {
            place = out->front++;
        } else {
            place = --out->back;
            sums.later += chance;
        }
        out->storage.weight[place] = chance;
        out->storage.column[place] = (uint32_t)(outside ? next + krylov->matrix->size : next);
    }
    return sums;
}

static inline void set_apart(line *row, entries storage, size_t place) {
    row->weight = storage.weight[place];
    row->column = storage.column[place];
}

static inline void factor_row(rdt_krylov *krylov, splitter *out, size_t state) {
    size_t front = out->front, back = out->back;
    row_sums sums = split_row(krylov, out, state);
    double discount = krylov->discount, diagonal = rdt_max(1 - discount * sums.stay, DBL_EPSILON);
    double pivot = rdt_max(diagonal - discount * sums.back, DBL_EPSILON);
    /* A transposed chain's row can sum to more than one, and U's must not. */
    double least = rdt_max(discount * (sums.later + sums.after), pivot / 4);
    double scale = 1 / rdt_max(pivot - fill_share * discount * sums.fill, least),
           factor = scale * discount;
    for (size_t i = front; i < out->front; i++)
        out->storage.weight[i] *= factor;
    for (size_t i = out->back; i < back; i++)
        out->storage.weight[i] *= factor;
    krylov->forward[state] =
        (sums.later + sums.after) * factor; /* U's row sum, for later rows' fill */
    krylov->scale[state] = scale;
    krylov->excess[state] = diagonal * scale - 2;
    line *lower = &krylov->lower[state], *upper = &krylov->upper[state];
    *lower = (line){sums.before * factor, .column = (uint32_t)state};
    *upper = (line){sums.after * factor, .column = (uint32_t)state};
    if (out->front > front)
        set_apart(lower, out->storage, --out->front);
    if (out->back < back)
        set_apart(upper, out->storage, out->back++);
    lower->count = (uint32_t)(out->front - front);
    upper->count = (uint32_t)(back - out->back);
}

static bool make_room(part *own, size_t needed) {
    rdt_error ignored;
    if (needed < own->capacity)
        return true;
    free(own->lower.weight);
    free(own->lower.column);
    *own = (part){.capacity = needed + needed / 4 + 1};
    own->out_of_memory = !RDT_NEW(own->lower.weight, own->capacity, &ignored) ||
                         !RDT_NEW(own->lower.column, own->capacity, &ignored);
    return !own->out_of_memory;
}

static void factor_block(void *context, size_t index, __attribute__((unused)) size_t thread) {
    rdt_krylov *krylov = context;
    size_t first = rdt_block_start(krylov->matrix, index),
           end = rdt_block_start(krylov->matrix, index + 1);
    part *own = &krylov->parts[index];
    if (!make_room(own, rdt_matrix_entries(krylov->matrix, first, end)))
        return;
    splitter out = {own->lower, 0, own->capacity, first, end};
    for (size_t state = out.first; state < out.end; state++)
        factor_row(krylov, &out, state);
    own->upper = (entries){own->lower.weight + out.back, own->lower.column + out.back};
}

bool rdt_krylov_factor(rdt_krylov *krylov, const rdt_matrix *matrix, double discount,
                       rdt_error *error) {
    krylov->matrix = matrix;
    krylov->discount = discount;
    rdt_team_run(matrix->team, matrix->blocks, factor_block, krylov);
    for (size_t i = 0; i < matrix->blocks; i++)
        if (krylov->parts[i].out_of_memory)
            return rdt_fail(error, RDT_SYSTEM, "out of memory");
    return true;
}

/* All of a row but the adjacent state's term. */
RDT_INLINE double sum_row(line row, entries *cursor, double sum, const double *result) {
    sum += row.weight * result[row.column];
    for (; __builtin_expect(row.count > 0, false); row.count--)
        sum += *cursor->weight++ * result[*cursor->column++];
    return sum;
}

/* result = (I - triangle)^-1 vector, over `count` states from `state`, in steps of `stride`. Each
 * state waits for the one before it, so two are taken in one step. */
RDT_INLINE void substitute(const line *rows, entries cursor, const double *vector, double *result,
                           size_t state, size_t count, int stride) {
    double last = 0;
    for (; count >= 2; count -= 2, state += 2 * (size_t)stride) {
        size_t next = state + (size_t)stride;
        double sum = sum_row(rows[state], &cursor, vector[state], result),
               link = rows[state].adjacent;
        double next_sum = sum_row(rows[next], &cursor, vector[next], result),
               next_link = rows[next].adjacent;
        result[state] = sum + link * last;
        result[next] = last = (next_sum + next_link * sum) + (next_link * link) * last;
    }
    if (count > 0)
        result[state] =
            sum_row(rows[state], &cursor, vector[state], result) + rows[state].adjacent * last;
}

/* One block's share of the vectors. */
typedef struct slice {
    const rdt_krylov *whole;
    part *own;
    size_t first, count;
    double *x, *r, *p, *v, *t, *shadow, *forward, *backward;
} slice;

/* backward = (I - U)^-1 vector */
RDT_INLINE void solve_backward(const slice *s, const double *vector) {
    substitute(s->whole->upper, s->own->upper, vector, s->whole->backward, s->first + s->count - 1,
               s->count, -1);
}

/* forward = (I - L)^-1 (forward + C backward) */
RDT_INLINE void solve_forward(const slice *s) {
    substitute(s->whole->lower, s->own->lower, s->whole->forward, s->whole->forward, s->first,
               s->count, 1);
}

/* The preconditioned product with `vector`, once every block has solved backward for it. */
RDT_INLINE void finish_product(const slice *s, const double *vector, double *image) {
    double *forward = s->forward;
    const double *backward = s->backward, *excess = s->whole->excess + s->first;
    RDT_FOR_ROW(i, s->count, , { forward[i] = -vector[i] - excess[i] * backward[i]; });
    solve_forward(s);
    RDT_FOR_ROW(i, s->count, , { image[i] = backward[i] - forward[i]; });
}

/* Moves x along the last backward solve, and r along that solve's image. */
RDT_INLINE void advance(const slice *s, double length, const double *image) {
    double *x = s->x, *r = s->r;
    const double *backward = s->backward;
    RDT_FOR_ROW(i, s->count, , {
        x[i] += length * backward[i];
        r[i] -= length * image[i];
    });
}

RDT_INLINE void start(const slice *s) {
    const double *b = s->whole->b + s->first, *scale = s->whole->scale + s->first;
    double *forward = s->forward;
    RDT_FOR_ROW(i, s->count, , { forward[i] = b[i] * scale[i]; });
    solve_forward(s);
    memcpy(s->r, forward, s->count * sizeof *forward);
    memcpy(s->shadow, forward, s->count * sizeof *forward);
    memset(s->x, 0, s->count * sizeof *forward);
    memset(s->p, 0, s->count * sizeof *forward);
    memset(s->v, 0, s->count * sizeof *forward);
}

RDT_INLINE void turn(const slice *s) {
    double *p = s->p, beta = s->whole->beta, omega = s->whole->omega;
    const double *r = s->r, *v = s->v;
    RDT_FOR_ROW(i, s->count, , { p[i] = r[i] + beta * (p[i] - omega * v[i]); });
    solve_backward(s, s->whole->direction);
}

RDT_INLINE void measure(const slice *s, const double *vector, const double *other) {
    double across = 0, square = 0;
    RDT_FOR_ROW(i, s->count, reduction(+ : across, square), {
        across += vector[i] * other[i];
        square += vector[i] * vector[i];
    });
    s->own->sums[0] = across;
    s->own->sums[1] = square;
}

/* What a block can do before it needs the other blocks' results. */
typedef enum pass {
    START,
    TURN,
    IMAGE_OF_DIRECTION,
    HALF_STEP,
    IMAGE_OF_RESIDUAL,
    FULL_STEP
} pass;

RDT_VECTORISED static void run_pass(const slice *s, pass which) {
    switch (which) {
    case START:
        start(s);
        measure(s, s->r, s->shadow);
        break;
    case TURN:
        turn(s);
        break;
    case IMAGE_OF_DIRECTION:
        finish_product(s, s->p, s->v);
        measure(s, s->v, s->shadow);
        break;
    case HALF_STEP:
        advance(s, s->whole->alpha, s->v);
        solve_backward(s, s->whole->residual);
        break;
    case IMAGE_OF_RESIDUAL:
        finish_product(s, s->r, s->t);
        measure(s, s->t, s->r);
        break;
    case FULL_STEP:
        advance(s, s->whole->omega, s->t);
        measure(s, s->r, s->shadow);
    }
}

typedef struct job {
    const rdt_krylov *krylov;
    pass pass;
} job;

static void run_block(void *context, size_t index, __attribute__((unused)) size_t thread) {
    const job *work = context;
    const rdt_krylov *k = work->krylov;
    size_t first = rdt_block_start(k->matrix, index);
    run_pass(&(slice){k, &k->parts[index], first, rdt_block_start(k->matrix, index + 1) - first,
                      k->x + first, k->residual + first, k->direction + first,
                      k->direction_image + first, k->residual_image + first, k->shadow + first,
                      k->forward + first, k->backward + first},
             work->pass);
}

typedef struct products {
    double across, square;
} products;

static products run(const rdt_krylov *krylov, pass which) {
    const rdt_matrix *matrix = krylov->matrix;
    products total = {0, 0};
    rdt_team_run(matrix->team, matrix->blocks, run_block, &(job){krylov, which});
    for (size_t i = 0; i < matrix->blocks; i++) {
        total.across += krylov->parts[i].sums[0];
        total.square += krylov->parts[i].sums[1];
    }
    return total;
}

size_t rdt_krylov_solve(rdt_krylov *krylov, const double *b, double reduction,
                        size_t most_iterations, double *x) {
    krylov->b = b;
    krylov->x = x;
    krylov->beta = krylov->omega = 0;
    memset(krylov->backward, 0, krylov->matrix->size * sizeof *krylov->backward);
    products now = run(krylov, START);
    double goal = now.square * reduction * reduction, noise = now.square * rounding_fall, last = 0;
    size_t iterations = 0;
    while (iterations < most_iterations && isfinite(krylov->beta) &&
           (now.square > goal || (now.square > noise && now.square < fast_fall * last))) {
        iterations++;
        run(krylov, TURN);
        krylov->alpha = now.across / run(krylov, IMAGE_OF_DIRECTION).across;
        if (!isfinite(krylov->alpha))
            break;
        run(krylov, HALF_STEP);
        products image = run(krylov, IMAGE_OF_RESIDUAL);
        krylov->omega = image.square > 0 ? image.across / image.square : 0;
        products next = run(krylov, FULL_STEP);
        krylov->beta = next.across / now.across * krylov->alpha / krylov->omega;
        last = now.square;
        now = next;
    }
    return iterations;
}
