/* The choice of a state's best row, which backup.c builds on. It is inline, so that a loop over
 * states with short nominal rows can do without a call for each. */
#ifndef RDT_BELLMAN_GREEDY_H
#define RDT_BELLMAN_GREEDY_H

#include "bellman/backup.h"
#include "bellman/residual.h"

typedef struct rdt_backup_task {
    const rdt_bellman *bellman;
    rdt_backups how;
    const rdt_host *host;
    rdt_asker *asker; /* the running thread's; NULL unless nature moves */
    rdt_worth worth;  /* a copy, which no store to an array can be feared to change */
} rdt_backup_task;

/* The best row so far. */
typedef struct rdt_leader {
    size_t row;
    rdt_estimate estimate;
    double bar;     /* which another row must beat */
    double ceiling; /* the most that any row looked at may truly be worth */
} rdt_leader;

RDT_INLINE bool rdt_is_plain(const rdt_backup_task *job) {
    return job->worth.scale == RDT_PLAIN;
}

/* The row's value with nature's pick as it stands, or with none if `host` is NULL. */
RDT_INLINE rdt_estimate rdt_value_of_pick(const rdt_backup_task *job, const rdt_host *host,
                                          size_t state, size_t row) {
    const rdt_model *model = job->bellman->model;
    if (!rdt_is_plain(job) && job->how.rough)
        return (rdt_estimate){rdt_rough_step(host, model, &job->worth, state, row), 0};
    return rdt_is_plain(job) ? rdt_estimate_pick(rdt_host_pick(host, model, row), &job->worth)
                             : rdt_on_scale(rdt_pick_residual(host, model, &job->worth, state, row),
                                            &job->worth, state);
}

/* Residuals are compared by the most that they may be, so that the row which fails a certificate's
 * check is the one that is chosen. */
RDT_INLINE void rdt_enter_row(const rdt_backup_task *job, size_t row, rdt_estimate estimate,
                              rdt_leader *best) {
    double ceiling = estimate.value + estimate.error;
    double score = rdt_is_plain(job) ? estimate.value : ceiling;
    if (rdt_is_plain(job) || job->asker)
        job->bellman->ceiling[row] = ceiling;
    best->ceiling = rdt_max(best->ceiling, ceiling);
    if (score > best->bar + (rdt_is_plain(job) ? 0 : job->how.movers.doubt * estimate.error))
        *best = (rdt_leader){row, estimate, score, best->ceiling};
}

/* The last choice is valued first, and keeps its place on a tie. */
RDT_INLINE rdt_leader rdt_first_leader(const rdt_backup_task *job, size_t row,
                                       rdt_estimate estimate) {
    rdt_leader best = {row, estimate, -INFINITY, -INFINITY};
    rdt_enter_row(job, row, estimate, &best);
    best.bar = rdt_is_plain(job) ? best.bar : best.ceiling + job->how.movers.margin;
    return best;
}

RDT_INLINE rdt_estimate rdt_take_leader(const rdt_backup_task *job, size_t state, rdt_leader best) {
    job->bellman->choice[state] = (uint32_t)best.row;
    if (rdt_is_plain(job))
        best.estimate.error = rdt_max(best.estimate.error, best.ceiling - best.estimate.value);
    else if (job->bellman->policy)
        rdt_bellman_choose(job->bellman, state, best.row);
    return best.estimate;
}

/* With nature frozen, or absent. */
RDT_INLINE rdt_estimate rdt_best_pick(const rdt_backup_task *job, size_t state) {
    const rdt_bellman *bellman = job->bellman;
    size_t incumbent = bellman->choice[state], end = bellman->model->first_row[state + 1];
    rdt_leader best =
        rdt_first_leader(job, incumbent, rdt_value_of_pick(job, job->host, state, incumbent));
    for (size_t row = bellman->model->first_row[state]; row < end; row++)
        if (row != incumbent &&
            (!rdt_is_plain(job) || (bellman->ceiling[row] += job->how.drift.high) > best.bar))
            rdt_enter_row(job, row, rdt_value_of_pick(job, job->host, state, row), &best);
    return rdt_take_leader(job, state, best);
}

RDT_INLINE rdt_estimate rdt_back_up_picks(const rdt_bellman *bellman, rdt_scale scale,
                                          const rdt_host *host, rdt_backups how, size_t state) {
    rdt_backup_task job = {bellman, how, host, .worth = bellman->question.worth};
    job.worth.scale = scale;
    return how.movers.agent ? rdt_best_pick(&job, state)
                            : rdt_value_of_pick(&job, host, state, bellman->choice[state]);
}

/* Nature has no say in a state whose rows have one successor each, as most do in a protocol. */
RDT_INLINE bool rdt_is_deterministic(const rdt_host *host, size_t state) {
    const rdt_model *model = host->model;
    size_t first = model->first_row[state], end = model->first_row[state + 1];
    return model->row[end].first - model->row[first].first == end - first && !host->opened;
}

/* rdt_back_up on the residual or the Jacobi scale, whichever was posed. It is inline where the
 * agent plays one row and nature is not asked. A `rough` backup leaves its rounding out of the
 * error, and with nature frozen it reads the listed successors only. */
RDT_INLINE rdt_estimate rdt_back_up_inline(const rdt_bellman *bellman, rdt_scale scale,
                                           rdt_movers movers, size_t state, size_t thread,
                                           bool rough) {
    const rdt_host *host = bellman->host;
    rdt_backups how = {.movers = movers, .rough = rough};
    if (movers.agent || rdt_bellman_is_pure(bellman, state)) {
        if (!host || rdt_is_deterministic(host, state))
            return rdt_back_up_picks(bellman, scale, NULL, how, state);
        if (rough && !movers.nature)
            return rdt_back_up_picks(bellman, scale, host, how, state);
    }
    return rdt_back_up(bellman, &movers, state, thread);
}

/* Nature reads a row's pick, or the set's parameters if she has made none. */
RDT_INLINE void rdt_prefetch_answers(const rdt_host *host, size_t state) {
    const rdt_model *model = host->model;
    if (rdt_is_deterministic(host, state))
        return;
    size_t row = model->first_row[state];
    if (host->answered[row])
        __builtin_prefetch(host->q[row]);
    else
        rdt_prefetch_arguments(host->binding, rdt_whole_row(host->binding, row));
}

/* Starts to load what the backups of a list of states will read a few places on. Each address
 * depends on the last, so a state is prepared in three stages. */
RDT_INLINE void rdt_prefetch_states(const rdt_bellman *bellman, const uint32_t *states,
                                    size_t count, size_t place) {
    const rdt_model *model = bellman->model;
    if (!states || place + 3 * (size_t)RDT_LOOKAHEAD >= count)
        return;
    size_t far = states[place + 3 * (size_t)RDT_LOOKAHEAD];
    __builtin_prefetch(&model->first_row[far]);
    __builtin_prefetch(&bellman->choice[far]);
    __builtin_prefetch(&bellman->question.worth.values[far]);
    const uint32_t *rows = &model->first_row[states[place + 2 * (size_t)RDT_LOOKAHEAD]];
    __builtin_prefetch(&model->row[rows[0]]);
    __builtin_prefetch(&model->row[rows[1]]);
    size_t near = states[place + RDT_LOOKAHEAD], first = model->row[model->first_row[near]].first;
    __builtin_prefetch(model->next + first);
    if (model->probability)
        __builtin_prefetch(model->probability + first);
    if (!bellman->host)
        return;
    __builtin_prefetch(&bellman->host->answered[rows[0]]);
    __builtin_prefetch(&bellman->host->q[rows[0]]);
    __builtin_prefetch(&bellman->ceiling[rows[0]]);
    rdt_prefetch_answers(bellman->host, near);
}

#endif
