/* The plugins' host: puts questions to a bound set, checks the answers and keeps the last one for
 * each row. Several threads may ask about different states at once, each through its own asker. */
#ifndef RDT_NATURE_HOST_H
#define RDT_NATURE_HOST_H

#include "base/pool.h"
#include "nature/arguments.h"
#include "nature/pick.h"

typedef struct rdt_host rdt_host;

typedef struct rdt_question {
    rdt_worth worth;
    bool hostile;    /* nature lowers the worth; otherwise it raises it */
    double accuracy; /* the error that an iterative plugin may stop at... */
    double share;    /* ...and, unless it is 0, the most that this may be of the state's value */
} rdt_question;

/* A value in the agent's terms, and its error beyond the rounding that any row has. */
typedef struct rdt_estimate {
    double value, error;
} rdt_estimate;

typedef struct rdt_query {
    uint32_t state, row;
    rdt_estimate estimate;
} rdt_query;

/* What the host knows about one action during a question about its state. */
typedef struct rdt_open_row {
    rdt_row call;
    bool open, written; /* written: the plugin holds the row, and q is not yet checked */
    rdt_estimate estimate;
} rdt_open_row;

typedef struct rdt_asker {
    rdt_state state_call; /* first, so that its callbacks can find the asker */
    rdt_host *host;
    size_t state; /* of that call, in the host's model */
    rdt_arguments arguments;
    rdt_open_row *rows; /* for a batch, or for a state's actions */
    double *z, *p, *q;  /* shared out among the open rows */
    uint32_t *next;
    size_t used;
    rdt_pool picks; /* room for the picks of the rows that it is the first to ask about */

    double defect;       /* the most by which an answer missed being a distribution */
    const char *failure; /* the first, and where it happened */
    rdt_site failure_site;
} rdt_asker;

/* What is known of a row's pick. A row with two successors leaves nature a segment to choose from.
 * Her exact answer is one of its ends, and stays right while she prefers the same successor. */
typedef enum rdt_answered {
    RDT_UNANSWERED, /* the row has its nominal probabilities */
    RDT_ANSWERED,
    RDT_FAVOURS_FIRST,
    RDT_FAVOURS_SECOND
} rdt_answered;

struct rdt_host {
    const rdt_model *model; /* the binding's, or its part */
    const rdt_binding *binding;
    rdt_question question;

    uint8_t *answered;    /* an rdt_answered by row, and one more for a last terminal state */
    double **q;           /* by row: its pick; NULL until it is first asked about */
    rdt_estimate *reward; /* by row; NULL if nature cannot change any row's */
    double *penalty;      /* by row: the part of that reward which nature pays; NULL without any */
    rdt_entries *opened;  /* by row; NULL under the listed support */
    double *row_hints, *state_hints;
    uint32_t *ranking; /* the states that nature likes best */

    size_t asker_count;
    rdt_asker **askers;
};

rdt_host *rdt_host_new(const rdt_binding *binding, size_t askers, rdt_error *error);
void rdt_host_free(rdt_host *host);
/* Sets the question for the calls that follow. */
void rdt_host_pose(rdt_host *host, const rdt_question *question);
/* Reports a failure of the calls since then. `defect` is the askers' largest. */
bool rdt_host_review(const rdt_host *host, double *defect, rdt_error *error);
/* Gives a row the pick that a row of another host has. */
bool rdt_host_copy_pick(rdt_asker *asker, size_t row, const rdt_host *from, size_t from_row,
                        rdt_error *error);

/* For a set of rows. After a failure, estimates mean nothing. */
rdt_estimate rdt_ask_row(rdt_asker *asker, size_t state, size_t row);
/* The same, where residuals or grades are posed, for a row with two successors. `gap` is the
 * second's worth less the first's. Returns the error only. */
double rdt_ask_pair(rdt_asker *asker, size_t state, size_t row, double gap);
/* rdt_ask_row for up to the binding's `batch` different rows, in less time. */
void rdt_ask_rows(rdt_asker *asker, rdt_query *queries, size_t count);
/* For a plugin that has `glance`: a ceiling on the row's value, which may be infinite. */
double rdt_glance_at_row(rdt_asker *asker, size_t state, size_t row);
/* For a set of whole states. `policy` and `ceiling` start at the state's first row. The policy is
 * written unless it is fixed; the ceilings bound the nominal values from above. */
rdt_estimate rdt_ask_state(rdt_asker *asker, size_t state, double *policy, bool fixed,
                           const double *ceiling);

/* A NULL host stands for the nominal model. */
RDT_INLINE rdt_pick rdt_host_pick(const rdt_host *host, const rdt_model *model, size_t row) {
    if (!host || !host->answered[row]) {
        rdt_pick pick = rdt_nominal_pick(model, row);
        pick.listed = host ? rdt_listed(model, model->row[row]) : pick.listed;
        return pick;
    }
    rdt_model_row stored = model->row[row];
    return (rdt_pick){{host->q[row], model->next + stored.first, stored.count, stored.consecutive},
                      .opened = host->opened ? &host->opened[row] : NULL,
                      .reward = host->reward ? host->reward[row].value : stored.reward,
                      .error = host->reward ? host->reward[row].error : 0};
}

RDT_INLINE rdt_answered rdt_end_for(const rdt_host *host, double gap) {
    return (gap > 0) == host->question.hostile ? RDT_FAVOURS_FIRST : RDT_FAVOURS_SECOND;
}

/* The part of that pick's reward which nature pays. Nature's model adds it to each transition. */
RDT_INLINE double rdt_host_penalty(const rdt_host *host, size_t row) {
    return host && host->penalty && host->answered[row] ? host->penalty[row] : 0;
}

/* Whether nature could make the row's pick: its own answer, or a nominal row that the set holds. */
RDT_INLINE bool rdt_host_allows_pick(const rdt_host *host, size_t row) {
    return !host ||
           (host->binding->set->plugin.flags & RDT_HOLDS_NOMINAL && host->model->probability) ||
           host->answered[row];
}

RDT_INLINE rdt_estimate rdt_estimate_pick(rdt_pick pick, const rdt_worth *worth) {
    return (rdt_estimate){rdt_pick_value(pick, worth), pick.error * fabs(worth->reward_sign)};
}

/* All of a short row, or the start of a long one. */
RDT_INLINE void rdt_prefetch_entries(const void *first, size_t size, size_t count) {
    size_t bytes = (count < 16 ? count : 16) * size;
    __builtin_prefetch(first);
    __builtin_prefetch((const char *)first + bytes / 2);
    __builtin_prefetch((const char *)first + bytes - 1);
}

/* Starts to load a row's pick, and what it takes to ask about the row if `asks`. */
RDT_INLINE void rdt_prefetch_pick(const rdt_host *host, const rdt_model *model, size_t row,
                                  bool asks) {
    rdt_model_row stored = model->row[row];
    bool answered = host && host->answered[row];
    if (model->probability && (asks || !answered))
        rdt_prefetch_entries(model->probability + stored.first, sizeof(double), stored.count);
    if (answered)
        rdt_prefetch_entries(host->q[row], sizeof(double), stored.count);
    rdt_prefetch_entries(model->next + stored.first, sizeof(uint32_t), stored.count);
}

static inline double rdt_unlisted_reward(const rdt_binding *binding, size_t row) {
    return isnan(binding->unlisted_reward) ? binding->model->row[row].reward
                                           : binding->unlisted_reward;
}

#endif
