/* Sweeps of the Bellman operator over all states, with a bound on their own error. */
#include <string.h>

#include "base/error.h"
#include "bellman/backup.h"
#include "linear/vector.h"

enum {
    SETTLED_ONE_IN = 64, /* a policy has settled if no more states than that changed action */
    GLANCING_SWEEPS = 4
};

typedef struct task {
    rdt_bellman *bellman;
    rdt_backups how;
    bool streams;
} task;

static void run_block(void *context, size_t index, size_t thread) {
    const task *job = context;
    if (job->streams)
        rdt_stream_block(job->bellman, &job->bellman->blocks[index]);
    else
        rdt_back_up_block(job->bellman, &job->how, &job->bellman->blocks[index], thread);
}

static rdt_range drift_to(rdt_bellman *bellman, const double *values, double magnitude) {
    size_t states = bellman->model->states;
    rdt_range moved =
        rdt_vector_subtract(values, bellman->last_values, bellman->last_values, states);
    double slack = bellman->last_error + 4 * DBL_EPSILON * magnitude;
    double discount = bellman->question.worth.discount;
    memcpy(bellman->last_values, values, states * sizeof *values);
    return (rdt_range){discount * moved.low - slack, discount * moved.high + slack};
}

/* The rounding error of a backup, relative to the largest value: a few operations, and a sum over a
 * row. A row's one reward needs no share, since it is at most the row's value plus that largest. */
static double relative_rounding(const rdt_bellman *bellman) {
    size_t terms =
        bellman->host ? bellman->host->binding->longest_call : bellman->model->longest_row;
    if (bellman->policy)
        terms += bellman->model->most_actions;
    return DBL_EPSILON * (8 + (double)terms / 2);
}

/* While the policy is changing, few of a handful of actions are eliminated, and skipping short rows
 * at random takes twice as long as reading them all. A row with several rewards has an error of its
 * own, which only action elimination keeps apart. */
static bool is_worth_streaming(const rdt_bellman *bellman) {
    const rdt_model *model = bellman->model;
    return !bellman->host && !model->reward && bellman->temperature == 0 &&
           rdt_has_short_rows(model) && !rdt_has_many_actions(model) &&
           (bellman->last_error == INFINITY ||
            bellman->last_changes > model->states / SETTLED_ONE_IN);
}

/* A glance is a plugin's cheap upper bound on a row. A row that the first sweeps have not
 * eliminated is worth an exact worst case. */
static bool is_worth_glancing(const rdt_bellman *bellman) {
    return bellman->host && !rdt_bellman_couples_actions(bellman) &&
           bellman->host->binding->rows.set->plugin.glance &&
           bellman->greedy_sweeps < GLANCING_SWEEPS;
}

bool rdt_bellman_sweep(rdt_bellman *bellman, const double *values, bool greedy, rdt_sweep *sweep,
                       rdt_error *error) {
    size_t states = bellman->model->states;
    double magnitude = rdt_magnitude(rdt_vector_range(values, states)), defect = 0;
    double last_error = bellman->last_error;
    task job = {bellman,
                {.movers = {greedy, .nature = true}},
                .streams = greedy && is_worth_streaming(bellman)};
    if (greedy)
        job.how = (rdt_backups){job.how.movers, drift_to(bellman, values, magnitude),
                                .glances = is_worth_glancing(bellman)};
    rdt_bellman_pose(bellman, values, RDT_PLAIN);
    rdt_team_run(&bellman->team, bellman->block_count, run_block, &job);
    *sweep = (rdt_sweep){.change =
                             rdt_vector_subtract(bellman->result, values, bellman->change, states)};
    if (bellman->host && !rdt_host_review(bellman->host, &defect, error))
        return false;
    if (!isfinite(rdt_span(sweep->change)))
        return rdt_fail(error, RDT_BAD_INPUT, "the values overflow; scale the rewards down");
    for (size_t i = 0; i < bellman->block_count; i++) {
        sweep->error = rdt_max(sweep->error, bellman->blocks[i].error);
        sweep->policy_changes += bellman->blocks[i].policy_changes;
    }
    sweep->error +=
        (relative_rounding(bellman) + defect) * (magnitude + rdt_magnitude(sweep->change));
    bellman->last_error = greedy ? sweep->error : last_error;
    if (greedy) {
        bellman->last_changes = sweep->policy_changes;
        bellman->greedy_sweeps++;
    }
    return true;
}

/* Nature ranks the unlisted states only at the start. That can slow a sweep, and certifies nothing.
 */
bool rdt_bellman_sweep_in_place(rdt_bellman *bellman, double *values, bool greedy,
                                rdt_error *error) {
    rdt_bellman_pose(bellman, values, RDT_PLAIN);
    for (size_t state = 0; state < bellman->model->states; state++)
        values[state] = rdt_back_up(bellman, &(rdt_movers){greedy, .nature = true}, state, 0).value;
    return rdt_bellman_review(bellman, error);
}

void rdt_bellman_rediscount(rdt_bellman *bellman, double *values, double discount) {
    size_t states = bellman->model->states;
    double growth = bellman->question.worth.discount / discount - 1;
    rdt_vector_add(values, growth, values, 0, states);
    rdt_vector_add(bellman->last_values, growth, bellman->last_values, 0, states);
    rdt_vector_subtract(bellman->result, values, bellman->change, states);
    bellman->question.worth.discount = discount;
}

static void answer_block(void *context, size_t index, size_t thread) {
    const rdt_bellman *bellman = context;
    const uint32_t *first_row = bellman->model->first_row;
    for (size_t state = bellman->blocks[index].first_state;
         state < bellman->blocks[index].end_state; state++)
        for (size_t row = first_row[state]; row < first_row[state + 1]; row++)
            if (!bellman->host->answered[row])
                rdt_ask_row(bellman->host->askers[thread], state, row);
}

bool rdt_bellman_answer_all(rdt_bellman *bellman, rdt_error *error) {
    if (!bellman->host || rdt_bellman_couples_actions(bellman))
        return true;
    rdt_team_run(&bellman->team, bellman->block_count, answer_block, bellman);
    return rdt_bellman_review(bellman, error);
}
