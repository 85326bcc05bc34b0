/* Reads a CSV model: a line for each transition, and perhaps lines for states alone. */
#include <string.h>

#include "base/cell.h"
#include "base/memory.h"
#include "formats/table.h"
#include "model/builder.h"
#include "model/names.h"

typedef struct loader {
    bool normalize;
    rdt_builder *builder;
    rdt_model *model;

    size_t count;       /* further columns */
    size_t *column;     /* where each stands in the table */
    const char **names; /* for the builder */
    double *values;     /* on this line */

    size_t start_column, label_column; /* or RDT_NONE */
    rdt_names *starters;               /* the states that have a start chance */
    double *chances;
    size_t chance_capacity;
} loader;

static bool begin_model(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    const rdt_header *header = &table->header;
    if (!RDT_NEW(load->column, header->count, error) ||
        !RDT_NEW(load->names, header->count, error) ||
        !RDT_NEW(load->values, header->count, error) || !RDT_NEW(load->starters, 1, error))
        return false;
    for (size_t i = 0; i < header->count; i++) {
        rdt_role role = rdt_role_of(header->names[i]);
        if (role < RDT_LOWER || !*header->names[i])
            continue;
        if (!strcmp(header->names[i], "start"))
            load->start_column = i;
        if (!strcmp(header->names[i], "label"))
            load->label_column = i;
        load->column[load->count] = i;
        load->names[load->count++] = role < RDT_ROLES ? rdt_role_name(role) : header->names[i];
    }
    rdt_layout layout = {.source = table->source,
                         .bounds_only = !rdt_table_has(table, RDT_PROBABILITY),
                         .normalize = load->normalize,
                         .column_count = load->count,
                         .columns = load->names};
    load->builder = rdt_builder_new(&layout, error);
    return load->builder != NULL;
}

static bool is_lone_state(const rdt_table *table) {
    for (rdt_role role = RDT_ACTION; role < RDT_ROLES; role++)
        if (rdt_table_has(table, role) && !rdt_table_is_blank(table, table->header.column[role]))
            return false;
    return true;
}

static bool take_start(rdt_table *table, loader *load, const char *state, rdt_error *error) {
    size_t known = load->starters->count;
    uint32_t number;
    if (!rdt_names_add(load->starters, state, &number, error) ||
        !rdt_reserve(&load->chances, &load->chance_capacity, known + 1, sizeof(double), error))
        return false;
    if (number < known)
        return rdt_table_refuse(table, error, "state '%s' has a second start chance", state);
    return rdt_table_number(table, load->start_column, &load->chances[number], error);
}

/* NULL if the line has none. */
static const char *text_in(const rdt_table *table, size_t column) {
    return column == RDT_NONE || rdt_table_is_blank(table, column)
               ? NULL
               : rdt_cell_text(table->cells[column].text);
}

static bool take_label(const rdt_table *table, loader *load, const char *state, rdt_error *error) {
    const char *label = text_in(table, load->label_column);
    return !label || rdt_builder_label(load->builder, label, state, error);
}

static bool take_lone_state(rdt_table *table, loader *load, rdt_error *error) {
    const char *state = rdt_table_name(table, RDT_STATE);
    const rdt_model *so_far = load->builder->model;
    /* No state: a label that has none, or an empty row beside a note or as R writes it. */
    if (!*state || (!strcmp(state, "NA") && *rdt_table_name(table, RDT_ACTION)))
        return take_label(table, load, NULL, error);
    /* Further down, an unknown name is as likely a footnote, which must not become a state. */
    if (so_far->transitions && rdt_model_find_state(so_far, state) == RDT_NONE)
        return rdt_table_refuse(table, error,
                                "'%.80s' stands alone on its line; if it is a state, move it above "
                                "the first transition",
                                state);
    if (!so_far->transitions && !rdt_builder_state(load->builder, state, error))
        return false;
    return take_label(table, load, state, error) &&
           (!text_in(table, load->start_column) || take_start(table, load, state, error));
}

static bool read_further_columns(rdt_table *table, loader *load, rdt_error *error) {
    for (size_t i = 0; i < load->count; i++) {
        size_t column = load->column[i];
        bool is_bound =
            column == table->header.column[RDT_LOWER] || column == table->header.column[RDT_UPPER];
        if (!is_bound || rdt_table_is_blank(table, column))
            load->values[i] = rdt_table_value(table, column);
        else if (!rdt_table_number(table, column, &load->values[i], error))
            return false;
    }
    return true;
}

static bool take_line(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    if (is_lone_state(table))
        return take_lone_state(table, load, error);
    const size_t *column = table->header.column;
    rdt_transition transition = {.state = rdt_table_name(table, RDT_STATE),
                                 .action = rdt_table_name(table, RDT_ACTION),
                                 .next_state = rdt_table_name(table, RDT_NEXT_STATE),
                                 .outcome = rdt_table_name(table, RDT_OUTCOME),
                                 .columns = load->values,
                                 .line = table->line};
    return (!rdt_table_has(table, RDT_PROBABILITY) ||
            rdt_table_number(table, column[RDT_PROBABILITY], &transition.probability, error)) &&
           rdt_table_number(table, column[RDT_REWARD], &transition.reward, error) &&
           read_further_columns(table, load, error) &&
           rdt_builder_add(load->builder, &transition, error);
}

static bool set_start(const rdt_table *table, const loader *load, rdt_error *error) {
    double *start;
    if (!RDT_NEW(start, load->model->states, error))
        return false;
    for (size_t i = 0; i < load->starters->count; i++)
        start[rdt_model_find_state(load->model, rdt_names_text(load->starters, i))] =
            load->chances[i];
    bool done = rdt_model_set_start(load->model, start, error);
    free(start);
    return done || rdt_fail_within(error, "%s", table->source);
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
           (!load->starters->count || set_start(table, load, error));
}

rdt_model *rdt_model_read(const char *path, bool normalize, rdt_error *error) {
    static const rdt_table_format format = {
        .rule = {.all = RDT_ROLE(RDT_STATE) | RDT_ROLE(RDT_ACTION) | RDT_ROLE(RDT_NEXT_STATE) |
                        RDT_ROLE(RDT_REWARD),
                 .any = RDT_ROLE(RDT_PROBABILITY) | RDT_ROLE(RDT_LOWER) | RDT_ROLE(RDT_UPPER),
                 .expected =
                     "state, action, next_state, reward, and probability or lower and upper"},
        .begin = begin_model,
        .record = take_line,
        .end = end_model,
    };
    loader load = {.normalize = normalize, .start_column = RDT_NONE, .label_column = RDT_NONE};
    if (!rdt_table_read(path, &format, &load, error)) {
        rdt_model_free(load.model);
        load.model = NULL;
    }
    rdt_builder_free(load.builder);
    rdt_names_free(load.starters);
    free(load.column);
    free(load.names);
    free(load.values);
    free(load.chances);
    return load.model;
}
