/* Questions to a set that answers for a whole state. */
#include <string.h>

#include "nature/row_call.h"

static size_t row_of(const rdt_asker *asker, size_t action) {
    return asker->host->model->first_row[asker->state] + action;
}

static rdt_open_row *open_action(rdt_asker *asker, size_t action) {
    rdt_open_row *row = &asker->rows[action];
    if (!row->open)
        rdt_open_call(asker, &row->call, asker->state, row_of(asker, action));
    row->open = true;
    return row;
}

static const char *ask(rdt_state *state, size_t action, double radius, rdt_answer *answer) {
    rdt_asker *asker = (rdt_asker *)state;
    const rdt_binding *binding = asker->host->binding;
    if (!binding->rows.set)
        return "it asks a ball, but declares none";
    if (action >= state->actions || !(radius >= 0))
        return "it asks its ball about an action or a radius that is out of range";
    rdt_open_row *row = open_action(asker, action);
    rdt_arguments_choose_radius(&asker->arguments, &row->call, radius);
    row->estimate = rdt_make_call(asker, &row->call, row_of(asker, action));
    row->written = false;
    *answer = (rdt_answer){rdt_nature_sign(asker->host) * row->estimate.value, row->estimate.error,
                           radius < binding->rows.set->plugin.parameters[binding->radius].maximum
                               ? row->call.slope
                               : 0};
    return asker->failure;
}

static rdt_row *open_for_writing(rdt_state *state, size_t action) {
    rdt_asker *asker = (rdt_asker *)state;
    rdt_open_row *row = open_action(asker, action);
    if (!row->written && !asker->host->answered[row_of(asker, action)])
        memcpy(row->call.q, row->call.p, row->call.count * sizeof *row->call.q);
    row->written = true;
    return &row->call;
}

static void restore(rdt_state *state, size_t action) {
    rdt_asker *asker = (rdt_asker *)state;
    asker->rows[action].written = false;
    asker->host->answered[row_of(asker, action)] = RDT_UNANSWERED;
}

static void prepare(rdt_asker *asker, size_t state, double *policy, bool fixed,
                    const double *ceiling) {
    const rdt_host *host = asker->host;
    const rdt_bound_plugin *bound = &host->binding->states;
    size_t first = host->model->first_row[state];
    rdt_state *call = &asker->state_call;
    call->size = sizeof *call;
    asker->state = state;
    call->state = rdt_whole_state(host->binding, state);
    call->actions = host->model->first_row[state + 1] - first;
    call->opposed = host->question.hostile;
    call->fixed = fixed;
    call->policy = policy;
    call->ceiling = ceiling;
    call->context = bound->set->context;
    call->ask = ask;
    call->open = open_for_writing;
    call->restore = restore;
    call->hint = host->state_hints + first;
    call->accuracy = rdt_accuracy_at(&host->question, state);
    call->error = 0;
    for (size_t i = 0; i < bound->count; i++) {
        const rdt_values *given = &bound->parameters[i];
        call->parameter[i] =
            given->shape == RDT_PER_STATE ? given->values + call->state : given->values;
    }
    asker->used = 0;
    for (size_t action = 0; action < call->actions; action++) {
        asker->rows[action].open = false;
        restore(call, action);
        if (!fixed)
            policy[action] = 0;
    }
}

static rdt_estimate estimate_of(rdt_asker *asker, size_t action) {
    const rdt_host *host = asker->host;
    if (host->answered[row_of(asker, action)])
        return asker->rows[action].estimate;
    if (host->question.worth.scale == RDT_PLAIN)
        return rdt_estimate_pick(rdt_nominal_pick(host->model, row_of(asker, action)),
                                 &host->question.worth);
    const rdt_row *call = &open_action(asker, action)->call;
    return (rdt_estimate){rdt_nature_sign(host) * rdt_dot(call->p, call->z, call->count), 0};
}

/* The state's value is computed here from the rows and the policy, not taken from the plugin. */
static rdt_estimate conclude(rdt_asker *asker) {
    const rdt_state *call = &asker->state_call;
    rdt_estimate mean = {0, call->error};
    double sum = 0, size = 0;
    for (size_t action = 0; action < call->actions; action++) {
        rdt_open_row *row = &asker->rows[action];
        double chance = call->policy[action];
        if (row->written)
            row->estimate = rdt_accept_call(asker, &row->call, row_of(asker, action));
        if (chance == 0)
            continue;
        rdt_estimate each = estimate_of(asker, action);
        mean.value += chance * each.value;
        mean.error += chance * each.error;
        if (asker->host->question.worth.scale != RDT_PLAIN)
            mean.error += rdt_hidden_gap(&row->call);
        sum += chance;
        size += fabs(chance);
    }
    double defect = fabs(sum - 1) + (size - sum);
    if (!(defect <= RDT_MOST_DEFECT && call->error >= 0))
        return rdt_refuse_answer(
            asker, "the plugin's policy is no distribution, or its error is negative or NaN",
            call->state, RDT_NONE);
    asker->defect = rdt_max(asker->defect, defect);
    return mean;
}

rdt_estimate rdt_ask_state(rdt_asker *asker, size_t state, double *policy, bool fixed,
                           const double *ceiling) {
    if (asker->failure)
        return (rdt_estimate){0, 0};
    prepare(asker, state, policy, fixed, ceiling);
    const char *failure = asker->host->binding->states.set->plugin.worst_state(&asker->state_call);
    return failure ? rdt_refuse_answer(asker, failure, asker->state_call.state, RDT_NONE)
                   : conclude(asker);
}
