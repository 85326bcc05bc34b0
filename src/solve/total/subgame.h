/* Some states of `total` or `reach` whose values are wanted, given the values of all others. It is
 * a game between the agent and nature, who may also be on one side.
 *
 * Values are in the agent's terms. The side that wants them high is called 1, and the other -1. */
#ifndef RDT_SOLVE_TOTAL_SUBGAME_H
#define RDT_SOLVE_TOTAL_SUBGAME_H

#include "bellman/greedy.h"
#include "linear/wide.h"
#include "solve/run.h"
#include "solve/schedule.h"

/* What all subgames of one problem share. */
typedef struct rdt_rules {
    double idle;    /* what a run is worth that goes on for ever with no rewards: 0 or infinite */
    rdt_range caps; /* on any value, from the rewards' signs */
    bool chances;   /* the objective is `reach` */
} rdt_rules;

/* An amount that is at most `absolute`, and at most `relative` times the value. */
typedef struct rdt_allowance {
    double absolute, relative;
} rdt_allowance;

/* The largest error of some values, against three yardsticks. Where rewards have one sign, each
 * passes through the Bellman operator without growing. */
typedef struct rdt_errors {
    double absolute;
    double relative; /* over |value| + RDT_TINY */
    double blended;  /* over |value| + RDT_KNEE */
} rdt_errors;

/* The value at which nine digits are the default tolerance. */
#define RDT_KNEE (RDT_DEFAULT_TOLERANCE / RDT_NINE_DIGITS)

typedef struct rdt_subgame {
    rdt_run *run;
    const rdt_rules *rules;
    rdt_bellman *bellman;
    size_t thread; /* whose asker it uses */

    /* Its states are those of the list, or all if that is NULL, less any that are settled. */
    const uint32_t *states;
    size_t count;
    bool *settled;  /* by state; may be NULL */
    double *values; /* by state */

    rdt_allowance goal; /* for each value's error... */
    double floor;       /* ...but no less than this share of the value */
    rdt_errors errors;  /* as proved; the policy earns each value to within them too */

    /* One subgame at a time may add to the trace, and only its iterations count to the limit. */
    bool traced;
    const rdt_part *part; /* if `bellman` is a part's */
} rdt_subgame;

/* Whether the state may pay a reward of that sign. */
bool rdt_may_pay(const rdt_bellman *bellman, size_t state, double sign);

/* How far outwards a bound need move at a state that was just backed up. In a free loop any padding
 * would add up for ever. No state there needs more than its best successor has, and with that the
 * loop levels out exactly. */
double rdt_most_step(const rdt_subgame *game, double side, const rdt_wide *bound, size_t state);

/* Backs up all states on the residual scale, with a margin that follows their values. Values with
 * tails need the listed support, and `shown` as scratch. */
bool rdt_subgame_sweep(const rdt_subgame *game, const rdt_wide *values, double *shown,
                       rdt_movers movers, double relative_margin, rdt_estimate *residuals,
                       size_t *policy_changes, rdt_error *error);
/* Adds an iteration to the trace, if the subgame is traced and the limit leaves room. */
bool rdt_subgame_record(const rdt_subgame *game, double residual, size_t policy_changes,
                        rdt_error *error);
/* Copies a part's values and strategies at its members, or at the settled ones only, to the whole.
 */
bool rdt_subgame_hand_back(const rdt_subgame *game, bool settled_only, size_t thread,
                           rdt_error *error);

static inline bool rdt_has_one_sign(const rdt_rules *rules) {
    return rules->caps.low == 0 || rules->caps.high == 0;
}

static inline double rdt_clamp(double value, rdt_range range) {
    return rdt_min(rdt_max(value, range.low), range.high);
}

static inline rdt_states rdt_states_of(const rdt_subgame *game) {
    return (rdt_states){game->states, game->count};
}

/* The state at a place in the list, or RDT_NONE if it is settled. */
static inline size_t rdt_state_at(const rdt_subgame *game, size_t place) {
    size_t state = game->states ? game->states[place] : place;
    return game->settled && game->settled[state] ? RDT_NONE : state;
}

/* The same, in a pass that backs each state up. */
RDT_INLINE size_t rdt_next_state(const rdt_subgame *game, size_t place) {
    rdt_prefetch_states(game->bellman, game->states, game->count, place);
    return rdt_state_at(game, place);
}

static inline double rdt_allowed(rdt_allowance allowance, double value) {
    return rdt_min(allowance.relative * (fabs(value) + RDT_TINY), allowance.absolute);
}

static inline double rdt_goal_at(const rdt_subgame *game, double value) {
    return rdt_max(rdt_allowed(game->goal, value), game->floor * fabs(value));
}

static inline void rdt_note_error(rdt_errors *errors, double value, double error) {
    if (error == 0)
        return;
    errors->absolute = rdt_max(errors->absolute, error);
    if (error > errors->relative * (fabs(value) + RDT_TINY))
        errors->relative = error / (fabs(value) + RDT_TINY);
    if (error > errors->blended * (fabs(value) + RDT_KNEE))
        errors->blended = error / (fabs(value) + RDT_KNEE);
}

/* Twice the goal will do. */
static inline bool rdt_meets_goal(const rdt_subgame *game, double value, double error) {
    return error <= 2 * rdt_goal_at(game, value);
}

/* Where rounding rules the goal out, nine digits may do in its place. */
static inline bool rdt_has_nine_digits(const rdt_subgame *game) {
    return !rdt_has_tolerance(game->run->options) &&
           game->errors.relative <= 2 * game->goal.relative &&
           game->errors.blended <= 2 * game->goal.absolute / RDT_KNEE;
}

static inline rdt_status rdt_subgame_limit(const rdt_subgame *game) {
    return rdt_run_limit(game->run, game->traced);
}

#endif
