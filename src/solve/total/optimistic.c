/* The iteration of optimistic.h. It watches its own rate, to tell how far the values still are from
 * the fixed point, and whether they will get there soon enough. Nothing here is trusted. */
#include "solve/total/optimistic.h"

#include <string.h>

enum {
    WINDOW = 4,        /* sweeps over which the rate is measured */
    TRIAL_SWEEPS = 12, /* before the rate is believed */
    LEAST_PROOF_SWEEPS = 16,
    MOST_GUESSES = 2
};

/* Strategy iteration costs about as much as this many sweeps, and as many backups again to set up.
 */
static const double game_sweeps = 200, game_backups = 2000;
/* Where both sides mix it costs more, and may cycle. */
static const double mixing_factor = 20;
/* The sides move again once the change has fallen to this share of what their last move caused. */
static const double stale_share = 0.01;
/* Steps are extrapolated if that seems to leave less than this share of the residual. */
static const double steady_share = 0.3;
/* A guess is made when the values seem to be within this share of the goal. */
static const double near_share = 0.25;
/* No faster rate is believed. */
static const double least_rate = 1.0 / 16;

/* One sweep's changes. All but the first are in units of each value's goal. */
typedef struct pass {
    size_t policy_changes;
    double largest, worst, sum;
    double square, across; /* the changes' inner products with themselves, and with the last ones */
    bool overflows;
} pass;

typedef struct iteration {
    rdt_subgame *game;
    rdt_algorithm algorithm;
    size_t sweeps;
    pass last;
    double ratios[WINDOW]; /* of successive sums */
    size_t ratio_count;
    double steady_rate; /* at which the last steps shrank, if they kept their direction; else 0 */
    double *steps;      /* by place: the last sweep's */
    double near;        /* the distance at which to guess */
    bool answered;      /* both sides moved in the last sweep */
    double answer_sum;  /* of the last sweep in which they did */
    double least_change;
    size_t stalled, guesses;
} iteration;

/* Returns the change in units of the goal. One in the last bits is rounding, which would hide that
 * the values have converged. */
static inline double note_change(const rdt_subgame *game, pass *seen, double old, double value) {
    double change = fabs(value - old);
    seen->overflows |= !(fabs(value) < RDT_LARGE);
    if (change <= 4 * DBL_EPSILON * fabs(value))
        return 0;
    double scaled = change / rdt_goal_at(game, rdt_max(fabs(value), fabs(old)));
    seen->largest = rdt_max(seen->largest, change);
    seen->worst = rdt_max(seen->worst, scaled);
    seen->sum += scaled;
    return copysign(scaled, value - old);
}

/* Keeps each state's step, by place. */
static pass sweep_in_place(const iteration *work, bool answers) {
    const rdt_subgame *game = work->game;
    const rdt_bellman *bellman = game->bellman;
    rdt_movers movers = {answers && !game->run->fixed, .nature = answers};
    rdt_range caps = game->rules->caps;
    double *values = game->values;
    pass seen = {0};
    for (size_t place = 0; place < game->count; place++) {
        size_t state = rdt_next_state(game, place);
        uint32_t choice = bellman->choice[state];
        double old = values[state];
        movers.margin = 4 * DBL_EPSILON * fabs(old);
        double step =
            rdt_back_up_inline(bellman, RDT_JACOBI, movers, state, game->thread, true).value;
        values[state] = rdt_clamp(old + step, caps);
        step = note_change(game, &seen, old, values[state]);
        seen.square += step * step;
        seen.across += step * work->steps[place];
        work->steps[place] = step;
        seen.policy_changes += choice != bellman->choice[state];
    }
    return seen;
}

static bool sweep_as_textbook(const iteration *work, pass *seen, rdt_error *error) {
    const rdt_subgame *game = work->game;
    rdt_bellman *bellman = game->bellman;
    bool greedy = !game->run->fixed, in_place = work->algorithm == RDT_GAUSS_SEIDEL;
    double *old = memcpy(work->steps, game->values, game->count * sizeof *old);
    rdt_sweep sweep = {0};
    if (!(in_place ? rdt_bellman_sweep_in_place(bellman, game->values, greedy, error)
                   : rdt_bellman_sweep(bellman, old, greedy, &sweep, error)))
        return false;
    if (!in_place)
        memcpy(game->values, bellman->result, game->count * sizeof *old);
    *seen = (pass){.policy_changes = sweep.policy_changes};
    for (size_t state = 0; state < game->count; state++)
        if (!game->settled[state])
            note_change(game, seen, old[state], game->values[state]);
    return true;
}

/* The factor by which the change falls in a sweep; 1 while that is unknown. */
static double rate_of(const iteration *work) {
    size_t count = work->ratio_count < WINDOW ? work->ratio_count & 2 : WINDOW;
    double product = 1;
    for (size_t i = 0; i < count; i++)
        product *= work->ratios[(work->ratio_count - 1 - i) % WINDOW];
    return count < 2 ? 1 : rdt_min(sqrt(count == 2 ? product : sqrt(product)), 1);
}

/* How far the values seem to be from the fixed point, in units of the goal. */
static double distance_of(const iteration *work) {
    double rate = rate_of(work);
    return work->last.worst == 0 ? 0 : work->last.worst * rdt_max(rate, least_rate) / (1 - rate);
}

/* A sweep with both sides frozen reads one row of each state, and asks nature nothing. */
static bool is_time_to_answer(const iteration *work) {
    return work->algorithm != RDT_AUTO || (work->sweeps & (work->sweeps - 1)) == 0 ||
           (!work->game->bellman->host && work->last.policy_changes > 0) ||
           work->last.sum <= stale_share * work->answer_sum || distance_of(work) <= work->near;
}

/* Aitken's extrapolation. Where the steps keep their direction and shrink by a steady factor, those
 * still to come can be added at once. */
static double steady_rate_of(pass before, pass after) {
    double rate = after.across / before.square;
    double off_course = 1 - rate * after.across / after.square, allowed = steady_share * (1 - rate);
    return rate > 0 && rate < 1 && off_course < allowed * allowed ? rate : 0;
}

static void extrapolate(const iteration *work) {
    const rdt_subgame *game = work->game;
    double factor = work->steady_rate / (1 - work->steady_rate);
    for (size_t place = 0; place < game->count; place++) {
        double *value = &game->values[game->states[place]];
        *value = rdt_clamp(*value + factor * work->steps[place] * rdt_goal_at(game, *value),
                           game->rules->caps);
    }
}

/* A sweep after a jump, in the values or in the strategies, says nothing about the rate. */
static bool sweep(iteration *work, rdt_error *error) {
    bool answers = is_time_to_answer(work), jumps = work->steady_rate > 0;
    pass seen;
    if (jumps)
        extrapolate(work);
    if (work->algorithm == RDT_AUTO)
        seen = sweep_in_place(work, answers);
    else if (!sweep_as_textbook(work, &seen, error))
        return false;
    jumps |= answers && !work->answered && (work->game->bellman->host || seen.policy_changes > 0);
    if (work->last.sum > 0 && !jumps)
        work->ratios[work->ratio_count++ % WINDOW] = seen.sum / work->last.sum;
    work->steady_rate = jumps ? 0 : steady_rate_of(work->last, seen);
    work->stalled = seen.largest < work->least_change * (1 - 1e-9) ? 0 : work->stalled + 1;
    work->least_change = rdt_min(work->least_change, seen.largest);
    work->answer_sum = answers ? seen.sum : work->answer_sum;
    work->answered = answers;
    work->last = seen;
    work->sweeps++;
    return rdt_subgame_record(work->game, seen.largest, seen.policy_changes, error);
}

static bool is_hopeless(const iteration *work) {
    double count = (double)work->game->count;
    if (work->algorithm != RDT_AUTO)
        return (double)work->stalled > 100 + 2 * count;
    double factor = rdt_bellman_couples_actions(work->game->bellman) ? mixing_factor : 1;
    double left = factor * (game_sweeps + game_backups / count) - (double)work->sweeps;
    return work->guesses >= MOST_GUESSES || left < 0 ||
           (work->sweeps >= TRIAL_SWEEPS &&
            distance_of(work) * pow(rate_of(work), left) > work->near);
}

static bool try_guess(const iteration *work, double width, size_t sweeps,
                      rdt_guess_outcome *outcome, rdt_error *error) {
    rdt_subgame *game = work->game;
    bool textbook = work->algorithm != RDT_AUTO;
    if (textbook)
        rdt_bellman_pose(game->bellman, game->values, RDT_JACOBI);
    return rdt_guess_bounds(game, width, sweeps, outcome, error) &&
           (!textbook || rdt_bellman_review(game->bellman, error));
}

/* A guess that fails is tried again on values that are nearer. If the bounds are then still too
 * wide, it is rounding that keeps them so. */
static bool guess(iteration *work, bool *proved, rdt_error *error) {
    rdt_guess_outcome outcome;
    work->near = rdt_min(work->near, distance_of(work)) / 16;
    bool last = ++work->guesses == MOST_GUESSES || work->last.worst == 0;
    if (!try_guess(work, 1, LEAST_PROOF_SWEEPS + work->sweeps, &outcome, error))
        return false;
    *proved = outcome == RDT_GUESS_MEETS_GOAL ||
              (outcome == RDT_GUESS_HOLDS && last && rdt_has_nine_digits(work->game));
    return true;
}

/* After a limit any bound is welcome, and an absolute one is the easiest to prove. */
static bool guess_in_haste(const iteration *work, bool *proved, rdt_error *error) {
    rdt_subgame *game = work->game;
    double offset = work->last.largest / (1 - rate_of(work)) / near_share;
    game->goal = (rdt_allowance){rdt_max(offset, DBL_EPSILON), INFINITY};
    for (int count = 1; count <= MOST_GUESSES && !*proved && isfinite(offset); count++) {
        rdt_guess_outcome outcome;
        if (!try_guess(work, pow(4, count), LEAST_PROOF_SWEEPS, &outcome, error))
            return false;
        *proved = outcome != RDT_GUESS_FAILS;
    }
    return true;
}

static bool iterate(iteration *work, bool *proved, rdt_error *error) {
    for (*proved = false;;) {
        if (!sweep(work, error))
            return false;
        bool cut = rdt_subgame_limit(work->game) != RDT_CERTIFIED;
        bool ripe = work->answered && distance_of(work) <= work->near;
        if (work->last.overflows)
            return true;
        if ((ripe && !guess(work, proved, error)) ||
            (cut && !*proved && !guess_in_haste(work, proved, error)))
            return false;
        if (*proved || cut || (ripe && work->last.worst == 0) || is_hopeless(work))
            return true;
    }
}

bool rdt_iterate_optimistically(rdt_subgame *game, rdt_algorithm algorithm, bool *proved,
                                rdt_error *error) {
    iteration work = {game, algorithm, .near = near_share, .least_change = INFINITY};
    bool done = RDT_NEW(work.steps, game->count, error) && iterate(&work, proved, error);
    if (!done || !*proved)
        game->errors = (rdt_errors){0}; /* those of a guess that came to nothing */
    free(work.steps);
    return done;
}
