/* Fits an outline that knows no ends to a log that has some. */
#include <stdlib.h>

#include "data/tally.h"
#include "model/derive.h"
#include "model/ends.h"

typedef struct extension {
    const rdt_model *outline;
    const rdt_tally *tally;
    bool anywhere; /* the log ends in a state that has actions, so any step may end it */
    bool begun;
} extension;

static bool declare_ends(const extension *work, rdt_builder *builder, rdt_error *error) {
    for (size_t i = 0; i < work->tally->states->count; i++) {
        const char *name = rdt_names_text(work->tally->states, i), *origin = rdt_end_origin(name);
        if (origin && rdt_model_find_state(work->outline, origin) != RDT_NONE &&
            !rdt_builder_state(builder, name, error))
            return false;
    }
    return true;
}

/* A terminal state and its end are as good as one, so it is listed only as the log names it. */
static bool add_successor(const extension *work, rdt_builder *builder, rdt_transition line,
                          size_t next, rdt_error *error) {
    const char *name = rdt_model_state_name(work->outline, next);
    char *end = rdt_end_name(name, error);
    if (!end)
        return false;
    bool terminal = rdt_is_terminal(work->outline, next);
    bool ends = terminal ? rdt_names_find(work->tally->states, end) != RDT_NONE : work->anywhere;
    bool goes_on = !terminal || !ends || rdt_names_find(work->tally->states, name) != RDT_NONE;
    line.next_state = name;
    bool done = !goes_on || rdt_builder_add(builder, &line, error);
    line.next_state = end;
    done = done && (!ends || rdt_builder_add(builder, &line, error));
    free(end);
    return done;
}

static bool extend_row(void *context, rdt_builder *builder, rdt_transition line, size_t row,
                       rdt_error *error) {
    extension *work = context;
    const rdt_model *outline = work->outline;
    bool done = work->begun || declare_ends(work, builder, error);
    work->begun = true;
    line.probability = 1;
    for (size_t t = outline->row[row].first; done && t < outline->row[row + 1].first; t++) {
        line.reward = rdt_model_reward(outline, row, t);
        done = add_successor(work, builder, line, outline->next[t], error);
    }
    return done;
}

static bool has_end(const rdt_names *names) {
    for (size_t i = 0; names->words && i < names->count; i++)
        if (rdt_end_origin(rdt_names_text(names, i)))
            return true;
    return false;
}

bool rdt_outline_with_ends(const rdt_model *outline, const rdt_tally *tally, rdt_model **extended,
                           rdt_error *error) {
    extension work = {outline, tally, .anywhere = false};
    *extended = NULL;
    if (!has_end(tally->states) || has_end(outline->state_names))
        return true;
    for (size_t i = 0; i < tally->states->count; i++) {
        const char *origin = rdt_end_origin(rdt_names_text(tally->states, i));
        size_t state = origin ? rdt_model_find_state(outline, origin) : RDT_NONE;
        work.anywhere |= state != RDT_NONE && !rdt_is_terminal(outline, state);
    }
    rdt_layout layout = {.source = outline->source, .normalize = true};
    *extended = rdt_model_derive(outline, &layout, extend_row, &work, error);
    return *extended && rdt_settle_ends(*extended, error);
}
