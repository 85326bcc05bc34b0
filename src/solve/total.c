/* `total` and `reach`: settle what needs no numbers, play the game on the rest, and prove a bound
 * from each side's strategy. A smaller nudge brings the bounds closer, until rounding stops it. */
#include <string.h>

#include "base/memory.h"
#include "solve/game.h"
#include "solve/objectives.h"
#include "solve/qualitative.h"
#include "solve/vector.h"

enum {
    MOST_ATTEMPTS = 8
};

typedef struct total {
    rdt_game game;
    rdt_survey survey;
    double *lower, *upper; /* the best proven, or the caps. The solution's policy earns the lower */
    double *trial, *policy;
} total;

/* Sets the solution to the middle of the bounds, or to the game's values where one is infinite. */
static void conclude(total *run) {
    rdt_solution *solution = run->game.solution;
    const rdt_details *details = solution->details;
    solution->error_bound = 0;
    for (size_t state = 0; state < run->game.states; state++) {
        rdt_range range = {run->lower[state], run->upper[state]};
        bool bounded = !details->settled[state] && isfinite(rdt_span(range));
        run->trial[state] = bounded ? rdt_middle(range) : details->basis[state];
        if (!details->settled[state])
            solution->error_bound = rdt_max(
                solution->error_bound, rdt_span(range) / 2 + DBL_EPSILON * rdt_magnitude(range));
    }
    rdt_solution_set_values(solution, run->trial, 0);
}

static bool tighten(total *run, double side, bool first, rdt_error *error) {
    rdt_game *game = &run->game;
    double *best = side > 0 ? run->upper : run->lower;
    size_t bytes = game->states * sizeof *best;
    bool verified;
    memcpy(run->trial, game->solution->details->basis, bytes);
    rdt_bellman_set_policy(game->bellman, run->policy);
    if (!rdt_game_verify(game, side, run->trial, &verified, error))
        return false;
    double improvement = 0;
    for (size_t state = 0; verified && state < game->states; state++)
        improvement += side * (best[state] - run->trial[state]);
    if (verified && improvement >= 0)
        memcpy(best, run->trial, bytes);
    if (side < 0 && (first || (verified && improvement >= 0)))
        memcpy(game->solution->policy, run->policy,
               game->bellman->model->rows * sizeof *run->policy);
    return true;
}

/* The bound for which nature is frozen comes first, since the other overwrites its picks. */
static bool attempt(total *run, bool first, rdt_error *error) {
    rdt_game *game = &run->game;
    rdt_solution *solution = game->solution;
    double side = game->bellman->question.hostile ? 1 : -1;
    if (!rdt_game_play(game, error))
        return false;
    rdt_bellman_get_policy(game->bellman, run->policy);
    if (!tighten(run, side, first, error) || !tighten(run, -side, first, error))
        return false;
    rdt_bellman_set_policy(game->bellman, solution->policy);
    conclude(run);
    rdt_step *last = &solution->trace[solution->iterations - 1];
    last->error_bound = solution->error_bound;
    if (isfinite(solution->error_bound)) {
        last->lower = solution->initial_value - solution->error_bound;
        last->upper = solution->initial_value + solution->error_bound;
    }
    return true;
}

static void explain(total *run) {
    rdt_solution *solution = run->game.solution;
    if (isfinite(solution->error_bound) && solution->error_bound < 0.25)
        rdt_solution_give_up_on_precision(solution, solution->error_bound);
    else if (run->survey.gains && run->survey.losses)
        rdt_solution_give_up(
            solution, RDT_UNMET_ASSUMPTION,
            "a run may last for ever, or nearly, in a loop that mixes gains and losses, so its "
            "total may not exist; use a discount, a horizon or the average");
    else
        rdt_solution_give_up(solution, RDT_PRECISION_LIMIT,
                             "runs last too long, or the set comes too close to cutting a "
                             "transition, for rounding to allow a useful bound");
}

static bool play_and_prove(total *run, rdt_error *error) {
    rdt_game *game = &run->game;
    rdt_solution *solution = game->solution;
    double tolerance = solution->details->options.tolerance;
    game->nudge = rdt_min(tolerance, 1e-4) / (4096 + 32 * sqrt((double)game->states));
    for (int count = 0; count < MOST_ATTEMPTS; count++) {
        if (!attempt(run, count == 0, error))
            return false;
        if (rdt_solution_certify(solution) || rdt_solution_is_out_of_limits(solution))
            return true;
        if (game->nudge <= game->noise)
            break;
        game->nudge *= rdt_max(rdt_min(tolerance / solution->error_bound / 4, 0.1), 1e-3);
    }
    explain(run);
    return true;
}

static void set_caps(total *run) {
    rdt_game *game = &run->game;
    const rdt_details *details = game->solution->details;
    double sign = rdt_agent_sign(&details->options);
    if (details->options.objective == RDT_REACH)
        game->caps = (rdt_range){rdt_min(sign, 0), rdt_max(sign, 0)};
    else
        game->caps =
            (rdt_range){run->survey.losses ? -INFINITY : 0, run->survey.gains ? INFINITY : 0};
    game->idle = details->options.objective == RDT_TOTAL && details->target ? sign * INFINITY : 0;
    game->caps =
        (rdt_range){rdt_min(game->caps.low, game->idle), rdt_max(game->caps.high, game->idle)};
    for (size_t state = 0; state < game->states; state++) {
        run->lower[state] = details->settled[state] ? details->basis[state] : game->caps.low;
        run->upper[state] = details->settled[state] ? details->basis[state] : game->caps.high;
    }
    conclude(run);
}

static bool start(total *run, rdt_error *error) {
    rdt_details *details = run->game.solution->details;
    const double *given = details->options.start_values;
    if (!given)
        return rdt_game_start(&run->game, run->survey.distance, error);
    for (size_t state = 0; state < run->game.states; state++)
        if (!details->settled[state] && !rdt_take_value(details, given, state, error))
            return false;
    return true;
}

static bool equip(total *run, rdt_error *error) {
    rdt_game *game = &run->game;
    size_t states = game->states;
    return rdt_linear_open(&game->linear, game->bellman, true, error) &&
           RDT_NEW(game->increments, states, error) && RDT_NEW(game->residual, states, error) &&
           RDT_NEW(game->step, states, error) && RDT_NEW(game->loop, states, error) &&
           RDT_NEW(game->pinned, states, error) && RDT_NEW(game->loop_signs, states, error) &&
           RDT_NEW(run->lower, states, error) && RDT_NEW(run->upper, states, error) &&
           RDT_NEW(run->trial, states, error) &&
           RDT_NEW(run->policy, game->bellman->model->rows, error);
}

bool rdt_solve_total(rdt_solution *solution, rdt_error *error) {
    rdt_details *details = solution->details;
    total run = {.game = {solution, &details->bellman, details->model->states, .leak = 1e-3}};
    details->keeps_picks = true;
    bool done = rdt_take_basis(details, NULL, error) &&
                rdt_settle_states(solution, &run.survey, error) && equip(&run, error);
    if (done)
        set_caps(&run);
    done = done && start(&run, error) && play_and_prove(&run, error);
    rdt_linear_close(&run.game.linear);
    free(run.game.increments);
    free(run.game.residual);
    free(run.game.step);
    free(run.game.loop);
    free(run.game.pinned);
    free(run.game.loop_signs);
    free(run.survey.distance);
    free(run.lower);
    free(run.upper);
    free(run.trial);
    free(run.policy);
    return done;
}
