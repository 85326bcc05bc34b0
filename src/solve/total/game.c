/* The attempts of game.h: find strategies, prove a bound from each side's, and try again with a
 * smaller epsilon, and then with wider numbers, until the bounds meet the goal. */
#include "solve/total/game.h"

#include <string.h>

#include "base/clock.h"
#include "linear/vector.h"

enum {
    MOST_ATTEMPTS = 8,
    MOST_DEFLATIONS = 4,
    LEAD_BITS = 43, /* of the largest value, which leaves a lead room to grow 256 times */
    MOST_TAILS = 8
};

/* The first epsilon is at most this, over the length that a run is expected to have. */
static const double loosest = 1e-4;
/* After a time limit or an interrupt, a proof may take this share of the time so far, up to so many
 * seconds. */
static const double grace_share = 0.25, longest_grace = 2;

typedef struct attempts {
    rdt_game game;
    double *lower, *upper; /* the best proved, or the caps; a settled state's exact value */
    double *proved_policy; /* it earns the lower */
    bool has_lower, met;   /* a lower bound is proved; the bounds meet the goal */
    double *policy;        /* the game's */
    rdt_wide trial;
    rdt_bound_search how;
    double noise;   /* in the last strategy iteration */
    double dropped; /* the most that a settled value lost in becoming a wide number */
    bool deflated, needs_width, was_wide;
    bool evaluates; /* the strategies are new, and the values do not yet go with them */
} attempts;

/* The middle of the bounds. Where a side has none, the game's own value says more. */
static double answer_at(const attempts *work, size_t state) {
    rdt_range range = {work->lower[state], work->upper[state]};
    double value = rdt_clamp(work->game.values.lead[state], range);
    return rdt_span(range) <= 16 * rdt_goal_at(work->game.subgame, value) ? rdt_middle(range)
                                                                          : value;
}

static void measure_errors(attempts *work) {
    rdt_subgame *subgame = work->game.subgame;
    subgame->errors = (rdt_errors){0};
    work->met = true;
    for (size_t state = 0; state < work->game.states; state++) {
        double value = answer_at(work, state);
        double error = rdt_max(work->upper[state] - value, value - work->lower[state]);
        if (subgame->settled[state])
            continue;
        rdt_note_error(&subgame->errors, value, error * (1 + 2 * DBL_EPSILON));
        work->met &= rdt_meets_goal(subgame, value, error);
    }
}

static bool search_from_values(attempts *work, bool *holds, rdt_error *error) {
    rdt_game *game = &work->game;
    size_t bytes = game->states * sizeof(double);
    memcpy(work->trial.lead, game->values.lead, bytes);
    if (game->values.tails)
        memcpy(work->trial.tail, game->values.tail, bytes * game->values.tails);
    rdt_bellman_set_policy(game->bellman, work->policy);
    return rdt_search_bound(game, work->how, &work->trial, holds, error);
}

/* Where the sides mix, the strategy that is best for the game's epsilon may leave an opening of
 * that size, which a loop can use for ever. */
static bool find_bound(attempts *work, double side, bool *holds, rdt_error *error) {
    rdt_game *game = &work->game;
    work->how.side = side;
    work->how.adapts = false;
    if (!search_from_values(work, holds, error))
        return false;
    work->how.adapts = !*holds && rdt_both_sides_mix(game);
    if (work->how.adapts && !search_from_values(work, holds, error))
        return false;
    bool deflates = work->how.adapts && !*holds && !game->values.tails && game->largest > 0 &&
                    game->rules->idle == 0 &&
                    (side > 0 ? game->rules->caps.low : game->rules->caps.high) == 0;
    double width = rdt_goal_at(game->subgame, game->largest);
    work->deflated |= deflates;
    for (int count = 0; deflates && !*holds && count < MOST_DEFLATIONS; count++)
        if (!rdt_deflate(game, side, width *= 2, &work->trial, holds, error))
            return false;
    return true;
}

/* Rounds a wide bound outwards, and keeps it if it is better on the whole. An error in the settled
 * values moves no other value by more than itself. */
static bool keep_bound(attempts *work, double side) {
    const rdt_game *game = &work->game;
    double *best = side > 0 ? work->upper : work->lower, *trial = work->trial.lead;
    double improvement = 0;
    for (size_t state = 0; state < game->states; state++) {
        double value = rdt_wide_above(&work->trial, state, 0);
        double room = 2 * (DBL_EPSILON * fabs(value) + work->dropped);
        trial[state] = game->settled[state] ? best[state]
                       : work->trial.tails  ? rdt_clamp(value + side * room, game->rules->caps)
                                            : value;
        if (!game->settled[state])
            improvement += side * (best[state] - trial[state]) / rdt_goal_at(game->subgame, value);
    }
    if (improvement >= 0)
        memcpy(best, trial, game->states * sizeof *best);
    return improvement >= 0;
}

static bool tighten(attempts *work, double side, rdt_error *error) {
    bool holds;
    if (!find_bound(work, side, &holds, error))
        return false;
    bool better = holds && keep_bound(work, side);
    if (side < 0 && better)
        rdt_bellman_get_policy(work->game.bellman, work->proved_policy);
    else if (side < 0 && !work->has_lower)
        memcpy(work->proved_policy, work->policy,
               work->game.bellman->model->rows * sizeof *work->policy);
    work->has_lower |= side < 0 && better;
    return true;
}

/* The bound for which nature is frozen comes first, since the other overwrites her picks. */
static bool prove(attempts *work, rdt_error *error) {
    rdt_bellman *bellman = work->game.bellman;
    double side = bellman->question.hostile ? 1 : -1, now = rdt_clock();
    work->how.deadline =
        now + rdt_min(grace_share * (now - work->game.subgame->run->began), longest_grace);
    rdt_bellman_get_policy(bellman, work->policy);
    if (!tighten(work, side, error) || !tighten(work, -side, error))
        return false;
    rdt_bellman_set_policy(bellman, work->proved_policy);
    measure_errors(work);
    return true;
}

static bool is_cut_short(const attempts *work) {
    return rdt_subgame_limit(work->game.subgame) != RDT_CERTIFIED;
}

/* A game that needs deflation is too hard to press further than the whole solve's tolerance. */
static bool is_over(const attempts *work) {
    const rdt_subgame *subgame = work->game.subgame;
    const rdt_options *options = subgame->run->options;
    return work->met || is_cut_short(work) ||
           (work->deflated && !options->relative &&
            subgame->errors.absolute <= options->tolerance / 2);
}

/* Wide values serve where runs are long. */
static bool may_widen(const rdt_game *game) {
    return rdt_has_one_sign(game->rules) && !(game->bellman->host && game->bellman->host->opened);
}

/* A game that was cut short has a residual left, which only an epsilon of that size can cover. */
static bool attempt(attempts *work, rdt_error *error) {
    rdt_game *game = &work->game;
    double residual;
    if (!rdt_iterate_strategies(game, work->evaluates, &residual, error))
        return false;
    work->evaluates = false;
    if (is_cut_short(work) && residual > 0 && !game->values.tails) {
        game->epsilon = (rdt_allowance){rdt_max(game->epsilon.absolute, residual), INFINITY};
        work->how.leeway = INFINITY;
    }
    work->noise = game->noise;
    work->needs_width = !game->values.tails && residual > 0 && rdt_runs_are_too_long(game) &&
                        !rdt_both_sides_mix(game) && may_widen(game) && !work->was_wide &&
                        !is_cut_short(work);
    return work->needs_width || (game->values.tails && !game->solved) || prove(work, error);
}

static double shrinking(double goal, double error) {
    return rdt_clamp(goal / error / 4, (rdt_range){1e-3, 0.1});
}

static bool try_epsilons(attempts *work, rdt_error *error) {
    rdt_game *game = &work->game;
    const rdt_subgame *subgame = game->subgame;
    for (int count = 0; count < MOST_ATTEMPTS; count++) {
        if (!attempt(work, error))
            return false;
        bool absolute = subgame->errors.absolute > subgame->goal.absolute &&
                        game->epsilon.absolute > work->noise;
        bool relative = subgame->errors.relative > subgame->goal.relative &&
                        isfinite(game->epsilon.relative) &&
                        game->epsilon.relative > 8 * DBL_EPSILON;
        if (is_over(work) || work->needs_width || !(absolute || relative))
            break;
        if (absolute)
            game->epsilon.absolute *= shrinking(subgame->goal.absolute, subgame->errors.absolute);
        if (relative)
            game->epsilon.relative *= shrinking(subgame->goal.relative, subgame->errors.relative);
    }
    return true;
}

/* A settled value starts from its exact one, since its lead may have been rounded before. */
static void widen_values(attempts *work) {
    const rdt_game *game = &work->game;
    work->dropped = 0;
    for (size_t state = 0; state < game->states; state++) {
        double value = game->settled[state] ? work->lower[state] : game->values.lead[state];
        if (!(fabs(value) < RDT_HUGE))
            continue;
        rdt_wide_set(&game->values, state, value);
        if (game->settled[state])
            work->dropped =
                rdt_max(work->dropped, fabs(rdt_wide_above(&game->values, state, value)));
    }
}

/* Gives both vectors that many tails, or none. */
static bool set_tails(attempts *work, size_t tails, rdt_error *error) {
    rdt_game *game = &work->game;
    double largest = rdt_max(rdt_largest_finite(game, game->values.lead), 1e-100);
    rdt_wide *vectors[] = {&game->values, &work->trial};
    for (size_t i = 0; i < 2; i++) {
        free(vectors[i]->tail);
        *vectors[i] =
            (rdt_wide){vectors[i]->lead, NULL, tails, ldexp(1, ilogb(largest) - LEAD_BITS)};
        if (!RDT_NEW(vectors[i]->tail, game->states * tails, error))
            return false;
    }
    widen_values(work);
    /* The perturbations add up to this share of the total distance that the value moves in a run.
     * It allows for a million times the largest value, unless rounding needs more. */
    double share = 1e-6 * rdt_goal_at(game->subgame, largest) / largest;
    game->doubt = tails ? rdt_clamp(share, (rdt_range){2e-14, 1e-10}) / (4 * DBL_EPSILON) : 0;
    return true;
}

static bool is_good_enough(const attempts *work) {
    return is_over(work) || rdt_has_nine_digits(work->game.subgame);
}

/* If they fail too, doubles are left to prove whatever they can. */
static bool try_wide(attempts *work, rdt_error *error) {
    rdt_game *game = &work->game;
    rdt_allowance epsilon = game->epsilon;
    game->solved = work->was_wide = true;
    for (size_t tails = 1; game->solved && tails <= MOST_TAILS; tails *= 2) {
        if (!set_tails(work, tails, error))
            return false;
        game->epsilon = (rdt_allowance){256 * rdt_wide_grain(&game->values), INFINITY};
        work->evaluates = true;
        if (!attempt(work, error))
            return false;
        if (is_good_enough(work))
            return true;
    }
    game->epsilon = epsilon;
    work->how.leeway = INFINITY;
    return set_tails(work, 0, error) && attempt(work, error);
}

/* Small values keep their digits under a relative epsilon, and with them the direction in which to
 * head. An absolute one pins them to 0, which copes with longer runs and with mixed strategies. */
static bool try_doubles(attempts *work, rdt_error *error) {
    rdt_game *game = &work->game;
    const rdt_subgame *subgame = game->subgame;
    rdt_allowance goal = subgame->goal;
    double length = 1024 + 8 * sqrt((double)game->states);
    rdt_allowance absolute = {rdt_min(goal.absolute, loosest) / length, INFINITY};
    rdt_allowance relative = {absolute.absolute, rdt_min(goal.relative, loosest) / length};
    bool relative_first = rdt_has_one_sign(game->rules) && !rdt_both_sides_mix(game);
    game->epsilon = relative_first ? relative : absolute;
    if (!try_epsilons(work, error))
        return false;
    bool absolute_met = subgame->errors.absolute <= 2 * goal.absolute;
    /* The absolute kind can only mend the absolute error, and the relative kind needs that met. */
    bool other_may_help = relative_first ? !absolute_met : absolute_met;
    if (!rdt_has_one_sign(game->rules) || is_good_enough(work) || work->needs_width ||
        !other_may_help)
        return true;
    game->epsilon.relative = relative_first ? INFINITY : relative.relative;
    return try_epsilons(work, error);
}

static bool try_everything(attempts *work, rdt_error *error) {
    const rdt_game *game = &work->game;
    const rdt_subgame *subgame = game->subgame;
    rdt_allowance goal = subgame->goal;
    work->how.leeway = may_widen(game) && game->rules->idle == 0 ? 8 * goal.absolute : INFINITY;
    if (!try_doubles(work, error))
        return false;
    /* With short runs it is the set's own error that costs small values their digits. */
    bool width_may_help =
        subgame->errors.absolute > 2 * goal.absolute || !game->bellman->host ||
        (!rdt_both_sides_mix(game) && 512 * DBL_EPSILON * game->length > goal.relative);
    return is_good_enough(work) || !may_widen(game) || !width_may_help || try_wide(work, error);
}

static bool equip(attempts *work, const uint32_t *distance, rdt_error *error) {
    rdt_game *game = &work->game;
    size_t states = game->states, rows = game->bellman->model->rows;
    game->system = (rdt_system){&game->chain.matrix, RDT_INCOMPLETE_ELIMINATION, .discount = 1};
    return rdt_chain_open(&game->chain, game->bellman, error) &&
           (game->system.sequence = rdt_sequence_of(distance, states, error)) &&
           rdt_system_open(&game->system, error) && RDT_NEW(game->residuals, states, error) &&
           RDT_NEW(game->shown, states, error) && RDT_NEW(game->rewards, states, error) &&
           RDT_NEW(game->loop, states, error) && RDT_NEW(game->unmet, states, error) &&
           RDT_NEW(game->step, states, error) && RDT_NEW(work->lower, states, error) &&
           RDT_NEW(work->upper, states, error) && RDT_NEW(work->trial.lead, states, error) &&
           RDT_NEW(work->policy, rows, error) && RDT_NEW(work->proved_policy, rows, error);
}

static void release(attempts *work) {
    rdt_game *game = &work->game;
    free((void *)game->system.sequence);
    rdt_system_close(&game->system);
    rdt_chain_close(&game->chain);
    free(game->residuals);
    free(game->shown);
    free(game->rewards);
    free(game->loop);
    free(game->unmet);
    free(game->step);
    free(game->values.tail);
    free(work->lower);
    free(work->upper);
    free(work->trial.lead);
    free(work->trial.tail);
    free(work->policy);
    free(work->proved_policy);
}

static bool start(attempts *work, const uint32_t *distance, bool warm, rdt_error *error) {
    rdt_game *game = &work->game;
    double *values = game->values.lead;
    for (size_t state = 0; state < game->states; state++) {
        work->lower[state] = game->settled[state] ? values[state] : game->rules->caps.low;
        work->upper[state] = game->settled[state] ? values[state] : game->rules->caps.high;
        values[state] = game->settled[state] || warm ? values[state] : 0;
    }
    measure_errors(work);
    work->evaluates = !warm;
    return warm || rdt_choose_first_strategies(game, distance, error);
}

/* The proofs have spoilt nature's picks. At the game's values, which are perturbed, her best answer
 * makes progress. */
static bool conclude(attempts *work, rdt_error *error) {
    rdt_game *game = &work->game;
    bool opposed = game->bellman->question.hostile && !game->subgame->run->fixed;
    if (game->bellman->host &&
        !rdt_game_sweep(game, &game->values, (rdt_movers){opposed, .nature = true}, false,
                        &(size_t){0}, error))
        return false;
    rdt_bellman_set_policy(game->bellman, work->proved_policy);
    for (size_t state = 0; state < game->states; state++)
        game->values.lead[state] =
            game->settled[state] ? work->lower[state] : answer_at(work, state);
    return true;
}

bool rdt_solve_game(rdt_subgame *subgame, const uint32_t *distance, bool warm, rdt_error *error) {
    size_t states = subgame->count;
    attempts work = {.game = {subgame, subgame->rules, subgame->bellman, states, subgame->settled,
                              .values = {.lead = subgame->values},
                              .stopping = rdt_min(RDT_MOST_STOPPING, 0.1 / (double)states)}};
    bool done = equip(&work, distance, error) && start(&work, distance, warm, error) &&
                try_everything(&work, error) && conclude(&work, error);
    release(&work);
    return done;
}
