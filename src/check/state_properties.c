/* The battery for a set of whole states, through the solver. In its models every deciding state has
 * the same rows, and a successor's worth z is the value of a state that only loops. */
#include <float.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "check/property.h"
#include "model/model.h"
#include "nature/loader.h"
#include "nature/set.h"

enum {
    MOST_ACTIONS = 6,
    MOST_SUCCESSORS = 30,
    MOST_ENTRIES = MOST_ACTIONS * MOST_SUCCESSORS,
    GAMES = 120,
    CROWD = 2000 /* deciding states that keep several threads busy */
};

/* The model's states are the entries, by action and then successor, and then the deciding ones. */
typedef struct game {
    rdt_set set, ball; /* copies that own nothing, with the parameters that were drawn */
    rdt_random random;
    rdt_finding finding;
    size_t actions, successors, deciders;
    double p[MOST_ENTRIES], z[MOST_ENTRIES + CROWD], policy[MOST_ENTRIES + MOST_ACTIONS];
    double slack;
    rdt_model *model;
    rdt_options options;
} game;

typedef struct result {
    double value, error;
} result;

static size_t entries_of(const game *play) {
    return play->actions * play->successors;
}

static void draw_settings(rdt_set *set, size_t left_out, rdt_random *random) {
    for (size_t i = 0; i < rdt_plugin_parameter_count(&set->plugin); i++)
        if (i != left_out && set->settings[i].kind == RDT_NOT_GIVEN &&
            set->plugin.parameters[i].presence == RDT_REQUIRED)
            set->settings[i] = (rdt_setting){
                RDT_GIVEN_NUMBER, .number = rdt_draw_parameter(&set->plugin.parameters[i], random)};
}

/* Every other game has ties and zeros. */
static void draw_rows(game *play, bool coarse, double shift) {
    for (size_t first = 0; first < entries_of(play); first += play->successors) {
        double total = 0;
        for (size_t i = first; i < first + play->successors; i++) {
            total += play->p[i] =
                (double)(rdt_random_below(&play->random, coarse ? 3 : 9) + (!coarse || i == first));
            play->z[i] = shift + (double)rdt_random_below(&play->random, coarse ? 3 : 100);
        }
        for (size_t i = first; i < first + play->successors; i++)
            play->p[i] /= total;
    }
    play->slack = 1e-7 + 256 * DBL_EPSILON * shift;
}

static bool add_transition(rdt_builder *builder, size_t state, size_t action, size_t next,
                           double probability, rdt_error *error) {
    rdt_number_text names[] = {rdt_format_number((double)state), rdt_format_number((double)action),
                               rdt_format_number((double)next)};
    return rdt_builder_add(
        builder,
        &(rdt_transition){names[0].text, names[1].text, names[2].text, .probability = probability},
        error);
}

static bool build_model(game *play, rdt_error *error) {
    size_t entries = entries_of(play);
    rdt_builder *builder = rdt_builder_new(&(rdt_layout){0}, error);
    bool added = builder;
    for (size_t i = 0; added && i < entries; i++)
        added = add_transition(builder, i, 0, i, 1, error);
    for (size_t state = entries; state < entries + play->deciders; state++)
        for (size_t i = 0; added && i < entries; i++)
            added = add_transition(builder, state, i / play->successors, i, play->p[i], error);
    rdt_model_free(play->model);
    return (play->model = rdt_builder_finish_if(builder, added, error)) != NULL;
}

static bool draw_game(game *play, const rdt_set *set, size_t number, size_t deciders,
                      rdt_error *error) {
    play->set = *set;
    draw_settings(&play->set, RDT_NONE, &play->random);
    if (set->ball) {
        play->ball = *set->ball;
        play->set.ball = &play->ball;
        draw_settings(&play->ball, rdt_radius_of(set->ball), &play->random);
    }
    play->actions = 1 + number * MOST_ACTIONS / GAMES;
    play->successors = number % 20 == 19 ? MOST_SUCCESSORS : 1 + number % 20 / 4;
    play->deciders = deciders;
    play->options = rdt_default_options();
    play->options.discount = 1;
    play->options.tolerance = INFINITY;
    draw_rows(play, number % 2, number % 7 == 6 ? 1e9 : 0);
    return build_model(play, error);
}

static rdt_solution *sweep(game *play, const rdt_set *set, const double *policy) {
    rdt_error error;
    rdt_solution *solution = rdt_backup(play->model, set, &play->options, play->z, policy, &error);
    rdt_expect(&play->finding, solution, "%s", solution ? "" : error.message);
    return solution;
}

/* Values the game's policy if it is `fixed`, and otherwise finds it. */
static result back_up(game *play, const rdt_set *set, bool fixed) {
    if (play->finding.text[0])
        return (result){0};
    rdt_solution *solution = sweep(play, set, fixed ? play->policy : NULL);
    if (!solution)
        return (result){0};
    result found = {solution->values[entries_of(play)], solution->error_bound};
    memcpy(play->policy, solution->policy, rdt_model_rows(play->model) * sizeof *play->policy);
    rdt_solution_free(solution);
    return found;
}

static void expect_order(game *play, result low, result high, const char *what) {
    rdt_expect(&play->finding, low.value - low.error <= high.value + high.error + play->slack,
               "%s: %.12g against %.12g", what, low.value, high.value);
}

static void expect_equal(game *play, result one, result other, const char *what) {
    expect_order(play, one, other, what);
    expect_order(play, other, one, what);
}

static void is_accurate(game *play) {
    for (int i = 0; i < 4; i++) {
        play->options.nature = i < 2 ? RDT_NATURE_WORST : RDT_NATURE_BEST;
        double error = back_up(play, &play->set, i % 2).error;
        rdt_expect(&play->finding, error <= 10 * play->slack,
                   "its error is %g, though it was asked for full accuracy", error);
    }
}

static void draw_policy(game *play, double weight) {
    double *policy = play->policy + entries_of(play), total = 0;
    for (size_t a = 0; a < play->actions; a++)
        total += policy[a] += weight * pow(rdt_random_uniform(&play->random), 4);
    for (size_t a = 0; a < play->actions; a++)
        policy[a] /= total;
}

static void has_best_policy(game *play) {
    play->options.nature = rdt_random_below(&play->random, 4) ? RDT_NATURE_WORST : RDT_NATURE_BEST;
    result best = back_up(play, &play->set, false);
    expect_equal(play, best, back_up(play, &play->set, true), "its policy has another value");
    for (int i = 0; i < 4 && !play->finding.text[0]; i++) {
        draw_policy(play, pow(10, i - 2));
        expect_order(play, back_up(play, &play->set, true), best, "this policy beats its own");
    }
}

static void falls_from_nominal(game *play) {
    rdt_set larger = play->set, none = play->set;
    size_t radius = rdt_radius_of(&play->set);
    none.settings[radius] = (rdt_setting){RDT_GIVEN_NUMBER, .number = 0};
    larger.settings[radius].number =
        fmin(2 * larger.settings[radius].number, larger.plugin.parameters[radius].maximum);
    result at_none = back_up(play, &none, false), here = back_up(play, &play->set, false);
    expect_equal(play, at_none, back_up(play, NULL, false), "radius 0 is not nominal");
    expect_order(play, here, at_none, "the value is above that at radius 0");
    expect_order(play, back_up(play, &larger, false), here, "twice the radius raises the value");
}

static void follows_affine_maps(game *play) {
    result usual = back_up(play, &play->set, false);
    for (size_t i = 0; i < entries_of(play); i++)
        play->z[i] = 4 * play->z[i] - 1000;
    result moved = back_up(play, &play->set, false);
    expect_equal(play, usual, (result){(moved.value + 1000) / 4, moved.error},
                 "the value is not that of (z + 1000) / 4, scaled back");
}

static void report_game(const game *play, const rdt_check *check) {
    for (const rdt_set *set = &play->set; set; set = set->ball)
        for (size_t i = 0; i < RDT_MAX_PARAMETERS; i++)
            if (set->settings[i].kind == RDT_GIVEN_NUMBER)
                rdt_report_numbers(check, set->plugin.parameters[i].name, &set->settings[i].number,
                                   1);
    for (size_t first = 0; first < entries_of(play); first += play->successors) {
        rdt_report_numbers(check, "p", play->p + first, play->successors);
        rdt_report_numbers(check, "z", play->z + first, play->successors);
    }
    rdt_report_numbers(check, "policy", play->policy + entries_of(play), play->actions);
    fprintf(check->report, "        nature   = %s\n",
            play->options.nature == RDT_NATURE_WORST ? "worst" : "best");
}

static bool try_games(game *play, rdt_check *check, const char *claim, void (*test)(game *play),
                      rdt_error *error) {
    play->finding.text[0] = '\0';
    for (size_t number = 0; number < GAMES && !play->finding.text[0]; number++) {
        if (!draw_game(play, check->set, number, 1, error))
            return false;
        test(play);
    }
    if (!rdt_report_property(check, claim, &play->finding))
        report_game(play, check);
    return true;
}

static bool try_threads(game *play, rdt_check *check, rdt_error *error) {
    bool serial = (check->set->plugin.flags | play->ball.plugin.flags) & RDT_SERIAL;
    play->finding.text[0] = '\0';
    if (!draw_game(play, check->set, GAMES - 2, serial ? CROWD / 100 : CROWD, error))
        return false;
    play->options.threads = 1;
    rdt_solution *alone = sweep(play, &play->set, NULL);
    play->options.threads = 4;
    rdt_solution *together = sweep(play, &play->set, NULL);
    rdt_expect(&play->finding,
               alone && together &&
                   !memcmp(alone->values, together->values,
                           rdt_model_states(play->model) * sizeof *alone->values),
               "one thread and four give different values");
    if (rdt_report_property(check, "threads agree", &play->finding) && alone)
        fprintf(check->report, "time  %.0f ns per row, in states of %zu rows of %zu successors\n",
                1e9 * alone->seconds / (double)rdt_model_rows(play->model), play->actions,
                play->successors);
    rdt_solution_free(alone);
    rdt_solution_free(together);
    return true;
}

static bool try_the_rest(game *play, rdt_check *check, rdt_error *error) {
    return try_games(play, check, "its policy earns its value, and no other earns more",
                     has_best_policy, error) &&
           (rdt_radius_of(check->set) == RDT_NONE ||
            try_games(play, check, "radius 0 is nominal, and the value falls with the radius",
                      falls_from_nominal, error)) &&
           try_games(play, check, "the value follows shifts and scalings of z", follows_affine_maps,
                     error) &&
           try_threads(play, check, error);
}

bool rdt_check_states(rdt_check *check, rdt_error *error) {
    game *play;
    if (!RDT_NEW(play, 1, error))
        return false;
    play->random.state = check->seed;
    bool done = try_games(play, check, "rows and policies are distributions, with a small error",
                          is_accurate, error) &&
                (check->failures || try_the_rest(play, check, error));
    rdt_model_free(play->model);
    free(play);
    return done;
}
