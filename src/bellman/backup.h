/* Backs up a block of states for a sweep, on the plain scale. */
#ifndef RDT_BELLMAN_BACKUP_H
#define RDT_BELLMAN_BACKUP_H

#include "bellman/operator.h"

typedef struct rdt_backups {
    rdt_movers movers;
    rdt_range drift; /* how far any row's value has moved since its ceiling was set */
    bool glances;    /* long rows get ceilings from the set's glance */
    bool rough;      /* off the plain scale: picks are valued quickly, with no error bound */
} rdt_backups;

/* Fills the operator's `result` and the block's tallies, for the values that were posed. */
void rdt_back_up_block(const rdt_bellman *bellman, const rdt_backups *how, rdt_sweep_block *states,
                       size_t thread);
/* The same for a greedy sweep of the nominal model, which reads every row. */
void rdt_stream_block(const rdt_bellman *bellman, rdt_sweep_block *states);

#endif
