#include "bellman/long_run.h"

#include "base/error.h"
#include "bellman/chain.h"
#include "linear/renewal.h"
#include "linear/vector.h"

typedef struct study {
    size_t states;
    rdt_chain chain;
    rdt_renewal renewal;
} study;

enum {
    LARGE_CHAIN = 500
};

/* What an elimination may spend on each entry once iteration has failed too. */
static const double last_resort_work = 5e4;
/* Elimination cannot follow runs that take longer than this to come to an anchor. */
static const double longest_run = 1e270;

static bool open_study(study *work, rdt_bellman *bellman, rdt_error *error) {
    *work = (study){.states = bellman->model->states};
    return rdt_chain_open(&work->chain, bellman, error) &&
           rdt_chain_freeze(&work->chain, true, error) &&
           rdt_renewal_open(&work->renewal, &work->chain.matrix, error);
}

static void close_study(study *work) {
    rdt_renewal_close(&work->renewal);
    rdt_chain_close(&work->chain);
}

static bool check_converged(const study *work, rdt_error *error) {
    return work->renewal.converged ||
           rdt_fail(error, RDT_BAD_INPUT,
                    "the policy's chain mixes too slowly for its long run to be computed");
}

static void start_from(const study *work, const rdt_entries *start, double *x) {
    for (size_t state = 0; state < work->states; state++)
        x[state] = start->count > 0 ? 0 : 1 / (double)work->states;
    for (size_t i = 0; i < start->count; i++)
        x[start->next[i]] = start->chance[i];
}

/* Leaves in x the visits before an anchor, and at each anchor the chance of coming to its class. */
static bool follow_start(study *work, const rdt_entries *start, double *x, rdt_error *error) {
    rdt_renewal *renewal = &work->renewal;
    for (bool last = false;; last = true) {
        start_from(work, start, x);
        if (!rdt_renewal_cut(renewal, error) || !rdt_renewal_visits(renewal, x, error))
            return false;
        renewal->converged &= rdt_vector_range(x, work->states).high < longest_run;
        if (renewal->converged || renewal->exact || last)
            return check_converged(work, error);
        renewal->most_work = last_resort_work;
    }
}

bool rdt_long_run_visits(rdt_bellman *bellman, const rdt_entries *start, double discount,
                         double *visits, rdt_error *error) {
    study work;
    bool done = open_study(&work, bellman, error);
    if (done && discount < 1) {
        start_from(&work, start, visits);
        done = rdt_renewal_discounted_visits(&work.renewal, discount, visits, error) &&
               check_converged(&work, error);
    } else {
        done = done && follow_start(&work, start, visits, error);
    }
    for (size_t state = 0; done && state < work.states; state++) {
        uint32_t anchor = discount < 1 ? RDT_FAR : work.renewal.anchor[state];
        bool recurs = anchor != RDT_FAR && visits[anchor] > 0;
        visits[state] = recurs ? INFINITY : rdt_max(visits[state], 0);
    }
    close_study(&work);
    return done;
}

bool rdt_long_run_shares(rdt_bellman *bellman, const rdt_entries *start, double *shares,
                         rdt_error *error) {
    study work;
    double *entering = NULL;
    bool done = open_study(&work, bellman, error) && RDT_NEW(entering, work.states, error) &&
                follow_start(&work, start, entering, error);
    for (size_t state = 0; done && state < work.states; state++) {
        uint32_t anchor = work.renewal.anchor[state];
        shares[state] =
            anchor == RDT_FAR ? 0 : rdt_max(entering[anchor], 0) * work.renewal.share[state];
    }
    free(entering);
    close_study(&work);
    return done;
}

static bool subtract_mean(study *work, double *x, double *mean, rdt_error *error) {
    for (size_t state = 0; state < work->states; state++)
        mean[state] = x[state];
    if (!rdt_renewal_mean(&work->renewal, mean, error))
        return false;
    rdt_vector_add(x, -1, mean, 0, work->states);
    return true;
}

static bool find_bias(study *work, double *bias, double *mean, rdt_error *error) {
    for (size_t state = 0; state < work->states; state++)
        bias[state] = rdt_bellman_reward(work->chain.bellman, state);
    if (!rdt_renewal_cut(&work->renewal, error) || !subtract_mean(work, bias, mean, error))
        return false;
    for (size_t state = 0; state < work->states; state++)
        bias[state] = work->renewal.anchor[state] == state ? 0 : bias[state];
    return rdt_renewal_sum(&work->renewal, bias, error) && subtract_mean(work, bias, mean, error);
}

bool rdt_long_run_bias(rdt_bellman *bellman, bool thorough, double *bias, bool *found,
                       rdt_error *error) {
    study work;
    double *mean = NULL;
    bool done = open_study(&work, bellman, error) && RDT_NEW(mean, work.states, error);
    work.renewal.most_work *= thorough || work.states < LARGE_CHAIN;
    done = done && find_bias(&work, bias, mean, error);
    *found = done && work.renewal.converged &&
             rdt_magnitude(rdt_vector_range(bias, work.states)) < RDT_LARGE;
    free(mean);
    close_study(&work);
    return done;
}
