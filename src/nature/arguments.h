/* Lays out a row's parameters in the shapes that its plugin declared. One for each thread. */
#ifndef RDT_NATURE_ARGUMENTS_H
#define RDT_NATURE_ARGUMENTS_H

#include <redoubt/loops.h>

#include "nature/binding.h"

typedef struct rdt_arguments {
    const rdt_binding *binding;
    double *buffers[RDT_MAX_PARAMETERS];
    unsigned varying; /* a bit for each parameter that differs between rows */
    void *scratch;
} rdt_arguments;

/* For calls of up to `longest` successors. Close it even on failure. */
bool rdt_arguments_open(rdt_arguments *arguments, const rdt_binding *binding, size_t longest,
                        rdt_error *error);
void rdt_arguments_close(rdt_arguments *arguments);
/* A call with everything that is the same for all rows. */
rdt_row rdt_blank_call(const rdt_binding *binding, const rdt_arguments *arguments);
void rdt_arguments_fill_varying(rdt_arguments *arguments, rdt_row *call, size_t row);
/* Sets the radius of a ball, for a call that has been filled. */
void rdt_arguments_choose_radius(rdt_arguments *arguments, const rdt_row *call, double radius);
size_t rdt_scratch_size(const rdt_plugin *plugin, size_t count);

static inline void rdt_arguments_fill(rdt_arguments *arguments, rdt_row *call, size_t row) {
    if (arguments->varying)
        rdt_arguments_fill_varying(arguments, call, row);
}

/* Starts to load the row's parameters that are given by transition. */
RDT_INLINE void rdt_prefetch_arguments(const rdt_binding *binding, size_t row) {
    const rdt_values *given = binding->rows.parameters;
    for (size_t i = 0; i < binding->rows.count; i++)
        if (given[i].values && given[i].shape == RDT_PER_TRANSITION)
            __builtin_prefetch(given[i].values + binding->model->row[row].first);
}

/* Points the call at a row's listed successors. */
static inline void rdt_aim_call(rdt_row *call, const rdt_model *model, size_t state, size_t row) {
    size_t first = model->row[row].first;
    call->state = state;
    call->count = call->listed = model->row[row].count;
    call->p = model->probability ? model->probability + first : NULL;
    call->next = model->next + first;
    call->outcome = model->outcome ? model->outcome + first : NULL;
}

#endif
