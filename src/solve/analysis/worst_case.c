#include "solve/analysis/worst_case.h"

#include <string.h>

#include "model/derive.h"

void rdt_basis_of(const rdt_solution *solution, bool own, double *values) {
    const rdt_details *details = solution->details;
    for (size_t state = 0; state < details->problem->model->states; state++) {
        double value = solution->values[state];
        value = details->problem->sign * (details->question.negated ? 1 - value : value);
        values[state] = details->basis && !own ? details->basis[state]
                        : isinf(value)         ? copysign(RDT_HUGE, value)
                                               : value;
    }
}

/* Whether the pick that the solve kept is to stand in place of the fresh one. It may break a tie
 * towards progress, or force an infinite value, where the values alone say nothing. */
static bool is_worth_keeping(const rdt_response *response, const rdt_solution *solution,
                             size_t state, size_t row) {
    const rdt_bellman *bellman = &response->bellman;
    const rdt_host *kept = solution->details->picks;
    if (rdt_bellman_is_stopped(bellman, state) || !rdt_host_allows_pick(kept, row))
        return false;
    if (solution->policy[row] > 0 || rdt_bellman_couples_actions(bellman) || solution->gains ||
        isinf(solution->values[state]))
        return true;
    const rdt_worth *worth = &bellman->question.worth;
    double old = rdt_pick_value(rdt_host_pick(kept, bellman->model, row), worth);
    double fresh = rdt_pick_value(rdt_host_pick(bellman->host, bellman->model, row), worth);
    return fabs(old - fresh) <=
           64 * DBL_EPSILON * fabs(fresh) +
               rdt_min(solution->relative_error * fabs(fresh), solution->error_bound);
}

static bool restore_picks(rdt_response *response, const rdt_solution *solution, rdt_error *error) {
    const rdt_model *model = response->bellman.model;
    for (size_t state = 0; state < model->states; state++)
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++)
            if (is_worth_keeping(response, solution, state, row) &&
                !rdt_host_copy_pick(response->bellman.host->askers[0], row,
                                    solution->details->picks, row, error))
                return false;
    return true;
}

/* A hostile nature must hold down every action. One that helps spends a shared budget on the action
 * that the solution plays, which a tie might not pick again. */
static bool answer(rdt_response *response, const rdt_solution *solution, rdt_error *error) {
    const rdt_details *details = solution->details;
    rdt_bellman *bellman = &response->bellman;
    rdt_bellman_pose(bellman, response->values, RDT_PLAIN);
    if (rdt_bellman_couples_actions(bellman) && !details->picks &&
        !rdt_bellman_sweep(bellman, response->values, !details->fixed && bellman->question.hostile,
                           &(rdt_sweep){0}, error))
        return false;
    rdt_bellman_set_policy(bellman, solution->policy);
    return rdt_bellman_answer_all(bellman, error) &&
           (!details->picks || restore_picks(response, solution, error));
}

bool rdt_respond(rdt_response *response, const rdt_solution *solution, rdt_error *error) {
    const rdt_problem *problem = solution->details->problem;
    *response = (rdt_response){0};
    if (!RDT_NEW(response->values, problem->model->states, error) ||
        !rdt_problem_open_operator(problem, solution->policy, &response->bellman, error))
        return false;
    if (solution->details->hints)
        memcpy(response->bellman.host->row_hints, solution->details->hints,
               problem->model->rows * sizeof *solution->details->hints);
    rdt_basis_of(solution, false, response->values);
    return answer(response, solution, error);
}

void rdt_response_close(rdt_response *response) {
    rdt_bellman_close(&response->bellman);
    free(response->values);
}

/* For the average objective a Q-value is the reward, less the gain, plus the next bias. */
RDT_VECTORISED static void fill_q(const rdt_solution *solution, const rdt_response *response,
                                  double *q) {
    const rdt_details *details = solution->details;
    const rdt_problem *problem = details->problem;
    const rdt_model *model = problem->model;
    const rdt_bellman *bellman = &response->bellman;
    if (solution->gains)
        rdt_basis_of(solution, true, response->values);
    for (size_t state = 0; state < model->states; state++)
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++) {
            rdt_pick pick = rdt_host_pick(bellman->host, model, row);
            double value =
                problem->sign * (rdt_pick_value(pick, &bellman->question.worth) + details->shift);
            if (rdt_ends_run(problem, state))
                value = solution->values[state];
            else if (!details->basis && !solution->gains && fabs(value) > RDT_LARGE)
                value *= INFINITY;
            q[row] = value - (solution->gains ? solution->gains[state] : 0) + 0.0;
        }
}

bool rdt_response_q(rdt_response *response, rdt_solution *solution, rdt_error *error) {
    rdt_details *details = solution->details;
    if (!details->q && rdt_check_not_negated(&details->question, error) &&
        RDT_NEW(details->q, details->problem->model->rows, error))
        fill_q(solution, response, details->q);
    return details->q != NULL;
}

const double *rdt_solution_q(rdt_solution *solution, rdt_error *error) {
    rdt_response response = {0};
    if (!solution->details->q && rdt_respond(&response, solution, error))
        rdt_response_q(&response, solution, error);
    rdt_response_close(&response);
    return solution->details->q;
}

static bool add_pick(void *context, rdt_builder *builder, rdt_transition line, size_t row,
                     rdt_error *error) {
    const rdt_bellman *bellman = context;
    const rdt_model *model = bellman->model;
    rdt_pick pick = rdt_host_pick(bellman->host, model, row);
    rdt_successors opened = rdt_successors_of(pick.opened);
    for (size_t i = 0; i < (size_t)pick.listed.count + opened.count; i++) {
        bool listed = i < pick.listed.count;
        const rdt_successors *part = listed ? &pick.listed : &opened;
        size_t place = listed ? i : i - pick.listed.count;
        line.next_state = rdt_model_state_name(model, part->next[place]);
        line.probability = rdt_max(part->chance[place], 0);
        line.reward = listed ? rdt_model_reward(model, row, model->row[row].first + i)
                             : rdt_unlisted_reward(bellman->host->binding, row);
        line.reward += rdt_host_penalty(bellman->host, row);
        if (!rdt_builder_add(builder, &line, error))
            return false;
    }
    return true;
}

rdt_model *rdt_solution_nature(const rdt_solution *solution, rdt_error *error) {
    rdt_response response;
    rdt_model *model = NULL;
    if (rdt_respond(&response, solution, error))
        model = rdt_model_derive(response.bellman.model, &(rdt_layout){.source = "nature's model"},
                                 add_pick, &response.bellman, error);
    rdt_response_close(&response);
    return model;
}
