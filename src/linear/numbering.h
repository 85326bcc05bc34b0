/* Renumbers a chain whose states are numbered at random, as a hash table leaves them. BiCGSTAB's
 * preconditioner works only where runs keep to nearby numbers. The order is Cuthill and McKee's
 * (1969), a breadth-first search, here along likely moves in either direction. */
#ifndef RDT_LINEAR_NUMBERING_H
#define RDT_LINEAR_NUMBERING_H

#include "linear/matrix.h"

/* It starts as zeros, and serves one matrix whose rows may change. */
typedef struct rdt_numbering {
    bool used;         /* for the rows as they stand. The next two hold only then */
    rdt_matrix matrix; /* in the new numbers; it borrows the chances */
    uint32_t *order;   /* by new number: the old one */

    bool futile; /* a new order was no better, so none is sought again */
    uint32_t *place, *next;
    size_t capacity; /* of `next` */
} rdt_numbering;

/* Renumbers the matrix's present rows, if they or earlier ones were scattered and that helps. */
bool rdt_renumber(rdt_numbering *numbering, const rdt_matrix *matrix, rdt_error *error);
void rdt_numbering_close(rdt_numbering *numbering);

#endif
