#include "solve/total/certain.h"

enum {
    MOST_PASSES = 64, /* of the attractor, which are cheap */
    LEAST_PART = 4    /* sifting goes on while a pass decides one in so many of the states left */
};

static double success(const rdt_subgame *game) {
    return game->rules->caps.high > 0 ? 1 : -1;
}

static bool may_succeed(const rdt_subgame *game, size_t row) {
    const rdt_model *model = game->bellman->model;
    for (size_t t = model->row[row].first; t < model->row[row + 1].first; t++)
        if (fabs(game->values[model->next[t]]) == 1 && model->probability[t] > 0)
            return true;
    return false;
}

/* An agent who wants success needs one row with a chance of it. One who does not needs to have no
 * other. */
static bool join_attractor(const rdt_subgame *game, size_t state) {
    const uint32_t *first_row = game->bellman->model->first_row;
    bool wants = success(game) > 0;
    size_t row = first_row[state];
    while (row < first_row[state + 1] && may_succeed(game, row) != wants)
        row++;
    if ((row < first_row[state + 1]) != wants)
        return false;
    if (wants)
        rdt_bellman_choose(game->bellman, state, row);
    game->values[state] = success(game);
    return true;
}

bool rdt_attract_in_place(const rdt_subgame *game) {
    size_t left = game->count, before = SIZE_MAX;
    for (int pass = 0; left > 0 && left < before && pass < MOST_PASSES; pass++) {
        before = left;
        for (size_t place = 0; place < game->count; place++) {
            size_t state = game->states[place];
            left -= isnan(game->values[state]) && join_attractor(game, state);
        }
    }
    return left == 0;
}

/* ---- Sifting ---- */

/* In the order in which the side that wants success prefers them. While states are sifted their
 * values are 0, NaN and 1 or -1, in this order. */
typedef enum verdict {
    FALLIBLE,
    DOUBTFUL,
    CERTAIN
} verdict;

/* Nature's pick shows that a row can fail, unless she wants success and might pick otherwise. */
static verdict judge_row(const rdt_subgame *game, size_t row) {
    const rdt_bellman *bellman = game->bellman;
    rdt_successors pick = rdt_host_pick(bellman->host, bellman->model, row).listed;
    bool binds = !bellman->host || pick.count == 1 ||
                 (bellman->question.hostile == (game->rules->caps.high > 0) &&
                  rdt_host_allows_pick(bellman->host, row));
    verdict found = CERTAIN;
    for (size_t i = 0; i < pick.count; i++) {
        double size = fabs(game->values[pick.next[i]]);
        if (size < 1 && binds && pick.chance[i] > 0)
            return FALLIBLE;
        found = size == 1 ? found : DOUBTFUL;
    }
    return found;
}

/* An agent who wants success needs one certain row, and is left on it. */
static verdict judge_state(const rdt_subgame *game, size_t state) {
    const rdt_bellman *bellman = game->bellman;
    bool fixed = game->run->fixed, wants = !fixed && game->rules->caps.high > 0;
    verdict found = wants ? FALLIBLE : CERTAIN;
    for (size_t row = bellman->model->first_row[state]; row < bellman->model->first_row[state + 1];
         row++) {
        verdict each = fixed && bellman->policy[row] == 0 ? CERTAIN : judge_row(game, row);
        if (wants && each == CERTAIN) {
            rdt_bellman_choose(bellman, state, row);
            return CERTAIN;
        }
        found = (each > found) == wants ? each : found;
    }
    return found;
}

/* Returns how many states stay in doubt. */
static size_t sift(const rdt_subgame *game, rdt_states near) {
    const double marks[] = {0, NAN, success(game)};
    size_t doubtful = 0;
    for (size_t place = 0; place < near.count; place++) {
        double *value = &game->values[near.states[place]];
        rdt_prefetch_states(game->bellman, near.states, near.count, place);
        if (isnan(*value))
            doubtful += isnan(*value = marks[judge_state(game, near.states[place])]);
    }
    return doubtful;
}

static size_t sift_near_states(const rdt_subgame *game, uint32_t *near, double *saved) {
    double *values = game->values;
    size_t count = 0, doubtful = 0;
    for (size_t place = 0; place < game->count; place++)
        if (fabs(values[game->states[place]]) >= 1 - game->errors.absolute) {
            near[count] = game->states[place];
            saved[count] = values[near[count]];
            values[near[count++]] = NAN;
        }
    for (size_t left = count, before = SIZE_MAX; left > 0 && before - left > before / LEAST_PART;) {
        before = left;
        left = sift(game, (rdt_states){near, count});
    }
    for (size_t place = 0; place < count; place++) {
        double *value = &values[near[place]];
        if (isnan(*value))
            near[doubtful++] = near[place];
        *value = fabs(*value) == 1 ? *value : saved[place];
    }
    return doubtful;
}

uint32_t *rdt_sift_certain_states(const rdt_subgame *game, size_t *count, rdt_error *error) {
    double *saved = rdt_allocate_stack(game->count, sizeof *saved, error);
    uint32_t *near = saved ? rdt_allocate_stack(game->count, sizeof *near, error) : NULL;
    *count = near ? sift_near_states(game, near, saved) : 0;
    free(saved);
    return near;
}
