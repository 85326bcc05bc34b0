#include "linear/chains.h"
#include "linear/system.h"
#include "support/check.h"

static const double goal = 1e-10;

/* Returns the method at which the cascade stopped. */
static rdt_linear_method solve(chain *given, rdt_linear_method first, double discount,
                               bool up_to_constant) {
    rdt_error error;
    rdt_system system = {&given->matrix,   first,
                         discount,         given->sequence,
                         1 / discount - 1, .up_to_constant = up_to_constant};
    assert_done(rdt_system_open(&system, &error) &&
                    rdt_system_solve(&system, given->b, goal, given->x, &error),
                &error);
    assert_at_most(system.size, 2 * goal);
    rdt_system_close(&system);
    return system.method;
}

static void check_cascade(chain *given, double discount, rdt_linear_method first,
                          rdt_linear_method last) {
    assert_int_equal(solve(given, first, discount, false), last);
    assert_at_most(largest_residual(given, discount), 2 * goal);
    free_chain(given);
}

TEST(each_method_adds_the_solution_to_the_values) {
    rdt_random random = {1};
    for (size_t size = 1; size <= 100; size++) {
        chain *given = random_chain(&random, size, 1 + size % 7, size % 3 ? 0.1 : 0);
        double *expected = dense_solution(given, 0.95, false);
        for (size_t state = 0; state < size; state++)
            expected[state] += given->x[state] = (double)(state % 3);
        solve(given, (rdt_linear_method)(size % (RDT_BICGSTAB + 1)), 0.95, false);
        check_solution(given, expected, 1e-8);
        free_chain(given);
    }
}

TEST(a_drift_needs_only_an_incomplete_elimination) {
    check_cascade(walk(2000, 0.9999), 1, RDT_INCOMPLETE_ELIMINATION, RDT_INCOMPLETE_ELIMINATION);
}

/* Each state's rare move back to the start is just what the incomplete elimination leaves out. */
TEST(rare_moves_that_matter_lead_to_an_exact_elimination) {
    size_t size = 2000;
    chain *given = new_chain(size, 2);
    for (size_t state = 0; state + 1 < size; state++) {
        add_move(given, state, 0, 0x1p-9);
        add_move(given, state, state + 1, 1 - 0x1p-9);
        given->b[state] = 1;
    }
    check_cascade(given, 1, RDT_INCOMPLETE_ELIMINATION, RDT_EXACT_ELIMINATION);
}

TEST(a_chain_that_fills_in_and_ends_soon_is_iterated) {
    rdt_random random = {2};
    check_cascade(random_chain(&random, 2000, 12, 0), 0.5, RDT_EXACT_ELIMINATION, RDT_RICHARDSON);
}

TEST(slow_iteration_gives_way_to_bicgstab) {
    check_cascade(walk(2000, 0.5), 0.999, RDT_RICHARDSON, RDT_BICGSTAB);
}

/* No method that multiplies by the matrix gets round this cycle in the iterations allowed. */
TEST(elimination_is_the_last_resort) {
    check_cascade(cycle(10007, 5004), 0.99999, RDT_BICGSTAB, RDT_BICGSTAB);
}

/* Its jumps fill any elimination in, and in this order BiCGSTAB would stall. */
TEST(a_shuffled_cycle_with_rare_jumps_is_solved) {
    rdt_random random = {4};
    check_cascade(shuffled(&random, leaky_cycle(&random, 20000, 1e-5)), 0.9999, RDT_BICGSTAB,
                  RDT_BICGSTAB);
}

TEST(a_solve_up_to_a_constant_gets_the_differences_right) {
    rdt_random random = {3};
    for (rdt_linear_method method = RDT_RICHARDSON; method <= RDT_BICGSTAB; method++) {
        chain *given = random_chain(&random, 60, 12, 0);
        double *expected = dense_solution(given, 0.9999, false);
        solve(given, method, 0.9999, true);
        for (size_t state = 0; state < 60; state++)
            assert_near(given->x[state] - given->x[0], expected[state] - expected[0], 1e-8);
        free(expected);
        free_chain(given);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_method_adds_the_solution_to_the_values),
        cmocka_unit_test(a_drift_needs_only_an_incomplete_elimination),
        cmocka_unit_test(rare_moves_that_matter_lead_to_an_exact_elimination),
        cmocka_unit_test(a_chain_that_fills_in_and_ends_soon_is_iterated),
        cmocka_unit_test(slow_iteration_gives_way_to_bicgstab),
        cmocka_unit_test(elimination_is_the_last_resort),
        cmocka_unit_test(a_shuffled_cycle_with_rare_jumps_is_solved),
        cmocka_unit_test(a_solve_up_to_a_constant_gets_the_differences_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
