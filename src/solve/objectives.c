#include "solve/objectives.h"

#include <stdio.h>

#include "base/error.h"
#include <redoubt/inspect.h>

#define GS (1U << RDT_GAUSS_SEIDEL)
#define PI (1U << RDT_POLICY_ITERATION)
#define MPI (1U << RDT_MODIFIED_POLICY_ITERATION)
#define PPI (1U << RDT_PARTIAL_POLICY_ITERATION)

static const char needs_discount[] = "mpi and ppi rest on a discount: use auto, vi, gs or pi";

/* A new objective also needs its word in the option `objective` of options.c. */
static const rdt_objective_entry objectives[] = {
    [RDT_DISCOUNTED] = {"discounted", rdt_solve_discounted,
                        .takes = RDT_DISCOUNT | RDT_CONSTRAINT | RDT_TEMPERATURE,
                        .needs = RDT_DISCOUNT, .algorithms = GS | PI | MPI | PPI,
                        .takes_penalty = true, .has_sampler = true, .has_whole_models = true},
    [RDT_FINITE] = {"finite",
                    .takes = RDT_DISCOUNT | RDT_HORIZON | RDT_TERMINAL_VALUES | RDT_TEMPERATURE,
                    .needs = RDT_HORIZON, .takes_penalty = true, .has_sampler = true,
                    .has_whole_models = true},
    [RDT_TOTAL] = {"total", rdt_solve_total, .takes = RDT_TARGET, .algorithms = GS | PI,
                   .other_algorithm = needs_discount, .needs_rewards = true,
                   .has_whole_models = true},
    [RDT_REACH] = {"reach", rdt_solve_total, .takes = RDT_HORIZON | RDT_TARGET | RDT_AVOID,
                   .needs = RDT_TARGET, .algorithms = GS | PI, .other_algorithm = needs_discount,
                   .ignores_rewards = true, .target_value = 1, .has_whole_models = true},
    [RDT_AVERAGE] = {"average", rdt_solve_average, .algorithms = PI | PPI,
                     .other_algorithm = "gs and mpi need not converge for the objective average: "
                                        "use auto, vi, pi or ppi"},
};

enum {
    OBJECTIVES = sizeof objectives / sizeof *objectives
};

const rdt_objective_entry *rdt_objective_of(const rdt_options *options) {
    return &objectives[options->objective];
}

bool rdt_uses_rewards(const rdt_options *options) {
    return (size_t)options->objective >= OBJECTIVES || !rdt_objective_of(options)->ignores_rewards;
}

/* In the order of their bits. */
static const char *const phrases[] = {
    "a discount goes",    "a horizon goes",    "a target goes",     "avoid goes",
    "terminal values go", "a constraint goes", "a temperature goes"};

static unsigned given_options(const rdt_options *options) {
    return (options->discount < 1 ? RDT_DISCOUNT : 0) | (options->horizon >= 0 ? RDT_HORIZON : 0) |
           (rdt_has_target(options) ? RDT_TARGET : 0) |
           (options->avoid || options->avoid_states ? RDT_AVOID : 0) |
           (options->terminal_values ? RDT_TERMINAL_VALUES : 0) |
           (options->constraint.count ? RDT_CONSTRAINT : 0) |
           (options->temperature > 0 ? RDT_TEMPERATURE : 0);
}

static bool refuse_misplaced(unsigned misplaced, rdt_error *error) {
    int bit = __builtin_ctz(misplaced), count = 0, length = 0;
    char names[32 * OBJECTIVES];
    for (size_t i = 0; i < OBJECTIVES; i++)
        if (objectives[i].takes >> bit & 1)
            length += snprintf(names + length, sizeof names - (size_t)length, "%s%s",
                               count++ ? " and " : "", objectives[i].name);
    return rdt_fail(error, RDT_BAD_USAGE, "%s with the objective%s %s only", phrases[bit],
                    count > 1 ? "s" : "", names);
}

static bool check_needs(const rdt_options *options, bool solving, rdt_error *error) {
    const rdt_objective_entry *objective = rdt_objective_of(options);
    unsigned missing = objective->needs & ~given_options(options);
    if ((missing & RDT_DISCOUNT) && isnan(options->discount))
        return rdt_fail(error, RDT_BAD_USAGE, "a discount is required, such as 0.95");
    if ((missing & RDT_DISCOUNT) && solving)
        return rdt_fail(
            error, RDT_BAD_USAGE,
            "discount must be below 1; without one, the objective is total, average or finite");
    if ((missing & RDT_TARGET) || ((missing & RDT_HORIZON) && solving))
        return rdt_fail(error, RDT_BAD_USAGE, "the objective %s needs a %s", objective->name,
                        missing & RDT_TARGET ? "target" : "horizon");
    return true;
}

static bool check_algorithm(const rdt_options *options, rdt_error *error) {
    const rdt_objective_entry *objective = rdt_objective_of(options);
    if (options->algorithm <= RDT_VALUE_ITERATION)
        return true;
    if (!isnan(options->horizon) || !objective->solve)
        return rdt_fail(error, RDT_BAD_USAGE,
                        "a horizon is solved by backward induction: the algorithm is auto or vi");
    return objective->algorithms >> options->algorithm & 1 ||
           rdt_fail(error, RDT_BAD_USAGE, "%s",
                    objective->other_algorithm ? objective->other_algorithm
                                               : "this objective has no such algorithm");
}

bool rdt_check_objective(const rdt_options *options, bool solving, rdt_error *error) {
    unsigned misplaced = given_options(options) & ~rdt_objective_of(options)->takes;
    return (!misplaced || refuse_misplaced(misplaced, error)) &&
           check_needs(options, solving, error) && check_algorithm(options, error);
}
