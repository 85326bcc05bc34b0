/* The s-rectangular set: the radii of a ball over a state's actions sum to at most one budget. */
#include "game.h"

enum {
    RADIUS
};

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

static const char *answer_policy(rdt_state *state, double budget) {
    size_t used = 0, last = 0;
    for (size_t a = 0; a < state->actions; a++)
        if (state->policy[a] > 0)
            used++, last = a;
    rdt_answer answer;
    return used == 1 ? state->ask(state, last, budget, &answer) : srect_chords(state, budget);
}

static const char *worst_state(rdt_state *state) {
    double budget = state->parameter[RADIUS][0];
    if (budget == 0 || !(state->opposed || state->fixed))
        return play_one_action(state, budget);
    if (state->fixed)
        return answer_policy(state, budget);
    bool settled;
    const char *failure = srect_newton(state, budget, &settled);
    return failure || settled ? failure : srect_chords(state, budget);
}

static size_t scratch(size_t actions) {
    size_t newton = srect_newton_scratch(actions), chords = srect_chords_scratch(actions);
    return newton > chords ? newton : chords;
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
