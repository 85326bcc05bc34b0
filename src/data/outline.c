/* The states and actions of a log whose user has declared none. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sum.h"
#include "base/text.h"
#include "data/tally.h"
#include "model/ends.h"
#include "model/twins.h"

enum {
    MOST_ROWS = 1 << 24
};

static bool add_list(rdt_names *states, const char *terminal, rdt_error *error) {
    char *copy = rdt_copy_text(terminal, error), *rest = copy;
    bool done = copy != NULL;
    while (done && rest)
        done = rdt_names_add(states, rdt_trim(strsep(&rest, ",")), &(uint32_t){0}, error);
    free(copy);
    return done;
}

static bool add_terminals(rdt_names *states, const char *terminal, rdt_error *error) {
    return !terminal || rdt_names_find(states, terminal) != RDT_NONE ||
           add_list(states, terminal, error);
}

/* They are ordered and spelt as in any model, which RDT_UNSEEN among them would prevent. */
static bool name_states(rdt_names *states, const rdt_tally *tally, const char *terminal,
                        rdt_error *error) {
    for (size_t i = 0; i < tally->states->count; i++) {
        const char *name = rdt_names_text(tally->states, i), *origin = rdt_end_origin(name);
        if (!rdt_names_add(states, origin ? origin : name, &(uint32_t){0}, error))
            return false;
    }
    return add_terminals(states, terminal, error) && rdt_names_simplify(states, error) &&
           (states->words || rdt_names_sort(states, NULL, 0, error)) &&
           rdt_names_add(states, RDT_UNSEEN, &(uint32_t){0}, error);
}

/* Marks the states that the log reaches and never leaves, but for those declared terminal. */
static bool find_unleft(const rdt_tally *tally, const char *terminal, bool *unleft,
                        rdt_error *error) {
    rdt_names *declared;
    bool done = RDT_NEW(declared, 1, error) &&
                (!terminal || (rdt_names_add(declared, terminal, &(uint32_t){0}, error) &&
                               add_list(declared, terminal, error)));
    for (size_t i = 0; done && i < tally->states->count; i++)
        unleft[i] = rdt_names_find(declared, rdt_names_text(tally->states, i)) == RDT_NONE;
    for (size_t i = 0; i < tally->count; i++)
        unleft[tally->seen[i].state] = false;
    rdt_names_free(declared);
    return done;
}

static bool check_spelling(const rdt_tally *tally, const char *terminal, rdt_error *error) {
    bool *unleft;
    size_t pair[2];
    bool done = RDT_NEW(unleft, tally->states->count, error) &&
                find_unleft(tally, terminal, unleft, error) &&
                rdt_find_twins(tally->states, unleft, pair, error);
    free(unleft);
    if (!done || pair[0] == RDT_NONE)
        return done;
    const rdt_sighting *seen = tally->seen;
    while (seen->next != pair[0])
        seen++;
    return rdt_refuse_at(
        error, tally->source, seen->line,
        "the log never leaves '%.140s', which looks like the state '%.140s'; spell "
        "them alike, or declare it with --terminal or --actions",
        rdt_names_text(tally->states, pair[0]), rdt_names_text(tally->states, pair[1]));
}

static bool add_rows(rdt_builder *builder, const rdt_names *states, const rdt_tally *tally,
                     rdt_error *error) {
    if (states->count * tally->actions->count > MOST_ROWS)
        return rdt_refuse_at(error, tally->source, 0,
                             "%zu states with %zu actions each are more than %d rows; "
                             "declare each state's own actions with --actions",
                             states->count, tally->actions->count, MOST_ROWS);
    for (size_t state = 0; state < states->count; state++)
        for (size_t action = 0; action < tally->actions->count; action++) {
            const char *name = rdt_names_text(states, state);
            rdt_transition loop = {name, rdt_names_text(tally->actions, action), name,
                                   .probability = 1};
            if (!rdt_builder_add(builder, &loop, error))
                return false;
        }
    return true;
}

static bool add_ends(rdt_builder *builder, const rdt_names *seen, rdt_error *error) {
    for (size_t i = 0; i < seen->count; i++)
        if (rdt_end_origin(rdt_names_text(seen, i)) &&
            !rdt_builder_state(builder, rdt_names_text(seen, i), error))
            return false;
    return true;
}

static bool start_in_seen_states(rdt_model *model, const rdt_tally *tally, rdt_error *error) {
    free(model->start);
    if (!RDT_NEW(model->start, model->states, error))
        return false;
    for (size_t i = 0; i < tally->states->count; i++) {
        const char *name = rdt_names_text(tally->states, i);
        model->start[rdt_model_find_state(model, name)] = !rdt_end_origin(name);
    }
    rdt_rescale(model->start, model->states, rdt_sum_of(model->start, model->states));
    return true;
}

rdt_model *rdt_tally_outline(const rdt_tally *tally, const char *terminal, rdt_error *error) {
    if (!tally->count) {
        rdt_refuse_at(error, tally->source, 0, "the log has no steps");
        return NULL;
    }
    rdt_names *states;
    rdt_builder *builder = NULL;
    bool ready = RDT_NEW(states, 1, error) && check_spelling(tally, terminal, error) &&
                 name_states(states, tally, terminal, error) &&
                 (builder = rdt_builder_new(&(rdt_layout){.source = tally->source}, error)) &&
                 add_rows(builder, states, tally, error) && add_ends(builder, tally->states, error);
    rdt_names_free(states);

    rdt_model *model = rdt_builder_finish_if(builder, ready, error);
    return rdt_model_if(model, model && start_in_seen_states(model, tally, error));
}
