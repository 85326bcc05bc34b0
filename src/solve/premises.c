#include "solve/premises.h"

#include "base/error.h"
#include "nature/premises.h"
#include "nature/set.h"
#include "solve/objectives.h"

static bool check_rewards(const rdt_model *model, const rdt_options *options, rdt_error *error) {
    const rdt_objective_entry *objective = rdt_objective_of(options);
    if (objective->ignores_rewards)
        return true;
    if (!rdt_check_rewards_chosen(model, error))
        return false;
    if (objective->needs_rewards && rdt_model_lacks_rewards(model))
        return rdt_refuse_at(
            error, model->source, 0, "the model has no rewards to %s; %s", objective->name,
            model->offered_rewards ? "pick a reward structure with --reward"
                                   : "export it with a reward structure, or use --objective reach");
    return options->minimize || !rdt_settings_hold(&model->settings, RDT_MEANING, "cost") ||
           rdt_refuse_at(error, model->source, 0,
                         "the file says that its values are costs, so give --minimize");
}

bool rdt_bind_for_objective(rdt_binding **binding, const rdt_model *model, const rdt_set *set,
                            const rdt_options *options, rdt_error *error) {
    const rdt_objective_entry *objective = rdt_objective_of(options);
    *binding = NULL;
    if (!check_rewards(model, options, error) || !rdt_bind(binding, model, set, options, error))
        return false;
    rdt_binding *made = *binding;
    if (made && objective->ignores_rewards) /* so nature has no end of a reward's range to pick */
        made->model = model;
    if (!made || !made->penalised || objective->takes_penalty)
        return true;
    rdt_error_set(error, RDT_BAD_USAGE,
                  "set '%s': a penalty is certified only for the objectives discounted and finite",
                  made->set->plugin.name);
    rdt_binding_free(made);
    *binding = NULL;
    return false;
}

static bool is_deterministic(const rdt_model *model) {
    const double *upper = rdt_model_column(model, "upper");
    for (size_t row = 0; row < model->rows; row++) {
        size_t possible = 0;
        for (size_t t = model->row[row].first; t < model->row[row + 1].first; t++)
            possible += rdt_model_probability(model, t) != 0 || (upper && upper[t] != 0);
        if (possible > 1)
            return false;
    }
    return true;
}

/* A set that has no use for an unlisted state has none for a listed one of probability 0. */
static bool keeps_zeros(const rdt_model *model, const rdt_set *set, rdt_options options) {
    options.support = RDT_SUPPORT_ALL;
    options.unlisted_reward = 0;
    rdt_binding *binding;
    rdt_error ignored;
    bool keeps =
        model->longest_row < model->states && rdt_bind(&binding, model, set, &options, &ignored);
    if (!keeps)
        return false;
    for (size_t row = 0; row < model->rows; row++)
        keeps &= !binding->unlisted[row];
    rdt_binding_free(binding);
    return keeps;
}

static const char *remark_on_set(const rdt_model *model, const rdt_set *set,
                                 const rdt_options *options) {
    if (!set || rdt_set_is_nominal(set) || rdt_model_find_column(model, RDT_REWARD_LOWER) ||
        rdt_model_find_column(model, RDT_REWARD_UPPER) || !is_deterministic(model))
        return NULL;
    if (model->longest_row == 1 && rdt_model_support(model, options) == RDT_SUPPORT_LISTED)
        return "the set changes nothing, since every row lists one successor. List others with "
               "probability 0, or give --support all";
    return keeps_zeros(model, set, *options)
               ? "the set changes nothing, since the model is deterministic, and this set moves no "
                 "mass onto a successor of probability 0"
               : NULL;
}

const char *rdt_remark(const rdt_model *model, const rdt_set *set, const rdt_options *options) {
    double discount = rdt_settings_number(&model->settings, RDT_OWN_DISCOUNT);
    bool is_property = options->objective == RDT_DISCOUNTED && isnan(options->discount);
    if (is_property || !rdt_uses_rewards(options))
        return remark_on_set(model, set, options);
    if (rdt_model_lacks_rewards(model))
        return "the model has no rewards, so every step pays 0";
    if (!isnan(discount) && discount != (isnan(options->discount) ? 1 : options->discount))
        return "the model's file states another discount, which is not used";
    return remark_on_set(model, set, options);
}
