/* The solver against closed forms and against itself: supports, threads, limits and analysis. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <redoubt/numerics.h>

#include "base/random.h"
#include "support/numbered.h"

static rdt_error error;

/* Puterman's two-state example. */
static const char two_states[] = "0,0,0,0.5,5\n0,0,1,0.5,5\n0,1,1,1,10\n1,0,1,1,-1\n";

/* Each row has one reward, and `width` successors near its state. With `padded` it lists the rest
 * too. */
static rdt_model *ring(size_t states, size_t actions, size_t width, size_t reach, bool padded) {
    rdt_random stream = {states};
    rdt_builder *builder = numbered_builder(states, NULL);
    for (size_t state = 0; state < states; state++)
        for (size_t action = 0; action < actions; action++) {
            double reward = rdt_random_uniform(&stream);
            for (size_t i = 0; i < width; i++)
                numbered_add(builder, state, action,
                             (state + states - reach / 2 + rdt_random_below(&stream, reach)) %
                                 states,
                             1 / (double)width, reward, 0);
            for (size_t next = 0; padded && next < states; next++)
                numbered_add(builder, state, action, next, 0, reward, 0);
        }
    return numbered_finish(builder);
}

static void assert_agree(const rdt_solution *a, const rdt_solution *b, size_t states) {
    for (size_t state = 0; state < states; state++)
        assert_near(a->values[state], b->values[state], a->error_bound + b->error_bound);
}

static const char *const sets[] = {"", "l1:radius=0.3", "interval:radius=0.04", "srect:radius=0.4",
                                   "srect:ball=interval,radius=0.1"};
enum {
    SETS = sizeof sets / sizeof *sets
};

TEST(all_states_equal_a_model_that_lists_them_all) {
    rdt_model *sparse = ring(30, 3, 3, 30, false), *padded = ring(30, 3, 3, 30, true);
    for (size_t i = 0; i < 4 * (size_t)SETS; i++) {
        rdt_set *set = set_of("%s", sets[i / 4]);
        rdt_options options =
            options_of(i % 2 ? "discount=0.9" : "objective=reach target=3 avoid=7,8");
        options.nature = (rdt_nature)(i / 2 % 2);
        rdt_solution *listed = certified(padded, set, &options, NULL);
        options.support = RDT_SUPPORT_ALL;
        rdt_solution *all = certified(sparse, set, &options, NULL);
        assert_agree(listed, all, 30);
        rdt_solution_free(listed);
        rdt_solution_free(all);
        rdt_set_free(set);
    }
    rdt_model_free(sparse);
    rdt_model_free(padded);
}

/* The policy earns the value against nature, and nature's model holds the best agent to it. */
static void check_saddle_point(const rdt_model *model, const rdt_set *set, rdt_options options) {
    size_t states = rdt_model_states(model);
    rdt_solution *best = certified(model, set, &options, NULL),
                 *own = certified(model, set, &options, best->policy);
    rdt_model *picked = rdt_solution_nature(best, &error);
    assert_done(picked, &error);
    rdt_solution *against = certified(picked, NULL, &options, NULL);
    const double *q = rdt_solution_q(best, &error);
    assert_done(q, &error);
    assert_agree(best, own, states);
    assert_agree(best, against, states);
    for (size_t state = 0; state < states; state++) {
        size_t first = rdt_model_first_row(model, state),
               count = rdt_model_first_row(model, state + 1) - first;
        assert_near(rdt_dot(best->policy + first, q + first, count), best->values[state], 4e-6);
    }
    rdt_solution_free(against);
    rdt_model_free(picked);
    rdt_solution_free(own);
    rdt_solution_free(best);
}

TEST(a_solution_is_a_saddle_point) {
    static const char *const problems[] = {"discount=0.95",
                                           "discount=0.95 minimize=true nature=best support=all",
                                           "objective=reach target=3 avoid=7,8,20",
                                           "objective=total target=1,5,9,13,17,21 minimize=true"};
    rdt_model *model = ring(25, 3, 5, 25, false);
    for (size_t i = 0; i < 4 * (size_t)SETS; i++) {
        rdt_set *set = set_of("%s", sets[i / 4]);
        check_saddle_point(model, set, options_of(problems[i % 4]));
        rdt_set_free(set);
    }
    rdt_model_free(model);
}

TEST(any_number_of_threads_gives_the_same_bits) {
    static const char *const problems[] = {"discount=0.99", "objective=reach target=5 horizon=6"};
    enum {
        STATES = 17000
    };
    rdt_model *model = ring(STATES, 2, 3, 5, false);
    for (size_t i = 0; i < 8; i++) {
        rdt_set *set = set_of("%s", sets[i / 2]);
        rdt_options options = options_of(problems[i % 2]);
        options.threads = 1;
        rdt_solution *one = certified(model, set, &options, NULL);
        options.threads = 3;
        rdt_solution *three = certified(model, set, &options, NULL);
        assert_memory_equal(one->values, three->values, STATES * sizeof(double));
        assert_memory_equal(one->policy, three->policy, rdt_model_rows(model) * sizeof(double));
        rdt_solution_free(one);
        rdt_solution_free(three);
        rdt_set_free(set);
    }
    rdt_model_free(model);
}

/* A shuffled cycle defeats iteration and its preconditioner alike. */
TEST(a_long_cycle_matches_its_closed_form) {
    enum {
        STATES = 3001,
        STRIDE = 1237
    };
    rdt_builder *builder = numbered_builder(STATES, NULL);
    for (size_t state = 0; state < STATES; state++)
        numbered_add(builder, state, 0, (state + STRIDE) % STATES, 1, state == 0, 0);
    rdt_model *model = numbered_finish(builder);
    rdt_options options = options_of("discount=0.9999");
    rdt_solution *solution = certified(model, NULL, &options, NULL);
    assert_near(solution->values[0], 1 / (1 - pow(0.9999, STATES)), solution->error_bound + 1e-11);
    rdt_solution_free(solution);
    options = options_of("objective=average");
    solution = certified(model, NULL, &options, NULL);
    assert_near(solution->gain, 1.0 / STATES, solution->error_bound);
    assert_near(solution->values[0], (STATES - 1) / (2.0 * STATES), 1e-8);
    rdt_solution_free(solution);
    rdt_model_free(model);
}

TEST(large_values_and_forbidden_actions_are_still_certified) {
    rdt_model *model =
        model_of_lines("0,0,0,0.5,1000\n0,0,1,0.5,1000\n0,1,0,1,-1e15\n1,0,0,1,1000\n");
    rdt_options options = options_of("discount=0.9999");
    rdt_solution *solution = certified(model, NULL, &options, NULL);
    assert_near(solution->values[0], 1000 / (1 - 0.9999), solution->error_bound);
    rdt_solution_free(solution);
    rdt_model_free(model);
}

static bool stop_at_three(void *last_value, const rdt_step *step, const double *values,
                          const double *policy) {
    assert_near(policy[2], 1, 0);
    *(double *)last_value = values[1];
    return step->iteration < 3;
}

static void check_early_end(const rdt_options *options, rdt_status status, double truth) {
    rdt_model *model = model_of_lines(two_states);
    rdt_solution *solution = rdt_solve(model, NULL, options, &error);
    assert_done(solution, &error);
    assert_string_equal(rdt_status_name(solution->status), rdt_status_name(status));
    assert_true(solution->reason[0] && solution->error_bound > options->tolerance);
    assert_near(solution->values[0], truth, solution->error_bound);
    rdt_solution_free(solution);
    rdt_model_free(model);
}

TEST(an_early_end_keeps_a_true_bound) {
    static const volatile sig_atomic_t raised = 1;
    double last_value = 0, truth = -60.0 / 7;
    rdt_options options = options_of("discount=0.95 algorithm=vi max_iterations=4");
    check_early_end(&options, RDT_ITERATION_LIMIT, truth);
    options.observer = stop_at_three;
    options.observer_context = &last_value;
    check_early_end(&options, RDT_INTERRUPTED, truth);
    assert_near(last_value, -(1 + 0.95 + 0.95 * 0.95), 1e-14);
    options = options_of("discount=0.95 max_seconds=0");
    check_early_end(&options, RDT_TIME_LIMIT, truth);
    options = options_of("discount=0.95 tolerance=1e-18");
    check_early_end(&options, RDT_PRECISION_LIMIT, truth);
    options = options_of("objective=finite horizon=2000 discount=0.95");
    options.interrupted = &raised;
    check_early_end(&options, RDT_INTERRUPTED, truth);
}

/* From the myopic policy, one improvement is enough. */
TEST(policy_iteration_follows_the_textbook) {
    rdt_model *model = model_of_lines(two_states);
    rdt_options options = options_of("discount=0.95 algorithm=pi");
    options.start_policy = (double[]){0, 1, 1};
    rdt_solution *solution = certified(model, NULL, &options, NULL);
    assert_int_equal(solution->iterations, 2);
    assert_int_equal(solution->trace[0].policy_changes, 1);
    assert_near(solution->trace[0].residual, 0.225, 1e-6);
    assert_near(solution->trace[1].residual, 0, 1e-9);
    assert_int_equal(solution->trace[1].policy_changes, 0);
    rdt_solution_free(solution);
    rdt_model_free(model);
}

TEST(a_horizon_has_a_policy_for_each_step) {
    rdt_model *model = model_of_lines(two_states);
    rdt_options options = options_of("objective=finite horizon=3");
    options.terminal_values = (double[]){0, 2};
    rdt_solution *solution = certified(model, NULL, &options, NULL);
    double policy[3];
    /* With k steps left state 1 is worth 2 - k, and state 0 is worth 12, then 11.5, then 10.75. */
    assert_near(solution->values[0], 10.75, 1e-12);
    for (size_t step = 0; step < 3; step++) {
        assert_done(rdt_solution_policy_at(solution, step, policy, &error), &error);
        assert_near(policy[1], step == 2, 0);
    }
    assert_false(rdt_solution_policy_at(solution, 3, policy, &error));
    rdt_solution_free(solution);
    rdt_model_free(model);
}

TEST(occupancy_weighs_the_rewards_to_the_value) {
    rdt_model *model = ring(40, 3, 4, 9, false);
    rdt_set *set = set_of("srect:radius=0.2");
    for (int average = 0; average < 2; average++) {
        rdt_options options = options_of(average ? "objective=average" : "discount=0.9");
        rdt_solution *solution = certified(model, set, &options, NULL);
        double occupancy[120], sum = 0, value = 0;
        assert_done(rdt_occupancy(solution, occupancy, &error), &error);
        for (size_t row = 0; row < 120; row++) {
            sum += occupancy[row];
            value += occupancy[row] *
                     rdt_model_reward(model, row, rdt_model_first_transition(model, row));
        }
        assert_near(sum, average ? 1 : 10, 1e-9);
        assert_near(value, average ? solution->gain : solution->initial_value, 2e-6);
        rdt_solution_free(solution);
    }
    rdt_set_free(set);
    rdt_model_free(model);
}

/* State 0 leads to a cycle that pays 2 then 0, or, three times as often, to a loop that pays 5. */
TEST(a_multichain_model_has_gains_biases_and_shares) {
    rdt_model *model =
        model_of_lines("0,0,1,0.25,0\n0,0,3,0.75,0\n1,0,2,1,2\n2,0,1,1,0\n3,0,3,1,5\n");
    assert_done(rdt_model_set_start(model, (double[]){1, 0, 0, 0}, &error), &error);
    rdt_options options = options_of("objective=average");
    rdt_solution *solution = certified(model, NULL, &options, NULL);
    double shares[4];
    assert_done(rdt_stationary(solution, shares, &error), &error);
    for (size_t state = 0; state < 4; state++) {
        assert_near(solution->gains[state], ((double[]){4, 1, 1, 5})[state], 1e-6);
        assert_near(solution->values[state], ((double[]){-3.875, 0.5, -0.5, 0})[state], 1e-9);
        assert_near(shares[state], ((double[]){0, 0.125, 0.125, 0.75})[state], 1e-9);
    }
    rdt_solution_free(solution);

    rdt_set *set = set_of("l1:radius=0.1");
    solution = certified(model, set, &options, NULL);
    assert_done(rdt_stationary(solution, shares, &error), &error);
    for (size_t state = 0; state < 4; state++) {
        assert_near(solution->gains[state], ((double[]){3.8, 1, 1, 5})[state], 1e-6);
        assert_near(shares[state], ((double[]){0, 0.15, 0.15, 0.7})[state], 1e-9);
    }
    rdt_solution_free(solution);
    rdt_set_free(set);
    rdt_model_free(model);
}

TEST(improvement_and_the_gain_check_name_the_state) {
    rdt_model *model = model_of_lines("0,0,1,1,2\n0,1,0,1,0.9\n1,0,0,1,0\n");
    rdt_options options = options_of("objective=average");
    double policy[3] = {0, 1, 1};
    size_t changes;
    rdt_solution *solution = certified(model, NULL, &options, policy);
    assert_done(rdt_improve(solution, policy, &changes, &error), &error);
    assert_int_equal(changes, 1);
    assert_near(policy[0], 1, 0);
    rdt_gain_check check;
    assert_done(rdt_check_gain(model, NULL, &options, policy, 1, (double[]){1, 0}, &check, &error),
                &error);
    assert_true(check.holds);
    assert_done(
        rdt_check_gain(model, NULL, &options, policy, 1, (double[]){0.5, 0}, &check, &error),
        &error);
    assert_false(check.holds);
    assert_int_equal(check.state, 1);
    assert_near(check.slack, -0.5, 1e-12);
    rdt_solution_free(solution);
    rdt_model_free(model);
}

/* KL's answers are inexact, and must not blur the other action's free loop. */
TEST(a_shared_budget_that_helps_is_one_for_each_row) {
    rdt_model *model = model_of_lines(
        "0,0,2,0.3,0\n0,0,1,0.7,2\n0,1,0,1,0\n1,0,1,0.3,2\n1,0,0,0.2,2\n1,0,2,0.5,2\n");
    rdt_set *shared = set_of("srect:ball=kl,radius=0.2"), *own = set_of("kl:radius=0.2");
    rdt_options options = options_of("objective=total nature=best");
    rdt_solution *a = certified(model, shared, &options, NULL),
                 *b = certified(model, own, &options, NULL);
    assert_agree(a, b, 3);
    rdt_solution_free(a);
    rdt_solution_free(b);
    rdt_set_free(shared);
    rdt_set_free(own);
    rdt_model_free(model);
}

/* Both actions are worth 0 with the whole budget, and only the one that is played may get it. */
TEST(a_helpful_budget_goes_to_the_action_that_is_played) {
    rdt_model *model =
        model_of_lines("0,0,0,0.4,0\n0,0,1,0.1,0\n0,0,2,0.5,0\n0,1,1,0.001,0\n0,1,2,0.999,0\n");
    rdt_set *set = set_of("srect:radius=0.5");
    rdt_options options = options_of("objective=reach target=1 minimize=true nature=best");
    rdt_solution *best = certified(model, set, &options, NULL);
    rdt_model *picked = rdt_solution_nature(best, &error);
    assert_done(picked, &error);
    rdt_solution *played = certified(picked, NULL, &options, best->policy);
    assert_agree(best, played, 3);
    rdt_solution_free(played);
    rdt_model_free(picked);
    rdt_solution_free(best);
    rdt_set_free(set);
    rdt_model_free(model);
}

/* The reward and the difference of values cancel, and leave only their rounding. */
TEST(a_total_of_huge_rewards_is_certified_to_its_scale) {
    rdt_model *model = model_of_lines("0,0,1,1,-1400177650.61\n1,0,2,0.3,-613438887.01\n1,0,3,0.3,-"
                                      "613438887.01\n1,0,4,0.4,-613438887.01\n");
    rdt_set *set = set_of("l1:radius=0.1");
    rdt_options options =
        options_of("objective=total tolerance=1000 support=all unlisted_reward=-1e10 nature=best");
    rdt_solution *solution = certified(model, set, &options, NULL);
    assert_near(solution->values[0], -1400177650.61 - 613438887.01, solution->error_bound + 1e-6);
    rdt_solution_free(solution);
    rdt_set_free(set);
    rdt_model_free(model);
}

TEST(a_loop_of_gains_and_losses_is_not_certified) {
    rdt_model *model = model_of_lines("0,0,1,1,1\n1,0,0,1,-1\n");
    rdt_options options = options_of("objective=total");
    rdt_solution *solution = rdt_solve(model, NULL, &options, &error);
    assert_int_equal(solution->status, RDT_UNMET_ASSUMPTION);
    assert_mentions(solution->reason, "mixes gains and losses");
    rdt_solution_free(solution);
    rdt_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_states_equal_a_model_that_lists_them_all),
        cmocka_unit_test(a_solution_is_a_saddle_point),
        cmocka_unit_test(any_number_of_threads_gives_the_same_bits),
        cmocka_unit_test(a_long_cycle_matches_its_closed_form),
        cmocka_unit_test(large_values_and_forbidden_actions_are_still_certified),
        cmocka_unit_test(an_early_end_keeps_a_true_bound),
        cmocka_unit_test(policy_iteration_follows_the_textbook),
        cmocka_unit_test(a_horizon_has_a_policy_for_each_step),
        cmocka_unit_test(occupancy_weighs_the_rewards_to_the_value),
        cmocka_unit_test(a_multichain_model_has_gains_biases_and_shares),
        cmocka_unit_test(improvement_and_the_gain_check_name_the_state),
        cmocka_unit_test(a_shared_budget_that_helps_is_one_for_each_row),
        cmocka_unit_test(a_helpful_budget_goes_to_the_action_that_is_played),
        cmocka_unit_test(a_total_of_huge_rewards_is_certified_to_its_scale),
        cmocka_unit_test(a_loop_of_gains_and_losses_is_not_certified),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
