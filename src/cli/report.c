#include "cli/report.h"

#include <string.h>

#include <redoubt/arrays.h>

#include "base/cell.h"
#include "base/memory.h"

/* One function writes both the header and the values, so that they cannot come apart. */
typedef struct line {
    FILE *file;
    bool is_header;
} line;

static void put_text(line out, const char *name, const char *text) {
    rdt_write_text_cell(out.file, out.is_header ? name : text, ',');
}

static void put_number(line out, const char *name, double number, char end) {
    if (out.is_header)
        rdt_write_text_cell(out.file, name, end);
    else
        rdt_write_number_cell(out.file, number, end);
}

/* For a column that is named after something of the user's. */
static bool put_named(line out, const char *prefix, const char *name, double number,
                      rdt_error *error) {
    char *whole;
    if (!RDT_NEW(whole, strlen(prefix) + strlen(name) + 1, error))
        return false;
    stpcpy(stpcpy(whole, prefix), name);
    put_number(out, whole, number, ',');
    free(whole);
    return true;
}

static bool put_across(line out, const rdt_across_result *result, const rdt_model *model,
                       const rdt_box *box, rdt_error *error) {
    bool done = true;
    put_number(out, "gap", result->gap, ',');
    put_number(out, "nodes", (double)result->nodes, ',');
    for (size_t i = 0; done && i < (box ? result->parameters : result->models); i++)
        done = box ? put_named(out, "worst_", box->names[i], result->point[i], error)
                   : put_named(out, "return_", rdt_model_outcome_name(model, i), result->returns[i],
                               error);
    return done;
}

/* A second budget on one reward has its number in its columns' names. */
static bool put_budgets(line out, const rdt_solution *solution, rdt_error *error) {
    bool done = true;
    put_number(out, "gap", solution->gap, ',');
    for (size_t i = 0; done && i < solution->budget_count; i++) {
        const rdt_budget *budget = &solution->budgets[i];
        char name[sizeof budget->reward + 24];
        snprintf(name, sizeof name, "%s", budget->reward);
        for (size_t j = 0; j < i; j++)
            if (!strcmp(solution->budgets[j].reward, budget->reward))
                snprintf(name, sizeof name, "%s_%zu", budget->reward, i + 1);
        done = put_named(out, "value_", name, budget->value, error) &&
               put_named(out, "multiplier_", name, budget->multiplier, error);
    }
    return done;
}

static bool put_report(line out, const rdt_solution *solution, const rdt_model *model,
                       const rdt_box *box, rdt_error *error) {
    put_text(out, "status", rdt_status_name(solution->status));
    put_number(out, "error_bound", solution->error_bound, ',');
    put_number(out, "initial_value", solution->initial_value, ',');
    put_number(out, "iterations", (double)solution->iterations, ',');
    put_number(out, "seconds", solution->seconds, ',');
    if (solution->gains)
        put_number(out, "gain", solution->gain, ',');
    if ((solution->across && !put_across(out, solution->across, model, box, error)) ||
        (solution->budgets && !put_budgets(out, solution, error)))
        return false;
    put_text(out, "reason", solution->reason);
    put_number(out, "relative_error", solution->relative_error, '\n');
    return true;
}

bool rdt_write_report(rdt_output *output, const rdt_solution *solution, const rdt_model *model,
                      const rdt_box *box, rdt_error *error) {
    return put_report((line){output->file, true}, solution, model, box, error) &&
           put_report((line){output->file, false}, solution, model, box, error) &&
           rdt_output_commit(output, error);
}

static void put_step(line out, const rdt_step *step) {
    put_number(out, "iteration", (double)step->iteration, ',');
    put_number(out, "residual", step->residual, ',');
    put_number(out, "lower", step->lower, ',');
    put_number(out, "upper", step->upper, ',');
    put_number(out, "error_bound", step->error_bound, ',');
    put_number(out, "policy_changes", (double)step->policy_changes, ',');
    put_number(out, "seconds", step->seconds, '\n');
}

bool rdt_write_trace(rdt_output *output, const rdt_solution *solution, rdt_error *error) {
    put_step((line){output->file, true}, &(rdt_step){0});
    for (size_t i = 0; i < solution->iterations; i++)
        put_step((line){output->file, false}, &solution->trace[i]);
    return rdt_output_commit(output, error);
}
