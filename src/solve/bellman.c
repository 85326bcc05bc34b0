#include "solve/bellman.h"

#include <string.h>

#include "base/error.h"
#include "solve/vector.h"

enum {
    SAMPLE_STRIDE = 8
};

typedef rdt_sweep_block block;

typedef struct task {
    rdt_bellman *bellman;
    rdt_range drift; /* how far any row's value has moved since its ceiling was set */
    bool greedy, streams;
    rdt_asker *asker; /* the running thread's */
    rdt_worth worth;  /* a copy, which no store to an array can be feared to change */
} task;

/* The best row so far, and the most that any row looked at may truly be worth. */
typedef struct leader {
    size_t row;
    rdt_estimate estimate;
    double ceiling;
} leader;

RDT_INLINE rdt_estimate exact_value(const task *job, size_t state, size_t row) {
    const rdt_bellman *bellman = job->bellman;
    return job->asker ? rdt_ask_row(job->asker, state, row)
                      : rdt_estimate_pick(rdt_nominal_pick(bellman->model, row), &job->worth);
}

RDT_INLINE void enter(const task *job, size_t row, rdt_estimate estimate, leader *best) {
    double ceiling = job->bellman->ceiling[row] = estimate.value + estimate.error;
    best->ceiling = rdt_max(best->ceiling, ceiling);
    if (estimate.value > best->estimate.value) {
        best->row = row;
        best->estimate = estimate;
    }
}

RDT_INLINE rdt_estimate crown(const task *job, size_t state, leader best) {
    job->bellman->choice[state] = (uint32_t)best.row;
    return (rdt_estimate){best.estimate.value,
                          rdt_max(best.estimate.error, best.ceiling - best.estimate.value)};
}

/* Lowers the ceilings above `bar` to the value of their row's pick. Returns the highest's row. */
RDT_INLINE size_t lower_ceilings(const task *job, size_t state, const rdt_host *host,
                                 size_t skipped, double bar) {
    const rdt_bellman *bellman = job->bellman;
    const rdt_model *model = bellman->model;
    bool nominal_bounds =
        !host || (host->binding->set->plugin.flags & RDT_HOLDS_NOMINAL && model->probability);
    size_t highest = skipped;
    double highest_ceiling = bar;
    for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++) {
        if (row == skipped)
            continue;
        double ceiling = bellman->ceiling[row] + job->drift.high;
        if (ceiling > bar && bellman->question.hostile && (nominal_bounds || host->answered[row])) {
            rdt_estimate pick = rdt_estimate_pick(rdt_host_pick(host, model, row), &job->worth);
            ceiling = pick.value + pick.error;
        }
        bellman->ceiling[row] = ceiling;
        highest = ceiling > highest_ceiling ? row : highest;
        highest_ceiling = rdt_max(highest_ceiling, ceiling);
    }
    return highest;
}

/* Asks about the state's rows whose ceilings still beat the leader, but for one that is done. */
RDT_INLINE void ask_contenders(const task *job, size_t state, size_t done, leader *best) {
    const rdt_bellman *bellman = job->bellman;
    size_t row = bellman->model->first_row[state], end = bellman->model->first_row[state + 1];
    size_t batch = bellman->host->binding->batch, incumbent = bellman->choice[state];
    while (row < end) {
        rdt_query queries[RDT_MOST_BATCH];
        size_t count = 0;
        for (; row < end && count < batch; row++) {
            queries[count] = (rdt_query){(uint32_t)state, .row = (uint32_t)row};
            count +=
                (row != incumbent) & (row != done) & (bellman->ceiling[row] > best->estimate.value);
        }
        if (count > 0)
            rdt_ask_rows(job->asker, queries, count);
        for (size_t i = 0; i < count; i++)
            enter(job, queries[i].row, queries[i].estimate, best);
    }
}

/* The last choice has been asked about first, and keeps its place on a tie. */
RDT_INLINE rdt_estimate best_asked_row(const task *job, rdt_query incumbent) {
    size_t state = incumbent.state;
    leader best = {incumbent.row, {-INFINITY, 0}, -INFINITY};
    enter(job, incumbent.row, incumbent.estimate, &best);
    size_t favourite =
        lower_ceilings(job, state, job->bellman->host, incumbent.row, best.estimate.value);
    if (favourite != incumbent.row) {
        enter(job, favourite, rdt_ask_row(job->asker, state, favourite), &best);
        ask_contenders(job, state, favourite, &best);
    }
    return crown(job, state, best);
}

RDT_INLINE rdt_estimate best_nominal_row(const task *job, size_t state) {
    rdt_bellman *bellman = job->bellman;
    size_t incumbent = bellman->choice[state], end = bellman->model->first_row[state + 1];
    leader best = {incumbent, {-INFINITY, 0}, -INFINITY};
    enter(job, incumbent, exact_value(job, state, incumbent), &best);
    for (size_t row = bellman->model->first_row[state]; row < end; row++)
        if (row != incumbent && (bellman->ceiling[row] += job->drift.high) > best.estimate.value)
            enter(job, row, exact_value(job, state, row), &best);
    return crown(job, state, best);
}

/* The same, reading every row in order and with no branch on a value. */
RDT_INLINE rdt_estimate best_of_all_rows(const task *job, size_t state) {
    rdt_bellman *bellman = job->bellman;
    size_t choice = bellman->choice[state];
    double *ceiling = bellman->ceiling;
    size_t first = bellman->model->first_row[state], end = bellman->model->first_row[state + 1];
    for (size_t row = first; row < end; row++) {
        rdt_pick pick = rdt_nominal_pick(bellman->model, row);
        __builtin_prefetch(pick.listed.chance + 512);
        __builtin_prefetch(pick.listed.next + 512);
        ceiling[row] = rdt_pick_value(pick, &job->worth);
    }
    double best = ceiling[choice];
    for (size_t row = first; row < end; row++) {
        choice = ceiling[row] > best ? row : choice;
        best = rdt_max(best, ceiling[row]);
    }
    bellman->choice[state] = (uint32_t)choice;
    return (rdt_estimate){best, 0};
}

RDT_INLINE rdt_estimate policy_mean(const task *job, size_t state) {
    const rdt_bellman *bellman = job->bellman;
    if (!bellman->policy)
        return exact_value(job, state, bellman->choice[state]);
    rdt_estimate mean = {0, 0};
    for (size_t row = bellman->model->first_row[state]; row < bellman->model->first_row[state + 1];
         row++)
        if (bellman->policy[row] > 0) {
            rdt_estimate each = exact_value(job, state, row);
            mean.value += bellman->policy[row] * each.value;
            mean.error += bellman->policy[row] * (each.error + 2 * DBL_EPSILON * fabs(each.value));
        }
    return mean;
}

/* A set of whole states gets ceilings on the nominal values, fresh wherever they may matter. */
RDT_INLINE rdt_estimate whole_state(const task *job, size_t state) {
    rdt_bellman *bellman = job->bellman;
    size_t first = bellman->model->first_row[state];
    bool opposed = job->greedy && bellman->question.hostile;
    if (opposed)
        lower_ceilings(job, state, NULL, RDT_NONE, bellman->result[state] + job->drift.low);
    rdt_estimate estimate = rdt_ask_state(job->asker, state, bellman->policy + first, !job->greedy,
                                          opposed ? bellman->ceiling + first : NULL);
    rdt_bellman_choose_likeliest(bellman, state);
    return estimate;
}

RDT_INLINE rdt_estimate back_up(const task *job, size_t state) {
    const rdt_worth *worth = &job->worth;
    if (rdt_bellman_is_stopped(job->bellman, state))
        return (rdt_estimate){worth->discount * worth->values[state], 0};
    if (job->asker && job->bellman->host->binding->states.set)
        return whole_state(job, state);
    if (job->asker || !job->greedy)
        return policy_mean(job, state);
    return job->streams ? best_of_all_rows(job, state) : best_nominal_row(job, state);
}

RDT_INLINE void record(const task *job, block *tally, size_t state, size_t last_choice,
                       rdt_estimate estimate) {
    job->bellman->result[state] = estimate.value;
    tally->error = rdt_max(tally->error, estimate.error);
    tally->policy_changes += last_choice != job->bellman->choice[state];
}

/* Backs up states whose chosen rows go to nature together. */
RDT_INLINE void back_up_batch(const task *job, block *tally, rdt_query *batch, size_t count) {
    rdt_ask_rows(job->asker, batch, count);
    for (size_t i = 0; i < count; i++)
        record(job, tally, batch[i].state, batch[i].row,
               job->greedy ? best_asked_row(job, batch[i]) : batch[i].estimate);
}

RDT_INLINE void back_up_states(const task *job, block *states) {
    const rdt_bellman *bellman = job->bellman;
    bool batched =
        job->asker && !rdt_bellman_couples_actions(bellman) && (job->greedy || !bellman->policy);
    block tally = {states->first_state, .end_state = states->end_state};
    rdt_query batch[RDT_MOST_BATCH];
    size_t count = 0;
    for (size_t state = tally.first_state; state < tally.end_state; state++) {
        uint32_t choice = bellman->choice[state];
        if (!job->streams)
            rdt_bellman_prefetch(bellman, job->asker ? bellman->host : NULL, state, true);
        if (batched && !rdt_bellman_is_stopped(bellman, state))
            batch[count++] = (rdt_query){(uint32_t)state, .row = choice};
        else
            record(job, &tally, state, choice, back_up(job, state));
        if (count > 0 && (count == bellman->host->binding->batch || state + 1 == tally.end_state)) {
            back_up_batch(job, &tally, batch, count);
            count = 0;
        }
    }
    *states = tally;
}

/* The nominal case is compiled apart, where no test for a plugin is left in its loops. */
RDT_VECTORISED static void back_up_block(const task *job, block *states, size_t thread) {
    const rdt_host *host = job->bellman->host;
    if (host)
        back_up_states(&(task){job->bellman, job->drift, job->greedy, false, host->askers[thread],
                               job->bellman->question.worth},
                       states);
    else
        back_up_states(&(task){job->bellman, job->drift, job->greedy, job->streams, NULL,
                               job->bellman->question.worth},
                       states);
}

static void run_block(void *context, size_t index, size_t thread) {
    const task *job = context;
    back_up_block(job, &job->bellman->blocks[index], thread);
}

void rdt_bellman_pose(rdt_bellman *bellman, const double *values) {
    bellman->question.worth.values = values;
    if (bellman->host)
        rdt_host_pose(bellman->host, &bellman->question);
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

/* While the policy is changing few rows can be skipped, and skipping short ones at random takes
 * twice as long as reading them all. A row with several rewards has an error of its own, which only
 * the lazy way keeps apart. */
static bool is_worth_streaming(const rdt_bellman *bellman) {
    const rdt_model *model = bellman->model;
    return !model->reward && model->transitions < RDT_LONG_ROW * model->rows &&
           (bellman->last_error == INFINITY || bellman->last_changes > model->states / 64);
}

bool rdt_bellman_sweep(rdt_bellman *bellman, const double *values, bool greedy, rdt_sweep *sweep,
                       rdt_error *error) {
    size_t states = bellman->model->states;
    double magnitude = rdt_magnitude(rdt_vector_range(values, states)), leak = 0;
    task job = {bellman, .greedy = greedy, .streams = greedy && is_worth_streaming(bellman)};
    if (greedy)
        job.drift = drift_to(bellman, values, magnitude);
    rdt_bellman_pose(bellman, values);
    rdt_team_run(&bellman->team, bellman->block_count, run_block, &job);
    *sweep = (rdt_sweep){.change =
                             rdt_vector_subtract(bellman->result, values, bellman->change, states)};
    if (bellman->host && !rdt_host_review(bellman->host, &leak, error))
        return false;
    if (!isfinite(rdt_span(sweep->change)))
        return rdt_fail(error, RDT_BAD_INPUT, "the values overflow; scale the rewards down");
    for (size_t i = 0; i < bellman->block_count; i++) {
        sweep->error = rdt_max(sweep->error, bellman->blocks[i].error);
        sweep->policy_changes += bellman->blocks[i].policy_changes;
    }
    sweep->error +=
        (relative_rounding(bellman) + leak) * (magnitude + rdt_magnitude(sweep->change));
    if (greedy) {
        bellman->last_error = sweep->error;
        bellman->last_changes = sweep->policy_changes;
    }
    return true;
}

static void set_unsampled_ceilings(rdt_bellman *bellman, double ceiling) {
    const uint32_t *first_row = bellman->model->first_row;
    for (size_t state = 0; state < bellman->model->states; state++)
        for (size_t row = first_row[state]; row < first_row[state + 1]; row++)
            if ((row - first_row[state]) % SAMPLE_STRIDE != 0)
                bellman->ceiling[row] = ceiling;
}

bool rdt_bellman_sample(rdt_bellman *bellman, const double *values, rdt_sweep *sweep,
                        rdt_error *error) {
    for (size_t row = 0; row < bellman->model->rows; row++)
        bellman->ceiling[row] = INFINITY;
    set_unsampled_ceilings(bellman, -INFINITY);
    memcpy(bellman->last_values, values, bellman->model->states * sizeof *values);
    bellman->last_error = 0;
    bool swept = rdt_bellman_sweep(bellman, values, true, sweep, error);
    set_unsampled_ceilings(bellman, INFINITY);
    return swept;
}

bool rdt_bellman_review(const rdt_bellman *bellman, rdt_error *error) {
    double leak;
    return !bellman->host || rdt_host_review(bellman->host, &leak, error);
}

/* It leaves ceilings that no sweep's values go with. */
void rdt_bellman_back_up_alone(rdt_bellman *bellman, size_t state, bool greedy) {
    back_up_block(&(task){bellman, {-INFINITY, INFINITY}, .greedy = greedy},
                  &(block){state, .end_state = state + 1}, 0);
    bellman->last_error = INFINITY;
}

bool rdt_bellman_backup(rdt_bellman *bellman, const double *values, size_t state,
                        rdt_error *error) {
    rdt_bellman_pose(bellman, values);
    bellman->choice[state] = bellman->model->first_row[state];
    rdt_bellman_back_up_alone(bellman, state, true);
    return rdt_bellman_review(bellman, error);
}

/* Nature ranks the unlisted states only at the start. That can slow a sweep, and certifies nothing.
 */
bool rdt_bellman_sweep_in_place(rdt_bellman *bellman, double *values, bool greedy,
                                rdt_error *error) {
    rdt_bellman_pose(bellman, values);
    for (size_t state = 0; state < bellman->model->states; state++) {
        rdt_bellman_back_up_alone(bellman, state, greedy);
        values[state] = bellman->result[state];
    }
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
