#include "solve/options.h"

#include <string.h>

#include "base/error.h"
#include "base/number.h"
#include "base/spelling.h"

typedef enum kind {
    NUMBER,
    COUNT,
    SWITCH,
    CHOICE,
    TEXT
} kind;

/* A choice's words stand in its `argument`, in the order of its enum. */
typedef struct declaration {
    rdt_option option;
    size_t offset;
    kind kind;
    double minimum, maximum;
} declaration;

#define OPTION(name, argument, help) {#name, argument, help}, offsetof(rdt_options, name)

static const declaration declarations[] = {
    {OPTION(objective, "discounted|finite|total|reach|average",
            "what is optimised (default: discounted)"),
     CHOICE, 0, RDT_AVERAGE},
    {OPTION(discount, "G", "discount factor: below 1, or up to 1 (the default) for finite"), NUMBER,
     0, 1},
    {OPTION(horizon, "N", "number of steps, for finite and reach"), NUMBER, 0, 1e7},
    {OPTION(target, "T,...", "labels or states to reach, for reach and total"), TEXT, 0, 0},
    {OPTION(avoid, "T,...", "labels or states that end the run in failure, for reach"), TEXT, 0, 0},
    {OPTION(minimize, NULL, "rewards are costs: the agent minimises"), SWITCH, 0, 1},
    {OPTION(nature, "worst|best", "nature works against the agent (default) or with it"), CHOICE, 0,
     RDT_NATURE_BEST},
    {OPTION(support, "listed|all", "nature uses a row's listed successors (default) or any state"),
     CHOICE, 0, RDT_SUPPORT_ALL},
    {OPTION(unlisted_reward, "X", "reward of a transition that its row does not list"), NUMBER,
     -1e100, 1e100},
    {OPTION(tolerance, "E", "bound on the true error of every value (default 1e-6)"), NUMBER, 0,
     INFINITY},
    {OPTION(algorithm, "auto|vi|gs|pi|mpi|ppi", "the fastest (default), or a textbook method"),
     CHOICE, 0, RDT_PARTIAL_POLICY_ITERATION},
    {OPTION(policy_sweeps, "N", "sweeps of each policy in mpi (default 20)"), COUNT, 0, 1e9},
    {OPTION(threads, "N", "most threads to use (default: one for each core)"), COUNT, 0, 1024},
    {OPTION(max_iterations, "N", "stop after this many sweeps"), COUNT, 0, 1e15},
    {OPTION(max_seconds, "T", "stop after this much time"), NUMBER, 0, INFINITY},
};

enum {
    OPTION_COUNT = sizeof declarations / sizeof *declarations
};

_Static_assert(sizeof(rdt_nature) == sizeof(unsigned), "choices are stored as unsigned");

rdt_options rdt_default_options(void) {
    return (rdt_options){.discount = NAN,
                         .unlisted_reward = NAN,
                         .horizon = NAN,
                         .tolerance = 1e-6,
                         .policy_sweeps = 20,
                         .max_seconds = NAN};
}

const rdt_option *rdt_option_at(size_t index) {
    return index < OPTION_COUNT ? &declarations[index].option : NULL;
}

static double load(const rdt_options *options, const declaration *declared) {
    const void *member = (const char *)options + declared->offset;
    switch (declared->kind) {
    case NUMBER:
        return *(const double *)member;
    case COUNT:
        return (double)*(const size_t *)member;
    case SWITCH:
        return *(const bool *)member;
    case TEXT:
        return NAN;
    default:
        return *(const unsigned *)member;
    }
}

static void store(rdt_options *options, const declaration *declared, double value) {
    void *member = (char *)options + declared->offset;
    if (declared->kind == NUMBER)
        *(double *)member = value;
    else if (declared->kind == COUNT)
        *(size_t *)member = (size_t)value;
    else if (declared->kind == SWITCH)
        *(bool *)member = value != 0;
    else
        *(unsigned *)member = (unsigned)value;
}

static bool check_range(const declaration *declared, double value, rdt_error *error) {
    if (isnan(value) || (declared->minimum <= value && value <= declared->maximum))
        return true;
    return rdt_fail(error, RDT_BAD_USAGE, "%s must be from %s to %s, not %s", declared->option.name,
                    rdt_format_number(declared->minimum).text,
                    rdt_format_number(declared->maximum).text, rdt_format_number(value).text);
}

static bool parse_choice(const char *name, const char *choices, const char *text, double *value,
                         rdt_error *error) {
    *value = 0;
    for (const char *word = choices; *word; ++*value) {
        size_t length = strcspn(word, "|");
        if (strlen(text) == length && !strncmp(word, text, length))
            return true;
        word += length + (word[length] == '|');
    }
    return rdt_fail(error, RDT_BAD_USAGE, "%s must be one of %s, not '%s'", name, choices, text);
}

static bool parse(const declaration *declared, const char *text, double *value, rdt_error *error) {
    const rdt_option *option = &declared->option;
    if (declared->kind == SWITCH || declared->kind == CHOICE)
        return parse_choice(option->name, option->argument ? option->argument : "false|true", text,
                            value, error);
    if (!rdt_parse_number(text, value) || (declared->kind == COUNT && *value != floor(*value)))
        return rdt_fail(error, RDT_BAD_USAGE, "%s must be a %s number, not '%s'", option->name,
                        declared->kind == COUNT ? "whole" : "finite", text);
    return check_range(declared, *value, error);
}

bool rdt_options_set(rdt_options *options, const char *name, const char *text, rdt_error *error) {
    for (const declaration *declared = declarations; declared < declarations + OPTION_COUNT;
         declared++)
        if (!strcmp(declared->option.name, name)) {
            double value;
            if (declared->kind == TEXT)
                memcpy((char *)options + declared->offset, &text, sizeof text);
            else if (parse(declared, text, &value, error))
                store(options, declared, value);
            else
                return false;
            options->support_given |= declared->offset == offsetof(rdt_options, support);
            return true;
        }
    rdt_spelling spelling = {.word = name};
    for (size_t i = 0; i < OPTION_COUNT; i++)
        rdt_spelling_offer(&spelling, declarations[i].option.name);
    return rdt_fail_unknown(&spelling, "option", error);
}

static const char *misplaced_option(const rdt_options *options) {
    rdt_objective objective = options->objective;
    if (!isnan(options->discount) && options->discount < 1 && objective > RDT_FINITE)
        return "a discount goes with the objectives discounted and finite only";
    if (!isnan(options->horizon) && objective != RDT_FINITE && objective != RDT_REACH)
        return "a horizon goes with the objectives finite and reach only";
    if (rdt_has_target(options) && objective != RDT_REACH && objective != RDT_TOTAL)
        return "a target goes with the objectives reach and total only";
    if ((options->avoid || options->avoid_states) && objective != RDT_REACH)
        return "avoid goes with the objective reach only";
    if (options->terminal_values && objective != RDT_FINITE)
        return "terminal values go with the objective finite only";
    if ((options->start_values || options->start_policy) && !isnan(options->horizon))
        return "with a horizon there is nothing to start from but terminal values";
    return options->start_values && options->start_policy
               ? "give start values or a start policy, not both"
               : NULL;
}

static const char *missing_option(const rdt_options *options, bool solving) {
    if (options->objective == RDT_DISCOUNTED && isnan(options->discount))
        return "a discount is required, such as 0.95";
    if (options->objective == RDT_DISCOUNTED && solving && options->discount == 1)
        return "discount must be below 1; without one, the objective is total, average or finite";
    if (options->objective == RDT_FINITE && solving && isnan(options->horizon))
        return "the objective finite needs a horizon";
    if (options->horizon > floor(options->horizon))
        return "horizon must be a whole number";
    if (options->objective == RDT_REACH && !rdt_has_target(options))
        return "the objective reach needs a target";
    return options->tolerance > 0 ? NULL : "tolerance must be above 0";
}

static const char *bad_pairing(const rdt_options *options) {
    rdt_algorithm algorithm = options->algorithm;
    if (algorithm <= RDT_VALUE_ITERATION || options->objective == RDT_DISCOUNTED)
        return NULL;
    if (!isnan(options->horizon))
        return "a horizon is solved by backward induction: the algorithm is auto or vi";
    if (options->objective == RDT_AVERAGE)
        return algorithm == RDT_GAUSS_SEIDEL || algorithm == RDT_MODIFIED_POLICY_ITERATION
                   ? "gs and mpi need not converge for the objective average: use auto, vi, pi or "
                     "ppi"
                   : NULL;
    return algorithm > RDT_POLICY_ITERATION
               ? "mpi and ppi rest on a discount: use auto, vi, gs or pi"
               : NULL;
}

bool rdt_options_check(const rdt_options *options, bool solving, rdt_error *error) {
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (!check_range(&declarations[i], load(options, &declarations[i]), error))
            return false;
    const char *flaw = misplaced_option(options);
    flaw = flaw ? flaw : missing_option(options, solving);
    flaw = flaw ? flaw : bad_pairing(options);
    return !flaw || rdt_fail(error, RDT_BAD_USAGE, "%s", flaw);
}
