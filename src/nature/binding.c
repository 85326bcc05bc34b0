#include "nature/binding.h"

#include "base/caller.h"
#include "base/error.h"
#include "base/memory.h"
#include "nature/columns.h"
#include "nature/loader.h"
#include "nature/pick.h"
#include "nature/premises.h"
#include "nature/survey.h"

static bool bind_plugin(rdt_bound_plugin *bound, const rdt_binding *binding, const rdt_set *set,
                        size_t chosen_later, rdt_error *error) {
    bound->set = set;
    bound->count = rdt_plugin_parameter_count(&set->plugin);
    for (size_t i = 0; i < bound->count; i++)
        rdt_announce_file(binding->set->caller, set->settings[i].path);
    for (size_t i = 0; i < bound->count; i++)
        if (i == chosen_later)
            rdt_values_constant(&bound->parameters[i], 0);
        else if (!rdt_values_bind(&bound->parameters[i], binding->model, &set->plugin.parameters[i],
                                  &set->settings[i], binding->unlisted != NULL, error))
            return false;
    return true;
}

static bool bind_plugins(rdt_binding *binding, rdt_error *error) {
    const rdt_set *set = binding->set, *ball = set->ball;
    binding->serial = (set->plugin.flags | (ball ? ball->plugin.flags : 0)) & RDT_SERIAL;
    binding->radius = ball ? rdt_plugin_find_parameter(&ball->plugin, "radius") : RDT_NONE;
    return bind_plugin(set->plugin.worst ? &binding->rows : &binding->states, binding, set,
                       RDT_NONE, error) &&
           (!ball || bind_plugin(&binding->rows, binding, ball, binding->radius, error));
}

static bool check_model(const rdt_binding *binding, rdt_error *error) {
    const rdt_model *model = binding->model;
    const rdt_set *set = binding->set;
    if (!model->probability && !(set->plugin.worst && (set->plugin.flags & RDT_TAKES_BOUNDS)))
        return rdt_fail(error, RDT_BAD_INPUT,
                        "it needs nominal probabilities, and the model has only bounds");
    if (model->outcomes > 1 && !((set->ball ? set->ball : set)->plugin.flags & RDT_USES_OUTCOMES))
        return rdt_fail(error, RDT_BAD_INPUT,
                        "it needs one nominal model, and this one has %zu outcomes",
                        model->outcomes);
    return true;
}

static bool check_penalty(rdt_binding *binding, rdt_error *error) {
    binding->penalised = binding->set->plugin.penalty != NULL;
    return !binding->penalised || binding->set->plugin.worst ||
           rdt_fail(error, RDT_BAD_INPUT, "only a set of rows may have a penalty");
}

/* Such a set picks the agent's policy itself, and knows nothing of its entropy. */
static bool check_temperature(const rdt_binding *binding, const rdt_options *options,
                              rdt_error *error) {
    return binding->set->plugin.worst || !(options->temperature > 0) ||
           rdt_fail(error, RDT_BAD_USAGE,
                    "a temperature is not certified with a set of whole states");
}

static void measure_calls(rdt_binding *binding) {
    const rdt_model *model = binding->part ? binding->part : binding->model;
    binding->most_open = 0;
    binding->longest_call = model->longest_row;
    for (size_t state = 0; (binding->states.set || binding->unlisted) && state < model->states;
         state++) {
        size_t first = model->first_row[state], end = model->first_row[state + 1];
        size_t open = binding->states.set ? model->row[end].first - model->row[first].first : 0;
        for (size_t row = first; binding->unlisted && row < end; row++) {
            size_t count = (size_t)model->row[row].count + binding->unlisted[row];
            binding->longest_call = count > binding->longest_call ? count : binding->longest_call;
            open += binding->unlisted[row];
        }
        binding->most_open = open > binding->most_open ? open : binding->most_open;
    }
    bool short_rows = rdt_has_short_rows(model) && binding->longest_call < 1024;
    binding->batch = short_rows ? RDT_MOST_BATCH : 1;
    if (!binding->states.set)
        binding->most_open = binding->batch * binding->longest_call;
}

/* Where the model gives only a range for a reward, nature takes the end that suits it. */
static bool take_reward_ends(rdt_binding *binding, const rdt_options *options, rdt_error *error) {
    const rdt_model *model = binding->model;
    bool low = options->minimize == (options->nature == RDT_NATURE_BEST);
    if (isnan(binding->unlisted_reward))
        binding->unlisted_reward =
            rdt_settings_number(&model->settings, low ? RDT_LEAST_REWARD : RDT_MOST_REWARD);
    if (!rdt_reward_view_make(&binding->reward_view, model, low, error))
        return false;
    if (binding->reward_view)
        binding->model = binding->reward_view;
    return true;
}

/* A model that lists only some successors bounds the others by 0 and 1. */
static void open_bounds(rdt_binding *binding) {
    rdt_plugin *plugin = &binding->open_set.plugin;
    size_t lower = rdt_plugin_find_parameter(&binding->set->plugin, "lower");
    size_t upper = rdt_plugin_find_parameter(&binding->set->plugin, "upper");
    if (!rdt_model_is_open(binding->model) || lower == RDT_NONE || upper == RDT_NONE)
        return;
    binding->open_set = *binding->set;
    plugin->parameters[lower].fallback = 0;
    plugin->parameters[upper].fallback = 1;
    binding->set = &binding->open_set;
}

static bool complete(rdt_binding *binding, const rdt_options *options, rdt_error *error) {
    if (!binding->set) {
        const char *name = rdt_model_default_set(binding->model);
        binding->set = binding->default_set = rdt_set_load(name, error);
        if (!binding->set) {
            error->fault = error->fault == RDT_SYSTEM ? RDT_SYSTEM : RDT_BAD_INPUT;
            return rdt_fail_within(error, "a model of this kind needs the set '%s'", name);
        }
    }
    open_bounds(binding);
    if (!take_reward_ends(binding, options, error))
        return false;
    if (rdt_model_support(binding->model, options) == RDT_SUPPORT_ALL &&
        !RDT_NEW(binding->unlisted, binding->model->rows, error))
        return false;
    if (!check_model(binding, error) || !check_penalty(binding, error) ||
        !check_temperature(binding, options, error) ||
        !rdt_check_columns(binding->model, binding->set, error) || !bind_plugins(binding, error) ||
        !rdt_survey_rows(binding, options->threads, error))
        return rdt_fail_within(error, "set '%s'", binding->set->plugin.name);
    measure_calls(binding);
    return true;
}

bool rdt_bind(rdt_binding **binding, const rdt_model *model, const rdt_set *set,
              const rdt_options *options, rdt_error *error) {
    *binding = NULL;
    if (!rdt_check_premises(model, set, error))
        return false;
    if (rdt_set_is_nominal(set))
        return true;
    if (!set && !rdt_model_default_set(model))
        return rdt_check_columns(model, NULL, error);
    rdt_binding *made;
    if (!RDT_NEW(made, 1, error))
        return false;
    made->model = model;
    made->set = set;
    made->unlisted_reward = options->unlisted_reward;
    if (!complete(made, options, error)) {
        rdt_binding_free(made);
        return false;
    }
    *binding = made;
    return true;
}

rdt_binding rdt_binding_of_part(const rdt_binding *whole, const rdt_model *part,
                                const uint32_t *state_of, const uint32_t *row_of) {
    rdt_binding view = *whole;
    view.part = part;
    view.state_of = state_of;
    view.row_of = row_of;
    view.unlisted = NULL;
    measure_calls(&view);
    return view;
}

void rdt_binding_free(rdt_binding *binding) {
    if (!binding)
        return;
    for (size_t i = 0; i < RDT_MAX_PARAMETERS; i++) {
        rdt_values_free(&binding->states.parameters[i]);
        rdt_values_free(&binding->rows.parameters[i]);
    }
    free(binding->unlisted);
    rdt_set_free(binding->default_set);
    rdt_reward_view_free(binding->reward_view);
    free(binding);
}
