#include "model/promise.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "model/sum.h"

bool rdt_promise_open(rdt_promise *promise, const rdt_model *model, rdt_error *error) {
    *promise = (rdt_promise){model, .unseen_value = NAN};
    if (!RDT_NEW(promise->chances, model->rows, error) ||
        !RDT_NEW(promise->given, model->rows, error) ||
        !RDT_NEW(promise->values, model->states, error))
        return false;
    for (size_t state = 0; state < model->states; state++)
        promise->values[state] = rdt_is_terminal(model, state) ? 0 : NAN;
    return true;
}

void rdt_promise_close(rdt_promise *promise) {
    free(promise->chances);
    free(promise->given);
    free(promise->values);
}

bool rdt_promise_state(rdt_promise *promise, const char *name, double value, size_t *state,
                       rdt_error *error) {
    bool unseen = !strcmp(name, RDT_UNSEEN);
    promise->has_unseen |= unseen;
    promise->unseen_value = unseen ? value : promise->unseen_value;
    if ((*state = rdt_model_find_state(promise->model, name)) == RDT_NONE)
        return unseen || rdt_fail(error, RDT_BAD_INPUT, "the model has no state '%s'", name);
    promise->values[*state] = value;
    return true;
}

/* The promise for RDT_UNSEEN holds for every action, so a state that it stood for takes any. */
static bool cover(rdt_promise *promise, size_t state, rdt_error *error) {
    const rdt_model *model = promise->model;
    size_t first = model->first_row[state], end = model->first_row[state + 1];
    if (first == end || memchr(promise->given + first, true, end - first))
        return true;
    for (size_t row = first; row < end; row++)
        promise->chances[row] = 1 / (double)(end - first);
    promise->values[state] = promise->unseen_value;
    return promise->has_unseen ||
           rdt_fail(error, RDT_BAD_INPUT, "no line gives an action for state '%s'",
                    rdt_model_state_name(model, state));
}

double *rdt_promise_finish(rdt_promise *promise, double *promised, rdt_error *error) {
    const rdt_model *model = promise->model;
    rdt_sum sum = {0};
    for (size_t state = 0; state < model->states; state++) {
        if (!cover(promise, state, error))
            return NULL;
        if (rdt_model_start(model, state) > 0)
            rdt_sum_add(&sum, rdt_model_start(model, state) * promise->values[state]);
    }
    *promised = rdt_sum_total(sum);
    return rdt_policy_copy(model, promise->chances, error);
}
