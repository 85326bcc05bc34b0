/* The greedy backup, on every scale, with action elimination (MacQueen, 1967).
 *
 * Each row has a ceiling, an upper bound on its value, and only a row whose ceiling beats the
 * state's best is valued exactly. Between two sweeps a ceiling rises by no more than the values do.
 * A hostile nature's last pick is still in the set, so it gives a ceiling as well, at the price of
 * a nominal row. So does the nominal row of a set that holds it, and for a long row the plugin's
 * glance. Skipping a row thus never changes the result.
 *
 * The functions are inlined into one version for each scale, with a plugin and without, so that no
 * test for either is left in their loops. That holds only while no pointer into the task reaches a
 * function that is not inlined, since the compiler must then take the scale to be unknown. */
#include <redoubt/loops.h>

/* A sanitizer's checks hide the scale too, and the inlined versions would compile for minutes. */
#ifdef __SANITIZE_ADDRESS__
#undef RDT_INLINE
#define RDT_INLINE static inline
#endif

#include "bellman/backup.h"
#include "bellman/greedy.h"
#include "bellman/soft.h"

typedef rdt_sweep_block block;

RDT_INLINE rdt_estimate exact_value(const rdt_backup_task *job, size_t state, size_t row) {
    if (rdt_is_plain(job) && job->asker)
        return rdt_ask_row(job->asker, state, row);
    if (!job->asker)
        return rdt_value_of_pick(job, job->host, state, row);
    return rdt_on_scale(rdt_row_residual(job->bellman, job->asker, &job->worth, state, row),
                        &job->worth, state);
}

/* Where one row is read, those a few states on are likely to be. */
RDT_INLINE void read_ahead(rdt_successors row) {
    __builtin_prefetch(row.chance + RDT_READ_AHEAD);
    __builtin_prefetch(row.chance + RDT_READ_AHEAD + 8);
    __builtin_prefetch(row.next + RDT_READ_AHEAD);
}

/* By the row's pick, and then by a glance. A nominal row that once proved too high is not tried. */
RDT_INLINE double lower_ceiling(const rdt_backup_task *job, const rdt_host *host, size_t state,
                                size_t row, double ceiling, double bar) {
    const rdt_bellman *bellman = job->bellman;
    bool glances = job->how.glances && bellman->model->row[row].count >= RDT_LONG_ROW &&
                   !(bellman->question.hostile && host->answered[row]);
    if (bellman->question.hostile && rdt_host_allows_pick(host, row) &&
        !(glances && ceiling < INFINITY)) {
        if (rdt_is_plain(job))
            read_ahead(rdt_host_pick(host, bellman->model, row).listed);
        rdt_estimate estimate = rdt_value_of_pick(job, host, state, row);
        ceiling = estimate.value + estimate.error;
    }
    return glances && ceiling > bar ? rdt_min(ceiling, rdt_glance_at_row(job->asker, state, row))
                                    : ceiling;
}

/* Lowers the ceilings above `bar`. Returns the highest's row. */
RDT_INLINE size_t lower_ceilings(const rdt_backup_task *job, size_t state, const rdt_host *host,
                                 size_t skipped, double bar) {
    const rdt_bellman *bellman = job->bellman;
    const rdt_model *model = bellman->model;
    size_t highest = skipped;
    double highest_ceiling = bar;
    for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++) {
        if (row == skipped)
            continue;
        double ceiling = rdt_is_plain(job) ? bellman->ceiling[row] + job->how.drift.high : INFINITY;
        if (ceiling > bar)
            ceiling = lower_ceiling(job, host, state, row, ceiling, bar);
        bellman->ceiling[row] = ceiling;
        highest = ceiling > highest_ceiling ? row : highest;
        highest_ceiling = rdt_max(highest_ceiling, ceiling);
    }
    return highest;
}

/* The row with the highest ceiling goes first, since it is likeliest to rule out the others. */
RDT_INLINE rdt_estimate best_asked_row(const rdt_backup_task *job, size_t state) {
    const rdt_bellman *bellman = job->bellman;
    size_t incumbent = bellman->choice[state], end = bellman->model->first_row[state + 1];
    rdt_leader best = rdt_first_leader(job, incumbent, exact_value(job, state, incumbent));
    size_t favourite = lower_ceilings(job, state, job->host, incumbent, best.bar);
    if (favourite != incumbent) {
        rdt_enter_row(job, favourite, exact_value(job, state, favourite), &best);
        for (size_t row = bellman->model->first_row[state]; row < end; row++)
            if (bellman->ceiling[row] > best.bar && row != incumbent && row != favourite)
                rdt_enter_row(job, row, exact_value(job, state, row), &best);
    }
    return rdt_take_leader(job, state, best);
}

RDT_INLINE rdt_estimate policy_mean(const rdt_backup_task *job, size_t state) {
    const rdt_bellman *bellman = job->bellman;
    if (!bellman->policy)
        return exact_value(job, state, bellman->choice[state]);
    if (!rdt_is_plain(job))
        return rdt_on_scale(rdt_policy_residual(bellman, job->asker, state), &job->worth, state);
    rdt_estimate mean =
        bellman->temperature > 0 ? rdt_entropy_bonus(bellman, state) : (rdt_estimate){0, 0};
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
RDT_INLINE rdt_estimate whole_state(const rdt_backup_task *job, size_t state) {
    const rdt_bellman *bellman = job->bellman;
    size_t first = bellman->model->first_row[state];
    bool opposed = job->how.movers.agent && bellman->question.hostile;
    if (opposed)
        lower_ceilings(job, state, NULL, RDT_NONE, bellman->result[state] + job->how.drift.low);
    rdt_estimate estimate =
        rdt_ask_state(job->asker, state, bellman->policy + first, !job->how.movers.agent,
                      opposed ? bellman->ceiling + first : NULL);
    rdt_bellman_choose_likeliest(bellman, state);
    return estimate;
}

RDT_INLINE rdt_estimate back_up(const rdt_backup_task *job, size_t state) {
    const rdt_bellman *bellman = job->bellman;
    if (rdt_is_plain(job) && rdt_bellman_is_stopped(bellman, state))
        return (rdt_estimate){job->worth.discount * job->worth.values[state], 0};
    if (job->asker && rdt_bellman_couples_actions(bellman)) {
        rdt_movers movers = job->how.movers;
        return rdt_is_plain(job) ? whole_state(job, state)
                                 : rdt_coupled_residual(bellman, job->asker, &movers, state);
    }
    if (!job->how.movers.agent)
        return policy_mean(job, state);
    if (rdt_is_plain(job) && bellman->temperature > 0)
        return rdt_soft_backup(bellman, job->asker, state);
    return job->asker ? best_asked_row(job, state) : rdt_best_pick(job, state);
}

RDT_INLINE void back_up_states(const rdt_backup_task *job, block *states) {
    const rdt_bellman *bellman = job->bellman;
    block tally = {states->first_state, .end_state = states->end_state};
    for (size_t state = tally.first_state; state < tally.end_state; state++) {
        uint32_t choice = bellman->choice[state];
        rdt_bellman_prefetch(bellman, job->asker ? bellman->host : NULL, state, true);
        rdt_estimate estimate = back_up(job, state);
        bellman->result[state] = estimate.value;
        tally.error = rdt_max(tally.error, estimate.error);
        tally.policy_changes += choice != bellman->choice[state];
    }
    *states = tally;
}

RDT_VECTORISED static void back_up_block(const rdt_bellman *bellman, const rdt_backups *how,
                                         block *states, size_t thread) {
    rdt_worth worth = bellman->question.worth;
    worth.scale = RDT_PLAIN;
    if (bellman->host)
        back_up_states(
            &(rdt_backup_task){bellman, *how, bellman->host, bellman->host->askers[thread], worth},
            states);
    else
        back_up_states(&(rdt_backup_task){bellman, *how, NULL, NULL, worth}, states);
}

/* Reads every nominal row in order, with no branch on a value. */
static void value_all_rows(const rdt_bellman *bellman, size_t first, size_t end) {
    const rdt_model model = *bellman->model;
    const rdt_worth worth = bellman->question.worth;
    double *ceiling = bellman->ceiling;
    for (size_t row = first; row < end; row++) {
        rdt_model_row stored = model.row[row];
        rdt_successors listed = {model.probability + stored.first, model.next + stored.first,
                                 .count = stored.count};
        read_ahead(listed);
        ceiling[row] = rdt_pick_value((rdt_pick){listed, .reward = stored.reward}, &worth);
    }
}

void rdt_stream_block(const rdt_bellman *bellman, block *states) {
    const uint32_t *first_row = bellman->model->first_row;
    const double *ceiling = bellman->ceiling;
    size_t changes = 0;
    value_all_rows(bellman, first_row[states->first_state], first_row[states->end_state]);
    for (size_t state = states->first_state, end = states->end_state; state < end; state++) {
        if (rdt_bellman_is_stopped(bellman, state)) {
            bellman->result[state] =
                bellman->question.worth.discount * bellman->question.worth.values[state];
            continue;
        }
        uint32_t choice = bellman->choice[state];
        double best = ceiling[choice];
        for (uint32_t row = first_row[state]; row < first_row[state + 1]; row++) {
            choice = ceiling[row] > best ? row : choice;
            best = rdt_max(best, ceiling[row]);
        }
        changes += choice != bellman->choice[state];
        bellman->choice[state] = choice;
        bellman->result[state] = best;
    }
    states->error = 0;
    states->policy_changes = changes;
}

void rdt_back_up_block(const rdt_bellman *bellman, const rdt_backups *how, block *states,
                       size_t thread) {
    back_up_block(bellman, how, states, thread);
}

RDT_INLINE rdt_estimate back_up_on(rdt_scale scale, const rdt_bellman *bellman,
                                   const rdt_movers *movers, size_t state, size_t thread) {
    rdt_backup_task job = {
        bellman, {*movers, .drift = {-INFINITY, INFINITY}}, .worth = bellman->question.worth};
    job.worth.scale = scale;
    if (!bellman->host)
        return back_up(&job, state);
    job.host = bellman->host;
    if (scale != RDT_PLAIN && (!movers->nature || (rdt_bellman_couples_actions(bellman) &&
                                                   rdt_is_indifferent_state(bellman, state))))
        return back_up(&job, state);
    job.asker = bellman->host->askers[thread];
    return back_up(&job, state);
}

RDT_VECTORISED static rdt_estimate
back_up_plain(const rdt_bellman *bellman, const rdt_movers *movers, size_t state, size_t thread) {
    return back_up_on(RDT_PLAIN, bellman, movers, state, thread);
}

rdt_estimate rdt_back_up(const rdt_bellman *bellman, const rdt_movers *movers, size_t state,
                         size_t thread) {
    switch (bellman->question.worth.scale) {
    case RDT_JACOBI:
        return back_up_on(RDT_JACOBI, bellman, movers, state, thread);
    case RDT_RESIDUAL:
        return back_up_on(RDT_RESIDUAL, bellman, movers, state, thread);
    case RDT_GRADED:
        return back_up_on(RDT_GRADED, bellman, movers, state, thread);
    default:
        return back_up_plain(bellman, movers, state, thread);
    }
}
