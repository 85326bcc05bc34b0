/* Nature's response to a solution: its model, and the Q-values under it. A solve skips most rows,
 * so these are computed on request, from the values that its last sweep backed up. */
#include "base/memory.h"
#include "solve/solution.h"

/* Close the operator even on failure. */
static bool respond(rdt_bellman *bellman, const rdt_solution *solution, rdt_error *error) {
    const rdt_details *details = solution->details;
    rdt_sweep sweep;
    return rdt_bellman_open(bellman, details->model, details->binding, &details->options,
                            details->fixed ? solution->policy : NULL, error) &&
           rdt_bellman_sweep(bellman, details->basis, !details->fixed, &sweep, error) &&
           rdt_bellman_answer_all(bellman, error);
}

RDT_VECTORISED static void fill_q(const rdt_bellman *bellman, double shift, double *q) {
    const rdt_worth *worth = &bellman->question.worth;
    for (size_t row = 0; row < bellman->model->rows; row++)
        q[row] =
            worth->reward_sign *
                (rdt_pick_value(rdt_host_pick(bellman->host, bellman->model, row), worth) + shift) +
            0.0;
}

const double *rdt_solution_q(rdt_solution *solution, rdt_error *error) {
    rdt_details *details = solution->details;
    if (details->q)
        return details->q;
    rdt_bellman bellman;
    if (respond(&bellman, solution, error) && RDT_NEW(details->q, details->model->rows, error))
        fill_q(&bellman, details->shift, details->q);
    rdt_bellman_close(&bellman);
    return details->q;
}

static bool add_row(rdt_builder *builder, const rdt_bellman *bellman, size_t state, size_t row,
                    rdt_error *error) {
    const rdt_model *model = bellman->model;
    rdt_pick pick = rdt_host_pick(bellman->host, model, row);
    rdt_successors opened = rdt_opened_successors(pick.opened);
    rdt_transition line = {rdt_model_state_name(model, state),
                           .action = rdt_model_action_name(model, row)};
    for (size_t i = 0; i < (size_t)pick.listed.count + opened.count; i++) {
        bool listed = i < pick.listed.count;
        const rdt_successors *part = listed ? &pick.listed : &opened;
        size_t place = listed ? i : i - pick.listed.count;
        line.next_state = rdt_model_state_name(model, part->next[place]);
        line.probability = rdt_max(part->chance[place], 0);
        line.reward = listed ? rdt_model_reward(model, row, model->row[row].first + i)
                             : rdt_unlisted_reward(bellman->host->binding, row);
        if (!rdt_builder_add(builder, &line, error))
            return false;
    }
    return true;
}

static bool add_rows(rdt_builder *builder, const rdt_bellman *bellman, rdt_error *error) {
    const rdt_model *model = bellman->model;
    for (size_t state = 0; state < model->states; state++)
        if (!rdt_builder_state(builder, rdt_model_state_name(model, state), error))
            return false;
    for (size_t state = 0; state < model->states; state++)
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++)
            if (!add_row(builder, bellman, state, row, error))
                return false;
    return true;
}

static rdt_model *build(const rdt_bellman *bellman, rdt_error *error) {
    rdt_builder *builder = rdt_builder_new(&(rdt_layout){.source = "nature's model"}, error);
    if (!builder || !add_rows(builder, bellman, error)) {
        rdt_builder_free(builder);
        return NULL;
    }
    rdt_model *model = rdt_builder_finish(builder, error);
    if (model && bellman->model->start &&
        !rdt_model_set_start(model, bellman->model->start, error)) {
        rdt_model_free(model);
        return NULL;
    }
    return model;
}

rdt_model *rdt_solution_nature(const rdt_solution *solution, rdt_error *error) {
    rdt_bellman bellman;
    rdt_model *model = respond(&bellman, solution, error) ? build(&bellman, error) : NULL;
    rdt_bellman_close(&bellman);
    return model;
}
