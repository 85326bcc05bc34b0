#include "nature/row_call.h"

#include <stdlib.h>
#include <string.h>

const char rdt_no_room[] = "out of memory";

/* A smaller gap is shown as this one, since a plugin may square it. */
static const double least_gap = 1e-100;

static bool is_listed(const rdt_row *call, uint32_t state) {
    const uint32_t *next = call->next;
    for (size_t count = call->listed; count > 1; count -= count / 2)
        next += next[count / 2] <= state ? count / 2 : 0;
    return *next == state;
}

/* Moves the call into the asker's buffers, and appends the best states that the row omits. */
static void append_unlisted(rdt_asker *asker, rdt_row *call, size_t row, double *z) {
    const rdt_host *host = asker->host;
    const rdt_worth *worth = &host->question.worth;
    size_t count = call->listed + host->binding->unlisted[row];
    double reward = rdt_unlisted_reward(host->binding, row);
    double *p = asker->p + asker->used;
    uint32_t *next = asker->next + asker->used;
    call->next = memcpy(next, call->next, call->listed * sizeof *next);
    call->p = call->p ? memcpy(p, call->p, call->listed * sizeof *p) : NULL;
    call->q = asker->q + asker->used;
    for (const uint32_t *state = host->ranking; call->count < count; state++)
        if (!is_listed(call, *state)) {
            next[call->count] = *state;
            p[call->count] = 0;
            z[call->count++] =
                rdt_nature_sign(host) * rdt_worth_of(worth, call->state, *state, reward);
        }
}

RDT_INLINE void gather_on_any_scale(const rdt_host *host, size_t state, size_t row, double *z) {
    rdt_model_row stored = host->model->row[row];
    for (size_t i = 0; i < stored.count; i++)
        z[i] = rdt_nature_sign(host) * rdt_worth_of(&host->question.worth, state,
                                                    host->model->next[stored.first + i],
                                                    rdt_entry_reward(host->model, stored, i));
}

RDT_INLINE void read_ahead(const double *entries, size_t count) {
    for (size_t i = 0; i < count; i += 8)
        __builtin_prefetch(entries + i + RDT_READ_AHEAD);
}

/* Runs a statement that may be repeated for each `i` below `count`, which is at least 8. The last
 * vector overlaps the one before, where a scalar tail would cost as much as the rest of the row. */
#define FOR_RUN(i, count, statement)                                                               \
    for (size_t done = 0; done < (count); done += 8) {                                             \
        size_t start = done + 8 < (count) ? done : (count)-8;                                      \
        RDT_PRAGMA(omp simd)                                                                       \
        for (size_t lane = 0; lane < 8; lane++) {                                                  \
            size_t i = start + lane;                                                               \
            statement;                                                                             \
        }                                                                                          \
    }

RDT_INLINE void gather_plain(const rdt_host *host, size_t row, double *z) {
    const rdt_model *model = host->model;
    rdt_model_row stored = model->row[row];
    size_t count = stored.count;
    const uint32_t *next = model->next + stored.first;
    const double *values = host->question.worth.values;
    const double *reward = stored.one_reward ? NULL : model->reward + stored.first;
    double discount = rdt_nature_sign(host) * host->question.worth.discount;
    double sign = rdt_nature_sign(host) * host->question.worth.reward_sign;
    double common = sign * stored.reward;
    if (count >= RDT_LONG_ROW && stored.consecutive) {
        rdt_prefetch_later_run(model, row);
        values += next[0];
        if (reward) {
            read_ahead(reward, count);
            FOR_RUN(i, count, z[i] = sign * reward[i] + discount * values[i]);
        } else {
            FOR_RUN(i, count, z[i] = common + discount * values[i]);
        }
    } else if (reward) {
        for (size_t i = 0; i < count; i++)
            z[i] = sign * reward[i] + discount * values[next[i]];
    } else {
        for (size_t i = 0; i < count; i++)
            z[i] = common + discount * values[next[i]];
    }
}

RDT_INLINE void open_call(rdt_asker *asker, rdt_row *call, size_t state, size_t row, double *q) {
    const rdt_host *host = asker->host;
    double *z = asker->z + asker->used;
    rdt_aim_call(call, host->binding->model, rdt_whole_state(host->binding, state),
                 rdt_whole_row(host->binding, row));
    if (host->question.worth.scale == RDT_PLAIN)
        gather_plain(host, row, z);
    else
        gather_on_any_scale(host, state, row, z);
    call->z = z;
    call->q = q;
    call->hint = &host->row_hints[row];
    call->accuracy = rdt_accuracy_at(&host->question, state);
    call->error = 0;
    if (host->opened && host->binding->unlisted[row])
        append_unlisted(asker, call, row, z);
    asker->used += call->count;
}

rdt_estimate rdt_refuse_answer(rdt_asker *asker, const char *failure, size_t state, size_t row) {
    if (!asker->failure) {
        asker->failure = failure;
        asker->failure_site =
            rdt_row_site(state, row == RDT_NONE ? row : rdt_whole_row(asker->host->binding, row));
    }
    return (rdt_estimate){0, 0};
}

/* Stores only the unlisted states that got mass, so that the cache stays as sparse as the answer.
 */
static bool keep_opened(rdt_entries *opened, const rdt_row *call) {
    uint32_t count = 0;
    for (size_t i = call->listed; i < call->count; i++)
        count += call->q[i] != 0;
    rdt_error ignored;
    if (!rdt_entries_reset(opened, count, &ignored))
        return false;
    for (size_t i = call->listed; i < call->count; i++)
        if (call->q[i] != 0) {
            opened->chance[opened->count] = call->q[i];
            opened->next[opened->count++] = call->next[i];
        }
    return true;
}

/* The expected reward, as a change from the nominal one, so that q = p gives that one exactly. */
RDT_INLINE rdt_estimate reward_of(const rdt_host *host, const rdt_row *call, size_t row,
                                  double defect) {
    rdt_model_row stored = host->model->row[row];
    const double *q = call->q, *p = call->p;
    double base = stored.reward, change = 0, size = 0;
    if (!stored.one_reward) {
        const double *reward = host->model->reward + stored.first;
        const double *from = p ? p : q;
        RDT_FOR_ROW(i, call->listed, reduction(+ : change) reduction(max : size), {
            change += (q[i] - from[i]) * (reward[i] - base);
            size = rdt_max(size, fabs(reward[i]));
        });
        change = p ? change : rdt_dot(q, reward, call->listed) - base;
    }
    for (size_t i = call->listed; i < call->count; i++) {
        double reward = rdt_unlisted_reward(host->binding, row);
        change += q[i] * (reward - (p || stored.one_reward ? base : 0));
        size = rdt_max(size, reward == base ? 0 : fabs(reward) + fabs(base));
    }
    return (rdt_estimate){base + change,
                          size * (2 * defect + DBL_EPSILON * (8 + (double)call->count))};
}

/* What nature pays becomes part of its pick's reward, so that all who value the pick count it. */
static bool charge_penalty(rdt_host *host, const rdt_row *call, size_t row) {
    double penalty = host->binding->set->plugin.penalty(call);
    rdt_estimate *reward = &host->reward[row];
    host->penalty[row] = penalty * rdt_nature_sign(host) / host->question.worth.reward_sign;
    reward->error += 2 * DBL_EPSILON * (fabs(reward->value) + fabs(host->penalty[row]));
    reward->value += host->penalty[row];
    return isfinite(penalty);
}

RDT_INLINE rdt_estimate accept_call(rdt_asker *asker, const rdt_row *call, size_t row) {
    if (asker->failure)
        return (rdt_estimate){0, 0};
    rdt_host *host = asker->host;
    const double *q = call->q;
    double sum = 0, size = 0;
    RDT_FOR_ROW(i, call->count, reduction(+ : sum, size), {
        sum += q[i];
        size += fabs(q[i]);
    });
    double defect = fabs(sum - 1) + (size - sum);
    if (!(defect <= RDT_MOST_DEFECT))
        return rdt_refuse_answer(asker,
                                 isnan(sum) ? "the plugin's answer holds NaN"
                                            : "the plugin's answer is no distribution: it has a "
                                              "negative entry, or does not sum to one",
                                 call->state, row);
    if (!(call->error >= 0))
        return rdt_refuse_answer(asker, "the plugin reports an error that is negative or NaN",
                                 call->state, row);
    asker->defect = rdt_max(asker->defect, defect);
    if (call->count > call->listed) {
        memcpy(host->q[row], q, call->listed * sizeof *q);
        if (!keep_opened(&host->opened[row], call))
            return rdt_refuse_answer(asker, rdt_no_room, call->state, row);
    }
    if (host->reward) {
        host->reward[row] = reward_of(host, call, row, defect);
        if (host->penalty && !charge_penalty(host, call, row))
            return rdt_refuse_answer(
                asker, "the plugin's penalty fails, or is not finite, for its own answer",
                call->state, row);
    }
    host->answered[row] = RDT_ANSWERED;
    if (host->question.worth.scale != RDT_PLAIN)
        return (rdt_estimate){rdt_nature_sign(host) * rdt_dot(q, call->z, call->count),
                              call->error};
    rdt_estimate estimate =
        rdt_estimate_pick(rdt_host_pick(host, host->model, row), &host->question.worth);
    estimate.error += call->error;
    return estimate;
}

RDT_INLINE void call_plugin(rdt_asker *asker, rdt_row *call, size_t row) {
    if (asker->failure)
        return;
    rdt_arguments_fill(&asker->arguments, call, rdt_whole_row(asker->host->binding, row));
    call->error = 0;
    call->slope = NAN;
    const char *failure = asker->host->binding->rows.set->plugin.worst(call);
    if (failure)
        rdt_refuse_answer(asker, failure, call->state, row);
}

/* Picks take room only as rows are asked about, since many never are. */
RDT_INLINE double *room_for_pick(rdt_asker *asker, size_t state, size_t row) {
    const rdt_host *host = asker->host;
    if (host->q[row] || (host->q[row] = rdt_pool_take(&asker->picks, host->model->row[row].count)))
        return host->q[row];
    rdt_refuse_answer(asker, rdt_no_room, rdt_whole_state(host->binding, state), row);
    return asker->q + asker->used;
}

RDT_VECTORISED static double take_glance(rdt_asker *asker, size_t state, size_t row) {
    rdt_row *call = &asker->rows->call;
    double low = -INFINITY, high = INFINITY;
    asker->used = 0;
    open_call(asker, call, state, row, NULL);
    rdt_arguments_fill(&asker->arguments, call, rdt_whole_row(asker->host->binding, row));
    if (call->p)
        read_ahead(call->p, call->listed);
    asker->host->binding->rows.set->plugin.glance(call, &low, &high);
    return !(low <= high) ? INFINITY : asker->host->question.hostile ? high : -low;
}

RDT_VECTORISED static void open_one(rdt_asker *asker, rdt_row *call, size_t state, size_t row) {
    open_call(asker, call, state, row, room_for_pick(asker, state, row));
}

RDT_VECTORISED static rdt_estimate accept_one(rdt_asker *asker, const rdt_row *call, size_t row) {
    return accept_call(asker, call, row);
}

/* Each step reads what the last has just written, in another width, and would wait for it to reach
 * the cache. Taking several rows through each step fills that wait. */
RDT_VECTORISED static void ask_rows(rdt_asker *asker, rdt_query *queries, size_t count) {
    asker->used = 0;
    for (size_t i = 0; i < count; i++)
        open_call(asker, &asker->rows[i].call, queries[i].state, queries[i].row,
                  room_for_pick(asker, queries[i].state, queries[i].row));
    for (size_t i = 0; i < count; i++)
        call_plugin(asker, &asker->rows[i].call, queries[i].row);
    for (size_t i = 0; i < count; i++)
        queries[i].estimate = accept_call(asker, &asker->rows[i].call, queries[i].row);
}

/* Some compilers can clone only a function that is private to its file, hence the wrappers. */

void rdt_open_call(rdt_asker *asker, rdt_row *call, size_t state, size_t row) {
    open_one(asker, call, state, row);
}

rdt_estimate rdt_make_call(rdt_asker *asker, rdt_row *call, size_t row) {
    call_plugin(asker, call, row);
    return accept_one(asker, call, row);
}

rdt_estimate rdt_accept_call(rdt_asker *asker, const rdt_row *call, size_t row) {
    return accept_one(asker, call, row);
}

void rdt_ask_rows(rdt_asker *asker, rdt_query *queries, size_t count) {
    ask_rows(asker, queries, count);
}

static double gap_if_hidden(rdt_range range) {
    return range.high - range.low < DBL_MIN ? range.high - range.low : 0;
}

double rdt_hidden_gap(const rdt_row *call) {
    rdt_range all = {INFINITY, -INFINITY}, support = all;
    for (size_t i = 0; i < call->count; i++) {
        double z = call->z[i];
        all = (rdt_range){rdt_min(all.low, z), rdt_max(all.high, z)};
        if (!call->p || call->p[i] > 0)
            support = (rdt_range){rdt_min(support.low, z), rdt_max(support.high, z)};
    }
    return rdt_max(gap_if_hidden(all), gap_if_hidden(support));
}

rdt_estimate rdt_ask_row(rdt_asker *asker, size_t state, size_t row) {
    rdt_query query = {(uint32_t)state, .row = (uint32_t)row};
    ask_rows(asker, &query, 1);
    if (asker->host->question.worth.scale != RDT_PLAIN)
        query.estimate.error += rdt_hidden_gap(&asker->rows->call);
    return query.estimate;
}

/* The plugin is shown worths of 0 and the gap. Its rounding is then in proportion to the gap, so an
 * answer that is exact for this gap is exact for any other of the same sign. */
double rdt_ask_pair(rdt_asker *asker, size_t state, size_t row, double gap) {
    rdt_host *host = asker->host;
    rdt_row *call = &asker->rows->call;
    double shown = gap == 0 ? 0 : copysign(rdt_max(fabs(gap), least_gap), gap);
    asker->used = 0;
    open_call(asker, call, state, row, room_for_pick(asker, state, row));
    asker->z[0] = rdt_max(-rdt_nature_sign(host) * shown, 0);
    asker->z[1] = rdt_max(rdt_nature_sign(host) * shown, 0);
    call_plugin(asker, call, row);
    double error = accept_call(asker, call, row).error;
    if (error == 0 && gap != 0 && !asker->failure)
        host->answered[row] = rdt_end_for(host, gap);
    return error == 0 || shown == gap ? error : error / shown * gap + DBL_TRUE_MIN;
}

double rdt_glance_at_row(rdt_asker *asker, size_t state, size_t row) {
    return take_glance(asker, state, row);
}
