/* Gathers, state by state, a policy that was made elsewhere and the values that it promised. */
#ifndef RDT_MODEL_PROMISE_H
#define RDT_MODEL_PROMISE_H

#include "model/model.h"

typedef struct rdt_promise {
    const rdt_model *model;
    double *chances; /* by row */
    bool *given;     /* by row */
    double *values;  /* by state; NaN where there is none */
    bool has_unseen; /* the policy comes from a model with the state RDT_UNSEEN */
    double unseen_value;
} rdt_promise;

/* Close the promise whether or not this succeeds. */
bool rdt_promise_open(rdt_promise *promise, const rdt_model *model, rdt_error *error);
void rdt_promise_close(rdt_promise *promise);
/* Notes a state's value, and finds the state. That is RDT_NONE for RDT_UNSEEN in a model without
 * it. */
bool rdt_promise_state(rdt_promise *promise, const char *name, double value, size_t *state,
                       rdt_error *error);
/* As rdt_promise_read. */
double *rdt_promise_finish(rdt_promise *promise, double *promised, rdt_error *error);
/* Carries a policy of `solved` over to `model`, by name. Its `values` may be NULL. */
double *rdt_policy_carry(const rdt_model *model, const rdt_model *solved, const double *policy,
                         const double *values, double *promised, rdt_error *error);

#endif
