/* The objectives. Each is one entry in the table of objectives.c, and a folder beside this file. */
#ifndef RDT_SOLVE_OBJECTIVES_H
#define RDT_SOLVE_OBJECTIVES_H

#include "solve/options.h"

struct rdt_run;

/* Fills in the run's solution: its values, policy, error bound and status. Returns false on an
 * error only, and not for an answer that is uncertified. */
typedef bool rdt_solver(struct rdt_run *run, rdt_error *error);

/* The options that only some objectives have a use for. */
enum {
    RDT_DISCOUNT = 1 << 0,
    RDT_HORIZON = 1 << 1,
    RDT_TARGET = 1 << 2,
    RDT_AVOID = 1 << 3,
    RDT_TERMINAL_VALUES = 1 << 4,
    RDT_CONSTRAINT = 1 << 5,
    RDT_TEMPERATURE = 1 << 6
};

typedef struct rdt_objective_entry {
    const char *name;
    rdt_solver *solve; /* without a horizon; with one, all are solved by backward induction */
    unsigned takes, needs;
    unsigned algorithms;         /* a bit for each beside auto and vi */
    const char *other_algorithm; /* the message for any other */
    bool ignores_rewards;
    bool needs_rewards;    /* a file that gives none is refused, and not taken to pay 0 */
    bool takes_penalty;    /* a penalty does not follow a proof that scales successors' worth */
    bool has_sampler;      /* learn/ can back it up from draws */
    bool has_whole_models; /* across/ can solve it */
    double target_value;   /* any other state that ends the run is worth 0 */
} rdt_objective_entry;

const rdt_objective_entry *rdt_objective_of(const rdt_options *options);
/* Checks that the options go with their objective. A single backup, which is not `solving`, takes a
 * discount of 1 and needs no horizon. */
bool rdt_check_objective(const rdt_options *options, bool solving, rdt_error *error);

rdt_solver rdt_solve_discounted, rdt_solve_finite, rdt_solve_total, rdt_solve_average;

#endif
