/* Tells an iteration that is getting somewhere from one that cycles. Policy iteration's residual
 * can stay high for long while ever fewer states change their action, so that counts too. Neither
 * kind of progress can go on for ever. */
#ifndef RDT_SOLVE_PROGRESS_H
#define RDT_SOLVE_PROGRESS_H

#include <math.h>
#include <stddef.h>

/* Sweeps without progress before a safeguard begins. */
#define RDT_PATIENCE 8

typedef struct rdt_progress {
    double milestone;      /* the residual when it last halved */
    double fewest_changes; /* since then */
    size_t stalled;        /* sweeps since either fell */
} rdt_progress;

static inline rdt_progress rdt_fresh_progress(void) {
    return (rdt_progress){INFINITY, INFINITY, 0};
}

static inline void rdt_note_progress(rdt_progress *progress, double residual,
                                     size_t policy_changes) {
    if (residual < progress->milestone / 2)
        *progress = (rdt_progress){residual, INFINITY, 0};
    else if ((double)policy_changes < 0.95 * progress->fewest_changes)
        *progress = (rdt_progress){progress->milestone, (double)policy_changes, 0};
    else
        progress->stalled++;
}

#endif
