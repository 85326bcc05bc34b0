/* The Bellman residual Tv - v without a discount, summed as the mean of r + v(next) - v(state). A
 * loop among equal values then comes to exactly 0, and rounding scales with the differences and not
 * with the values. */
#ifndef RDT_BELLMAN_RESIDUAL_H
#define RDT_BELLMAN_RESIDUAL_H

#include "bellman/operator.h"

/* Below this, what a product loses to underflow may exceed its rounding. */
#define RDT_NEAR_UNDERFLOW 1e-290

/* Of a row, or of a mixture of rows. */
typedef struct rdt_residual {
    double value, error;
    double leaving;  /* the chance of moving to another state */
    double infinite; /* on the Jacobi scale: an infinite value that has a chance, or 0 */
} rdt_residual;

/* The worths, on the posed scale, of the transitions that have a chance. */
typedef struct rdt_terms {
    rdt_range range;
    bool paid; /* one of them has a reward */
} rdt_terms;

/* Of the policy's rows. Nature answers each first, unless `asker` is NULL. */
rdt_residual rdt_policy_residual(const rdt_bellman *bellman, rdt_asker *asker, size_t state);
/* The backup of a state for an s-rectangular set. */
rdt_estimate rdt_coupled_residual(const rdt_bellman *bellman, rdt_asker *asker,
                                  const rdt_movers *movers, size_t state);
rdt_terms rdt_row_terms(const rdt_bellman *bellman, size_t state, size_t row);
rdt_terms rdt_policy_terms(const rdt_bellman *bellman, size_t state);
/* Whether nature is indifferent in each of the state's rows. */
bool rdt_is_indifferent_state(const rdt_bellman *bellman, size_t state);

/* Whether all successors are worth the same, so that the row's pick is as good as any. */
RDT_INLINE bool rdt_is_indifferent(const rdt_host *host, const double *values, size_t row) {
    rdt_model_row stored = host->model->row[row];
    const uint32_t *next = host->model->next + stored.first;
    if (host->opened)
        return false;
    for (size_t i = 1; i < stored.count; i++)
        if (values[next[i]] != values[next[0]])
            return false;
    return stored.count == 1 || (stored.one_reward && rdt_host_allows_pick(host, row));
}

/* Makes the row's pick nature's answer, and returns its error. She is asked only if need be. */
RDT_INLINE double rdt_answer_row(const rdt_host *host, rdt_asker *asker, const rdt_worth *worth,
                                 size_t state, size_t row) {
    const rdt_model *model = host->model;
    rdt_model_row stored = model->row[row];
    if (rdt_is_indifferent(host, worth->values, row))
        return 0;
    if (stored.count != 2 || !stored.one_reward || host->opened || host->penalty)
        return rdt_ask_row(asker, state, row).error;
    const uint32_t *next = model->next + stored.first;
    double gap = worth->values[next[1]] - worth->values[next[0]];
    return host->answered[row] == rdt_end_for(host, gap) ? 0 : rdt_ask_pair(asker, state, row, gap);
}

typedef struct rdt_residual_sums {
    rdt_residual residual;
    double size, largest; /* the mean and the greatest size of a term */
} rdt_residual_sums;

RDT_INLINE void rdt_add_term(rdt_residual_sums *sums, const rdt_worth *worth, bool robust,
                             size_t state, size_t next, double chance, double reward) {
    double term = rdt_worth_of(worth, state, next, reward);
    chance = robust ? rdt_max(chance, 0) : chance;
    sums->residual.value += chance * term;
    sums->size += chance * (fabs(term) +
                            2 * fabs(worth->reward_sign * reward) * (worth->scale != RDT_GRADED));
    if (robust)
        sums->largest = rdt_max(sums->largest, chance > 0 ? fabs(term) : 0);
    if (worth->scale != RDT_JACOBI)
        return;
    sums->residual.leaving += chance * (next != state);
    if (worth->has_infinite && chance > 0 && fabs(worth->values[next]) >= RDT_HUGE)
        sums->residual.infinite = worth->values[next];
}

/* The rounding error of a mean of `count` terms. Nature's chances may be off by a few last bits,
 * which can go to the largest term. */
RDT_INLINE double rdt_rounding(uint32_t count, double size, double largest) {
    double error = DBL_EPSILON * ((2 + count / 2.0) * size + 4 * largest);
    return __builtin_expect(size < RDT_NEAR_UNDERFLOW && largest > 0, false)
               ? error + (count + 1) * DBL_TRUE_MIN
               : error;
}

/* A nominal row's expected reward is known, with an error of 0 if it pays nothing. */
RDT_INLINE rdt_residual rdt_nominal_residual(const rdt_model *model, const rdt_worth *worth,
                                             size_t state, size_t row) {
    rdt_model_row stored = model->row[row];
    const uint32_t *next = model->next + stored.first;
    const double *chance = rdt_listed(model, stored).chance, *values = worth->values;
    rdt_residual sum = {.value = worth->reward_sign * stored.reward};
    double own = values[state], size = fabs(sum.value);
    if (!stored.one_reward)
        size = 2 * fabs(worth->reward_sign) * model->reward_size[row];
    for (size_t i = 0; i < stored.count; i++) {
        double term = chance[i] * (values[next[i]] - own);
        sum.value += term;
        size += fabs(term);
        sum.leaving += next[i] != state ? chance[i] : 0;
    }
    for (size_t i = 0; worth->has_infinite && i < stored.count; i++)
        if (chance[i] > 0 && fabs(values[next[i]]) >= RDT_HUGE)
            sum.infinite = values[next[i]];
    bool underflows = false;
    for (size_t i = 0; size < RDT_NEAR_UNDERFLOW && i < stored.count; i++)
        underflows |= chance[i] > 0 && values[next[i]] != own;
    sum.error = rdt_rounding(stored.count, size, underflows ? DBL_TRUE_MIN : 0);
    return sum;
}

RDT_INLINE rdt_residual rdt_pick_residual(const rdt_host *host, const rdt_model *model,
                                          const rdt_worth *worth, size_t state, size_t row) {
    if (!host && worth->scale != RDT_GRADED)
        return rdt_nominal_residual(model, worth, state, row);
    rdt_pick pick = rdt_host_pick(host, model, row);
    rdt_successors opened = rdt_successors_of(pick.opened);
    rdt_model_row stored = model->row[row];
    rdt_residual_sums sums = {0};
    for (size_t i = 0; i < pick.listed.count; i++)
        rdt_add_term(&sums, worth, host, state, pick.listed.next[i], pick.listed.chance[i],
                     rdt_entry_reward(model, stored, i));
    for (size_t i = 0; host && i < opened.count; i++)
        rdt_add_term(&sums, worth, true, state, opened.next[i], opened.chance[i],
                     rdt_unlisted_reward(host->binding, row));
    sums.residual.error = rdt_rounding(pick.listed.count + opened.count, sums.size, sums.largest);
    return sums.residual;
}

/* The same after nature's answer. */
RDT_INLINE rdt_residual rdt_row_residual(const rdt_bellman *bellman, rdt_asker *asker,
                                         const rdt_worth *worth, size_t state, size_t row) {
    double error = asker ? rdt_answer_row(bellman->host, asker, worth, state, row) : 0;
    if (asker && asker->failure)
        return (rdt_residual){.leaving = 1};
    rdt_residual residual = rdt_pick_residual(bellman->host, bellman->model, worth, state, row);
    residual.error += error;
    return residual;
}

/* On the Jacobi scale the error doubles, to cover that of the chance of leaving. A loop that is
 * never left is worth idling if it is free, and else infinitely much. A row whose value cannot be
 * told from an infinite one gets an error that beats every other row, and that no caller accepts.
 */
RDT_INLINE rdt_estimate rdt_on_scale(rdt_residual residual, const rdt_worth *worth, size_t state) {
    const rdt_estimate unknown = {0, 4 * RDT_HUGE};
    if (worth->scale != RDT_JACOBI)
        return (rdt_estimate){residual.value, residual.error};
    if (worth->has_infinite && residual.infinite != 0)
        return (rdt_estimate){residual.infinite, 0};
    if (__builtin_expect(fabs(residual.value) < RDT_LARGE * residual.leaving, true))
        return residual.leaving == 1 ? (rdt_estimate){residual.value, 2 * residual.error}
                                     : (rdt_estimate){residual.value / residual.leaving,
                                                      2 * residual.error / residual.leaving};
    if (residual.leaving > 0 || (residual.error > 0 && fabs(residual.value) <= residual.error))
        return unknown;
    return (rdt_estimate){residual.value != 0 ? copysign(RDT_HUGE, residual.value)
                                              : worth->idle - worth->values[state],
                          0};
}

/* A pick's residual, with no bound on its error. Only a short row's self-loop is solved. */
RDT_INLINE double rdt_rough_step(const rdt_host *host, const rdt_model *model,
                                 const rdt_worth *worth, size_t state, size_t row) {
    rdt_model_row stored = model->row[row];
    rdt_pick pick = host ? rdt_host_pick(host, model, row)
                         : (rdt_pick){rdt_listed(model, stored), .reward = stored.reward};
    double sum = worth->reward_sign * pick.reward - worth->values[state];
    if (stored.count >= RDT_LONG_ROW)
        return sum + rdt_expectation(pick.listed, worth->values);
    bool loops = false;
    for (size_t i = 0; i < stored.count; i++) {
        sum += pick.listed.chance[i] * worth->values[pick.listed.next[i]];
        loops |= pick.listed.next[i] == state;
    }
    return worth->scale == RDT_JACOBI && __builtin_expect(loops, false)
               ? rdt_on_scale(rdt_pick_residual(host, model, worth, state, row), worth, state).value
               : sum;
}

#endif
