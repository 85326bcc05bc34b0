#include "data/options.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/number.h"
#include "base/spelling.h"

typedef struct field field;
typedef bool field_reader(const field *own, const char *text, void *member, rdt_error *error);

struct field {
    const char *name;
    size_t offset;
    field_reader *read;
    double minimum, maximum;
};

static bool check_number(const field *own, double value, rdt_error *error) {
    return (own->minimum <= value && value <= own->maximum) ||
           rdt_fail(error, RDT_BAD_USAGE, "%s must be from %s to %s, not %s", own->name,
                    rdt_format_number(own->minimum).text, rdt_format_number(own->maximum).text,
                    rdt_format_number(value).text);
}

static bool read_number(const field *own, const char *text, void *member, rdt_error *error) {
    return rdt_parse_number(text, member)
               ? check_number(own, *(double *)member, error)
               : rdt_fail(error, RDT_BAD_USAGE, "%s must be a number, not '%s'", own->name, text);
}

static bool read_count(const field *own, const char *text, void *member, rdt_error *error) {
    double value;
    if (!read_number(own, text, &value, error))
        return false;
    *(uint64_t *)member = (uint64_t)value;
    return value == floor(value) ||
           rdt_fail(error, RDT_BAD_USAGE, "%s must be a whole number, not %s", own->name, text);
}

static bool read_switch(const field *own, const char *text, void *member, rdt_error *error) {
    return (*(bool *)member = !strcmp(text, "true")) || !strcmp(text, "false") ||
           rdt_fail(error, RDT_BAD_USAGE, "%s must be true or false, not '%s'", own->name, text);
}

static bool read_text(__attribute__((unused)) const field *own, const char *text, void *member,
                      __attribute__((unused)) rdt_error *error) {
    *(const char **)member = text;
    return true;
}

static bool read_range(const field *own, const char *text, void *member, rdt_error *error) {
    char copy[128], *high = copy;
    double *range = member;
    snprintf(copy, sizeof copy, "%s", text);
    const char *low = strsep(&high, ",");
    return (high && rdt_parse_number(low, &range[0]) && rdt_parse_number(high, &range[1]) &&
            range[0] <= range[1]) ||
           rdt_fail(error, RDT_BAD_USAGE,
                    "%s must be the least and the greatest, such as -20,0, not '%s'", own->name,
                    text);
}

static bool read_method(const field *own, const char *text, void *member, rdt_error *error) {
    static const char *const names[] = {"weissman", "clopper-pearson", "dirichlet", "nominal"};
    size_t method;
    if (!rdt_find_word(text, names, sizeof names / sizeof *names, own->name, &method, error))
        return false;
    *(rdt_method *)member = (rdt_method)method;
    return true;
}

#define FIELD(type, name) #name, offsetof(type, name)
#define MOST_COUNTED 0x1p53

static const field simulation_fields[] = {
    {FIELD(rdt_simulation, steps), read_count, 1, MOST_COUNTED},
    {FIELD(rdt_simulation, episodes), read_count, 1, MOST_COUNTED},
    {FIELD(rdt_simulation, episode_length), read_count, 1, MOST_COUNTED},
    {FIELD(rdt_simulation, per_row), read_count, 1, MOST_COUNTED},
    {FIELD(rdt_simulation, seed), read_count, 0, MOST_COUNTED},
    {0},
};

static const field estimation_fields[] = {
    {FIELD(rdt_estimation, method), read_method, 0, 0},
    {FIELD(rdt_estimation, confidence), read_number, 0.01, 0.999999999999},
    {FIELD(rdt_estimation, reward_range), read_range, 0, 0},
    {FIELD(rdt_estimation, random_rewards), read_switch, 0, 0},
    {FIELD(rdt_estimation, fixed_rewards), read_switch, 0, 0},
    {FIELD(rdt_estimation, terminal), read_text, 0, 0},
    {FIELD(rdt_estimation, prior), read_number, 1e-9, 1e9},
    {FIELD(rdt_estimation, draws), read_count, 1, 1e7},
    {FIELD(rdt_estimation, seed), read_count, 0, MOST_COUNTED},
    {0},
};

/* Below this prior, every weight of a row that was never tried could underflow. */
static const field trial_fields[] = {
    {FIELD(rdt_trial, samples), read_count, 1, 1e7},
    {FIELD(rdt_trial, prior), read_number, 0.01, 1e9},
    {FIELD(rdt_trial, seed), read_count, 0, MOST_COUNTED},
    {FIELD(rdt_trial, level), read_number, 1e-9, 1},
    {FIELD(rdt_trial, promised), read_number, -INFINITY, INFINITY},
    {0},
};

static bool set_field(const field *fields, void *settings, const char *name, const char *text,
                      rdt_error *error) {
    rdt_spelling spelling = {.word = name};
    for (const field *own = fields; own->name; own++) {
        if (!strcmp(name, own->name))
            return own->read(own, text, (char *)settings + own->offset, error);
        rdt_spelling_offer(&spelling, own->name);
    }
    return rdt_fail_unknown(&spelling, "option", error);
}

static bool check_numbers(const field *fields, const void *settings, rdt_error *error) {
    for (const field *own = fields; own->name; own++) {
        const double *value = (const void *)((const char *)settings + own->offset);
        if (own->read == read_number && isfinite(own->maximum) && !check_number(own, *value, error))
            return false;
    }
    return true;
}

rdt_simulation rdt_default_simulation(void) {
    return (rdt_simulation){.seed = 1};
}

rdt_estimation rdt_default_estimation(void) {
    return (rdt_estimation){
        .confidence = 0.95, .reward_range = {NAN, NAN}, .prior = 1, .draws = 1000, .seed = 1};
}

rdt_trial rdt_default_trial(void) {
    return (rdt_trial){.prior = 1, .seed = 1, .level = 0.05, .promised = NAN};
}

bool rdt_simulation_set(rdt_simulation *simulation, const char *name, const char *text,
                        rdt_error *error) {
    return set_field(simulation_fields, simulation, name, text, error);
}

bool rdt_estimation_set(rdt_estimation *estimation, const char *name, const char *text,
                        rdt_error *error) {
    return set_field(estimation_fields, estimation, name, text, error);
}

bool rdt_trial_set(rdt_trial *trial, const char *name, const char *text, rdt_error *error) {
    return set_field(trial_fields, trial, name, text, error);
}

bool rdt_estimation_check(const rdt_estimation *estimation, rdt_error *error) {
    const double *range = estimation->reward_range;
    if (estimation->fixed_rewards && estimation->random_rewards)
        return rdt_fail(error, RDT_BAD_USAGE, "rewards cannot be both fixed and random");
    return check_numbers(estimation_fields, estimation, error) &&
           ((isnan(range[0]) && isnan(range[1])) ||
            (range[0] <= range[1] && isfinite(range[1] - range[0])) ||
            rdt_fail(error, RDT_BAD_USAGE, "reward_range must ascend, and have a finite width"));
}

bool rdt_trial_check(const rdt_trial *trial, rdt_error *error) {
    return check_numbers(trial_fields, trial, error);
}
