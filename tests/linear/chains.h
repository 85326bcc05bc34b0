/* Chains for the linear solvers, and a dense solve that shares no code with them. */
#ifndef TESTS_LINEAR_CHAINS_H
#define TESTS_LINEAR_CHAINS_H

#include "base/random.h"
#include "linear/matrix.h"

/* It points into itself, and is freed whole. */
typedef struct chain {
    rdt_matrix matrix;
    rdt_team team;
    size_t width; /* room in each row */
    double *chance;
    uint32_t *next;
    uint32_t *sequence; /* 0, 1, 2, ... */
    double *b, *x;      /* random numbers in [-1, 1), and zeros */
} chain;

/* Its rows are empty. */
chain *new_chain(size_t size, size_t width);
void free_chain(chain *made);
void add_move(chain *made, size_t state, size_t next, double chance);

/* Rows have up to `width` successors, among them self-loops, repeats and chances of 0. That share
 * of the rows is empty. */
chain *random_chain(rdt_random *random, size_t size, size_t width, double empty_share);
/* A walk that steps up with that chance and else down. State 0 stays put in place of stepping down,
 * and the last state's row is empty. */
chain *walk(size_t size, double up);
/* Each state leads to the one `stride` places on. */
chain *cycle(size_t size, size_t stride);
/* Each state leads to the next, and with that chance to a random one. */
chain *leaky_cycle(rdt_random *random, size_t size, double jump);
/* The same chain with its states numbered at random. It frees the given one. */
chain *shuffled(rdt_random *random, chain *given);

/* Solves (I - discount P) x = b, or its transpose. Release the result with free(). */
double *dense_solution(const chain *given, double discount, bool transposed);
/* The largest entry of b - (I - discount P) x, in size. */
double largest_residual(const chain *given, double discount);
/* Checks x against `expected`, within that share of its largest entry, and frees `expected`. */
void check_solution(const chain *given, double *expected, double share);

#endif
