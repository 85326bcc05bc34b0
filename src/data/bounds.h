/* Frequentist confidence bounds from `total` independent draws. Each is wrong with a chance of at
 * most `risk`. */
#ifndef RDT_DATA_BOUNDS_H
#define RDT_DATA_BOUNDS_H

#include <stddef.h>

/* On the L1 distance of the frequencies from the truth. Weissman et al. (2003): over m outcomes it
 * reaches e with a chance of at most (2^m - 2) exp(-n e^2 / 2). */
double rdt_weissman_radius(size_t outcomes, double total, double risk);
/* Clopper and Pearson (1934): on the chance of an event that happened `count` times. */
double rdt_binomial_lower(double count, double total, double risk);
double rdt_binomial_upper(double count, double total, double risk);
/* Hoeffding (1963): on the distance, either way, of a mean from the truth, for draws within `width`
 * of each other. */
double rdt_hoeffding_margin(double width, double total, double risk);

#endif
