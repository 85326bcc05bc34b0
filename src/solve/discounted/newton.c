#include "solve/discounted/newton.h"

#include "linear/vector.h"
#include "solve/discounted/components.h"
#include "solve/discounted/propagation.h"

/* The share of the residual that an evaluation may leave. An error in the values grows with the
 * horizon, so the share is also at most `horizon_forcing` times 1 - discount. */
static const double first_forcing = 0.05, most_forcing = 0.1, least_forcing = 1e-3;
static const double horizon_forcing = 5;
/* The damping after two setbacks, and after more. */
static const double first_damping = 0.12, most_damping = 0.25;
/* Damped steps cost so much less than nature's policy iteration that they get this many times the
 * usual patience. */
static const size_t damped_patience = 4;
/* Of the greatest gain in a sweep. */
static const double large_share = 0.1;
/* What is left of the goal after each sweep of a long stall. */
static const double goal_decay = 0.9;

void rdt_newton_start(rdt_iteration *work) {
    const rdt_model *model = work->bellman->model;
    double sign = work->bellman->question.worth.reward_sign;
    bool greedy = rdt_iteration_is_greedy(work);
    for (size_t state = 0; state < model->states; state++) {
        uint32_t choice = work->bellman->choice[state];
        for (uint32_t row = choice + 1; greedy && row < model->first_row[state + 1]; row++)
            choice =
                sign * model->row[row].reward > sign * model->row[choice].reward ? row : choice;
        if (greedy)
            rdt_bellman_choose(work->bellman, state, choice);
        work->values[state] = rdt_is_terminal(model, state) ? 0 : sign * model->row[choice].reward;
    }
}

/* Eisenstat and Walker's (1996) forcing term: the faster the residual falls, the more accurately
 * the chain is evaluated. It need not go below what meets the tolerance, given a sweep's error. */
static double newton_goal(const rdt_iteration *work) {
    double span = rdt_span(work->sweep.change), fall = span / work->last_span;
    double most =
        rdt_min(most_forcing, horizon_forcing * (1 - work->bellman->question.worth.discount));
    double forcing =
        isinf(work->last_span) ? first_forcing : rdt_max(rdt_min(most, fall * fall), least_forcing);
    double enough = work->enough - 2 * work->sweep.error;
    double overdue = rdt_max((double)work->progress.stalled - RDT_PATIENCE, 0);
    return rdt_max(forcing * span, rdt_min(enough, span / 2)) * pow(goal_decay, overdue);
}

/* One setback can be chance. */
static bool sides_overreact(const rdt_iteration *work) {
    return work->setbacks >= 2;
}

/* After setbacks it lowers the evaluation's discount, as Levenberg and Marquardt damp a step, so
 * that a cycle which one side closes cannot move the values by much more than their span. The
 * damping fades with the residual, and with the share of states that change their action. */
static double newton_damping(const rdt_iteration *work) {
    if (!sides_overreact(work) || !rdt_iteration_is_slow(work) || work->sweep.policy_changes == 0)
        return 0;
    double residual = rdt_span(work->sweep.change) /
                      rdt_span(rdt_vector_range(work->values, rdt_iteration_states(work)));
    double changed = (double)work->sweep.policy_changes / (double)rdt_iteration_states(work);
    double most = work->setbacks == 2 ? first_damping : most_damping;
    return most * rdt_max(rdt_min(changed, 100 * residual), rdt_min(10 * residual, 1));
}

static bool is_zero_sum(const rdt_iteration *work) {
    return work->bellman->host && work->bellman->question.hostile && rdt_iteration_is_greedy(work);
}

static bool residual_has_grown(const rdt_iteration *work) {
    return rdt_span(work->sweep.change) > work->last_span;
}

/* A setback is a sweep in which the residual grew, and about as many actions changed as before. It
 * comes where both sides can all but pick the next state, and each overreacts to the other. It
 * counts twice if most states changed action. */
static void count_setback(rdt_iteration *work) {
    size_t changes = work->sweep.policy_changes;
    if (is_zero_sum(work) && work->run->solution->iterations > 2 && residual_has_grown(work) &&
        (double)changes > 0.9 * (double)work->last_changes)
        work->setbacks += changes > rdt_iteration_states(work) / 2 ? 2 : 1;
    work->last_changes = changes;
}

/* The chain mixes slowly, the residual grew, and over a sixteenth of the states changed action. It
 * is true at most once for each discount, which the average objective raises. With many actions the
 * graph would cost more than the sweeps that it saves. */
static bool is_time_for_shortest_paths(const rdt_iteration *work) {
    double discount = work->bellman->question.worth.discount;
    return rdt_iteration_is_slow(work) && residual_has_grown(work) &&
           work->sweep.policy_changes > rdt_iteration_states(work) / 16 + 64 &&
           work->restart_discount < discount && discount < 1 &&
           !rdt_has_many_actions(work->bellman->model);
}

/* After a first discount, the values show where the goals are better than the rewards do. */
static bool restart_from_shortest_paths(rdt_iteration *work, rdt_error *error) {
    bool by_values = work->restart_discount > 0;
    work->restart_discount = work->bellman->question.worth.discount;
    work->progress = rdt_fresh_progress();
    return rdt_follow_shortest_paths(work, by_values, error) &&
           rdt_value_other_chain(work, least_forcing, error);
}

static size_t count_large_gains(const rdt_iteration *work) {
    double large = work->drift + large_share * (work->sweep.change.high - work->drift);
    size_t count = 0;
    for (size_t state = 0; state < rdt_iteration_states(work); state++)
        count += work->bellman->change[state] > large;
    return count;
}

/* Progress has stalled, and few states changed action or, since noise changes it where values are
 * level, few gained much. It is true only after 1, 2, 4... such sweeps, so that propagation costs
 * little where it does not help. Without an opponent, a residual that grows is sign enough.
 * Where the sides overreact, propagated gains would undo the damping. */
static bool is_crawling(const rdt_iteration *work) {
    size_t stalled = work->progress.stalled, changes = work->sweep.policy_changes;
    double states = (double)rdt_iteration_states(work);
    size_t few = (size_t)rdt_min(sqrt(states), states / 16);
    if (changes == 0 || (stalled & (stalled - 1)) != 0)
        return false;
    if (stalled == 0)
        return changes < few && residual_has_grown(work) && !is_zero_sum(work);
    return !sides_overreact(work) && (changes < few || count_large_gains(work) < few);
}

/* Components are sought when a chain first proves to mix slowly, so other models are spared that.
 * The average objective, whose discount is not the options', has sought its own. */
static bool value_chain_or_components(rdt_iteration *work, double goal, rdt_error *error) {
    bool solved, seeks = !rdt_iteration_is_slow(work) &&
                         work->bellman->question.worth.discount == work->run->options->discount;
    work->system.pauses = seeks;
    bool valued = rdt_value_chain(work, goal, error);
    work->system.pauses = false;
    if (!valued || !seeks || !rdt_iteration_is_slow(work))
        return valued;
    return rdt_solve_small_components(work, &solved, error) &&
           (solved || rdt_value_frozen_chain(work, work->system.residual, goal, error));
}

/* Sides that overreact would only start again, so for them the fallback lasts. */
static bool fall_back(rdt_iteration *work, rdt_error *error) {
    work->has_fallen_back = sides_overreact(work);
    return rdt_value_policy(work, 2 * newton_goal(work), error);
}

bool rdt_newton_step(rdt_iteration *work, rdt_error *error) {
    count_setback(work);
    work->damping = 0;
    if (work->has_fallen_back)
        return fall_back(work, error);
    if (is_time_for_shortest_paths(work))
        return restart_from_shortest_paths(work, error);
    if (is_crawling(work))
        return rdt_propagate_gains(work, error) &&
               rdt_value_other_chain(work, least_forcing, error);
    size_t patience = RDT_PATIENCE * (sides_overreact(work) ? damped_patience : 1);
    if (is_zero_sum(work) && work->progress.stalled >= patience)
        return fall_back(work, error);
    work->damping = newton_damping(work);
    return value_chain_or_components(work, newton_goal(work), error);
}
