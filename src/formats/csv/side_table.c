#include "formats/csv/side_table.h"

#include <strings.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/sort.h"
#include "formats/csv/keys.h"
#include "formats/stream.h"
#include "model/model.h"

enum {
    MOST_PAIRED_STATES = 16384 /* their table takes 2 GiB */
};

typedef struct loader {
    const rdt_model *model;
    const rdt_parameter *parameter;
    rdt_side_table *result;
    size_t column; /* of the values */
    bool any_line;
    rdt_ranked *by_successor; /* each row's transitions, if the lines stand for all outcomes */
} loader;

static bool choose_shape(const rdt_table *table, const rdt_model *model, rdt_shape *shape,
                         size_t *count, rdt_error *error) {
    bool state = rdt_table_has(table, RDT_STATE), action = rdt_table_has(table, RDT_ACTION);
    bool next = rdt_table_has(table, RDT_NEXT_STATE), outcome = rdt_table_has(table, RDT_OUTCOME);
    if (state && action && next) {
        *shape = RDT_PER_TRANSITION;
        *count = model->transitions;
    } else if (outcome && (state || action || next)) {
        return rdt_table_refuse(table, error,
                                "the key outcome stands alone, or with all of state, action and "
                                "next_state");
    } else if (outcome) {
        *shape = RDT_PER_OUTCOME;
        *count = model->outcomes;
    } else if (next) {
        *shape = RDT_PER_PAIR;
        *count = model->states * model->states;
    } else {
        *shape = action ? RDT_PER_ROW : RDT_PER_STATE;
        *count = action ? model->rows : model->states;
    }
    if (*shape == RDT_PER_PAIR && model->states > MOST_PAIRED_STATES)
        return rdt_table_refuse(table, error,
                                "a table by pair of states serves at most %d states, not %zu",
                                MOST_PAIRED_STATES, model->states);
    return true;
}

static bool choose_column(const rdt_table *table, loader *load, rdt_error *error) {
    const char *wanted = load->parameter->name;
    size_t named = 0, others = 0, other = 0;
    for (size_t i = 0; i < table->header.count; i++) {
        const char *name = table->header.names[i];
        if (!strcasecmp(name, wanted)) {
            named++;
            load->column = i;
        } else if (*name && rdt_role_of(name) > RDT_OUTCOME) {
            others++;
            other = i;
        }
    }
    if (named > 1)
        return rdt_table_refuse(table, error, "two columns are named '%s'", wanted);
    if (!named && others != 1)
        return rdt_table_refuse(table, error, "the header has no column '%s', and %s", wanted,
                                others ? "several others could hold it" : "no other to hold it");
    if (!named)
        load->column = other;
    return true;
}

static bool check_keys(const rdt_table *table, const loader *load, rdt_error *error) {
    size_t spared = RDT_NONE;
    for (size_t i = 0; i < table->header.count; i++)
        spared = strcasecmp(table->header.names[i], load->parameter->name) ? spared : i;
    for (rdt_role key = RDT_STATE; key <= RDT_OUTCOME; key++)
        if (!rdt_table_check_role(table, key, spared, error))
            return false;
    return true;
}

static bool index_successors(loader *load, rdt_error *error) {
    const rdt_model *model = load->model;
    if (!RDT_NEW(load->by_successor, model->transitions, error))
        return false;
    for (size_t row = 0; row < model->rows; row++) {
        uint32_t first = model->row[row].first;
        for (uint32_t t = first; t < model->row[row + 1].first; t++)
            load->by_successor[t] = (rdt_ranked){model->next[t], t};
        rdt_sort_ranked(load->by_successor + first, model->row[row].count);
    }
    return true;
}

static bool begin_values(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    size_t count;
    if (!check_keys(table, load, error) ||
        !choose_shape(table, load->model, &load->result->shape, &count, error) ||
        !choose_column(table, load, error) || !RDT_NEW(load->result->values, count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        load->result->values[i] = NAN;
    return load->result->shape != RDT_PER_TRANSITION || load->model->outcomes == 1 ||
           rdt_table_has(table, RDT_OUTCOME) || index_successors(load, error);
}

static bool put(const rdt_table *table, const loader *load, size_t index, double value,
                rdt_error *error) {
    double *place = &load->result->values[index];
    if (!isnan(*place) && *place != value)
        return rdt_table_refuse(table, error, "the %s is %s here, but %s on an earlier line",
                                load->parameter->name, rdt_format_number(value).text,
                                rdt_format_number(*place).text);
    *place = value;
    return true;
}

/* The first transition, in any outcome, that leads to the site's successor; or RDT_NONE. */
static size_t find_in_any_outcome(const loader *load, const rdt_site *site) {
    const rdt_model_row *row = &load->model->row[site->row];
    size_t low = row->first, high = row[1].first;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (load->by_successor[middle].key < (int64_t)site->next_state)
            low = middle + 1;
        else
            high = middle;
    }
    return low < row[1].first && load->by_successor[low].key == (int64_t)site->next_state
               ? load->by_successor[low].item
               : RDT_NONE;
}

/* Gives the value of that first transition to the other outcomes that list its successor. */
static void share_among_outcomes(const loader *load) {
    const rdt_model *model = load->model;
    const rdt_ranked *sorted = load->by_successor;
    for (size_t row = 0; row < model->rows; row++)
        for (size_t i = model->row[row].first + 1; i < model->row[row + 1].first; i++)
            if (sorted[i].key == sorted[i - 1].key)
                load->result->values[sorted[i].item] = load->result->values[sorted[i - 1].item];
}

static bool put_transition(const rdt_table *table, const loader *load, const rdt_site *site,
                           double value, rdt_error *error) {
    const rdt_model *model = load->model;
    size_t outcome = site->outcome == RDT_NONE ? 0 : site->outcome;
    size_t transition =
        load->by_successor ? find_in_any_outcome(load, site)
                           : rdt_model_find_transition(model, site->row, outcome, site->next_state);
    if (transition != RDT_NONE)
        return put(table, load, transition, value, error);
    return rdt_table_refuse(table, error, "%s does not lead to '%s'",
                            rdt_model_row_name(model, site->row).text,
                            rdt_model_state_name(model, site->next_state));
}

static bool find_site(const rdt_table *table, const rdt_model *model, rdt_site *site,
                      rdt_error *error) {
    *site = (rdt_site){RDT_NONE, RDT_NONE, RDT_NONE, RDT_NONE, RDT_NONE};
    return (!rdt_table_has(table, RDT_STATE) ||
            rdt_key_state(table, model, RDT_STATE, &site->state, error)) &&
           (!rdt_table_has(table, RDT_ACTION) ||
            rdt_key_row(table, model, site->state, &site->row, error)) &&
           (!rdt_table_has(table, RDT_NEXT_STATE) ||
            rdt_key_state(table, model, RDT_NEXT_STATE, &site->next_state, error)) &&
           (!rdt_table_has(table, RDT_OUTCOME) ||
            rdt_key_outcome(table, model, &site->outcome, error));
}

static bool take_value(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    const rdt_parameter *parameter = load->parameter;
    rdt_site site;
    double value;
    if (!find_site(table, load->model, &site, error) ||
        !rdt_table_number(table, load->column, &value, error))
        return false;
    if (value < parameter->minimum || value > parameter->maximum)
        return rdt_table_refuse(table, error, "the %s %s is outside its range, %s to %s",
                                parameter->name, rdt_format_number(value).text,
                                rdt_round_number(parameter->minimum, 6).text,
                                rdt_round_number(parameter->maximum, 6).text);
    load->any_line = true;
    switch (load->result->shape) {
    case RDT_PER_TRANSITION:
        return put_transition(table, load, &site, value, error);
    case RDT_PER_PAIR:
        return put(table, load, site.state * load->model->states + site.next_state, value, error);
    case RDT_PER_OUTCOME:
        return put(table, load, site.outcome, value, error);
    case RDT_PER_ROW:
        return put(table, load, site.row, value, error);
    default:
        return put(table, load, site.state, value, error);
    }
}

static bool end_values(rdt_table *table, void *context, rdt_error *error) {
    const loader *load = context;
    if (load->by_successor)
        share_among_outcomes(load);
    return load->any_line || rdt_table_refuse(table, error, "the table has no values");
}

bool rdt_side_table_read(const rdt_model *model, const char *path, const rdt_parameter *parameter,
                         rdt_side_table *table, rdt_error *error) {
    static const rdt_table_format format = {
        .rule = {.any = RDT_ROLE(RDT_STATE) | RDT_ROLE(RDT_OUTCOME),
                 .expected = "state (perhaps with action, next_state or both) or outcome, and the "
                             "values"},
        .begin = begin_values,
        .record = take_value,
        .end = end_values,
    };
    loader load = {.model = model, .parameter = parameter, .result = table};
    table->values = NULL;
    bool done = rdt_table_read(path, &format, &load, error);
    free(load.by_successor);
    if (done)
        return true;
    free(table->values);
    table->values = NULL;
    return false;
}

bool rdt_model_read_start(rdt_model *model, const char *path, rdt_error *error) {
    static const rdt_parameter chance = {.name = "probability", .maximum = 1};
    rdt_side_table table;
    if (!rdt_side_table_read(model, path, &chance, &table, error))
        return false;
    bool done = table.shape == RDT_PER_STATE ||
                rdt_fail(error, RDT_BAD_INPUT, "a start distribution has the key state alone");
    for (size_t state = 0; done && state < model->states; state++)
        if (isnan(table.values[state]))
            table.values[state] = 0;
    done = done && rdt_model_set_start(model, table.values, error);
    free(table.values);
    return done || rdt_fail_in(error, rdt_input_name(path), 0);
}
