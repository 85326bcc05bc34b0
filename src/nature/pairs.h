/* Values by pair of states, worked out for only the pairs that some row can move mass between. */
#ifndef RDT_NATURE_PAIRS_H
#define RDT_NATURE_PAIRS_H

#include "nature/parameters.h"

/* Settles *value, which is NaN if it has none yet, for the site's state and next_state. */
typedef bool rdt_pair_function(const void *context, rdt_site site, double *value, rdt_error *error);

/* Keeps a block for each row, or one table of states x states if that is smaller. */
bool rdt_pairs_bind(rdt_values *bound, const rdt_model *model, bool everywhere,
                    rdt_pair_function *settle, const void *context, rdt_error *error);
/* Settles the needed entries that are NaN in a table of states x states. */
bool rdt_pairs_complete(double *table, const rdt_model *model, bool everywhere,
                        rdt_pair_function *settle, const void *context, rdt_error *error);

#endif
