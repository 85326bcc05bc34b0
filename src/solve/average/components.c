/* Solves the strongly connected components in turn, from the last to the first. Each is a game in
 * which the states that it leads to have given gains, with their errors. */
#include "bellman/residual.h"
#include "solve/average/average.h"
#include "solve/average/game.h"
#include "solve/schedule.h"

/* A smaller game takes no guess, under which a curved set may all but cut a transition. */
enum {
    LARGE_GAME = 200
};

/* What the solves of all components share. */
typedef struct descent {
    const rdt_run *run;
    rdt_bellman *bellman;
    const double *guess;
    double *gains, *errors;
} descent;

/* `state_of` gives the whole model's numbers, and is NULL for the whole. */
static bool solve_game(const descent *work, rdt_bellman *bellman, const uint32_t *state_of,
                       rdt_error *error) {
    rdt_gain_game game;
    bellman->question.worth.reward_sign = work->run->problem->sign;
    bool done = rdt_gain_game_open(&game, work->run, bellman, error);
    for (size_t own = 0; done && own < game.states; own++) {
        size_t state = state_of ? state_of[own] : own;
        game.given[own] = work->gains[state];
        game.errors[own] = work->errors[state];
        game.bias[own] = work->guess && game.states >= LARGE_GAME ? work->guess[state] : 0;
    }
    done = done && rdt_iterate_gains(&game, error) && rdt_bound_gains(&game, error);
    for (size_t own = 0; done && own < game.states; own++)
        if (!rdt_is_given(&game, own)) {
            work->gains[state_of ? state_of[own] : own] = game.gains[own];
            work->errors[state_of ? state_of[own] : own] = game.errors[own];
        }
    rdt_gain_game_close(&game);
    return done;
}

static bool solve_component(void *context, rdt_states component, rdt_worker *worker) {
    const descent *work = context;
    rdt_part part;
    bool done = rdt_worker_open_part(worker, &part, work->bellman, component) &&
                solve_game(work, &part.bellman, part.state_of, &worker->error);
    for (size_t member = 0; done && member < component.count; member++)
        done = rdt_part_hand_back(&part, member, work->bellman, worker->thread, &worker->error);
    rdt_part_close(&part);
    return done;
}

/* ---- Lone states ---- */

/* The gain from playing the operator's policy at the state. A run either leaves, or earns the
 * reward of its self-loop for ever. */
static rdt_estimate gain_of_policy(const descent *work, size_t state, size_t thread) {
    const rdt_bellman *bellman = work->bellman;
    rdt_estimate rise = rdt_back_up(bellman, &(rdt_movers){.nature = true}, state, thread);
    if (rise.value > -RDT_LARGE) {
        double gain = work->gains[state] + rise.value;
        return (rdt_estimate){gain, rise.error + (rise.value != 0) * DBL_EPSILON * fabs(gain)};
    }
    rdt_worth paid = {work->gains, 1, work->run->problem->sign, .scale = RDT_RESIDUAL};
    rdt_residual loop =
        rdt_pick_residual(NULL, bellman->model, &paid, state, bellman->choice[state]);
    return (rdt_estimate){loop.value, loop.error};
}

/* Trying each action is enough unless nature has a say in whether the run stays, or actions are
 * mixed. It also starts the state at the gain nearest to 0, so that equal gains stay exactly equal
 * and small ones keep their digits. */
static bool is_simple(const descent *work, size_t state) {
    const rdt_bellman *bellman = work->bellman;
    const rdt_model *model = bellman->model;
    double nearest = INFINITY;
    bool mixed = !rdt_bellman_is_pure(bellman, state);
    for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++)
        for (size_t t = model->row[row].first; t < model->row[row + 1].first; t++) {
            size_t next = model->next[t];
            if (next == state &&
                (mixed || !model->probability || (bellman->host && model->row[row].count > 1)))
                return false;
            nearest = next != state && fabs(work->gains[next]) < fabs(nearest) ? work->gains[next]
                                                                               : nearest;
        }
    work->gains[state] = isinf(nearest) ? 0 : nearest;
    return !rdt_bellman_couples_actions(bellman);
}

/* A mean does not expand errors, nor relative errors if its terms have one sign. */
static double inherited_error(const descent *work, size_t state, double size) {
    const rdt_model *model = work->bellman->model;
    size_t end = model->row[model->first_row[state + 1]].first;
    double absolute = 0, relative = 0, low = 0, high = 0;
    for (size_t t = model->row[model->first_row[state]].first; t < end; t++) {
        double gain = work->gains[model->next[t]], error = work->errors[model->next[t]];
        absolute = rdt_max(absolute, error);
        relative = error > 0 ? rdt_max(relative, error / fabs(gain)) : relative;
        low = rdt_min(low, gain), high = rdt_max(high, gain);
    }
    bool scales = relative < 1 && (low == 0 || high == 0);
    return scales ? rdt_min(absolute, relative * size * (1 + 4 * DBL_EPSILON)) : absolute;
}

static void solve_lone_state(const descent *work, size_t state, size_t thread) {
    const rdt_bellman *bellman = work->bellman;
    size_t choice = bellman->choice[state], incumbent = choice;
    rdt_estimate best = gain_of_policy(work, state, thread);
    double ceiling = best.value + best.error;
    for (size_t row = bellman->model->first_row[state];
         !work->run->fixed && row < bellman->model->first_row[state + 1]; row++) {
        if (row == incumbent)
            continue;
        rdt_bellman_choose(bellman, state, row);
        rdt_estimate each = gain_of_policy(work, state, thread);
        ceiling = rdt_max(ceiling, each.value + each.error);
        if (each.value > best.value)
            best = each, choice = row;
    }
    if (!work->run->fixed)
        rdt_bellman_choose(bellman, state, choice);
    work->gains[state] = best.value;
    double own = rdt_max(best.error, ceiling - best.value);
    work->errors[state] = own + inherited_error(work, state, fabs(best.value) + own);
}

static bool solve_lone_states(void *context, rdt_states lone, rdt_worker *worker) {
    for (const uint32_t *state = lone.states; state < lone.states + lone.count; state++)
        if (is_simple(context, *state))
            solve_lone_state(context, *state, worker->thread);
        else if (!solve_component(context, (rdt_states){state, 1}, worker))
            return false;
    return true;
}

bool rdt_solve_gains(rdt_run *run, const rdt_levels *levels, const double *guess, double *gains,
                     double *errors, rdt_error *error) {
    rdt_bellman *bellman = &run->bellman;
    descent work = {run, bellman, guess, gains, .errors = errors};
    rdt_schedule schedule = {bellman, levels, solve_lone_states, solve_component, .context = &work};
    bellman->question.worth.discount = 1;
    bellman->question.accuracy = 0;
    if (!levels)
        return solve_game(&work, bellman, NULL, error);
    /* Lone states are backed up on the whole operator, which for now ignores rewards. */
    bellman->question.worth.idle = -RDT_HUGE;
    bellman->question.worth.reward_sign = 0;
    rdt_bellman_pose(bellman, gains, RDT_JACOBI);
    bool done = true;
    for (size_t level = 0; done && level < levels->count; level++)
        done = rdt_solve_level(&schedule, level, error);
    bellman->question.worth.reward_sign = run->problem->sign;
    rdt_schedule_close(&schedule);
    return done;
}
