#include "model/builder.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "model/ends.h"
#include "model/indexed.h"
#include "model/twins.h"

enum {
    FIRST_CAPACITY = 64
};

static void note_bound(rdt_builder *builder, rdt_column *column) {
    if (!strcmp(column->name, "lower"))
        builder->lower = column;
    if (!strcmp(column->name, "upper"))
        builder->upper = column;
}

static bool add_column(rdt_builder *builder, const char *name, rdt_error *error) {
    if (!name || !*name)
        return rdt_refuse_line(builder, 0, error, "a column has no name");
    rdt_column *column = &builder->model->columns[builder->model->column_count++];
    if (!(column->name = rdt_copy_text(name, error)))
        return false;
    rdt_lower_case(column->name);
    note_bound(builder, column);
    return true;
}

static bool find_done_column(rdt_builder *builder, rdt_error *error) {
    for (size_t i = 0; i < RDT_DONE_NAMES; i++) {
        const rdt_column *column = rdt_model_find_column(builder->model, rdt_done_names[i]);
        if (column && builder->done)
            return rdt_refuse_line(builder, 0, error, "give the column '%s' or '%s', not both",
                                   builder->done->name, column->name);
        builder->done = column ? column : builder->done;
    }
    return true;
}

static bool start_model(rdt_builder *builder, const rdt_layout *layout, rdt_error *error) {
    if (!RDT_NEW(builder->model, 1, error))
        return false;
    rdt_model *model = builder->model;
    if (!RDT_NEW(model->state_names, 1, error) || !RDT_NEW(model->action_names, 1, error) ||
        !RDT_NEW(model->outcome_names, 1, error) ||
        !RDT_NEW(model->columns, layout->column_count, error) ||
        (layout->source && !(model->source = rdt_copy_text(layout->source, error))))
        return false;
    for (size_t i = 0; i < layout->column_count; i++)
        if (!add_column(builder, layout->columns[i], error))
            return false;
    if (layout->bounds_only && !(builder->lower && builder->upper))
        return rdt_refuse_line(builder, 0, error,
                               "a model without 'probability' needs both 'lower' and 'upper'");
    return find_done_column(builder, error);
}

rdt_builder *rdt_builder_new(const rdt_layout *layout, rdt_error *error) {
    rdt_builder *builder;
    if (!RDT_NEW(builder, 1, error))
        return NULL;
    builder->bounds_only = layout->bounds_only;
    builder->normalize = layout->normalize;
    if (start_model(builder, layout, error))
        return builder;
    rdt_builder_free(builder);
    return NULL;
}

void rdt_builder_free(rdt_builder *builder) {
    if (!builder)
        return;
    rdt_model_free(builder->model);
    free(builder->line);
    free(builder->runs);
    free(builder->declared);
    free(builder->row_line);
    free(builder->ranked);
    free(builder->from);
    free(builder->spare);
    free(builder);
}

static bool is_blank(const char *name) {
    return !name || !*name;
}

bool rdt_builder_state(rdt_builder *builder, const char *name, rdt_error *error) {
    if (is_blank(name))
        return rdt_refuse_line(builder, 0, error, "a state has no name");
    if (!rdt_reserve(&builder->declared, &builder->declared_capacity, builder->declared_count + 1,
                     sizeof *builder->declared, error) ||
        !rdt_names_add(builder->model->state_names, name,
                       &builder->declared[builder->declared_count], error))
        return false;
    builder->declared_count++;
    return true;
}

bool rdt_builder_label(rdt_builder *builder, const char *label, const char *state,
                       rdt_error *error) {
    uint32_t number = 0;
    if (state && !*state)
        return rdt_refuse_line(builder, 0, error, "a state has no name");
    return (!state || rdt_names_add(builder->model->state_names, state, &number, error)) &&
           rdt_labels_add(&builder->model->labels, label, state ? number : RDT_NONE, error);
}

bool rdt_builder_resize(rdt_builder *builder, size_t count, bool outcomes, rdt_error *error) {
    rdt_model *model = builder->model;
    bool named = !builder->indexed;
    for (size_t i = 0; i < model->column_count; i++)
        if (!RDT_RESIZE(model->columns[i].values, count, error))
            return false;
    if (!RDT_RESIZE(model->next, count, error) ||
        ((named || model->reward) && !RDT_RESIZE(model->reward, count, error)) ||
        (!builder->bounds_only && !RDT_RESIZE(model->probability, count, error)) ||
        (outcomes && !RDT_RESIZE(model->outcome, count, error)) ||
        (named && (model->column_count || outcomes) && !RDT_RESIZE(builder->line, count, error)))
        return false;
    builder->capacity = count;
    return true;
}

bool rdt_indexed_column(rdt_builder *builder, const char *name, rdt_error *error) {
    rdt_model *model = builder->model;
    if (!RDT_RESIZE(model->columns, model->column_count + 1, error))
        return false;
    for (size_t i = 0; i < model->column_count; i++)
        note_bound(builder, &model->columns[i]);
    rdt_column *column = &model->columns[model->column_count];
    *column = (rdt_column){0};
    return add_column(builder, name, error) && RDT_NEW(column->values, builder->capacity, error);
}

bool rdt_builder_take_bounds(rdt_builder *builder, rdt_error *error) {
    rdt_model *model = builder->model;
    if (builder->bounds_only)
        return true;
    if (!rdt_indexed_column(builder, "lower", error) ||
        !rdt_indexed_column(builder, "upper", error))
        return false;
    builder->bounds_only = true;
    for (size_t t = 0; t < model->transitions; t++)
        builder->lower->values[t] = builder->upper->values[t] = model->probability[t];
    free(model->probability);
    model->probability = NULL;
    return true;
}

static bool check_names(const rdt_builder *builder, const rdt_transition *given, rdt_error *error) {
    const rdt_model *model = builder->model;
    bool needs_outcome = given->outcome || model->outcome;
    const char *missing = is_blank(given->state)                      ? "state"
                          : is_blank(given->action)                   ? "action"
                          : is_blank(given->next_state)               ? "next_state"
                          : needs_outcome && is_blank(given->outcome) ? "outcome"
                                                                      : NULL;
    if (missing)
        return rdt_refuse_line(builder, given->line, error, "the %s is empty", missing);
    if (given->outcome && model->transitions && !model->outcome)
        return rdt_refuse_line(builder, given->line, error,
                               "this transition has an outcome, but earlier ones have none");
    return true;
}

static bool refuse_number(const rdt_builder *builder, const rdt_transition *given, const char *name,
                          double value, rdt_error *error) {
    return rdt_refuse_line(builder, given->line, error, "the %s of %s is %s, %s", name,
                           rdt_name_row(given->state, given->action).text,
                           rdt_format_number(value).text,
                           isfinite(value) ? "which is negative" : "not a finite number");
}

static bool check_size(const rdt_builder *builder, const rdt_transition *given, const char *name,
                       double value, rdt_error *error) {
    if (!isfinite(value))
        return refuse_number(builder, given, name, value, error);
    return fabs(value) <= RDT_LARGEST_NUMBER ||
           rdt_refuse_line(builder, given->line, error,
                           "the %s of %s is %s, beyond the limit of 1e100 in size; to forbid an "
                           "action, leave it out",
                           name, rdt_name_row(given->state, given->action).text,
                           rdt_format_number(value).text);
}

bool rdt_check_numbers(const rdt_builder *builder, const rdt_transition *given, rdt_error *error) {
    const rdt_model *model = builder->model;
    if (!builder->bounds_only && !(given->probability >= 0 && isfinite(given->probability)))
        return refuse_number(builder, given, "probability", given->probability, error);
    if (!check_size(builder, given, "reward", given->reward, error))
        return false;
    for (size_t i = 0; i < model->column_count; i++)
        if (!isnan(given->columns[i]) &&
            !check_size(builder, given, model->columns[i].name, given->columns[i], error))
            return false;
    return !(builder->lower || builder->upper) || rdt_check_bounds(builder, given, error);
}

static uint32_t short_line(size_t line) {
    return line < UINT32_MAX ? (uint32_t)line : UINT32_MAX;
}

static bool continues_run(const rdt_builder *builder, const rdt_transition *given) {
    if (!builder->run_count)
        return false;
    const rdt_run *last = &builder->runs[builder->run_count - 1];
    return rdt_same_text(given->action,
                         rdt_names_text(builder->model->action_names, last->action)) &&
           rdt_same_text(given->state, rdt_names_text(builder->model->state_names, last->state));
}

static bool start_run(rdt_builder *builder, const rdt_transition *given, rdt_error *error) {
    rdt_model *model = builder->model;
    rdt_run run = {.first = (uint32_t)model->transitions, .line = short_line(given->line)};
    if (!rdt_names_add(model->state_names, given->state, &run.state, error) ||
        !rdt_names_add(model->action_names, given->action, &run.action, error))
        return false;
    const rdt_run *last = builder->run_count ? &builder->runs[builder->run_count - 1] : NULL;
    if (last && last->state == run.state && last->action == run.action) /* spelt another way */
        return true;
    if (!rdt_reserve(&builder->runs, &builder->run_capacity, builder->run_count + 1, sizeof run,
                     error))
        return false;
    builder->runs[builder->run_count++] = run;
    return true;
}

static void store_columns(rdt_builder *builder, const rdt_transition *given, size_t at) {
    for (size_t i = 0; i < builder->model->column_count; i++) {
        rdt_column *column = &builder->model->columns[i];
        column->values[at] = given->columns[i];
        if (isnan(given->columns[i]) && !column->gap_line)
            column->gap_line = given->line;
    }
    if (builder->line)
        builder->line[at] = short_line(given->line);
}

static bool append(rdt_builder *builder, const rdt_transition *transition, rdt_error *error) {
    rdt_model *model = builder->model;
    size_t at = model->transitions;
    if (!check_names(builder, transition, error) || !rdt_check_numbers(builder, transition, error))
        return false;
    if (at == RDT_MOST_TRANSITIONS)
        return rdt_refuse_line(builder, transition->line, error, "more than %zu transitions", at);
    if ((at == builder->capacity &&
         !rdt_builder_resize(builder, at ? 2 * at : FIRST_CAPACITY, transition->outcome, error)) ||
        (transition->outcome &&
         !rdt_names_add(model->outcome_names, transition->outcome, &model->outcome[at], error)) ||
        !rdt_names_add(model->state_names, transition->next_state, &model->next[at], error) ||
        !(continues_run(builder, transition) || start_run(builder, transition, error)))
        return false;
    if (model->probability)
        model->probability[at] = transition->probability + 0.0; /* never -0 */
    model->reward[at] = transition->reward;
    store_columns(builder, transition, at);
    model->transitions++;
    return true;
}

bool rdt_builder_add(rdt_builder *builder, const rdt_transition *transition, rdt_error *error) {
    double done = builder->done ? transition->columns[builder->done - builder->model->columns] : 0;
    if (!builder->done || done == 0 || isnan(done))
        return append(builder, transition, error);
    if (done != 1)
        return rdt_refuse_line(builder, transition->line, error, "the column '%s' must hold 1 or 0",
                               builder->done->name);
    rdt_transition ending = *transition;
    char *end = rdt_end_name(is_blank(ending.next_state) ? "" : ending.next_state, error);
    ending.next_state = end;
    bool added = end && append(builder, &ending, error);
    free(end);
    return added;
}

static bool holds_a_number(const rdt_model *model, const rdt_column *column) {
    for (size_t t = 0; t < model->transitions; t++)
        if (!isnan(column->values[t]))
            return true;
    return false;
}

/* A column without one number is a note, and binds to nothing. The ends have replaced `done`. */
static bool keep_numeric_columns(rdt_builder *builder, rdt_error *error) {
    rdt_model *model = builder->model;
    size_t kept = 0;
    const rdt_column *lower = builder->lower, *upper = builder->upper;
    builder->lower = builder->upper = NULL;
    for (size_t i = 0; i < model->column_count; i++) {
        bool needed =
            builder->bounds_only && (&model->columns[i] == lower || &model->columns[i] == upper);
        if (needed ||
            (&model->columns[i] != builder->done && holds_a_number(model, &model->columns[i]))) {
            model->columns[kept++] = model->columns[i];
        } else {
            free(model->columns[i].name);
            free(model->columns[i].values);
        }
    }
    model->column_count = kept;
    for (rdt_column *column = model->columns; column < model->columns + kept; column++) {
        if (rdt_model_find_column(model, column->name) != column)
            return rdt_refuse_line(builder, 0, error, "two columns are named '%s'", column->name);
        note_bound(builder, column);
    }
    return true;
}

/* Brings the transitions into rows, and says whether some states are ends. */
static bool lay_out(rdt_builder *builder, bool *ends, rdt_error *error) {
    if (!builder->indexed)
        return rdt_note_misspelling(builder, error) && rdt_declare_ends(builder, ends, error) &&
               rdt_arrange(builder, error);
    return builder->done ? rdt_refuse_line(builder, 0, error,
                                           "a model by index takes no column 'done'; let such a "
                                           "step lead to a state without actions")
                         : rdt_indexed_close(builder, error);
}

static bool finish(rdt_builder *builder, rdt_error *error) {
    rdt_model *model = builder->model;
    bool ends = false;
    if (!model->transitions)
        return rdt_refuse_line(builder, 0, error, "the model has no transitions");
    if (!keep_numeric_columns(builder, error) || !lay_out(builder, &ends, error))
        return false;
    model->outcomes = model->outcome_names->count > 1 ? model->outcome_names->count : 1;
    if (model->outcomes == 1) {
        free(model->outcome);
        model->outcome = NULL;
    }
    if (model->outcome && (builder->lower || builder->upper))
        return rdt_refuse_line(builder, 0, error,
                               "a model with several outcomes cannot also have bounds");
    if (!rdt_finish_rows(builder, error) ||
        (model->transitions < builder->capacity &&
         !rdt_builder_resize(builder, model->transitions, model->outcome, error)))
        return false;
    rdt_gather_pages(model->next, model->transitions * sizeof *model->next);
    rdt_gather_pages(model->probability, model->transitions * sizeof *model->probability);
    rdt_gather_pages(model->row, model->rows * sizeof *model->row);
    if (model->reward_size) {
        rdt_gather_pages(model->reward, model->transitions * sizeof *model->reward);
    } else {
        free(model->reward);
        model->reward = NULL;
    }
    return rdt_model_index_rows(model, error) && (!ends || rdt_settle_ends(model, error));
}

rdt_model *rdt_builder_finish_if(rdt_builder *builder, bool filled, rdt_error *error) {
    rdt_model *model = NULL;
    if (filled && finish(builder, error)) {
        model = builder->model;
        builder->model = NULL;
    }
    rdt_builder_free(builder);
    return model;
}

rdt_model *rdt_builder_finish(rdt_builder *builder, rdt_error *error) {
    return rdt_builder_finish_if(builder, true, error);
}
