#include <string.h>

#include "linear/chains.h"
#include "linear/renewal.h"
#include "support/check.h"

static void open_and_cut(rdt_renewal *work, const chain *given) {
    rdt_error error;
    assert_done(rdt_renewal_open(work, &given->matrix, &error) && rdt_renewal_cut(work, &error),
                &error);
    assert_true(work->converged);
}

static double *b_as_x(chain *given) {
    return memcpy(given->x, given->b, given->matrix.size * sizeof *given->x);
}

/* Each state leads to the next, so that all are in one class, and to three others at random. */
static chain *well_mixed(size_t size) {
    rdt_random random = {size};
    chain *made = new_chain(size, 4);
    for (size_t state = 0; state < size; state++)
        for (size_t i = 0; i < 4; i++)
            add_move(made, state, i == 0 ? (state + 1) % size : rdt_random_below(&random, size),
                     0.25);
    return made;
}

TEST(shares_are_stationary_by_elimination_and_by_iteration) {
    for (size_t size = 5; size <= 500; size *= 10) {
        chain *given = well_mixed(size);
        rdt_renewal work;
        open_and_cut(&work, given);
        assert_true(work.exact == (size < 500));
        double total = 0;
        for (size_t state = 0; state < size; state++) {
            rdt_successors row = given->matrix.rows[state];
            for (size_t i = 0; i < row.count; i++)
                given->x[row.next[i]] += work.share[state] * row.chance[i];
            total += work.share[state];
        }
        assert_near(total, 1, 1e-12);
        for (size_t state = 0; state < size; state++)
            assert_near(given->x[state], work.share[state], 1e-12);
        rdt_renewal_close(&work);
        free_chain(given);
    }
}

/* By detailed balance each state has a third of the share of the one below, down to 1e-143. */
TEST(rare_states_get_their_shares_to_many_digits) {
    size_t size = 300;
    chain *given = walk(size, 0.25);
    add_move(given, size - 1, size - 2, 0.75);
    add_move(given, size - 1, size - 1, 0.25);
    rdt_renewal work;
    open_and_cut(&work, given);
    for (size_t state = 0; state < size; state++)
        assert_near(work.share[state] * pow(3, (double)state), 2.0 / 3, 1e-12);
    rdt_renewal_close(&work);
    free_chain(given);
}

/* State 0 enters the cycle of 1 and 2, enters the loop at 3, or ends the run at 4. */
TEST(a_transient_state_gets_the_mean_of_the_classes_that_it_enters) {
    chain *given = new_chain(5, 3);
    add_move(given, 0, 1, 0.5);
    add_move(given, 0, 3, 0.25);
    add_move(given, 0, 4, 0.25);
    add_move(given, 1, 2, 1);
    add_move(given, 2, 1, 1);
    add_move(given, 3, 3, 1);
    rdt_renewal work;
    rdt_error error;
    open_and_cut(&work, given);
    assert_true(work.anchor[0] == RDT_FAR && work.anchor[4] == RDT_FAR);
    assert_true(work.anchor[1] == work.anchor[2] && work.anchor[3] == 3);
    double x[] = {100, 2, 6, 12, 100}, expected[] = {5, 4, 4, 12, 0};
    assert_done(rdt_renewal_mean(&work, x, &error), &error);
    for (size_t state = 0; state < 5; state++)
        assert_near(x[state], expected[state], 1e-14);
    rdt_renewal_close(&work);
    free_chain(given);
}

TEST(sums_and_visits_match_a_dense_solve_of_the_cut_chain) {
    for (size_t size = 2; size <= 200; size *= 10) {
        chain *given = well_mixed(size);
        rdt_renewal work;
        rdt_error error;
        open_and_cut(&work, given);
        given->matrix.rows[work.anchor[0]].count = 0;
        assert_done(rdt_renewal_sum(&work, b_as_x(given), &error), &error);
        check_solution(given, dense_solution(given, 1, false), 1e-9);
        assert_done(rdt_renewal_visits(&work, b_as_x(given), &error), &error);
        check_solution(given, dense_solution(given, 1, true), 1e-9);
        rdt_renewal_close(&work);
        free_chain(given);
    }
}

/* Iteration does not get round this cycle, so the transposed system needs its last resort. */
TEST(discounted_visits_of_a_long_cycle_are_a_geometric_series) {
    size_t size = 10007, stride = 5004;
    double discount = 0.9999, first = 1 / (1 - pow(discount, (double)size));
    chain *given = cycle(size, stride);
    rdt_renewal work;
    rdt_error error;
    given->x[0] = 1;
    assert_done(rdt_renewal_open(&work, &given->matrix, &error) &&
                    rdt_renewal_discounted_visits(&work, discount, given->x, &error),
                &error);
    assert_true(work.converged);
    for (size_t step = 0; step < size; step++)
        assert_near(given->x[step * stride % size], first * pow(discount, (double)step), 1e-9);
    rdt_renewal_close(&work);
    free_chain(given);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shares_are_stationary_by_elimination_and_by_iteration),
        cmocka_unit_test(rare_states_get_their_shares_to_many_digits),
        cmocka_unit_test(a_transient_state_gets_the_mean_of_the_classes_that_it_enters),
        cmocka_unit_test(sums_and_visits_match_a_dense_solve_of_the_cut_chain),
        cmocka_unit_test(discounted_visits_of_a_long_cycle_are_a_geometric_series),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
