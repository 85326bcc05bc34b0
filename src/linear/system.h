/* Solves (I - discount P) x = b, for one matrix P after another. No one method wins, so the system
 * uses each until it fails, and then goes on with the next.
 *
 * Runs that drift towards their end take an iterative method about as many steps as a run has,
 * while an incomplete elimination along the drift takes two or three. Runs that are held in wells
 * need an exact elimination. Where runs mix fast elimination fills in, and plain iteration is
 * quick. BiCGSTAB takes what is left, with a dearer elimination as its last resort. */
#ifndef RDT_LINEAR_SYSTEM_H
#define RDT_LINEAR_SYSTEM_H

#include "linear/bicgstab.h"
#include "linear/elimination.h"
#include "linear/numbering.h"

typedef enum rdt_linear_method {
    RDT_INCOMPLETE_ELIMINATION,
    RDT_EXACT_ELIMINATION,
    RDT_RICHARDSON,
    RDT_BICGSTAB
} rdt_linear_method;

typedef struct rdt_system {
    /* The caller sets these, and may change the discount and the stopping between solves. */
    const rdt_matrix *matrix;
    rdt_linear_method method;
    double discount;
    const uint32_t *sequence; /* of an incomplete elimination */
    double stopping;          /* 1 / discount - 1, for elimination, where it may be far smaller */
    bool up_to_constant;      /* so that residuals are measured by their span */
    bool pauses; /* a solve ends on coming to BiCGSTAB, and can go on with `residual` as its b */
    const rdt_matrix *transpose; /* of a matrix whose columns sum to one; else NULL */

    double size; /* of the last solve's residual; 0 if that is all rounding */

    rdt_elimination *elimination;
    rdt_krylov *krylov;
    rdt_numbering numbering; /* for BiCGSTAB */
    size_t wasted;           /* iterations of BiCGSTAB, since the last resort was last tried */
    size_t patience;         /* as many as must be wasted before the next try */
    double *residual, *step, *image, *step_image;
} rdt_system;

/* Close it even on failure. */
bool rdt_system_open(rdt_system *system, rdt_error *error);
void rdt_system_close(rdt_system *system);
/* Adds x to `values`. It stops when `size` is near `goal`, or when a bounded effort is spent. */
bool rdt_system_solve(rdt_system *system, const double *b, double goal, double *values,
                      rdt_error *error);

#endif
