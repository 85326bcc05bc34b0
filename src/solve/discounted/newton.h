/* The default algorithm, `auto`: Pollatschek and Avi-Itzhak's (1969), which is Newton's method on
 * Tv = v. After each sweep both sides' strategies are frozen, and their chain is evaluated loosely.
 * For the nominal model that is inexact policy iteration. Against nature it can cycle, so when
 * progress stalls it becomes partial policy iteration (Ho, Petrik and Wiesemann, 2021) with ever
 * tighter evaluations, which converges. */
#ifndef RDT_SOLVE_DISCOUNTED_NEWTON_H
#define RDT_SOLVE_DISCOUNTED_NEWTON_H

#include "solve/discounted/iteration.h"

/* Starts from the myopic policy and its rewards: a step of value iteration from zero, which needs
 * no transitions. */
void rdt_newton_start(rdt_iteration *work);
bool rdt_newton_step(rdt_iteration *work, rdt_error *error);

#endif
