/* One strongly connected component, by the cheapest method that works on it: optimistic value
 * iteration in place and, if that is slow, qualitative analysis and strategy iteration on a copy.
 */
#include "solve/total/component.h"

#include "linear/vector.h"
#include "solve/total/certain.h"
#include "solve/total/game.h"
#include "solve/total/optimistic.h"
#include "solve/total/order.h"
#include "solve/total/qualitative.h"

/* ---- On an operator of its own ---- */

static bool has_open_states(const rdt_subgame *game) {
    for (size_t state = 0; state < game->count; state++)
        if (!game->settled[state])
            return true;
    return false;
}

/* With nothing proved, each value is still between the caps. */
static void take_caps_as_bounds(rdt_subgame *game) {
    rdt_range caps = game->rules->caps;
    game->errors = (rdt_errors){0};
    for (size_t place = 0, state; place < game->count; place++)
        if ((state = rdt_state_at(game, place)) != RDT_NONE) {
            double *value = &game->values[state];
            *value = fabs(*value) < RDT_LARGE ? rdt_clamp(*value, caps) : 0;
            rdt_note_error(&game->errors, *value, rdt_max(caps.high - *value, *value - caps.low));
        }
}

/* Strategy iteration takes over from a textbook method that stalls, as in a free loop whose cost
 * the iterates never see. */
static bool solve_open_states(rdt_subgame *game, rdt_algorithm algorithm, const uint32_t *distance,
                              rdt_error *error) {
    bool proved = false, sweeps = algorithm == RDT_VALUE_ITERATION || algorithm == RDT_GAUSS_SEIDEL;
    if (sweeps && !rdt_iterate_optimistically(game, algorithm, &proved, error))
        return false;
    if (sweeps && !proved && rdt_subgame_limit(game) != RDT_CERTIFIED)
        take_caps_as_bounds(game);
    else if (!proved)
        return rdt_solve_game(game, distance,
                              game->run->start_values && algorithm == RDT_POLICY_ITERATION, error);
    return true;
}

bool rdt_solve_subgame(rdt_subgame *game, rdt_algorithm algorithm, bool proved, rdt_error *error) {
    bool certain = algorithm == RDT_AUTO || algorithm == RDT_POLICY_ITERATION;
    uint32_t *distance;
    game->bellman->stopped = game->settled;
    bool done =
        RDT_NEW(distance, game->count, error) &&
        rdt_settle_states(game, certain, distance, error) &&
        (proved || !has_open_states(game) || solve_open_states(game, algorithm, distance, error));
    free(distance);
    return done;
}

/* ---- Within the whole model ---- */

static bool solve_on_part(rdt_subgame *game, const rdt_part *part, rdt_subgame *inner, bool proved,
                          rdt_error *error) {
    if (!RDT_NEW(inner->values, inner->count, error) ||
        !RDT_NEW(inner->settled, inner->count, error))
        return false;
    for (size_t state = 0; state < inner->count; state++) {
        inner->values[state] = game->values[part->state_of[state]];
        inner->settled[state] = state >= part->members;
    }
    if (!rdt_solve_subgame(inner, RDT_AUTO, proved, error))
        return false;
    game->errors = inner->errors;
    return rdt_subgame_hand_back(inner, proved, game->thread, error);
}

static bool solve_apart(rdt_subgame *game, rdt_worker *worker, bool proved) {
    rdt_part part;
    rdt_subgame inner = *game;
    bool done = rdt_worker_open_part(worker, &part, game->bellman, rdt_states_of(game));
    inner.bellman = &part.bellman;
    inner.part = &part;
    inner.thread = 0;
    inner.states = NULL;
    inner.values = NULL;
    inner.count = part.model.states;
    done = done && solve_on_part(game, &part, &inner, proved, &worker->error);
    free(inner.values);
    free(inner.settled);
    rdt_part_close(&part);
    return done;
}

/* Of the values that the component leads to. Its own must be NaN. */
static rdt_range range_of_exits(const rdt_subgame *game) {
    const rdt_model *model = game->bellman->model;
    rdt_range range = {INFINITY, -INFINITY};
    for (size_t place = 0; place < game->count; place++) {
        size_t state = rdt_next_state(game, place);
        size_t end = model->row[model->first_row[state + 1]].first;
        for (size_t t = model->row[model->first_row[state]].first; t < end; t++)
            range = (rdt_range){rdt_min(game->values[model->next[t]], range.low),
                                rdt_max(game->values[model->next[t]], range.high)};
    }
    return range;
}

static void fill(const rdt_subgame *game, double value) {
    for (size_t place = 0; place < game->count; place++)
        game->values[game->states[place]] = value;
}

static void take_start_values(const rdt_subgame *game) {
    const rdt_run *run = game->run;
    fill(game, 0);
    for (size_t place = 0; run->start_values && place < game->count; place++)
        game->values[game->states[place]] = rdt_clamp(
            run->problem->sign * run->start_values[game->states[place]], game->rules->caps);
}

/* Iteration only comes near a chance of 1. Qualitative analysis tells which of the states that did
 * are certain, where their successors do not. */
static bool settle_certain_states(const rdt_subgame *game, rdt_worker *worker) {
    rdt_subgame doubtful = *game;
    uint32_t *states = rdt_sift_certain_states(game, &doubtful.count, &worker->error);
    doubtful.states = states;
    bool done = states && (doubtful.count == 0 || solve_apart(&doubtful, worker, true));
    free(states);
    return done;
}

static bool iterate_first(rdt_subgame *game, rdt_worker *worker, bool may_be_certain) {
    bool proved;
    take_start_values(game);
    if (!rdt_iterate_optimistically(game, RDT_AUTO, &proved, &worker->error))
        return false;
    if (proved)
        return !may_be_certain || settle_certain_states(game, worker);
    if (rdt_subgame_limit(game) == RDT_CERTIFIED)
        return solve_apart(game, worker, false);
    take_caps_as_bounds(game);
    return true;
}

/* Iteration is no use where every way out is a certain success, nor beside an infinite value that
 * the operator takes for a number. */
bool rdt_solve_component(rdt_subgame *game, rdt_worker *worker) {
    const rdt_bellman *bellman = game->bellman;
    fill(game, NAN);
    rdt_range exits = range_of_exits(game);
    bool may_be_certain = game->rules->chances && rdt_magnitude(exits) == 1;
    bool sure = may_be_certain && exits.low == exits.high;
    if (sure && !bellman->host && !game->run->fixed && rdt_attract_in_place(game))
        return true;
    if (sure || ((exits.low <= -RDT_HUGE || exits.high >= RDT_HUGE) &&
                 !bellman->question.worth.has_infinite)) {
        take_start_values(game);
        return solve_apart(game, worker, false);
    }
    uint32_t *order;
    bool done = rdt_order_by_likely_steps(bellman->model, rdt_states_of(game), game->values, &order,
                                          &worker->error);
    game->states = order ? order : game->states;
    done = done && iterate_first(game, worker, may_be_certain);
    free(order);
    return done;
}
