/* The s-rectangular set: the radii of a ball over a state's actions sum to at most one budget.
 *
 * An action's worst value is convex in its radius, so each answer of the ball, with its slope, is a
 * tangent below that curve. Solving the game on the tangents gives a policy, a lower bound and a
 * split of the budget. Asking the ball at that split gives an upper bound and better tangents. This
 * is Newton's method: it is exact after a few rounds on piecewise linear curves, and the gap that
 * remains on others is the answer's error.
 */
#include <stdlib.h>

#include <redoubt/numerics.h>
#include <redoubt/plugin.h>

enum {
    RADIUS
};
enum {
    MOST_ROUNDS = 64
};

/* The line intercept - slope * radius, which touches an action's curve at `radius`. */
typedef struct tangent {
    double intercept, slope, radius;
    double rate; /* its slope times the action's chance, for a fixed policy */
    double end;  /* the radius at which the action's next flatter tangent takes over */
    size_t action;
} tangent;

typedef struct action {
    bool asked;
    double radius, value; /* of its row as it stands */
    double wanted;        /* its radius in the next round */
    double nominal;       /* its value at radius 0 if the curve is vertical there, else -INFINITY */
    double probe;         /* the radius to try, in that case, when the tangents say 0 */
    tangent line;         /* the last one that slopes; there is none while its slope is 0 */
} action;

typedef struct game {
    rdt_state *state;
    action *actions;
    tangent *tangents; /* all of them, kept only for a fixed policy */
    size_t tangent_count;
    double budget;
    double floor; /* the highest value that nature cannot lower at all, and its action */
    size_t floor_action;
    double noise; /* the rounding error of a value */
    double error; /* the ball's */
    const char *failure;
} game;

static void keep_tangent(game *play, tangent line) {
    if (play->state->fixed) {
        line.rate = line.slope * play->state->policy[line.action];
        play->tangents[play->tangent_count++] = line;
    } else if (line.slope * play->budget > play->noise) {
        play->actions[line.action].line = line;
    } else if (line.intercept - line.slope * play->budget > play->floor) {
        play->floor = line.intercept - line.slope * play->budget;
        play->floor_action = line.action;
    }
}

static void ask(game *play, size_t index, double radius) {
    action *asked = &play->actions[index];
    rdt_answer answer = {0};
    if (play->failure || (play->failure = play->state->ask(play->state, index, radius, &answer)))
        return;
    if (!asked->asked)
        *asked = (action){.asked = true, .nominal = -INFINITY, .probe = play->budget};
    asked->radius = radius;
    asked->value = answer.value;
    asked->probe = rdt_min(asked->probe, radius > 0 ? radius / 4 : asked->probe);
    play->noise = rdt_max(play->noise, 8 * DBL_EPSILON * fabs(answer.value));
    play->error = rdt_max(play->error, answer.error);
    if (isnan(answer.slope))
        play->failure = "its ball does not report slopes";
    else if (isinf(answer.slope))
        asked->nominal = answer.value;
    else
        keep_tangent(play, (tangent){answer.value + answer.slope * radius, answer.slope, radius,
                                     .action = index});
}

/* Asks again at the wanted radii, scaled into the budget. A curve that is vertical at 0 has no
 * tangent there, so if it starts above `level` it gets a small radius in place of 0. */
static bool spend(game *play, double level) {
    double total = 0;
    for (size_t a = 0; a < play->state->actions; a++) {
        action *each = &play->actions[a];
        if (!each->asked)
            continue;
        if (each->wanted == 0 && each->nominal > level)
            each->wanted = each->probe;
        total += each->wanted;
    }
    double scale = total > play->budget ? play->budget / total : 1;
    bool moved = false;
    for (size_t a = 0; a < play->state->actions; a++) {
        action *each = &play->actions[a];
        if (each->asked && each->wanted * scale != each->radius) {
            ask(play, a, each->wanted * scale);
            moved = true;
        }
    }
    return moved && !play->failure;
}

static bool is_settled(const game *play, double lower, double upper) {
    play->state->error = rdt_max(upper - lower, 0) + 2 * play->error;
    return upper - lower <= rdt_max(play->state->accuracy, 2 * play->noise);
}

/* ---- The agent picks a policy against nature ---- */

static bool is_above(const action *each, double level) {
    return each->asked && each->line.slope > 0 && each->line.intercept > level;
}

/* The level to which the budget pushes all the tangents, and the policy that guarantees it: each
 * action's chance is the radius that it needs for one more unit of fall. */
static double level_of_tangents(game *play) {
    size_t count = play->state->actions;
    double level = play->floor, *policy = play->state->policy;
    for (size_t a = 0; a < count; a++)
        policy[a] = a == play->floor_action;
    for (size_t last_used = count + 1;;) {
        size_t used = 0;
        double ease = 0, intercepts = 0;
        for (size_t a = 0; a < count; a++)
            if (is_above(&play->actions[a], level)) {
                used++;
                ease += 1 / play->actions[a].line.slope;
                intercepts += play->actions[a].line.intercept / play->actions[a].line.slope;
            }
        double reached = (intercepts - play->budget) / ease;
        if (used == 0 || used == last_used || !(reached > level))
            return level;
        for (size_t a = 0; a < count; a++)
            policy[a] =
                is_above(&play->actions[a], level) ? 1 / play->actions[a].line.slope / ease : 0;
        level = reached;
        last_used = used;
    }
}

/* The action with the highest ceiling among those not yet asked, or the number of actions. */
static size_t best_unasked(const game *play) {
    const rdt_state *state = play->state;
    size_t best = state->actions;
    for (size_t a = 0; a < state->actions; a++)
        if (!play->actions[a].asked &&
            (best == state->actions || state->ceiling[a] > state->ceiling[best]))
            best = a;
    return best;
}

/* Brings in the actions that nature cannot ignore, best first, and returns the level that results.
 * Most actions of most states are never looked at. */
static double admit(game *play) {
    const double *ceiling = play->state->ceiling;
    for (;;) {
        double level = level_of_tangents(play);
        size_t best = best_unasked(play);
        if (play->failure || best == play->state->actions || ceiling[best] <= level)
            return level;
        double bar = isinf(level) ? ceiling[best] : (ceiling[best] + level) / 2;
        for (size_t a = 0; a < play->state->actions; a++)
            if (!play->actions[a].asked && ceiling[a] >= bar)
                ask(play, a, 0);
    }
}

static double highest_value(const game *play) {
    double highest = -INFINITY;
    for (size_t a = 0; a < play->state->actions; a++)
        if (play->actions[a].asked)
            highest = rdt_max(highest, play->actions[a].value);
    return highest;
}

static void start_from_hints(game *play) {
    bool started = false;
    for (size_t a = 0; a < play->state->actions; a++)
        if (play->state->hint[a] > 0) {
            ask(play, a, play->state->hint[a]);
            started = true;
        }
    if (!started)
        ask(play, best_unasked(play), play->budget);
}

static void oppose(game *play) {
    size_t count = play->state->actions;
    start_from_hints(play);
    for (int round = 1;; round++) {
        double level = admit(play);
        if (is_settled(play, level, highest_value(play)) || round == MOST_ROUNDS)
            break;
        for (size_t a = 0; a < count; a++) {
            action *each = &play->actions[a];
            each->wanted =
                is_above(each, level) ? (each->line.intercept - level) / each->line.slope : 0;
        }
        if (!spend(play, level))
            break;
    }
    for (size_t a = 0; a < count; a++)
        play->state->hint[a] = play->actions[a].asked ? play->actions[a].radius : 0;
}

/* ---- Nature answers a fixed policy ---- */

static int by_rate(const void *left, const void *right) {
    const tangent *a = left, *b = right;
    if (a->rate != b->rate)
        return a->rate > b->rate ? -1 : 1;
    return (a->radius > b->radius) - (a->radius < b->radius);
}

/* Sorts the tangents, steepest first, and finds where each gives way to its action's next. */
static void chain_tangents(game *play) {
    qsort(play->tangents, play->tangent_count, sizeof *play->tangents, by_rate);
    for (size_t a = 0; a < play->state->actions; a++)
        play->actions[a].line.end = 0;
    for (size_t i = play->tangent_count; i-- > 0;) {
        tangent *line = &play->tangents[i], *flatter = &play->actions[line->action].line;
        bool last = flatter->end == 0;
        double crossing = (line->intercept - flatter->intercept) / (line->slope - flatter->slope);
        line->end = last ? INFINITY : rdt_min(rdt_max(crossing, line->radius), flatter->radius);
        *flatter = *line;
        flatter->end = 1;
    }
}

/* Spends the budget on the steepest tangents first, and returns the mean value that they promise.
 */
static double split_on_tangents(game *play) {
    double left = play->budget, lower = 0;
    chain_tangents(play);
    for (size_t a = 0; a < play->state->actions; a++) {
        play->actions[a].wanted = 0;
        if (play->actions[a].asked)
            lower += play->state->policy[a] * play->actions[a].line.intercept;
    }
    for (size_t i = 0; i < play->tangent_count && left > 0; i++) {
        const tangent *line = &play->tangents[i];
        action *each = &play->actions[line->action];
        double more = rdt_min(rdt_max(line->end - each->wanted, 0), left);
        each->wanted += more;
        left -= more;
        lower -= line->rate * more;
    }
    return lower;
}

static void answer_policy(game *play) {
    const rdt_state *state = play->state;
    for (size_t a = 0; a < state->actions; a++)
        if (state->policy[a] > 0)
            ask(play, a, play->budget * state->policy[a]);
    for (int round = 1; !play->failure; round++) {
        double upper = 0;
        for (size_t a = 0; a < state->actions; a++)
            upper += play->actions[a].asked ? state->policy[a] * play->actions[a].value : 0;
        if (is_settled(play, split_on_tangents(play), upper) || round == MOST_ROUNDS ||
            !spend(play, -INFINITY))
            break;
    }
}

/* ---- No split is needed ---- */

/* If the agent is on nature's side the whole budget goes to one action; with none it is greedy. */
static const char *play_one_action(rdt_state *state, double budget) {
    double sign = state->opposed ? 1 : -1, best_value = -INFINITY;
    size_t best = 0;
    for (size_t a = 0; a < state->actions; a++) {
        rdt_answer answer;
        const char *failure = state->ask(state, a, budget, &answer);
        if (failure)
            return failure;
        state->error = rdt_max(state->error, answer.error);
        if (sign * answer.value > best_value)
            best_value = sign * answer.value, best = a;
    }
    for (size_t a = 0; a < state->actions && budget > 0; a++)
        if (a != best)
            state->restore(state, a);
    if (!state->fixed)
        state->policy[best] = 1;
    return NULL;
}

static const char *worst_state(rdt_state *state) {
    double budget = state->parameter[RADIUS][0];
    if (budget == 0 || !(state->opposed || state->fixed))
        return play_one_action(state, budget);
    game play = {.state = state,
                 .actions = state->scratch,
                 .budget = budget,
                 .floor = -INFINITY,
                 .floor_action = state->actions};
    play.tangents = (tangent *)(play.actions + state->actions);
    for (size_t a = 0; a < state->actions; a++)
        play.actions[a].asked = false;
    if (state->fixed)
        answer_policy(&play);
    else
        oppose(&play);
    return play.failure;
}

static size_t scratch(size_t actions) {
    return actions * (sizeof(action) + MOST_ROUNDS * sizeof(tangent));
}

const rdt_plugin redoubt_plugin = {
    RDT_PLUGIN_HEADER,
    .name = "srect",
    .help = "the radii of a ball over a state's actions sum to at most the radius",
    .parameters = {[RADIUS] = {"radius", "the budget that a state's actions share", RDT_PER_STATE,
                               .maximum = INFINITY}},
    .worst_state = worst_state,
    .ball = "l1",
    .scratch = scratch,
};
