#include "learn/moving.h"
#include "solve/premises.h"

#include <string.h>

bool rdt_moving_open(rdt_moving_set *moving, rdt_model *model, const rdt_set *set,
                     const rdt_options *options, rdt_error *error) {
    *moving = (rdt_moving_set){.model = model, .paid = model};
    if (!model || !rdt_bind_for_objective(&moving->binding, model, set, options, error))
        return false;
    if (!moving->binding)
        return true;
    if (moving->binding->reward_view)
        moving->paid = moving->binding->reward_view;
    return (moving->host = rdt_host_new(moving->binding, 1, error)) &&
           RDT_NEW(moving->policy, model->most_actions, error) &&
           RDT_NEW(moving->ceiling, model->most_actions, error);
}

void rdt_moving_close(rdt_moving_set *moving) {
    free(moving->policy);
    free(moving->ceiling);
    rdt_host_free(moving->host);
    rdt_binding_free(moving->binding);
    rdt_model_free(moving->model);
}

RDT_VECTORISED static double centre(rdt_model *model, size_t row, const double *weights) {
    rdt_model_row *stored = &model->row[row];
    size_t count = stored->count;
    double *p = model->probability + stored->first, total = 0;
    RDT_FOR_ROW(i, count, reduction(+ : total), { total += weights[i]; });
    if (!(total > 0))
        return total;
    double share = 1 / total;
    RDT_FOR_ROW(i, count, , { p[i] = weights[i] * share; });
    if (!stored->one_reward)
        stored->reward = rdt_dot(p, model->reward + stored->first, count);
    return total;
}

double rdt_moving_centre(rdt_moving_set *moving, size_t row, const double *weights) {
    return centre(moving->paid, row, weights);
}

/* Values rows as nature last picked them, or with a NULL host as they are. */
static void value_picks(const rdt_host *host, const rdt_model *model, const rdt_worth *worth,
                        size_t first, size_t end, double *values) {
    for (size_t row = first; row < end; row++)
        values[row - first] = rdt_pick_value(rdt_host_pick(host, model, row), worth);
}

static void ask_states(rdt_moving_set *moving, const double *policy, double *values) {
    const rdt_model *model = moving->paid;
    const rdt_question *question = &moving->host->question;
    memset(moving->host->state_hints, 0, model->rows * sizeof(double));
    for (size_t state = 0; state < model->states; state++) {
        size_t first = model->first_row[state], end = model->first_row[state + 1];
        if (first == end)
            continue;
        if (policy)
            memcpy(moving->policy, policy + first, (end - first) * sizeof *policy);
        else
            value_picks(NULL, model, &question->worth, first, end, moving->ceiling);
        rdt_ask_state(moving->host->askers[0], state, moving->policy, policy != NULL,
                      !policy && question->hostile ? moving->ceiling : NULL);
        value_picks(moving->host, model, &question->worth, first, end, values + first);
    }
}

static void ask_rows(rdt_moving_set *moving, double *values) {
    const rdt_model *model = moving->paid;
    rdt_query queries[RDT_MOST_BATCH];
    for (uint32_t state = 0, row = 0; row < model->rows;) {
        size_t count = 0;
        for (; count < moving->binding->batch && row < model->rows; row++) {
            while (row >= model->first_row[state + 1])
                state++;
            queries[count++] = (rdt_query){state, .row = row};
        }
        rdt_ask_rows(moving->host->askers[0], queries, count);
        for (size_t i = 0; i < count; i++)
            values[queries[i].row] = queries[i].estimate.value;
    }
}

bool rdt_moving_ask(rdt_moving_set *moving, const rdt_question *question, const double *policy,
                    double *values, rdt_error *error) {
    if (!moving->host) {
        value_picks(NULL, moving->paid, &question->worth, 0, moving->paid->rows, values);
        return true;
    }
    memset(moving->host->row_hints, 0, moving->paid->rows * sizeof(double));
    rdt_host_pose(moving->host, question);
    if (moving->binding->states.set)
        ask_states(moving, policy, values);
    else
        ask_rows(moving, values);
    return rdt_host_review(moving->host, &(double){0}, error);
}
