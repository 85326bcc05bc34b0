/* The robust Q-backup, with each row's set centred on the frequencies of some draws. */
#include <string.h>

#include "base/error.h"
#include "base/number.h"
#include "bellman/soft.h"
#include "learn/draws.h"
#include "learn/moving.h"
#include "model/edit.h"
#include "solve/objectives.h"

struct rdt_sampler {
    const rdt_model *model;
    rdt_alias *aliases;
    rdt_moving_set moving;
    rdt_question question; /* its values are `values` */
    double sign;           /* turns the user's terms into those of an agent who maximises */
    double temperature;
    double *values, *backed_up;
    double *choice; /* room for one state's policy */
    bool *seen;     /* by row: it has counts */
};

static bool take_options(const rdt_options *given, rdt_options *options, rdt_error *error) {
    return rdt_options_take(given, options, false, error) &&
           ((rdt_objective_of(options)->has_sampler && !options->constraint.count) ||
            rdt_fail(error, RDT_BAD_USAGE,
                     "a sampler's objective is discounted or finite, with no constraint"));
}

static bool equip(rdt_sampler *sampler, const rdt_set *set, const rdt_options *options,
                  rdt_error *error) {
    const rdt_model *model = sampler->model;
    if (!RDT_NEW(sampler->values, model->states, error) ||
        !RDT_NEW(sampler->backed_up, model->rows, error) ||
        !RDT_NEW(sampler->choice, model->most_actions, error) ||
        !RDT_NEW(sampler->seen, model->rows, error) ||
        !(sampler->aliases = rdt_alias_table(model, error)))
        return false;
    double discount = isnan(options->discount) ? 1 : options->discount;
    sampler->temperature = options->temperature;
    sampler->sign = options->minimize ? -1 : 1;
    sampler->question = (rdt_question){{sampler->values, discount, .reward_sign = sampler->sign},
                                       .hostile = options->nature == RDT_NATURE_WORST,
                                       .accuracy = options->tolerance * fmax(1 - discount, 1e-3)};
    return rdt_moving_open(&sampler->moving, rdt_model_copy(model, error), set, options, error);
}

rdt_sampler *rdt_sampler_new(const rdt_model *model, const rdt_set *set, const rdt_options *options,
                             rdt_error *error) {
    rdt_sampler *sampler;
    rdt_options own;
    if (!take_options(options, &own, error) || !rdt_check_drawable(model, error) ||
        !RDT_NEW(sampler, 1, error))
        return NULL;
    sampler->model = model;
    if (equip(sampler, set, &own, error))
        return sampler;
    rdt_sampler_free(sampler);
    return NULL;
}

void rdt_sampler_free(rdt_sampler *sampler) {
    if (!sampler)
        return;
    rdt_moving_close(&sampler->moving);
    free(sampler->aliases);
    free(sampler->values);
    free(sampler->backed_up);
    free(sampler->choice);
    free(sampler->seen);
    free(sampler);
}

bool rdt_sampler_draw(const rdt_sampler *sampler, uint64_t draws, uint64_t *stream, double *counts,
                      rdt_error *error) {
    return rdt_draw_rows(sampler->model, sampler->aliases, draws, stream, counts, error);
}

/* Writes the best policy for one state's Q-values, and returns what it earns. */
static double choose(const rdt_sampler *sampler, const double *q, size_t count, double *policy) {
    size_t best = 0;
    if (sampler->temperature > 0) {
        for (size_t i = 0; i < count; i++)
            policy[i] = sampler->sign * q[i];
        return sampler->sign * rdt_softmax(policy, count, sampler->temperature, policy);
    }
    for (size_t i = 0; i < count; i++) {
        best = sampler->sign * q[i] > sampler->sign * q[best] ? i : best;
        policy[i] = 0;
    }
    policy[best] = 1;
    return q[best];
}

static double follow(const rdt_sampler *sampler, const double *q, size_t count,
                     const double *policy) {
    double bonus = sampler->temperature > 0 ? sampler->temperature * rdt_entropy(policy, count) : 0;
    return rdt_dot(policy, q, count) + sampler->sign * bonus;
}

static bool check_q(const rdt_model *model, const double *q, rdt_error *error) {
    for (size_t row = 0; row < model->rows; row++)
        if (!(fabs(q[row]) <= 1e100))
            return rdt_fail(error, RDT_BAD_INPUT,
                            "the Q-value %s is not within 1e100 of 0; has the method diverged?",
                            rdt_format_number(q[row]).text) ||
                   rdt_fail_at(model, rdt_row_site(rdt_model_state_of(model, row), row), error);
    return true;
}

/* The policy is NULL, or has been checked. */
static void value_states(const rdt_sampler *sampler, const double *q, const double *policy,
                         double *values) {
    const rdt_model *model = sampler->model;
    for (size_t state = 0; state < model->states; state++) {
        size_t first = model->first_row[state], count = model->first_row[state + 1] - first;
        values[state] = !count   ? 0
                        : policy ? follow(sampler, q + first, count, policy + first)
                                 : choose(sampler, q + first, count, sampler->choice);
    }
}

/* Leaves `checked` NULL if there is no policy. Release it with free(). */
static bool check_tables(const rdt_model *model, const double *q, const double *policy,
                         double **checked, rdt_error *error) {
    *checked = NULL;
    return check_q(model, q, error) &&
           (!policy || (*checked = rdt_policy_copy(model, policy, error)));
}

bool rdt_sampler_values(const rdt_sampler *sampler, const double *q, const double *policy,
                        double *values, rdt_error *error) {
    double *checked;
    if (!check_tables(sampler->model, q, policy, &checked, error))
        return false;
    value_states(sampler, q, checked, values);
    free(checked);
    return true;
}

bool rdt_sampler_greedy(const rdt_sampler *sampler, const double *q, double *policy,
                        rdt_error *error) {
    const rdt_model *model = sampler->model;
    if (!check_q(model, q, error))
        return false;
    for (size_t state = 0; state < model->states; state++) {
        size_t first = model->first_row[state], count = model->first_row[state + 1] - first;
        if (count)
            choose(sampler, q + first, count, policy + first);
    }
    return true;
}

static bool centre_rows(rdt_sampler *sampler, const double *counts, rdt_error *error) {
    const rdt_model *model = sampler->model;
    int sound = 1;
    RDT_FOR_ROW(t, model->transitions, reduction(& : sound),
                { sound &= (counts[t] >= 0) & (counts[t] <= 1e100); });
    if (!sound)
        return rdt_fail(error, RDT_BAD_INPUT, "counts must be from 0 to 1e100");
    for (size_t row = 0; row < model->rows; row++) {
        size_t first = model->row[row].first;
        if (!(sampler->seen[row] = rdt_moving_centre(&sampler->moving, row, counts + first) > 0))
            rdt_moving_centre(&sampler->moving, row, model->probability + first);
    }
    return true;
}

bool rdt_sampler_backup(rdt_sampler *sampler, const double *counts, const double *q,
                        const double *policy, double *result, rdt_error *error) {
    const rdt_model *model = sampler->model;
    double *checked;
    if (!centre_rows(sampler, counts ? counts : model->probability, error) ||
        !check_tables(model, q, policy, &checked, error))
        return false;
    value_states(sampler, q, checked, sampler->values);
    for (size_t state = 0; state < model->states; state++)
        sampler->values[state] *= sampler->sign;
    bool done =
        rdt_moving_ask(&sampler->moving, &sampler->question, checked, sampler->backed_up, error);
    for (size_t row = 0; done && row < model->rows; row++)
        result[row] = sampler->seen[row] ? sampler->sign * sampler->backed_up[row] + 0.0 : q[row];
    free(checked);
    return done;
}
