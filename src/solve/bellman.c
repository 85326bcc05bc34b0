#include "solve/bellman.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "solve/vector.h"

/* A block's work, in transitions; a row's overhead counts as some more. */
enum {
    BLOCK_WORK = 1 << 15,
    ROW_OVERHEAD = 8,
    MOST_BLOCKS = 1024
};

typedef struct rdt_sweep_block {
    size_t first_state, end_state;
    double error;
    size_t policy_changes;
} block;

typedef struct task {
    rdt_bellman *bellman;
    rdt_range drift; /* how far any row's value has moved since its ceiling was set */
    bool greedy;
    rdt_asker *asker; /* the running thread's */
} task;

/* The best row so far, and the most that any row looked at may truly be worth. */
typedef struct leader {
    size_t row;
    rdt_estimate estimate;
    double ceiling;
} leader;

RDT_INLINE rdt_estimate estimate_pick(rdt_pick pick, const rdt_worth *worth) {
    return (rdt_estimate){rdt_pick_value(pick, worth), pick.error};
}

RDT_INLINE rdt_estimate exact_value(const task *job, size_t state, size_t row) {
    const rdt_bellman *bellman = job->bellman;
    return job->asker
               ? rdt_ask_row(job->asker, state, row)
               : estimate_pick(rdt_nominal_pick(bellman->model, row), &bellman->question.worth);
}

RDT_INLINE void challenge(const task *job, size_t state, size_t row, leader *best) {
    rdt_estimate estimate = exact_value(job, state, row);
    double ceiling = job->bellman->ceiling[row] = estimate.value + estimate.error;
    best->ceiling = rdt_max(best->ceiling, ceiling);
    if (estimate.value > best->estimate.value) {
        best->row = row;
        best->estimate = estimate;
    }
}

/* Lowers the ceilings above `bar` to the value of their row's pick. Returns the highest's row. */
RDT_INLINE size_t lower_ceilings(const task *job, size_t state, const rdt_host *host,
                                 size_t skipped, double bar) {
    const rdt_bellman *bellman = job->bellman;
    const rdt_model *model = bellman->model;
    size_t highest = skipped;
    double highest_ceiling = bar;
    for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++) {
        if (row == skipped)
            continue;
        double ceiling = bellman->ceiling[row] + job->drift.high;
        if (ceiling > bar && bellman->question.hostile && (!host || host->answered[row])) {
            rdt_estimate pick =
                estimate_pick(rdt_host_pick(host, model, row), &bellman->question.worth);
            ceiling = pick.value + pick.error;
        }
        bellman->ceiling[row] = ceiling;
        highest = ceiling > highest_ceiling ? row : highest;
        highest_ceiling = rdt_max(highest_ceiling, ceiling);
    }
    return highest;
}

/* The last choice goes first, and keeps its place on a tie. */
RDT_INLINE rdt_estimate best_row(const task *job, size_t state) {
    rdt_bellman *bellman = job->bellman;
    size_t incumbent = bellman->choice[state], favourite = incumbent;
    size_t row = bellman->model->first_row[state], end = bellman->model->first_row[state + 1];
    leader best = {incumbent, {-INFINITY, 0}, -INFINITY};
    double rise = job->drift.high;
    challenge(job, state, incumbent, &best);
    if (job->asker) {
        rise = 0;
        favourite = lower_ceilings(job, state, bellman->host, incumbent, best.estimate.value);
        if (favourite == incumbent)
            return best.estimate;
        challenge(job, state, favourite, &best);
    }
    for (; row < end; row++)
        if (row != incumbent && row != favourite &&
            (bellman->ceiling[row] += rise) > best.estimate.value)
            challenge(job, state, row, &best);
    bellman->choice[state] = (uint32_t)best.row;
    return (rdt_estimate){best.estimate.value,
                          rdt_max(best.estimate.error, best.ceiling - best.estimate.value)};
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

static void choose_likeliest(rdt_bellman *bellman, size_t state) {
    for (uint32_t row = bellman->model->first_row[state];
         row < bellman->model->first_row[state + 1]; row++)
        if (bellman->policy[row] > bellman->policy[bellman->choice[state]])
            bellman->choice[state] = row;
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
    choose_likeliest(bellman, state);
    return estimate;
}

RDT_INLINE rdt_estimate back_up(const task *job, size_t state) {
    const rdt_worth *worth = &job->bellman->question.worth;
    if (rdt_is_terminal(job->bellman->model, state))
        return (rdt_estimate){worth->discount * worth->values[state], 0};
    if (job->asker && job->bellman->host->binding->states.set)
        return whole_state(job, state);
    return job->greedy ? best_row(job, state) : policy_mean(job, state);
}

RDT_INLINE void back_up_states(const task *job, block *states) {
    rdt_bellman *bellman = job->bellman;
    double error = 0;
    size_t changes = 0;
    for (size_t state = states->first_state; state < states->end_state; state++) {
        uint32_t choice = bellman->choice[state];
        rdt_estimate estimate = back_up(job, state);
        bellman->result[state] = estimate.value;
        error = rdt_max(error, estimate.error);
        changes += choice != bellman->choice[state];
    }
    states->error = error;
    states->policy_changes = changes;
}

/* The nominal case is compiled apart, where no test for a plugin is left in its loops. */
RDT_VECTORISED static void back_up_block(const task *job, block *states, size_t thread) {
    const rdt_host *host = job->bellman->host;
    if (host)
        back_up_states(&(task){job->bellman, job->drift, job->greedy, host->askers[thread]},
                       states);
    else
        back_up_states(&(task){job->bellman, job->drift, job->greedy, NULL}, states);
}

static void run_block(void *context, size_t index, size_t thread) {
    const task *job = context;
    back_up_block(job, &job->bellman->blocks[index], thread);
}

static void pose(rdt_bellman *bellman, const double *values) {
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

bool rdt_bellman_sweep(rdt_bellman *bellman, const double *values, bool greedy, rdt_sweep *sweep,
                       rdt_error *error) {
    size_t states = bellman->model->states;
    double magnitude = rdt_magnitude(rdt_vector_range(values, states)), leak = 0;
    task job = {bellman, .greedy = greedy};
    if (greedy)
        job.drift = drift_to(bellman, values, magnitude);
    pose(bellman, values);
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
    if (greedy)
        bellman->last_error = sweep->error;
    return true;
}

bool rdt_bellman_backup(rdt_bellman *bellman, const double *values, size_t state,
                        rdt_error *error) {
    double leak;
    pose(bellman, values);
    bellman->choice[state] = bellman->model->first_row[state];
    back_up_block(&(task){bellman, {-INFINITY, INFINITY}, .greedy = true},
                  &(block){state, .end_state = state + 1}, 0);
    return !bellman->host || rdt_host_review(bellman->host, &leak, error);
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
    double leak;
    if (!bellman->host || bellman->host->binding->states.set)
        return true;
    rdt_team_run(&bellman->team, bellman->block_count, answer_block, bellman);
    return rdt_host_review(bellman->host, &leak, error);
}

static size_t work_before(const rdt_model *model, size_t state) {
    size_t row = model->first_row[state];
    return model->row[row].first + ROW_OVERHEAD * row + state;
}

static size_t first_state_past(const rdt_model *model, size_t work) {
    size_t low = 0, high = model->states;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (work_before(model, middle) < work)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool cut_blocks(rdt_bellman *bellman, rdt_error *error) {
    const rdt_model *model = bellman->model;
    size_t work = work_before(model, model->states), count = 1;
    while (count < MOST_BLOCKS && work / count >= 2 * (size_t)BLOCK_WORK)
        count *= 2;
    if (!RDT_NEW(bellman->blocks, count, error))
        return false;
    bellman->block_count = count;
    for (size_t i = 0; i < count; i++)
        bellman->blocks[i] = (block){first_state_past(model, work * i / count),
                                     .end_state = first_state_past(model, work * (i + 1) / count)};
    return true;
}

static bool set_policy(rdt_bellman *bellman, const rdt_binding *binding, const double *policy,
                       rdt_error *error) {
    const rdt_model *model = bellman->model;
    memcpy(bellman->choice, model->first_row, model->states * sizeof *bellman->choice);
    if (!policy)
        return !binding || !binding->states.set || RDT_NEW(bellman->policy, model->rows, error);
    if (!(bellman->policy = rdt_policy_copy(model, policy, error)))
        return false;
    for (size_t state = 0; state < model->states; state++)
        choose_likeliest(bellman, state);
    return true;
}

bool rdt_bellman_open(rdt_bellman *bellman, const rdt_model *model, const rdt_binding *binding,
                      const rdt_options *options, const double *policy, rdt_error *error) {
    *bellman = (rdt_bellman){model,
                             .question = {{NULL, options->discount, options->minimize ? -1 : 1},
                                          .hostile = options->nature == RDT_NATURE_WORST},
                             .last_error = INFINITY};
    if (!cut_blocks(bellman, error) || !RDT_NEW(bellman->choice, model->states, error) ||
        !RDT_NEW(bellman->result, model->states, error) ||
        !RDT_NEW(bellman->change, model->states, error) ||
        !RDT_NEW(bellman->last_values, model->states, error) ||
        !RDT_NEW(bellman->ceiling, model->rows, error) ||
        !set_policy(bellman, binding, policy, error))
        return false;
    bellman->team =
        rdt_team_of(binding && binding->serial ? 1 : options->threads, bellman->block_count);
    return !binding || (bellman->host = rdt_host_new(binding, bellman->team.threads, error));
}

void rdt_bellman_close(rdt_bellman *bellman) {
    rdt_host_free(bellman->host);
    free(bellman->choice);
    free(bellman->policy);
    free(bellman->result);
    free(bellman->change);
    free(bellman->ceiling);
    free(bellman->last_values);
    free(bellman->blocks);
}
