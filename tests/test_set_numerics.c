/* The numerics that plugins share. */
#include <redoubt/elementary.h>
#include <redoubt/roots.h>

#include "base/random.h"
#include "support/check.h"

static void assert_close(double got, double expected) {
    assert_near(got, expected, 4 * DBL_EPSILON * fabs(expected));
}

TEST(exp_and_log_are_within_a_few_ulps) {
    rdt_random random = {1};
    for (int i = 0; i < 100000; i++) {
        double x = (i % 2 ? 700 : -700) * pow(1e-20, pow(rdt_random_uniform(&random), 3));
        assert_close(rdt_exp(x).value, exp(x));
        assert_close(rdt_exp(x).less_one, expm1(x));
        double y = expm1(fmax(x, -0.7));
        assert_close(rdt_log1p(y), log1p(y));
    }
}

/* Returns the number of trials. */
static int find(double root_place, double guess_factor, double *x) {
    rdt_root root = rdt_root_between(1e-170, 1e130);
    int trials = 1;
    while (rdt_root_step(&root, x, *x <= root_place, *x * guess_factor))
        trials++;
    return trials;
}

TEST(a_root_is_found_to_the_last_bit_whatever_the_guesses) {
    const double places[] = {1e-160, 0.3, 1, 7e99}, factors[] = {NAN, 1 + 1e-9, 0.999, -1, 1e300};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        for (size_t j = 0; j < sizeof factors / sizeof *factors; j++) {
            double x = 1;
            assert_at_most(find(places[i], factors[j], &x), 150);
            assert_near(x, places[i], 0);
        }
}

TEST(a_root_outside_the_bracket_gives_its_end) {
    double x = 1;
    find(0, NAN, &x);
    assert_near(x, 1e-170, 0);
    find(INFINITY, NAN, &x);
    assert_close(x, 1e130);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exp_and_log_are_within_a_few_ulps),
        cmocka_unit_test(a_root_is_found_to_the_last_bit_whatever_the_guesses),
        cmocka_unit_test(a_root_outside_the_bracket_gives_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
