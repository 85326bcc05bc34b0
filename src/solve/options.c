#include "solve/options.h"

#include <string.h>

#include "base/error.h"
#include "base/number.h"
#include "base/spelling.h"

typedef enum kind {
    NUMBER,
    COUNT,
    SWITCH,
    CHOICE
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
    {OPTION(discount, "G", "discount factor, from 0 to below 1"), NUMBER, 0, 1},
    {OPTION(minimize, NULL, "rewards are costs: the agent minimises"), SWITCH, 0, 1},
    {OPTION(nature, "worst|best", "nature works against the agent (default) or with it"), CHOICE, 0,
     RDT_NATURE_BEST},
    {OPTION(support, "listed|all", "nature uses a row's listed successors (default) or any state"),
     CHOICE, 0, RDT_SUPPORT_ALL},
    {OPTION(unlisted_reward, "X", "reward of a transition that its row does not list"), NUMBER,
     -INFINITY, INFINITY},
    {OPTION(tolerance, "E", "bound on the true error of every value (default 1e-6)"), NUMBER, 0,
     INFINITY},
    {OPTION(threads, "N", "most threads to use (default: one for each core)"), COUNT, 0, 1024},
    {OPTION(max_iterations, "N", "stop after this many sweeps"), COUNT, 0, 1e15},
    {OPTION(max_seconds, "T", "stop after this much time"), NUMBER, 0, INFINITY},
};

enum {
    OPTION_COUNT = sizeof declarations / sizeof *declarations
};

_Static_assert(sizeof(rdt_nature) == sizeof(unsigned), "choices are stored as unsigned");

rdt_options rdt_default_options(void) {
    return (rdt_options){
        .discount = NAN, .unlisted_reward = NAN, .tolerance = 1e-6, .max_seconds = NAN};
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
            if (!parse(declared, text, &value, error))
                return false;
            store(options, declared, value);
            return true;
        }
    rdt_spelling spelling = {.word = name};
    for (size_t i = 0; i < OPTION_COUNT; i++)
        rdt_spelling_offer(&spelling, declarations[i].option.name);
    return rdt_fail_unknown(&spelling, "option", error);
}

bool rdt_options_check(const rdt_options *options, bool solving, rdt_error *error) {
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (!check_range(&declarations[i], load(options, &declarations[i]), error))
            return false;
    if (isnan(options->discount))
        return rdt_fail(error, RDT_BAD_USAGE, "a discount is required, such as 0.95");
    if (solving && options->discount == 1)
        return rdt_fail(error, RDT_BAD_USAGE, "discount must be below 1");
    return options->tolerance > 0 || rdt_fail(error, RDT_BAD_USAGE, "tolerance must be above 0");
}
