/* The values of a model checker's variables in each state, kept as text such as x=1&y=2. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "model/model.h"

#define TERM_LETTERS "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_+-./"

bool rdt_is_valuation(const char *text) {
    for (bool in_value = false;; in_value = !in_value) {
        size_t length = strspn(text, TERM_LETTERS);
        if (!length || text[length] != (in_value ? '&' : '='))
            return length && in_value && !text[length];
        text += length + 1;
    }
}

bool rdt_model_set_valuation(rdt_model *model, size_t state, const char *text, rdt_error *error) {
    if (!rdt_is_valuation(text))
        return rdt_fail(error, RDT_BAD_INPUT, "'%.80s' is not a valuation such as x=1&y=2", text);
    if (!model->valuation && !RDT_NEW(model->valuation, model->states, error))
        return false;
    free(model->valuation[state]);
    return (model->valuation[state] = rdt_copy_text(text, error)) != NULL;
}

static const char *next_term(const char *terms) {
    const char *end = strchr(terms, '&');
    return end ? end + 1 : NULL;
}

static bool has_term(const char *valuation, const char *term) {
    size_t length = strcspn(term, "&");
    for (; valuation; valuation = next_term(valuation))
        if (strcspn(valuation, "&") == length && !strncmp(valuation, term, length))
            return true;
    return false;
}

bool rdt_model_mark_valuation(const rdt_model *model, const char *wanted, bool *marked) {
    bool any = false;
    for (size_t state = 0; model->valuation && state < model->states; state++) {
        const char *term = wanted;
        while (term && has_term(model->valuation[state], term))
            term = next_term(term);
        marked[state] |= !term;
        any |= !term;
    }
    return any;
}
