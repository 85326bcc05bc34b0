/* Reads a policy from CSV, by step if it has the column `step`. */
#include "base/memory.h"
#include "formats/csv/keys.h"
#include "formats/stream.h"
#include "model/promise.h"

enum {
    MOST_STEPS = 10000000 /* the longest horizon */
};

typedef struct loader {
    rdt_promise promise;
    size_t value_column, step_column;
    uint32_t *given; /* by row: 1 + the step of its last line, or 0 */
} loader;

static bool begin_policy(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    size_t gain = rdt_table_find_column(table, "gain");
    load->value_column = gain != RDT_NONE ? gain : rdt_table_find_column(table, "value");
    load->step_column = rdt_table_find_column(table, "step");
    load->promise.gapless = load->step_column != RDT_NONE;
    return rdt_table_check_role(table, RDT_PROBABILITY, RDT_NONE, error);
}

static bool take_step(rdt_table *table, loader *load, uint32_t *step, rdt_error *error) {
    double number;
    if (!rdt_table_number(table, load->step_column, &number, error))
        return false;
    if (number < 0 || number >= MOST_STEPS || number != floor(number))
        return rdt_table_refuse(table, error, "the step must be a whole number from 0 to below %d",
                                MOST_STEPS);
    *step = (uint32_t)number;
    if (*step >= load->promise.steps)
        load->promise.steps = *step + 1;
    return true;
}

static bool take_action(rdt_table *table, loader *load, uint32_t step, size_t state,
                        rdt_error *error) {
    const rdt_model *model = load->promise.model;
    size_t row;
    double chance = 1;
    if (!rdt_key_row(table, model, state, &row, error) ||
        (rdt_table_has(table, RDT_PROBABILITY) &&
         !rdt_table_number(table, table->header.column[RDT_PROBABILITY], &chance, error)))
        return false;
    if (chance < 0)
        return rdt_table_refuse(table, error, "the probability is negative");
    if (load->given[row] == step + 1)
        return rdt_table_refuse(
            table, error, "%s is listed twice%s", rdt_model_row_name(model, row).text,
            load->step_column == RDT_NONE ? "; a policy by step needs a column called 'step'" : "");
    load->given[row] = step + 1;
    return rdt_promise_choose(&load->promise,
                              (rdt_choice){step, (uint32_t)state, (uint32_t)row, chance}, error);
}

static bool take_choice(rdt_table *table, void *context, rdt_error *error) {
    loader *load = context;
    uint32_t step = 0;
    if (load->step_column != RDT_NONE && !take_step(table, load, &step, error))
        return false;
    double value = step > 0 || load->value_column == RDT_NONE
                       ? NAN
                       : rdt_table_value(table, load->value_column);
    size_t state;
    if (!rdt_promise_state(&load->promise, rdt_table_name(table, RDT_STATE), step ? NULL : &value,
                           &state, error))
        return rdt_fail_in(error, table->source, table->line);
    return state == RDT_NONE ||
           (rdt_is_terminal(load->promise.model, state) &&
            rdt_table_is_blank(table, table->header.column[RDT_ACTION])) ||
           take_action(table, load, step, state, error);
}

rdt_schedule *rdt_schedule_read(const rdt_model *model, const char *path, double *promised,
                                rdt_error *error) {
    static const rdt_table_format format = {
        .rule = {.all = RDT_ROLE(RDT_STATE),
                 .any = RDT_ROLE(RDT_ACTION),
                 .expected = "state, action and, for a random policy, probability"},
        .begin = begin_policy,
        .record = take_choice,
    };
    loader load = {0};
    rdt_schedule *schedule = NULL;
    if (rdt_promise_open(&load.promise, model, error) && RDT_NEW(load.given, model->rows, error) &&
        rdt_table_read(path, &format, &load, error) &&
        !(schedule = rdt_promise_finish(&load.promise, promised, error)))
        rdt_error_place(error, rdt_input_name(path), 0);
    rdt_promise_close(&load.promise);
    free(load.given);
    if (!schedule || (schedule->source = rdt_copy_text(rdt_input_name(path), error)))
        return schedule;
    rdt_schedule_free(schedule);
    return NULL;
}

double *rdt_promise_read(const rdt_model *model, const char *path, double *promised,
                         rdt_error *error) {
    return rdt_schedule_to_policy(rdt_schedule_read(model, path, promised, error), model, error);
}

double *rdt_policy_read(const rdt_model *model, const char *path, rdt_error *error) {
    return rdt_promise_read(model, path, &(double){0}, error);
}
