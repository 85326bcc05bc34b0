#include "linear/chains.h"

#include "support/check.h"

chain *new_chain(size_t size, size_t width) {
    rdt_error error;
    rdt_random random = {size};
    chain *made;
    assert_done(RDT_NEW(made, 1, &error), &error);
    assert_done(rdt_matrix_open(&made->matrix, size, size * width, &made->team, &error) &&
                    RDT_NEW(made->chance, size * width, &error) &&
                    RDT_NEW(made->next, size * width, &error) &&
                    RDT_NEW(made->sequence, size, &error) && RDT_NEW(made->b, size, &error) &&
                    RDT_NEW(made->x, size, &error),
                &error);
    made->team = rdt_team_of(1, made->matrix.blocks);
    made->width = width;
    for (size_t state = 0; state < size; state++) {
        made->matrix.rows[state] =
            (rdt_successors){made->chance + state * width, .next = made->next + state * width};
        made->sequence[state] = (uint32_t)state;
        made->b[state] = 2 * rdt_random_uniform(&random) - 1;
    }
    return made;
}

void free_chain(chain *made) {
    rdt_matrix_close(&made->matrix);
    free(made->chance);
    free(made->next);
    free(made->sequence);
    free(made->b);
    free(made->x);
    free(made);
}

void add_move(chain *made, size_t state, size_t next, double chance) {
    size_t entry = state * made->width + made->matrix.rows[state].count++;
    made->chance[entry] = chance;
    made->next[entry] = (uint32_t)next;
}

chain *random_chain(rdt_random *random, size_t size, size_t width, double empty_share) {
    chain *made = new_chain(size, width);
    for (size_t state = 0; state < size; state++) {
        if (rdt_random_uniform(random) < empty_share)
            continue;
        /* Sixty-fourths sum to one exactly. */
        size_t left = 64;
        for (size_t count = 1 + rdt_random_below(random, width); count > 0; count--) {
            size_t part = count == 1 ? left : rdt_random_below(random, 2 * left / count);
            add_move(made, state, rdt_random_below(random, size), (double)part / 64);
            left -= part;
        }
    }
    return made;
}

chain *walk(size_t size, double up) {
    chain *made = new_chain(size, 2);
    for (size_t state = 0; state + 1 < size; state++) {
        add_move(made, state, state > 0 ? state - 1 : 0, 1 - up);
        add_move(made, state, state + 1, up);
    }
    return made;
}

chain *cycle(size_t size, size_t stride) {
    chain *made = new_chain(size, 1);
    for (size_t state = 0; state < size; state++)
        add_move(made, state, (state + stride) % size, 1);
    return made;
}

/* The matrix is diagonally dominant, so Gauss-Jordan elimination needs no pivoting. */
static void diagonalise(long double *rows, size_t size) {
    for (size_t pivot = 0; pivot < size; pivot++)
        for (size_t row = 0; row < size; row++) {
            long double *own = rows + row * (size + 1), *other = rows + pivot * (size + 1);
            long double factor = row == pivot ? 0 : own[pivot] / other[pivot];
            for (size_t column = pivot; factor != 0 && column <= size; column++)
                own[column] -= factor * other[column];
        }
}

chain *leaky_cycle(rdt_random *random, size_t size, double jump) {
    chain *made = new_chain(size, 2);
    for (size_t state = 0; state < size; state++) {
        add_move(made, state, (state + 1) % size, 1 - jump);
        add_move(made, state, rdt_random_below(random, size), jump);
    }
    return made;
}

chain *shuffled(rdt_random *random, chain *given) {
    size_t size = given->matrix.size;
    chain *made = new_chain(size, given->width);
    uint32_t *name = given->sequence;
    for (size_t state = 1; state < size; state++) {
        size_t other = rdt_random_below(random, state + 1);
        name[state] = name[other];
        name[other] = (uint32_t)state;
    }
    for (size_t state = 0; state < size; state++) {
        rdt_successors row = given->matrix.rows[state];
        for (size_t i = 0; i < row.count; i++)
            add_move(made, name[state], name[row.next[i]], row.chance[i]);
    }
    free_chain(given);
    return made;
}

double *dense_solution(const chain *given, double discount, bool transposed) {
    size_t size = given->matrix.size, width = size + 1;
    rdt_error error;
    long double *rows;
    double *x;
    assert_done(RDT_NEW(rows, size * width, &error) && RDT_NEW(x, size, &error), &error);
    for (size_t state = 0; state < size; state++) {
        rdt_successors row = given->matrix.rows[state];
        rows[state * width + state] += 1;
        rows[state * width + size] = given->b[state];
        for (size_t i = 0; i < row.count; i++)
            rows[transposed ? row.next[i] * width + state : state * width + row.next[i]] -=
                (long double)discount * row.chance[i];
    }
    diagonalise(rows, size);
    for (size_t state = 0; state < size; state++)
        x[state] = (double)(rows[state * width + size] / rows[state * width + state]);
    free(rows);
    return x;
}

double largest_residual(const chain *given, double discount) {
    double largest = 0;
    for (size_t state = 0; state < given->matrix.size; state++) {
        rdt_successors row = given->matrix.rows[state];
        long double left = (long double)given->b[state] - given->x[state];
        for (size_t i = 0; i < row.count; i++)
            left += (long double)discount * row.chance[i] * given->x[row.next[i]];
        largest = fmax(largest, isnan(left) ? INFINITY : fabs((double)left));
    }
    return largest;
}

void check_solution(const chain *given, double *expected, double share) {
    double largest = 0;
    for (size_t state = 0; state < given->matrix.size; state++)
        largest = fmax(largest, fabs(expected[state]));
    for (size_t state = 0; state < given->matrix.size; state++)
        assert_near(given->x[state], expected[state], share * largest);
    free(expected);
}
