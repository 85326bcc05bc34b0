/* Attractors, and the almost-sure and Buchi fixed points that are built from them (de Alfaro,
 * Henzinger and Kupferman, 2007).
 *
 * Nature can open and cut transitions, so the model's graph does not say what a side can force. She
 * is asked instead, with grades so far apart that she ranks them in strict order, and the answer is
 * read from where she leaves mass. A side may be the agent, nature, both or neither. */
#include "solve/total/qualitative.h"

#include "model/graph.h"

/* Grades for the side in hand. Mass on a grade outweighs any mass on those nearer to 0. */
#define UNSAFE (-1e120) /* the other side may make the value infinite from here */
#define WON 1e80        /* the value is infinite */
#define OUTSIDE (-1e40)
#define PROGRESS 1.0
#define UNDECIDED 0.0

typedef struct analysis {
    const rdt_subgame *game;
    rdt_bellman *bellman;
    size_t states;
    bool *settled;
    double *values;
    uint32_t *distance;
    rdt_graph backward;
    bool anywhere; /* nature may use unlisted states, so the graph is no guide */

    double side;
    bool doubt_wins; /* how to take an inexact answer, so that it settles no state */
    double *grades;  /* by state, times the side */
    bool *candidate;
    uint32_t *frontier, *moved;
    bool *queued;
} analysis;

static void grade(analysis *work, size_t state, double value) {
    work->grades[state] = work->side * value;
}

static bool has_grade(const analysis *work, size_t state, double value) {
    return work->grades[state] == work->side * value;
}

static bool is_success(const analysis *work, rdt_terms terms) {
    rdt_range range =
        work->side > 0 ? terms.range : (rdt_range){-terms.range.high, -terms.range.low};
    return range.low > UNSAFE / 2 &&
           (range.high > WON / 2 || (range.low > OUTSIDE / 2 && range.high > 0));
}

static bool mixture_succeeds(const analysis *work, size_t state) {
    const rdt_bellman *bellman = work->bellman;
    rdt_estimate mean = rdt_back_up(bellman, &(rdt_movers){!work->game->run->fixed, .nature = true},
                                    state, work->game->thread);
    if (bellman->host && bellman->host->askers[work->game->thread]->failure)
        return false;
    bool success = is_success(work, rdt_policy_terms(bellman, state));
    if (!rdt_bellman_couples_actions(bellman))
        return success;
    return work->doubt_wins ? work->side * mean.value + mean.error > 0
                            : success && work->side * mean.value - mean.error > 0;
}

/* Whether the side can force progress in one step. The agent is left on a row that shows its part.
 */
static bool succeeds(const analysis *work, size_t state) {
    const rdt_bellman *bellman = work->bellman;
    rdt_asker *asker = bellman->host ? bellman->host->askers[work->game->thread] : NULL;
    if (work->game->run->fixed || rdt_bellman_couples_actions(bellman))
        return mixture_succeeds(work, state);
    bool wanted = work->side > 0;
    for (size_t row = bellman->model->first_row[state]; row < bellman->model->first_row[state + 1];
         row++) {
        if (asker)
            rdt_answer_row(bellman->host, asker, &bellman->question.worth, state, row);
        if (asker && asker->failure)
            return false;
        if (is_success(work, rdt_row_terms(bellman, state, row)) == wanted) {
            rdt_bellman_choose(bellman, state, row);
            return wanted;
        }
    }
    return !wanted;
}

static size_t enqueue(analysis *work, size_t count, uint32_t state, double from) {
    if (work->candidate[state] && !work->queued[state] && has_grade(work, state, from)) {
        work->queued[state] = true;
        work->frontier[count++] = state;
    }
    return count;
}

static size_t enqueue_all(analysis *work, double from) {
    size_t count = 0;
    for (uint32_t state = 0; state < work->states; state++)
        count = enqueue(work, count, state, from);
    return count;
}

/* The attractor: regrades every candidate of grade `from` whose success is `wanted`, and so on, in
 * rounds. A new grade counts at once, and rounds go up and down in turn, so that a line of states
 * falls in one or two. Where nature ranks all states, the grades must wait for the round's end. */
static bool attract(analysis *work, double from, bool wanted, double to, rdt_error *error) {
    for (size_t count = enqueue_all(work, from), round = 0; count > 0; round++) {
        size_t moved = 0;
        rdt_bellman_pose(work->bellman, work->grades, RDT_GRADED);
        for (size_t i = 0; i < count; i++) {
            uint32_t state = work->frontier[round % 2 ? count - 1 - i : i];
            work->queued[state] = false;
            if (succeeds(work, state) != wanted)
                continue;
            work->moved[moved++] = state;
            if (!work->anywhere)
                grade(work, state, to);
        }
        if (!rdt_bellman_review(work->bellman, error))
            return false;
        for (size_t i = 0; i < moved; i++)
            grade(work, work->moved[i], to);
        count = work->anywhere && moved > 0 ? enqueue_all(work, from) : 0;
        for (size_t i = 0; i < moved; i++)
            for (size_t edge = work->backward.first[work->moved[i]];
                 edge < work->backward.first[work->moved[i] + 1]; edge++)
                count = enqueue(work, count, work->backward.edges[edge], from);
    }
    return true;
}

/* Returns how many candidates had the grade `from`. Those that go outside are candidates no more.
 */
static size_t regrade(analysis *work, double from, double to) {
    size_t count = 0;
    for (size_t state = 0; state < work->states; state++)
        if (work->candidate[state] && has_grade(work, state, from)) {
            grade(work, state, to);
            work->candidate[state] = to != OUTSIDE;
            count++;
        }
    return count;
}

/* If rewards count, one of the side's own sign is progress, and one of the other's is ruled out. */
static void take_side(analysis *work, double side, bool counts_rewards, bool doubt_wins) {
    rdt_worth *worth = &work->bellman->question.worth;
    work->side = side;
    work->doubt_wins = doubt_wins;
    worth->gain_grade = !counts_rewards ? 0 : side > 0 ? PROGRESS : -OUTSIDE;
    worth->loss_grade = !counts_rewards ? 0 : side > 0 ? OUTSIDE : -PROGRESS;
}

/* The almost-sure fixed point: leaves as candidates those from which the side can stay among the
 * candidates and always have a chance of progress. When a limit cuts it short, it leaves those that
 * settle nothing. */
static bool keep_almost_sure(analysis *work, rdt_error *error) {
    for (;;) {
        if (!attract(work, UNDECIDED, true, PROGRESS, error))
            return false;
        if (regrade(work, UNDECIDED, OUTSIDE) == 0)
            return true;
        if (!attract(work, PROGRESS, false, OUTSIDE, error))
            return false;
        regrade(work, OUTSIDE, OUTSIDE);
        bool cut_short = rdt_run_limit(work->game->run, false) != RDT_CERTIFIED;
        regrade(work, PROGRESS, cut_short && !work->doubt_wins ? OUTSIDE : UNDECIDED);
        if (cut_short)
            return true;
    }
}

/* Makes the open states candidates. A settled one is progress if its value, times the side, is in
 * the range, and else gets the grade `other`. */
static void aim_at(analysis *work, rdt_range wanted, double other) {
    for (size_t state = 0; state < work->states; state++) {
        double value = work->side * work->values[state];
        work->candidate[state] = !work->settled[state];
        grade(work, state,
              work->candidate[state]                        ? UNDECIDED
              : wanted.low <= value && value <= wanted.high ? PROGRESS
                                                            : other);
    }
}

/* Settles the open states that have that grade, and returns how many they are. */
static size_t settle(analysis *work, double graded, double value) {
    size_t count = 0;
    for (size_t state = 0; state < work->states; state++)
        if (!work->settled[state] && has_grade(work, state, graded)) {
            work->settled[state] = true;
            work->values[state] = value;
            count++;
        }
    return count;
}

/* ---- Distances ---- */

typedef bool is_source(const analysis *work, size_t state);

static bool measure(const analysis *work, is_source *test, rdt_error *error) {
    uint32_t *distance = work->distance;
    bool any = false;
    for (size_t state = 0; state < work->states; state++) {
        distance[state] = test(work, state) ? 0 : RDT_FAR;
        any |= distance[state] == 0;
    }
    if (any && !rdt_graph_distances(&work->backward, distance, error))
        return false;
    for (size_t state = 0; any && work->anywhere && state < work->states; state++)
        distance[state] = distance[state] == RDT_FAR ? (uint32_t)work->states : distance[state];
    return true;
}

static bool may_cost_the_side(const analysis *work, size_t state) {
    return work->settled[state] ? work->side * work->values[state] <= -RDT_HUGE
                                : rdt_may_pay(work->bellman, state, -work->side);
}

/* A way out that is better than the worst, or a reward where there are no losses to fear. */
static bool is_worth_heading_for(const analysis *work, size_t state) {
    const rdt_rules *rules = work->game->rules;
    double value = work->values[state];
    if (!work->settled[state])
        return rules->idle == 0 && rules->caps.low == 0 && rdt_may_pay(work->bellman, state, 1);
    return value > -RDT_HUGE && (value > rules->caps.low || rules->idle != 0);
}

/* ---- The values that a side can force ---- */

/* The side can surely come to states of that value, with no reward on the way. That may take far
 * too long to sum. */
static bool settle_certain(analysis *work, double side, double value, rdt_error *error) {
    take_side(work, side, true, false);
    aim_at(work, (rdt_range){side * value, side * value}, OUTSIDE);
    if (!keep_almost_sure(work, error))
        return false;
    settle(work, PROGRESS, value);
    return true;
}

/* The side has no chance of any reward or value at all. */
static bool settle_hopeless(analysis *work, double side, rdt_error *error) {
    take_side(work, side, true, true);
    aim_at(work, (rdt_range){DBL_TRUE_MIN, INFINITY}, UNDECIDED);
    if (!attract(work, UNDECIDED, true, PROGRESS, error))
        return false;
    settle(work, UNDECIDED, 0);
    return true;
}

/* A run that may miss the target costs the side that pays infinitely much. */
static bool settle_misses(analysis *work, double side, rdt_error *error) {
    take_side(work, side, false, true);
    aim_at(work, (rdt_range){-RDT_HUGE / 2, INFINITY}, OUTSIDE);
    if (!keep_almost_sure(work, error))
        return false;
    settle(work, OUTSIDE, -side * RDT_HUGE);
    return true;
}

/* ---- Rewards that recur for ever ---- */

/* The side's infinite states are won, and the other side's are unsafe, as are those in `unsafe`.
 * The rest are candidates or get `ended`. */
static void grade_all(analysis *work, const bool *unsafe, double ended) {
    for (size_t state = 0; state < work->states; state++) {
        double value = work->side * work->values[state];
        work->candidate[state] = !work->settled[state] && !(unsafe && unsafe[state]);
        grade(work, state,
              work->candidate[state]                        ? UNDECIDED
              : value <= -RDT_HUGE || !work->settled[state] ? UNSAFE
              : value >= RDT_HUGE                           ? WON
                                                            : ended);
    }
}

/* A chance of an infinite gain is worth that only if the side can cap its losses otherwise: by
 * surely coming to where the run has ended, is won, or can lose no more. */
static bool find_unsafe(analysis *work, bool *unsafe, rdt_error *error) {
    take_side(work, work->side, false, false);
    if (!measure(work, may_cost_the_side, error))
        return false;
    grade_all(work, NULL, PROGRESS);
    for (size_t state = 0; state < work->states; state++)
        if (has_grade(work, state, WON) ||
            (work->candidate[state] && work->distance[state] == RDT_FAR)) {
            grade(work, state, PROGRESS);
            work->candidate[state] = false;
        }
    if (!keep_almost_sure(work, error))
        return false;
    for (size_t state = 0; state < work->states; state++)
        unsafe[state] = has_grade(work, state, OUTSIDE);
    return true;
}

/* Where the side can gain for ever, and then where it has a safe chance of coming there. The other
 * side must keep clear of those states, which may win further ones. */
static bool settle_infinite(analysis *work, double side, bool *unsafe, rdt_error *error) {
    for (bool first = true;; first = false) {
        take_side(work, side, true, false);
        grade_all(work, first ? NULL : unsafe, OUTSIDE);
        if (!keep_almost_sure(work, error))
            return false;
        bool won = settle(work, PROGRESS, side * RDT_HUGE) > 0;
        for (size_t state = 0; first && state < work->states; state++)
            won |= has_grade(work, state, WON);
        if (!won)
            return true;
        if (first && !find_unsafe(work, unsafe, error))
            return false;
        take_side(work, side, false, false);
        grade_all(work, unsafe, UNDECIDED);
        if (!attract(work, UNDECIDED, true, WON, error))
            return false;
        settle(work, WON, side * RDT_HUGE);
    }
}

static bool settle_infinities(analysis *work, rdt_error *error) {
    rdt_range caps = work->game->rules->caps;
    bool *unsafe;
    bool done = RDT_NEW(unsafe, work->states, error) &&
                (caps.high == 0 || settle_infinite(work, 1, unsafe, error)) &&
                (caps.low == 0 || settle_infinite(work, -1, unsafe, error));
    free(unsafe);
    return done;
}

/* ---- All together ---- */

static bool analyse(analysis *work, bool certain, rdt_error *error) {
    const rdt_rules *rules = work->game->rules;
    double earner = rules->caps.high > 0 ? 1 : -1; /* the side that values other than 0 favour */
    if (rules->chances)
        return (!certain || settle_certain(work, earner, earner, error)) &&
               settle_hopeless(work, earner, error);
    if (rules->idle != 0)
        return settle_misses(work, -earner, error) && settle_certain(work, -earner, 0, error);
    return (!rdt_has_one_sign(rules) || settle_hopeless(work, earner, error)) &&
           settle_infinities(work, error);
}

/* Runs do not go on from a settled state, nor by a row that the given policy never takes. */
static bool build_graph(analysis *work, rdt_error *error) {
    const rdt_bellman *bellman = work->bellman;
    const rdt_model *model = bellman->model;
    const uint32_t *unlisted = bellman->host ? bellman->host->binding->unlisted : NULL;
    bool *used;
    if (!RDT_NEW(used, model->rows, error))
        return false;
    for (size_t state = 0; state < work->states; state++)
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++) {
            used[row] =
                !work->settled[state] && (!work->game->run->fixed || bellman->policy[row] > 0);
            work->anywhere |= unlisted && unlisted[row];
        }
    bool built =
        rdt_graph_of_predecessors(&work->backward, model, used, bellman->host != NULL, error);
    free(used);
    return built;
}

bool rdt_settle_states(const rdt_subgame *game, bool certain, uint32_t *distance,
                       rdt_error *error) {
    size_t states = game->count;
    analysis work = {game,          game->bellman, states,
                     game->settled, game->values,  .distance = distance};
    game->bellman->question.accuracy = 0;
    bool done = RDT_NEW(work.grades, states, error) && RDT_NEW(work.candidate, states, error) &&
                RDT_NEW(work.queued, states, error) && RDT_NEW(work.frontier, states, error) &&
                RDT_NEW(work.moved, states, error) && build_graph(&work, error) &&
                analyse(&work, certain, error) && measure(&work, is_worth_heading_for, error);
    rdt_graph_close(&work.backward);
    free(work.grades);
    free(work.candidate);
    free(work.queued);
    free(work.frontier);
    free(work.moved);
    return done;
}
