/* The guesses of optimistic.h. A bound starts a little outside the values, and Gauss-Seidel sweeps
 * move it back towards them. Each backup is padded outwards, so that once no state moves outwards
 * every one has room to pass the check. */
#include "solve/total/certificate.h"
#include "solve/total/optimistic.h"

enum {
    /* Sweeps between two refittings. That of mixed strategies upsets the last bits for longer. */
    REFITTING = 4,
    MIXED_REFITTING = 16,
    SWEEPS_AFTER_LIMIT = 4
};

/* In last bits of the value. */
static const double padding_bits = 2;

typedef struct guess {
    rdt_subgame *game;
    double *centre;    /* by place: the values */
    uint32_t *choices; /* by place: the agent's, as saved */
    double *chances;   /* the same for a random policy, by the subgame's rows in turn */
    double width;
    size_t sweeps;
    bool misses; /* the goal */
} guess;

/* Returns the largest move outwards. A state that passes makes none, since in a long run even the
 * padding adds up. */
static double sweep(const guess *work, double side, rdt_movers movers) {
    const rdt_subgame *game = work->game;
    rdt_wide bound = {.lead = game->values};
    double outwards = 0;
    for (size_t place = 0; place < game->count; place++) {
        size_t state = rdt_next_state(game, place);
        if (state == RDT_NONE || rdt_is_capped(game->rules, side, &bound, state))
            continue;
        rdt_estimate residual =
            rdt_back_up_inline(game->bellman, RDT_JACOBI, movers, state, game->thread, false);
        double old = game->values[state];
        double step = side * residual.value + 2 * residual.error +
                      padding_bits * (DBL_EPSILON * fabs(old + residual.value) + DBL_TRUE_MIN);
        if (step > 0)
            step = rdt_bound_holds_at(game->rules, side, &bound, state, residual)
                       ? 0
                       : rdt_min(step, rdt_most_step(game, side, &bound, state));
        game->values[state] = rdt_clamp(old + side * step, game->rules->caps);
        outwards = rdt_max(outwards, side * (game->values[state] - old));
    }
    return outwards;
}

static void start_outside(const guess *work, double side) {
    const rdt_subgame *game = work->game;
    for (size_t place = 0, state; place < game->count; place++)
        if ((state = rdt_state_at(game, place)) != RDT_NONE)
            game->values[state] = rdt_clamp(
                work->centre[place] + side * work->width * rdt_offset_at(game, work->centre[place]),
                game->rules->caps);
}

/* Notes how far the bound is from the values, and puts those back. */
static void take_bound(guess *work) {
    rdt_subgame *game = work->game;
    for (size_t place = 0, state; place < game->count; place++)
        if ((state = rdt_state_at(game, place)) != RDT_NONE) {
            double value = work->centre[place];
            double error = fabs(game->values[state] - value) * (1 + 2 * DBL_EPSILON);
            rdt_note_error(&game->errors, value, error);
            work->misses |= !rdt_meets_goal(game, value, error);
            game->values[state] = value;
        }
}

/* The side that the check freezes must fit its strategy to the bound now and then. The agent does
 * so in every sweep if that asks nature nothing more. */
static rdt_movers movers_of(const rdt_subgame *game, double side, size_t round) {
    rdt_movers movers = rdt_challengers(game, side);
    bool mixes = rdt_bellman_couples_actions(game->bellman);
    bool all_move = mixes ? round % MIXED_REFITTING == 0 : round % REFITTING == 2;
    return (rdt_movers){!game->run->fixed && (movers.agent || all_move || !mixes),
                        .nature = movers.nature || all_move};
}

static bool find_bound(guess *work, double side, bool *holds, rdt_error *error) {
    const rdt_subgame *game = work->game;
    bool sound = true;
    start_outside(work, side);
    *holds = false;
    for (size_t round = 0; sound && !*holds && round < work->sweeps; round++) {
        double outwards = sweep(work, side, movers_of(game, side, round));
        *holds = rdt_bound_holds(game, side, &(rdt_wide){.lead = game->values}, NULL);
        sound = rdt_subgame_record(game, outwards, 0, error);
        if (!(outwards < RDT_LARGE) ||
            (round >= SWEEPS_AFTER_LIMIT && rdt_run_limit(game->run, false) != RDT_CERTIFIED))
            break;
    }
    take_bound(work);
    return sound;
}

/* Saves or restores a random policy, and returns the number of its rows. Before there is room to
 * save it, this only counts them. */
static size_t copy_chances(const guess *work, bool restores) {
    const rdt_subgame *game = work->game;
    const rdt_bellman *bellman = game->bellman;
    const uint32_t *first_row = bellman->model->first_row;
    size_t count = 0;
    for (size_t place = 0, state; bellman->policy && place < game->count; place++) {
        if ((state = rdt_state_at(game, place)) == RDT_NONE)
            continue;
        for (uint32_t row = first_row[state]; row < first_row[state + 1]; row++, count++)
            if (restores)
                bellman->policy[row] = work->chances[count];
            else if (work->chances)
                work->chances[count] = bellman->policy[row];
    }
    return count;
}

static void copy_policy(const guess *work, bool restores) {
    const rdt_subgame *game = work->game;
    uint32_t *choice = game->bellman->choice;
    for (size_t place = 0, state; place < game->count; place++) {
        if ((state = rdt_state_at(game, place)) == RDT_NONE)
            continue;
        if (restores)
            choice[state] = work->choices[place];
        else
            work->choices[place] = choice[state];
    }
    copy_chances(work, restores);
}

/* Each bound proves the strategy that it freezes, and spoils the other. Nature's comes last, since
 * the agent's policy is the easier to put back. */
static bool find_bounds(guess *work, bool *proved, rdt_error *error) {
    const rdt_subgame *game = work->game;
    bool opposed = game->bellman->host && game->bellman->question.hostile;
    if (!find_bound(work, opposed ? -1 : 1, proved, error))
        return false;
    if (!*proved || !opposed)
        return !*proved || find_bound(work, -1, proved, error);
    if (!RDT_NEW(work->choices, game->count, error) ||
        !RDT_NEW(work->chances, copy_chances(work, false), error))
        return false;
    copy_policy(work, false);
    bool done = find_bound(work, 1, proved, error);
    copy_policy(work, true);
    return done;
}

bool rdt_guess_bounds(rdt_subgame *game, double width, size_t sweeps, rdt_guess_outcome *outcome,
                      rdt_error *error) {
    guess work = {game, .width = width, .sweeps = sweeps};
    if (!RDT_NEW(work.centre, game->count, error))
        return false;
    for (size_t place = 0, state; place < game->count; place++)
        if ((state = rdt_state_at(game, place)) != RDT_NONE)
            work.centre[place] = game->values[state];
    game->errors = (rdt_errors){0};
    bool holds, done = find_bounds(&work, &holds, error);
    *outcome = !holds ? RDT_GUESS_FAILS : work.misses ? RDT_GUESS_HOLDS : RDT_GUESS_MEETS_GOAL;
    free(work.centre);
    free(work.choices);
    free(work.chances);
    return done;
}
