/* `reach` and `total` on models with many nested components, against plain value iteration in long
 * double. Chances span many orders of magnitude, so the relative bounds are tested too.
 * REDOUBT_TRIALS sets the number of solves, and REDOUBT_SEED the first one's seed. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "support/numbered.h"

enum {
    GOAL = 0,
    SINK = 1,
    ACTIONS = 3,
    SUCCESSORS = 3,
    SMALL = 48,    /* states, in a model that the oracle solves */
    LARGE = 40000, /* in one whose levels are shared among threads */
    MOST_SWEEPS = 20000
};

typedef struct trial {
    rdt_random stream;
    rdt_options options;
    double width; /* each chance may be off by this share; 0 for the nominal model */
    rdt_model *model;
    rdt_set *set;
} trial;

static double uniform(trial *posed) {
    return rdt_random_uniform(&posed->stream);
}

static size_t below(trial *posed, size_t count) {
    return rdt_random_below(&posed->stream, count);
}

/* A row stays in its block of states or goes back to an earlier one, at most `reach` away. One that
 * stays is free, so that totals are finite and end components abound. */
static void add_row(trial *posed, rdt_builder *builder, size_t state, size_t action, size_t first,
                    size_t end, size_t reach) {
    size_t count = 1 + below(posed, SUCCESSORS), next[SUCCESSORS];
    double weight[SUCCESSORS], sum = 0;
    bool leaves = false;
    for (size_t i = 0; i < count; i++) {
        size_t earlier = first - 1 - below(posed, first < reach ? first : reach);
        bool stays = below(posed, 2), rare = !stays && below(posed, 4) == 0;
        next[i] = stays ? first + below(posed, end - first) : below(posed, 5) ? earlier : SINK;
        rare &= i > 0 && next[0] < first;
        sum += weight[i] = (0.3 + uniform(posed)) * (rare ? 1e-9 : 1);
        leaves |= next[i] < first;
    }
    double reward = leaves && below(posed, 3) ? pow(10, 8 * uniform(posed) - 6) : 0;
    for (size_t i = 0; i < count; i++)
        numbered_add(builder, state, action, next[i], weight[i] / sum, reward, 0);
}

static bool relative_radius(void *context, const rdt_model *model, const rdt_site *site,
                            double *value, __attribute__((unused)) rdt_error *error) {
    *value = ((const trial *)context)->width * rdt_model_probability(model, site->transition);
    return true;
}

static void pose(trial *posed, uint64_t seed, size_t states) {
    *posed = (trial){.stream = {seed}};
    rdt_builder *builder = numbered_builder(states, NULL);
    for (size_t first = SINK + 1, end; first < states; first = end) {
        end = first + 1 + below(posed, 2) * below(posed, 6);
        end = end < states ? end : states;
        for (size_t state = first; state < end; state++)
            for (size_t action = below(posed, ACTIONS); action < ACTIONS; action++)
                add_row(posed, builder, state, action, first, end, states / 6);
    }
    posed->model = numbered_finish(builder);
    posed->options = options_of(seed % 2 ? "objective=reach target=0" : "objective=total");
    posed->options.minimize = below(posed, 2);
    posed->options.nature = below(posed, 2) ? RDT_NATURE_BEST : RDT_NATURE_WORST;
    posed->width = below(posed, 2) ? 0.25 : 0;
    posed->options.relative = posed->width == 0 && below(posed, 4) == 0;
    rdt_error error;
    if (posed->width > 0) {
        posed->set = set_of("interval");
        assert_done(rdt_set_function(posed->set, "radius", relative_radius, posed, &error), &error);
    }
}

/* Nature starts from the lower bounds, and gives the rest to her favourite successors in turn. */
static long double row_value(const trial *posed, size_t row, const long double *values) {
    const rdt_model *model = posed->model;
    size_t first = rdt_model_first_transition(model, row);
    size_t count = rdt_model_first_transition(model, row + 1) - first;
    bool lowers = (posed->options.nature == RDT_NATURE_WORST) != posed->options.minimize;
    long double room[SUCCESSORS], worth[SUCCESSORS], sum = 0, mass = 0, left = 0;
    for (size_t i = 0; i < count; i++) {
        long double chance = rdt_model_probability(model, first + i);
        worth[i] = values[rdt_model_next_state(model, first + i)];
        room[i] = 2 * posed->width * chance;
        sum += (1 - posed->width) * chance * worth[i];
        left += posed->width * chance;
        mass += chance;
    }
    for (size_t turn = 0; turn < count; turn++) {
        size_t best = count;
        for (size_t i = 0; i < count; i++)
            if (room[i] > 0 && (best == count || (worth[i] < worth[best]) == lowers))
                best = i;
        if (best == count)
            break;
        sum += fminl(room[best], left) * worth[best];
        left -= fminl(room[best], left);
        room[best] = 0;
    }
    return sum / mass +
           (posed->options.objective == RDT_TOTAL ? rdt_model_reward(model, row, first) : 0);
}

/* From 0 the iterates rise to the least fixed point, which is the value. */
static bool iterate(const trial *posed, const double *policy, long double *values) {
    memset(values, 0, SMALL * sizeof *values);
    values[GOAL] = posed->options.objective == RDT_REACH;
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        bool moved = false;
        for (size_t state = SINK + 1; state < SMALL; state++) {
            long double best = NAN;
            for (size_t row = rdt_model_first_row(posed->model, state);
                 row < rdt_model_first_row(posed->model, state + 1); row++)
                if (!policy || policy[row] > 0)
                    best = (posed->options.minimize ? fminl : fmaxl)(best,
                                                                     row_value(posed, row, values));
            moved |= best - values[state] > 1e-17L * best;
            values[state] = best;
        }
        if (!moved)
            return true;
    }
    return false;
}

static void assert_within_bounds(const rdt_solution *solution, const long double *truth) {
    for (size_t state = 0; state < SMALL; state++) {
        double value = solution->values[state];
        double bound = fmin(solution->error_bound, solution->relative_error * (value + 1e-300));
        assert_near(value, (double)truth[state], bound + 1e-13 * value);
    }
}

/* Returns whether the oracle converged. */
static bool check_seed(uint64_t seed) {
    trial posed;
    long double truth[SMALL], earned[SMALL];
    pose(&posed, seed, SMALL);
    rdt_solution *solution = certified(posed.model, posed.set, &posed.options, NULL);
    bool decided = iterate(&posed, NULL, truth) && iterate(&posed, solution->policy, earned);
    if (decided) {
        assert_within_bounds(solution, truth);
        assert_within_bounds(solution, earned);
    }
    if (!posed.set)
        assert_at_most(solution->relative_error, 1e-6);
    rdt_solution_free(solution);
    rdt_set_free(posed.set);
    rdt_model_free(posed.model);
    return decided;
}

TEST(both_bounds_hold_and_the_policy_earns_its_value) {
    size_t count = setting_or("REDOUBT_TRIALS", 400), decided = 0;
    uint64_t first = setting_or("REDOUBT_SEED", 0);
    for (uint64_t seed = first; seed < first + count; seed++)
        decided += check_seed(seed);
    print_message("# %zu solves, of which the oracle decided %zu\n", count, decided);
    assert_at_most(0.9 * (double)count, (double)decided);
}

TEST(threads_change_no_bit) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        trial posed;
        pose(&posed, seed, LARGE);
        posed.options.threads = 1;
        rdt_solution *alone = certified(posed.model, posed.set, &posed.options, NULL);
        posed.options.threads = 3;
        rdt_solution *shared = certified(posed.model, posed.set, &posed.options, NULL);
        assert_memory_equal(alone->values, shared->values, LARGE * sizeof(double));
        assert_memory_equal(alone->policy, shared->policy,
                            rdt_model_rows(posed.model) * sizeof(double));
        assert_memory_equal(&alone->error_bound, &shared->error_bound, sizeof(double));
        rdt_solution_free(alone);
        rdt_solution_free(shared);
        rdt_set_free(posed.set);
        rdt_model_free(posed.model);
    }
}

/* A walk must make 100 steps outward in a row, which takes 3 x 2^99 - 2 steps on average. */
TEST(a_total_beyond_doubles_has_nine_digits) {
    const size_t middle = 100;
    rdt_builder *builder = numbered_builder(2 * middle + 1, NULL);
    numbered_add(builder, middle, 0, middle - 1, 0.7, 1, 0);
    numbered_add(builder, middle, 0, middle + 1, 0.3, 1, 0);
    for (size_t state = 1; state < 2 * middle; state++)
        if (state != middle) {
            numbered_add(builder, state, 0, state < middle ? state - 1 : state + 1, 0.5, 1, 0);
            numbered_add(builder, state, 0, middle, 0.5, 1, 0);
        }
    rdt_model *model = numbered_finish(builder);
    rdt_options options = options_of("objective=total target=0,200");
    rdt_solution *solution = certified(model, NULL, &options, NULL);
    assert_near(solution->values[middle] / (3 * 0x1p99), 1, 1e-9);
    assert_at_most(solution->relative_error, 1e-9);
    rdt_solution_free(solution);
    rdt_model_free(model);
}

/* The chance of 1 is found by qualitative analysis, and the other by iteration. */
TEST(a_certain_state_in_a_component_is_exactly_1) {
    rdt_model *model =
        model_of_lines("a,safe,a,0.5,0\na,safe,b,0.25,0\na,safe,won,0.25,0\n"
                       "b,safe,a,1,0\nb,risk,c,1,0\nc,go,a,0.5,0\nc,go,lost,0.5,0\n");
    rdt_options options = options_of("objective=reach target=won");
    rdt_solution *solution = certified(model, NULL, &options, NULL);
    assert_near(solution->values[rdt_model_find_state(model, "a")], 1, 0);
    assert_near(solution->values[rdt_model_find_state(model, "b")], 1, 0);
    assert_near(solution->values[rdt_model_find_state(model, "c")], 0.5, 1e-6);
    rdt_solution_free(solution);
    rdt_model_free(model);
}

static void assert_exact(const char *lines, const char *settings, double truth) {
    rdt_model *model = model_of_lines(lines);
    rdt_options options = options_of(settings);
    rdt_solution *solution = certified(model, NULL, &options, NULL);
    assert_near(solution->values[0], truth, 0);
    rdt_solution_free(solution);
    rdt_model_free(model);
}

/* Every way out of the component is the target, so only a loop can avoid it. */
TEST(a_minimiser_succeeds_for_certain_unless_it_can_loop) {
    const char *settings = "objective=reach target=won minimize=true";
    assert_exact("a,x,b,1,0\na,y,won,1,0\nb,x,a,0.9,0\nb,x,won,0.1,0\n", settings, 1);
    assert_exact("a,x,b,1,0\na,y,won,1,0\nb,x,a,0.9,0\nb,x,won,0.1,0\nb,y,a,1,0\n", settings, 0);
}

/* Each state of a line steps on towards the end, or by a rare fault falls halfway back. */
static rdt_model *faulty_line(size_t length, double fault) {
    rdt_builder *builder = numbered_builder(length + 1, NULL);
    for (size_t state = 0; state < length; state++) {
        numbered_add(builder, state, 0, state + 1, 1 - fault, 1, 0);
        numbered_add(builder, state, 0, state / 2, fault, 1, 0);
    }
    return numbered_finish(builder);
}

TEST(a_component_whose_cycles_are_rare_takes_few_sweeps) {
    enum {
        LENGTH = 1000
    };
    const double fault = 1e-6;
    long double truth[LENGTH + 1] = {0};
    for (int sweep = 0; sweep < 20; sweep++)
        for (size_t state = LENGTH; state-- > 0;)
            truth[state] =
                1 + (1 - (long double)fault) * truth[state + 1] + fault * truth[state / 2];
    rdt_model *model = faulty_line(LENGTH, fault);
    rdt_options options = options_of("objective=total");
    rdt_solution *solution = certified(model, NULL, &options, NULL);
    assert_near(solution->values[0], (double)truth[0], solution->error_bound + 1e-10);
    assert_at_most((double)solution->iterations, 10);
    rdt_solution_free(solution);
    rdt_model_free(model);
}

/* A guess that could not pass would take 16 sweeps or more before it gave up. */
TEST(a_cost_of_0_in_a_component_is_proved_by_the_first_guess) {
    rdt_model *model = model_of_lines("a,pay,b,1,3\nb,on,c,1,0\nc,end,won,1,0\nc,again,a,1,1\n");
    rdt_options options = options_of("objective=total target=won minimize=true");
    rdt_solution *solution = certified(model, NULL, &options, NULL);
    assert_near(solution->values[rdt_model_find_state(model, "a")], 3, 1e-6);
    assert_near(solution->values[rdt_model_find_state(model, "b")], 0, 0);
    assert_at_most((double)solution->iterations, 15);
    rdt_solution_free(solution);
    rdt_model_free(model);
}

static rdt_solution *solve_lines(const rdt_model *model, const char *settings,
                                 const double *policy) {
    rdt_error error;
    rdt_options options = options_of(settings);
    rdt_solution *solution = rdt_evaluate(model, NULL, &options, policy, &error);
    assert_done(solution, &error);
    return solution;
}

/* Of the model's first state, whatever the status. */
static void assert_value(const char *lines, const char *settings, const double *policy,
                         double truth, bool certifies) {
    rdt_model *model = model_of_lines(lines);
    rdt_solution *solution = solve_lines(model, settings, policy);
    assert_int_equal(solution->status == RDT_CERTIFIED, certifies);
    if (isinf(truth) && certifies)
        assert_true(solution->values[0] == truth);
    else
        assert_at_most(fabs(solution->values[0] - truth), solution->error_bound + 1e-15 * truth);
    rdt_solution_free(solution);
    rdt_model_free(model);
}

TEST(a_chance_too_small_to_show_in_its_sum_still_counts) {
    const double policy[] = {1, 1e-17, 1};
    const char *waits = "s,a,s,1,0\ns,b,g,1,5\n";
    assert_value(waits, "objective=reach target=g", policy, 1, true);
    assert_value(waits, "objective=total", policy, 5, true);
    assert_value(waits, "objective=total target=g", policy, 5, true);
    assert_value(waits, "objective=reach target=g horizon=1000 relative=true", policy, 1e-14, true);
    assert_value("s,a,e,1,1\ns,b,x,1,1\nx,a,x,1,1\n", "objective=total", policy, INFINITY, true);
}

TEST(underflow_is_part_of_the_error) {
    assert_value("s,a,s,1,0\ns,a,t,1e-200,0\nt,a,s,1,1e-200\n", "objective=total", NULL, INFINITY,
                 true);
    assert_value("s,a,s,1,0\ns,a,t,1e-300,0\nt,a,g,1e-30,0\nt,a,x,1,0\n",
                 "objective=reach target=g", NULL, 1e-30, true);
}

TEST(a_vast_cost_is_not_taken_for_an_infinite_one) {
    assert_value("s,a,g,1,1e90\ns,b,s,1,1\n", "objective=total minimize=true", NULL, 1e90, false);
    assert_value("s,a,s,1,1\ns,a,g,1e-90,1\ns,b,x,1,1\n", "objective=total minimize=true target=g",
                 NULL, 1e90, false);
}

/* The iterates grow by the same amount in each sweep. */
TEST(value_iteration_that_stalls_hands_over) {
    assert_value("s,a,s,0.9999999999999,0\ns,a,t,1e-13,0\nt,a,g,1e-7,0\nt,a,x,0.9999999,0\n",
                 "objective=reach target=g algorithm=vi max_iterations=10000", NULL, 1e-7, true);
    rdt_model *model = model_of_lines("a,x,b,1,2e9\nb,x,a,1,-1e9\n");
    rdt_solution *solution =
        solve_lines(model, "objective=total algorithm=gs max_iterations=100000", NULL);
    assert_at_most((double)solution->iterations, 10000);
    rdt_solution_free(solution);
    rdt_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_bounds_hold_and_the_policy_earns_its_value),
        cmocka_unit_test(threads_change_no_bit),
        cmocka_unit_test(a_chance_too_small_to_show_in_its_sum_still_counts),
        cmocka_unit_test(underflow_is_part_of_the_error),
        cmocka_unit_test(a_vast_cost_is_not_taken_for_an_infinite_one),
        cmocka_unit_test(value_iteration_that_stalls_hands_over),
        cmocka_unit_test(a_total_beyond_doubles_has_nine_digits),
        cmocka_unit_test(a_certain_state_in_a_component_is_exactly_1),
        cmocka_unit_test(a_minimiser_succeeds_for_certain_unless_it_can_loop),
        cmocka_unit_test(a_component_whose_cycles_are_rare_takes_few_sweeps),
        cmocka_unit_test(a_cost_of_0_in_a_component_is_proved_by_the_first_guess),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
