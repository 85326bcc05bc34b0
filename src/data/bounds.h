/* Frequentist confidence bounds from `total` independent draws, whose number does not depend on
 * how they fall. Each is wrong with a chance of at most `risk`. */
#ifndef RDT_DATA_BOUNDS_H
#define RDT_DATA_BOUNDS_H

#include <stddef.h>

/* On the L1 distance of the frequencies from the truth. Weissman et al. (2003): over m outcomes it
 * reaches e with a chance of at most (2^m - 2) exp(-n e^2 / 2). */
double rdt_weissman_radius(size_t outcomes, double total, double risk);
/* The same where the outcomes are not known beforehand, and the draws have shown `seen` of them.
 * Half the distance is the excess of some subset of those. Name a subset by the order in which its
 * outcomes first came: but for those first draws, its excess is a martingale, which Azuma's
 * inequality bounds. The risk is shared among all values of `seen`, and their subsets. */
double rdt_discovery_radius(size_t seen, double total, double risk);
/* The share of a risk that is safe for each of `count` things, where the data decide how many there
 * are: the jth to appear can have 1 / (j (j + 1)). */
double rdt_open_share(size_t count);
/* On the chance of all other outcomes, where every draw was the same. */
double rdt_unanimous_doubt(double total, double risk);
/* Clopper and Pearson (1934): on the chance of an event that happened `count` times. */
double rdt_binomial_lower(double count, double total, double risk);
double rdt_binomial_upper(double count, double total, double risk);
/* Hoeffding (1963): on the distance, either way, of a mean from the truth, for draws within `width`
 * of each other. */
double rdt_hoeffding_margin(double width, double total, double risk);

#endif
