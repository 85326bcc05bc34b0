#include <string.h>

#include "linear/bicgstab.h"
#include "linear/chains.h"
#include "support/check.h"

static size_t solve(chain *given, double discount, size_t most_iterations) {
    rdt_error error;
    rdt_krylov *krylov = rdt_krylov_new(&given->matrix, &error);
    assert_done(krylov && rdt_krylov_factor(krylov, &given->matrix, discount, &error), &error);
    size_t used = rdt_krylov_solve(krylov, given->b, 1e-12, most_iterations, given->x);
    rdt_krylov_free(krylov);
    return used;
}

TEST(random_chains_match_a_dense_solve) {
    rdt_random random = {1};
    for (size_t size = 1; size <= 100; size++) {
        chain *given = random_chain(&random, size, 2 + size % 30, size % 2 ? 0 : 0.1);
        double discount = size % 3 ? 0.99 : 0.5;
        assert_in_range(solve(given, discount, 200), 1, 199);
        check_solution(given, dense_solution(given, discount, false), 1e-8);
        free_chain(given);
    }
}

/* Plain iteration would take 27,000 steps. */
TEST(a_slow_walk_takes_few_iterations) {
    chain *given = walk(2000, 0.5);
    assert_in_range(solve(given, 0.999, 1000), 1, 200);
    assert_at_most(largest_residual(given, 0.999), 1e-9);
    free_chain(given);
}

TEST(no_more_iterations_are_used_than_allowed) {
    rdt_random random = {2};
    chain *given = random_chain(&random, 100, 4, 0);
    assert_int_equal(solve(given, 0.99, 2), 2);
    free_chain(given);
}

TEST(a_right_side_of_zero_gives_zero) {
    chain *given = walk(10, 0.5);
    memset(given->b, 0, 10 * sizeof *given->b);
    given->x[3] = 7;
    assert_int_equal(solve(given, 0.9, 10), 0);
    assert_near(largest_residual(given, 0.9), 0, 0);
    free_chain(given);
}

TEST(blocks_give_the_same_bits_on_any_number_of_threads) {
    rdt_random random = {3};
    size_t size = 20001;
    chain *given = random_chain(&random, size, 6, 0.01);
    assert_true(given->matrix.blocks > 1);
    solve(given, 0.9, 200);
    assert_at_most(largest_residual(given, 0.9), 1e-9);
    double *serial = malloc(size * sizeof *serial);
    memcpy(serial, given->x, size * sizeof *serial);
    given->team = rdt_team_of(2, given->matrix.blocks);
    solve(given, 0.9, 200);
    check_solution(given, serial, 0);
    free_chain(given);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_chains_match_a_dense_solve),
        cmocka_unit_test(a_slow_walk_takes_few_iterations),
        cmocka_unit_test(no_more_iterations_are_used_than_allowed),
        cmocka_unit_test(a_right_side_of_zero_gives_zero),
        cmocka_unit_test(blocks_give_the_same_bits_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
