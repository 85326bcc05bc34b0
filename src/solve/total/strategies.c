/* Strategy iteration for game.h: both sides improve on the values, and the chain that they induce
 * is evaluated. Moving both at once is fast but can cycle (van der Wal, 1978), so once it stalls
 * each side's best response is found in full before the other moves. Nothing here is trusted. */
#include <string.h>

#include "linear/vector.h"
#include "solve/progress.h"
#include "solve/total/game.h"

enum {
    MOST_RESPONSES = 12,
    FEWEST_STALLS = 60, /* and one more for each state, up to... */
    MOST_STALLS = 2000,
    MOST_MIXED_STALLS = 24,
    MOST_WIDE_STALLS = 100
};

/* How much further than any value the stand-in for an infinite loop lies. */
static const double far_factor = 1e3;
/* Inexact answers can hold a residual of this many perturbations open for ever. */
static const double near_factor = 250;
/* What an evaluation leaves of the residual while the strategies are still changing. */
static const double loose_reduction = 1e-3;

typedef struct search {
    rdt_game *game;
    bool *pinned;              /* by state: held at what idling is worth */
    unsigned char *loop_signs; /* by the state that names the loop */
    double far; /* stands in for the value of a loop that is infinite; 0 until there is one */
    bool has_far_pins;
    rdt_progress progress;

    /* Of the last improvement. */
    size_t policy_changes;
    double size;      /* of the unmet residual */
    double finest;    /* the least perturbation of a state that has some */
    double overshoot; /* the most that a residual is of its perturbation */
} search;

static void pin(rdt_game *game, size_t state, double value) {
    game->chain.matrix.rows[state] = (rdt_successors){0};
    game->unmet[state] = value - game->values.lead[state];
}

/* The signs of a loop's rewards. */
enum {
    GAINS = 1,
    LOSSES = 2
};

static void find_signs(const search *work) {
    const rdt_game *game = work->game;
    memset(work->loop_signs, 0, game->states * sizeof *work->loop_signs);
    for (size_t state = 0; state < game->states; state++)
        if (game->loop[state] != RDT_FAR && rdt_policy_terms(game->bellman, state).paid) {
            double reward = rdt_bellman_reward(game->bellman, state);
            work->loop_signs[game->loop[state]] |=
                (reward >= 0 ? GAINS : 0) | (reward <= 0 ? LOSSES : 0);
        }
}

/* A recurrent class is worth idling if it is free, and infinitely much if its rewards have one
 * sign. A far value stands in for that, the same for every class, so that leaving one for another
 * is no gain. It is given to one state of a class with rewards, so that the others show where those
 * are paid. */
static bool pin_loops(search *work, rdt_error *error) {
    rdt_game *game = work->game;
    bool any;
    work->has_far_pins = false;
    if (!rdt_find_loops(game, &game->values, &any, error))
        return false;
    if (any)
        find_signs(work);
    for (size_t state = 0; any && state < game->states; state++) {
        uint32_t loop = game->loop[state];
        unsigned signs = loop == RDT_FAR ? GAINS | LOSSES : work->loop_signs[loop];
        if (signs == (GAINS | LOSSES) || (signs != 0 && loop != state))
            continue;
        double worth = signs == 0 ? game->rules->idle : signs == GAINS ? INFINITY : -INFINITY;
        work->has_far_pins |= worth != 0;
        if (worth != 0 && work->far == 0)
            work->far = far_factor * (game->largest + 1);
        pin(game, state, worth == 0 ? 0 : copysign(work->far, worth));
    }
    return true;
}

static double perturbation_at(const rdt_game *game, size_t state) {
    rdt_estimate residual = game->residuals[state];
    return rdt_perturbation(game, game->values.lead[state] + residual.value, residual.error);
}

/* A residual that is small beside its perturbation counts as 0, so that the solve's own error
 * shrinks with what is left, and small values get their digits too. */
static void measure_unmet(search *work) {
    rdt_game *game = work->game;
    work->size = work->overshoot = 0;
    work->finest = INFINITY;
    for (size_t state = 0; state < game->states; state++) {
        double unmet = fabs(game->unmet[state]), perturbation = perturbation_at(game, state);
        if (unmet <= perturbation / 4 + DBL_MIN) {
            game->unmet[state] *= game->chain.matrix.rows[state].count == 0;
            continue;
        }
        work->size = isnan(work->size) ? NAN : rdt_max(work->size, unmet);
        work->finest = rdt_min(work->finest, perturbation);
        work->overshoot = rdt_max(work->overshoot, unmet / perturbation);
    }
}

typedef enum pinning {
    UNPERTURBED,
    FRESH_PINS, /* a value within its perturbation of idling is pinned there */
    HELD_PINS
} pinning;

static bool perturb(search *work, pinning pins, rdt_error *error) {
    rdt_game *game = work->game;
    const double *values = game->values.lead;
    for (size_t state = 0; state < game->states; state++) {
        double residual = game->residuals[state].value;
        double to_idle = game->rules->idle - (values[state] + residual);
        double perturbation = pins == UNPERTURBED ? 0 : perturbation_at(game, state);
        /* A relative epsilon leaves a value of 0 unpinned. Otherwise a change could spread through
         * a region of zeros by only one state in each round. */
        if (to_idle == 0 && perturbation < RDT_TINY)
            perturbation = 0;
        game->unmet[state] = residual + copysign(perturbation, to_idle);
        if (pins != HELD_PINS)
            work->pinned[state] = fabs(to_idle) < perturbation;
        if (game->settled[state] || work->pinned[state])
            pin(game, state, game->settled[state] ? values[state] : game->rules->idle);
    }
    if (!pin_loops(work, error))
        return false;
    measure_unmet(work);
    return true;
}

/* Wide values need no pins. Where idling is worth 0 they are discounted towards it, and else they
 * run into the end of their range. */
static rdt_equation wide_equation(const rdt_game *game) {
    if (game->rules->idle != 0)
        return (rdt_equation){copysign(1, game->rules->idle), 0};
    return (rdt_equation){game->rules->caps.high > 0 ? -1 : 1,
                          game->epsilon.absolute / game->values.unit * 0x1p-32};
}

static bool improve(search *work, rdt_movers movers, pinning pins, rdt_error *error) {
    rdt_game *game = work->game;
    if (!rdt_game_sweep(game, &game->values, movers, true, &work->policy_changes, error) ||
        !rdt_chain_freeze(&game->chain, game->system.method != RDT_BICGSTAB, error))
        return false;
    if (!game->values.tails)
        return perturb(work, pins, error);
    for (size_t state = 0; state < game->states; state++)
        if (game->settled[state])
            game->chain.matrix.rows[state].count = 0;
        else
            game->rewards[state] = rdt_bellman_reward(game->bellman, state);
    work->size = rdt_find_unmet(game, wide_equation(game), &game->values);
    return true;
}

static bool evaluate(search *work, double reduction, rdt_error *error) {
    rdt_game *game = work->game;
    if (game->values.tails)
        return rdt_refine(game, wide_equation(game), &game->values, error);
    bool discounts = game->rules->idle == 0 && isfinite(game->epsilon.relative);
    double loose = reduction * work->size * pow(0.5, (double)work->progress.stalled);
    return rdt_add_solution(game, rdt_max(loose, work->finest / 16),
                            discounts ? game->epsilon.relative : 0, game->values.lead, error);
}

static bool must_stop(const search *work) {
    const rdt_game *game = work->game;
    return rdt_subgame_limit(game->subgame) != RDT_CERTIFIED || !(work->size < RDT_LARGE) ||
           (game->values.tails && !game->solved);
}

/* Then a proof may succeed, if only of an absolute bound. */
static bool is_near(const search *work) {
    const rdt_game *game = work->game;
    return !game->values.tails &&
           (work->overshoot <= near_factor || work->size <= game->epsilon.absolute);
}

/* Who may still move, beside those before them. */
typedef enum level {
    NOBODY,
    NATURE,
    AGENT
} level;

/* Each level responds in full before the next one moves. A falling stopping chance shows a loop
 * that grows, which is for a level further out to leave. */
static bool respond(search *work, level movers, rdt_error *error) {
    const rdt_game *game = work->game;
    double least = game->stopping / 1000, last_size = INFINITY;
    level inner = movers == AGENT && game->bellman->host ? NATURE : NOBODY;
    for (int response = 0; response < MOST_RESPONSES && (movers == AGENT || game->stopping > least);
         response++) {
        if ((movers != NOBODY && !game->values.tails && !respond(work, inner, error)) ||
            !improve(work, (rdt_movers){movers == AGENT, .nature = movers != NOBODY}, HELD_PINS,
                     error))
            return false;
        if (work->size == 0 || must_stop(work) || (is_near(work) && work->size > last_size / 2))
            break;
        last_size = work->size;
        if (!evaluate(work, loose_reduction, error))
            return false;
    }
    return true;
}

static size_t patience(const search *work, bool was_near) {
    const rdt_game *game = work->game;
    if (game->values.tails)
        return MOST_WIDE_STALLS;
    if (rdt_runs_are_too_long(game) && work->policy_changes == 0 && !rdt_both_sides_mix(game))
        return RDT_PATIENCE;
    if (rdt_both_sides_mix(game) && !was_near)
        return MOST_MIXED_STALLS;
    return was_near ? RDT_PATIENCE + 2
                    : FEWEST_STALLS + (game->states < MOST_STALLS ? game->states : MOST_STALLS);
}

static bool iterate(search *work, double *residual, rdt_error *error) {
    rdt_game *game = work->game;
    bool chooses = !game->subgame->run->fixed, was_near = false, takes_turns = false;
    for (;;) {
        if (!improve(work, (rdt_movers){chooses, .nature = true}, FRESH_PINS, error) ||
            !rdt_subgame_record(game->subgame, work->size, work->policy_changes, error))
            return false;
        *residual = work->size;
        rdt_note_progress(&work->progress, work->size, work->policy_changes);
        takes_turns |= work->progress.stalled >= RDT_PATIENCE;
        was_near = is_near(work) || (was_near && work->progress.stalled > 0);
        if (must_stop(work) || work->progress.stalled > patience(work, was_near))
            return true;
        if (work->size > 0) {
            if (!evaluate(work, loose_reduction, error) ||
                (takes_turns &&
                 !respond(work, chooses && !game->values.tails ? AGENT : NATURE, error)))
                return false;
        } else if (work->has_far_pins && work->far < RDT_LARGE / far_factor) {
            work->far *= far_factor; /* a loop that nobody leaves may only have been too near */
            work->progress = rdt_fresh_progress();
        } else {
            return true;
        }
    }
}

static bool evaluate_first(search *work, rdt_error *error) {
    if (work->game->values.tails)
        return respond(work, NATURE, error);
    return improve(work, (rdt_movers){0}, UNPERTURBED, error) &&
           evaluate(work, loose_reduction * loose_reduction, error);
}

bool rdt_iterate_strategies(rdt_game *game, bool evaluates, double *residual, rdt_error *error) {
    search work = {game, .progress = rdt_fresh_progress()};
    game->solved = true;
    bool done = RDT_NEW(work.pinned, game->states, error) &&
                RDT_NEW(work.loop_signs, game->states, error) &&
                (!evaluates || evaluate_first(&work, error)) && iterate(&work, residual, error);
    free(work.pinned);
    free(work.loop_signs);
    return done;
}
