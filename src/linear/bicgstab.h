/* Solves (I - discount P) x = b on a slow-mixing chain: BiCGSTAB (van der Vorst, 1992),
 * preconditioned on each block by a relaxed incomplete LU that changes only the diagonal. By
 * Eisenstat's trick the preconditioned product reads the matrix once, as a plain one does. */
#ifndef RDT_LINEAR_BICGSTAB_H
#define RDT_LINEAR_BICGSTAB_H

#include "linear/matrix.h"

typedef struct rdt_krylov rdt_krylov;

rdt_krylov *rdt_krylov_new(const rdt_matrix *matrix, rdt_error *error);
void rdt_krylov_free(rdt_krylov *krylov);
/* Takes the present rows of that matrix, or of another with the same size and blocks. */
bool rdt_krylov_factor(rdt_krylov *krylov, const rdt_matrix *matrix, double discount,
                       rdt_error *error);
/* Tries to shrink the residual by `reduction`, and returns the iterations that it used. The method
 * can stall or diverge, so trust x only on its true residual. */
size_t rdt_krylov_solve(rdt_krylov *krylov, const double *b, double reduction,
                        size_t most_iterations, double *x);

#endif
