#include "linear/chains.h"
#include "linear/numbering.h"
#include "support/check.h"

static size_t distance(size_t one, size_t other) {
    return one < other ? other - one : one - other;
}

/* Checks that the renumbered chain is the same one, and returns how far its first moves go. */
static size_t renumbered_width(chain *given) {
    rdt_error error;
    rdt_numbering numbering = {0};
    size_t size = given->matrix.size, width = 0;
    bool *seen = calloc(size, sizeof *seen);
    assert_done(rdt_renumber(&numbering, &given->matrix, &error), &error);
    assert_true(numbering.used);
    for (size_t place = 0; place < size; place++) {
        size_t state = numbering.order[place];
        rdt_successors row = numbering.matrix.rows[place], old = given->matrix.rows[state];
        assert_false(seen[state]);
        seen[state] = true;
        assert_int_equal(row.count, old.count);
        for (size_t i = 0; i < row.count; i++) {
            assert_int_equal(numbering.order[row.next[i]], old.next[i]);
            assert_near(row.chance[i], old.chance[i], 0);
        }
        if (row.count > 0 && distance(place, row.next[0]) > width)
            width = distance(place, row.next[0]);
    }
    free(seen);
    rdt_numbering_close(&numbering);
    free_chain(given);
    return width;
}

static bool is_renumbered(chain *given) {
    rdt_error error;
    rdt_numbering numbering = {0};
    assert_done(rdt_renumber(&numbering, &given->matrix, &error), &error);
    bool used = numbering.used;
    rdt_numbering_close(&numbering);
    free_chain(given);
    return used;
}

TEST(a_shuffled_walk_is_put_back_in_line) {
    rdt_random random = {1};
    assert_int_equal(renumbered_width(shuffled(&random, walk(1000, 0.5))), 1);
}

TEST(rare_jumps_do_not_hide_a_cycle) {
    rdt_random random = {2};
    assert_int_equal(renumbered_width(shuffled(&random, leaky_cycle(&random, 1000, 0.01))), 2);
}

TEST(likely_resets_do_not_hide_a_line) {
    rdt_random random = {3};
    size_t size = 1000;
    chain *given = new_chain(size, 2);
    for (size_t state = 0; state + 1 < size; state++) {
        add_move(given, state, state + 1, 0.6);
        add_move(given, state, 0, 0.4);
    }
    assert_int_equal(renumbered_width(shuffled(&random, given)), 1);
}

TEST(a_chain_that_is_in_order_or_has_none_is_left_alone) {
    rdt_random random = {4};
    size_t size = 5000;
    chain *tangle = new_chain(size, 8);
    for (size_t move = 0; move < 8 * size; move++)
        add_move(tangle, move / 8, rdt_random_below(&random, size), move % 8 < 7 ? 0.12 : 0.16);
    assert_false(is_renumbered(tangle));
    assert_false(is_renumbered(walk(size, 0.5)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shuffled_walk_is_put_back_in_line),
        cmocka_unit_test(rare_jumps_do_not_hide_a_cycle),
        cmocka_unit_test(likely_resets_do_not_hide_a_line),
        cmocka_unit_test(a_chain_that_is_in_order_or_has_none_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
