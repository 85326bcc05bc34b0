/* Reads a policy from CSV. */
#include "base/memory.h"
#include "formats/keys.h"
#include "model/model.h"

typedef struct loader {
    const rdt_model *model;
    double *chances; /* by row, as given */
    bool *given;     /* by row */
    double *policy;
} loader;

static bool begin_policy(rdt_table *table, void *context, rdt_error *error) {
    (void)table;
    loader *load = context;
    return RDT_NEW(load->chances, load->model->rows, error) &&
           RDT_NEW(load->given, load->model->rows, error);
}

static bool take_choice(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    const size_t *column = table->header.column;
    size_t state, row;
    if (!rdt_key_state(table, load->model, RDT_STATE, &state, error))
        return false;
    if (rdt_is_terminal(load->model, state) && rdt_table_is_blank(table, column[RDT_ACTION]))
        return true;
    double chance = 1;
    if (!rdt_key_row(table, load->model, state, &row, error) ||
        (rdt_table_has(table, RDT_PROBABILITY) &&
         !rdt_table_number(table, column[RDT_PROBABILITY], &chance, error)))
        return false;
    if (chance < 0)
        return rdt_table_refuse(table, error, "the probability is negative");
    if (load->given[row])
        return rdt_table_refuse(table, error, "state '%s', action '%s' is listed twice",
                                rdt_model_state_name(load->model, state),
                                rdt_model_action_name(load->model, row));
    load->given[row] = true;
    load->chances[row] = chance;
    return true;
}

static bool end_policy(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    const rdt_model *model = load->model;
    for (size_t state = 0; state < model->states; state++) {
        bool covered = rdt_is_terminal(model, state);
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++)
            covered |= load->given[row];
        if (!covered)
            return rdt_table_refuse(table, error, "no line gives an action for state '%s'",
                                    rdt_model_state_name(model, state));
    }
    load->policy = rdt_policy_copy(model, load->chances, error);
    return load->policy || rdt_fail_within(error, "%s", table->source);
}

double *rdt_policy_read(const rdt_model *model, const char *path, rdt_error *error) {
    static const rdt_table_format format = {
        .rule = {.all = RDT_ROLE(RDT_STATE),
                 .any = RDT_ROLE(RDT_ACTION),
                 .expected = "state, action and, for a random policy, probability"},
        .begin = begin_policy,
        .record = take_choice,
        .end = end_policy,
    };
    loader load = {.model = model};
    rdt_table_read(path, &format, &load, error);
    free(load.chances);
    free(load.given);
    return load.policy;
}
