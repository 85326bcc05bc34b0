#include "data/bounds.h"

#include <float.h>
#include <math.h>

double rdt_weissman_radius(size_t outcomes, double total, double risk) {
    if (outcomes < 2)
        return 0;
    double log_subsets = (double)outcomes * M_LN2 + log1p(-exp2(1 - (double)outcomes));
    return total > 0 ? fmin(sqrt(2 * (log_subsets - log(risk)) / total), 2) : 2;
}

double rdt_open_share(size_t count) {
    return 1 / ((double)count * ((double)count + 1));
}

double rdt_discovery_radius(size_t seen, double total, double risk) {
    if (total == 0)
        return 2;
    double surprise = (double)seen * M_LN2 - log(risk * rdt_open_share(seen));
    return fmin(2 * (double)seen / total + sqrt(2 * surprise / total), 2);
}

double rdt_unanimous_doubt(double total, double risk) {
    return total > 1 ? -expm1(log(risk) / (total - 1)) : 1;
}

double rdt_hoeffding_margin(double width, double total, double risk) {
    return width * sqrt(log(2 / risk) / (2 * total));
}

static double log_gamma(double x) {
    return lgamma_r(x, &(int){0});
}

/* The continued fraction F of DLMF 8.17.22, by Lentz's method: the incomplete beta function is
 * I_x(a, b) = x^a (1 - x)^b / (a B(a, b) F). It converges fast for x below the mean. */
static double beta_fraction(double a, double b, double x) {
    double fraction = 1, upper = 1, lower = 0, change = 0;
    for (long term = 1; fabs(change - 1) > 4 * DBL_EPSILON && term < 10000000; term++) {
        double m = (double)(term >> 1), n = a + (double)term;
        double step = x * (term & 1 ? -(a + m) * (a + b + m) : m * (b - m)) / (n * (n - 1));
        lower = 1 / (1 + step * lower);
        upper = 1 + step / upper;
        fraction *= change = upper * lower;
    }
    return fraction;
}

/* The logarithm t of the lower bound, which solves I_x(count, total - count + 1) = risk. log I is
 * concave in t, so Newton's method, started below the root, stays below it: stopping early is safe.
 * The start is where C(total, count) x^count, which exceeds I, equals the risk. */
static double log_lower(double count, double total, double risk) {
    double a = count, b = total - count + 1;
    double log_choices = log_gamma(a + b) - log_gamma(a + 1) - log_gamma(b);
    double t = (log(risk) - log_choices) / a;
    for (int round = 0; b > 1 && round < 100; round++) {
        double rest = -expm1(t), fraction = beta_fraction(a, b, exp(t));
        double shortfall = log(risk) - (log_choices + a * t + b * log(rest) - log(fraction));
        t += shortfall * rest / (a * fraction);
        if (shortfall < 1e-6)
            break;
    }
    return t;
}

double rdt_binomial_lower(double count, double total, double risk) {
    return count > 0 ? exp(log_lower(count, total, risk)) : 0;
}

double rdt_binomial_upper(double count, double total, double risk) {
    return count < total ? -expm1(log_lower(total - count, total, risk)) : 1;
}
