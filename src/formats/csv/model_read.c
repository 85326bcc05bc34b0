/* Reads a CSV model: a line for each transition, and perhaps lines for states alone. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "formats/csv/done.h"
#include "formats/import.h"
#include "formats/notes.h"
#include "formats/stream.h"
#include "model/edit.h"

typedef struct loader {
    bool normalize;
    bool pays; /* an outline's rewards are wanted */
    rdt_builder *builder;
    rdt_model *model;

    size_t count;       /* further columns */
    size_t *column;     /* where each stands in the table */
    const char **names; /* for the builder */
    double *values;     /* on this line */

    rdt_notes notes;
    rdt_done done;
} loader;

/* The proper name of a bound on the probability or the reward, or NULL for any other column. */
static const char *bound_name(const char *name) {
    static const char *const bounds[] = {"lower", "upper", RDT_REWARD_LOWER, RDT_REWARD_UPPER};
    for (size_t i = 0; i < sizeof bounds / sizeof *bounds; i++)
        if (rdt_spells(name, bounds[i]))
            return bounds[i];
    return NULL;
}

static bool begin_model(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    const rdt_header *header = &table->header;
    if (!rdt_table_check_role(table, RDT_OUTCOME, RDT_NONE, error) ||
        !rdt_table_check_role(table, RDT_PROBABILITY, RDT_NONE, error) ||
        !RDT_NEW(load->column, header->count, error) ||
        !RDT_NEW(load->names, header->count, error) ||
        !RDT_NEW(load->values, header->count, error) ||
        !rdt_notes_begin(&load->notes, table, error) || !rdt_done_begin(&load->done, table, error))
        return false;
    for (size_t i = 0; i < header->count; i++) {
        rdt_role role = rdt_role_of(header->names[i]);
        if (role < RDT_LOWER || !*header->names[i] || rdt_is_done_column(header->names[i]))
            continue;
        const char *bound = bound_name(header->names[i]);
        load->column[load->count] = i;
        load->names[load->count++] = bound ? bound : header->names[i];
    }
    rdt_layout layout = {.source = table->source,
                         .bounds_only = !rdt_table_has(table, RDT_PROBABILITY),
                         .normalize = load->normalize,
                         .column_count = load->count,
                         .columns = load->names};
    load->builder = rdt_builder_new(&layout, error);
    return load->builder != NULL;
}

static bool read_further_columns(rdt_table *table, loader *load, rdt_error *error) {
    for (size_t i = 0; i < load->count; i++) {
        size_t column = load->column[i];
        bool is_bound = load->names[i] != table->header.names[column];
        if (!is_bound || rdt_table_is_blank(table, column))
            load->values[i] = rdt_table_value(table, column);
        else if (!rdt_table_number(table, column, &load->values[i], error))
            return false;
    }
    return true;
}

static bool read_numbers(rdt_table *table, rdt_transition *transition, rdt_error *error) {
    const size_t *column = table->header.column;
    return (!rdt_table_has(table, RDT_PROBABILITY) ||
            rdt_table_number(table, column[RDT_PROBABILITY], &transition->probability, error)) &&
           rdt_table_number(table, column[RDT_REWARD], &transition->reward, error);
}

static bool take_line(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    if (rdt_is_note(table))
        return rdt_notes_take(&load->notes, table, load->builder, error);
    rdt_transition transition = {.state = rdt_table_name(table, RDT_STATE),
                                 .action = rdt_table_name(table, RDT_ACTION),
                                 .next_state = rdt_table_name(table, RDT_NEXT_STATE),
                                 .outcome = rdt_table_name(table, RDT_OUTCOME),
                                 .columns = load->values,
                                 .line = table->line};
    return read_numbers(table, &transition, error) && read_further_columns(table, load, error) &&
           rdt_done_apply(&load->done, table, &transition.next_state, error) &&
           rdt_builder_add(load->builder, &transition, error);
}

/* Where commas mark decimals, 3,0 may be state 3, or a name of its own such as a grid's cell. */
static bool check_comma_twins(const rdt_table *table, const rdt_model *model, rdt_error *error) {
    if (table->header.separator == ',' || table->point.proven || !model->state_names->words)
        return true;
    for (size_t state = 0; state < model->states; state++) {
        const char *name = rdt_model_state_name(model, state);
        char whole[24] = "";
        size_t digits = strspn(name, "-0123456789");
        if (digits >= sizeof whole || name[digits] != ',' ||
            name[digits + 1 + strspn(name + digits + 1, "0")])
            continue;
        if (rdt_model_find_state(model, memcpy(whole, name, digits)) != RDT_NONE)
            return rdt_table_refuse(table, error,
                                    "'%s' and '%s' may be one state or two; spell them alike, or "
                                    "rename one",
                                    whole, name);
    }
    return true;
}

static bool end_model(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    load->model = rdt_builder_finish(load->builder, error);
    load->builder = NULL;
    return load->model && check_comma_twins(table, load->model, error) &&
           rdt_notes_apply(&load->notes, load->model, error);
}

static rdt_model *read_as(const char *path, rdt_table_format format, const rdt_reading *reading,
                          rdt_error *error) {
    loader load = {.normalize = reading->normalize, .pays = !reading->rewards_unused};
    format.rule.aliases = reading->columns;
    bool done = rdt_table_read(path, &format, &load, error);
    rdt_builder_free(load.builder);
    rdt_notes_free(&load.notes);
    free(load.done.name);
    free(load.column);
    free(load.names);
    free(load.values);
    return rdt_model_if(load.model, done);
}

static rdt_model *read_model(const char *path, const rdt_reading *reading, rdt_error *error) {
    static const rdt_table_format format = {
        .rule = {.all = RDT_ROLE(RDT_STATE) | RDT_ROLE(RDT_ACTION) | RDT_ROLE(RDT_NEXT_STATE) |
                        RDT_ROLE(RDT_REWARD),
                 .any = RDT_ROLE(RDT_PROBABILITY) | RDT_ROLE(RDT_LOWER) | RDT_ROLE(RDT_UPPER),
                 .expected =
                     "state, action, next_state, reward, and probability or lower and upper",
                 .takes_aliases = true},
        .begin = begin_model,
        .record = take_line,
        .end = end_model,
    };
    return read_as(path, format, reading, error);
}

rdt_model *rdt_model_read(const char *path, bool normalize, rdt_error *error) {
    return read_model(path, &(rdt_reading){.normalize = normalize}, error);
}

static bool begin_outline(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    return rdt_table_check_role(table, RDT_NEXT_STATE, RDT_NONE, error) &&
           rdt_notes_begin(&load->notes, table, error) &&
           rdt_done_begin(&load->done, table, error) &&
           (load->builder =
                rdt_builder_new(&(rdt_layout){.source = table->source, .normalize = true}, error));
}

static bool take_outline_line(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    if (rdt_is_note(table))
        return rdt_notes_take(&load->notes, table, load->builder, error);
    rdt_transition transition = {
        .state = rdt_table_name(table, RDT_STATE),
        .action = rdt_table_name(table, RDT_ACTION),
        .next_state = rdt_table_name(table, rdt_table_has(table, RDT_NEXT_STATE) ? RDT_NEXT_STATE
                                                                                 : RDT_STATE),
        .probability = 1,
        .line = table->line};
    return (!load->pays || !rdt_table_has(table, RDT_REWARD) ||
            read_numbers(table, &transition, error)) &&
           rdt_done_apply(&load->done, table, &transition.next_state, error) &&
           rdt_builder_add(load->builder, &transition, error);
}

static bool has_end(const rdt_model *model, const char *state) {
    char end[256];
    snprintf(end, sizeof end, RDT_END "%s", state);
    return rdt_model_find_state(model, end) != RDT_NONE;
}

/* A model's states without rows are terminal. In a mere table they may be an oversight. */
static bool end_outline(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    if (!end_model(table, context, error))
        return false;
    bool is_model = rdt_table_has(table, RDT_PROBABILITY) || rdt_table_has(table, RDT_LOWER);
    for (size_t state = 0; !is_model && state < load->model->states; state++) {
        const char *name = rdt_model_state_name(load->model, state);
        if (rdt_is_terminal(load->model, state) && !rdt_end_origin(name) &&
            !has_end(load->model, name) && rdt_names_find(load->notes.states, name) == RDT_NONE)
            return rdt_table_refuse(
                table, error,
                "state '%.80s' has no action; if it is terminal, give it a line of "
                "its own above the others",
                name);
    }
    if (rdt_table_has(table, RDT_NEXT_STATE) || load->model->settings.text[RDT_DEFAULT_SUPPORT])
        return true;
    return rdt_settings_put(&load->model->settings, RDT_DEFAULT_SUPPORT, "all", error);
}

/* A model, or a table of states, actions and perhaps next states and rewards. */
static rdt_model *read_outline(const char *path, const rdt_reading *reading, rdt_error *error) {
    static const rdt_table_format format = {
        .rule = {.all = RDT_ROLE(RDT_STATE),
                 .any = RDT_ROLE(RDT_ACTION),
                 .expected = "state, action and perhaps next_state"},
        .begin = begin_outline,
        .record = take_outline_line,
        .end = end_outline,
    };
    return read_as(path, format, reading, error);
}

rdt_model *rdt_csv_read(const char *path, const rdt_reading *reading, rdt_error *error) {
    rdt_model *model = (reading->outline ? read_outline : read_model)(path, reading, error);
    const char *own = model ? model->settings.text[RDT_REWARD_NAME] : NULL;
    return rdt_model_if(model,
                        model && (!reading->reward || (own && !strcmp(own, reading->reward)) ||
                                  rdt_model_pay_column(model, reading->reward, error)));
}
