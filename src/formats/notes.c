#include "formats/notes.h"

#include <string.h>

#include "base/cell.h"
#include "base/memory.h"
#include "model/builder.h"
#include "model/slip.h"

const char *const rdt_note_names[RDT_NOTES] = {"start", "label", "valuation", "setting"};

static size_t find_lookalike(const rdt_table *table, const char *name) {
    rdt_error ignored;
    for (size_t column = 0; column < table->header.count; column++)
        if (!rdt_check_slip(table->header.names[column], name, &ignored))
            return column;
    return RDT_NONE;
}

bool rdt_notes_begin(rdt_notes *notes, const rdt_table *table, rdt_error *error) {
    for (rdt_note note = 0; note < RDT_NOTES; note++) {
        notes->column[note] = rdt_table_find_column(table, rdt_note_names[note]);
        notes->lookalike[note] = notes->column[note] == RDT_NONE
                                     ? find_lookalike(table, rdt_note_names[note])
                                     : RDT_NONE;
    }
    return RDT_NEW(notes->states, 1, error);
}

bool rdt_is_note(const rdt_table *table) {
    for (rdt_role role = RDT_ACTION; role < RDT_ROLES; role++)
        if (rdt_table_has(table, role) && !rdt_table_is_blank(table, table->header.column[role]))
            return false;
    return true;
}

/* NULL if the line has none. */
static const char *text_of(const rdt_notes *notes, const rdt_table *table, rdt_note note) {
    size_t column = notes->column[note];
    return column == RDT_NONE || rdt_table_is_blank(table, column)
               ? NULL
               : rdt_cell_text(table->cells[column].text);
}

static bool take_state(rdt_notes *notes, rdt_table *table, const char *state, rdt_error *error) {
    const char *valuation = text_of(notes, table, RDT_NOTE_VALUATION);
    size_t known = notes->states->count;
    uint32_t number;
    if (!rdt_names_add(notes->states, state, &number, error) ||
        !rdt_reserve(&notes->chances, &notes->chance_capacity, known + 1, sizeof(double), error) ||
        (valuation && !rdt_texts_put(&notes->valuations, number, valuation, error)))
        return false;
    if (number == known)
        notes->chances[number] = NAN;
    if (!text_of(notes, table, RDT_NOTE_START))
        return true;
    if (!isnan(notes->chances[number]))
        return rdt_table_refuse(table, error, "state '%s' has a second start chance", state);
    notes->any_chance = true;
    return rdt_table_number(table, notes->column[RDT_NOTE_START], &notes->chances[number], error);
}

static bool declare_state(const rdt_table *table, rdt_builder *builder, const char *state,
                          rdt_error *error) {
    if (!builder->model->transitions)
        return rdt_builder_state(builder, state, error);
    /* Further down, an unknown name is as likely a footnote, which must not become a state. */
    return rdt_model_find_state(builder->model, state) != RDT_NONE ||
           rdt_table_refuse(table, error,
                            "'%.80s' stands alone on its line; if it is a state, move it above "
                            "the first transition",
                            state);
}

/* A column such as `starts` is in doubt only where it is filled on a line without a transition. */
static bool check_lookalikes(const rdt_notes *notes, const rdt_table *table, rdt_error *error) {
    for (rdt_note note = 0; note < RDT_NOTES; note++)
        if (notes->lookalike[note] != RDT_NONE &&
            !rdt_table_is_blank(table, notes->lookalike[note]) &&
            !rdt_table_check_name(table, rdt_note_names[note], error))
            return false;
    return true;
}

bool rdt_notes_take(rdt_notes *notes, rdt_table *table, rdt_builder *builder, rdt_error *error) {
    if (!check_lookalikes(notes, table, error))
        return false;
    const char *state = rdt_table_name(table, RDT_STATE);
    const char *label = text_of(notes, table, RDT_NOTE_LABEL),
               *setting = text_of(notes, table, RDT_NOTE_SETTING);
    /* R writes NA in every empty cell, whereas a state of that name has an empty action. */
    if (!*state || (!strcmp(state, "NA") && *rdt_table_name(table, RDT_ACTION)))
        state = NULL;
    if (setting && !rdt_settings_parse(&builder->model->settings, setting, error))
        return rdt_fail_in(error, table->source, table->line);
    return (!state || (declare_state(table, builder, state, error) &&
                       take_state(notes, table, state, error))) &&
           (!label || rdt_builder_label(builder, label, state, error));
}

bool rdt_notes_apply(const rdt_notes *notes, rdt_model *model, rdt_error *error) {
    double *start;
    bool done = RDT_NEW(start, notes->any_chance ? model->states : 0, error);
    for (size_t i = 0; done && i < notes->states->count; i++) {
        size_t state = rdt_model_find_state(model, rdt_names_text(notes->states, i));
        const char *valuation = i < notes->valuations.count ? notes->valuations.text[i] : NULL;
        if (!isnan(notes->chances[i]))
            start[state] = notes->chances[i];
        done = !valuation || rdt_model_set_valuation(model, state, valuation, error);
    }
    done = done && (!notes->any_chance || rdt_model_set_start(model, start, error));
    free(start);
    return done || rdt_fail_in(error, model->source, 0);
}

void rdt_notes_free(rdt_notes *notes) {
    rdt_names_free(notes->states);
    free(notes->chances);
    rdt_texts_free(&notes->valuations);
}
