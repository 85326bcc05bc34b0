/* The return's derivative in the chance of a transition is the discounted number of times that its
 * row is used, times the transition's reward and its successor's discounted value. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "model/schedule.h"
#include "solve/across/across.h"
#include "solve/across/valuation.h"
#include "solve/objectives.h"

/* `later` is by state, in the agent's terms. */
static void add_row(double *gradient, const rdt_frame *frame, size_t row, double uses,
                    const double *later) {
    const rdt_model *model = frame->model;
    for (size_t t = model->row[row].first; uses > 0 && t < model->row[row + 1].first; t++) {
        double reward =
            frame->problem->objective->ignores_rewards ? 0 : rdt_model_reward(model, row, t);
        double worth =
            reward + frame->discount * rdt_in_users_terms(frame->sign, later[model->next[t]]);
        gradient[t] += worth == 0 ? 0 : uses * worth;
    }
}

static bool add_steps(double *gradient, const rdt_ensemble *ensemble, const rdt_schedule *policy,
                      const double *values, rdt_error *error) {
    const rdt_frame *frame = ensemble->frame;
    double *mass;
    if (!RDT_NEW(mass, rdt_value_count(ensemble), error))
        return false;
    rdt_occupy(mass, ensemble, (rdt_plan){.schedule = policy});
    for (size_t place = 0; place < frame->places; place++) {
        size_t step = place / frame->states, state = place % frame->states, count = 0;
        const rdt_choice *played =
            frame->stops[state] ? NULL : rdt_schedule_choices(policy, step, state, &count);
        for (size_t i = 0; i < count; i++)
            add_row(gradient, frame, played[i].row, mass[place] * played[i].probability,
                    values + (step + 1) * frame->states);
    }
    free(mass);
    return true;
}

static bool add_long_run(double *gradient, const rdt_ensemble *ensemble, const rdt_schedule *policy,
                         const double *values, rdt_error *error) {
    const rdt_frame *frame = ensemble->frame;
    double *uses = NULL;
    rdt_model *model = rdt_ensemble_model(ensemble, error);
    rdt_solution *solution =
        model ? rdt_evaluate_schedule(model, NULL, &frame->options, policy, error) : NULL;
    bool done =
        solution && RDT_NEW(uses, frame->rows, error) && rdt_occupancy(solution, uses, error);
    for (size_t row = 0; done && row < frame->rows; row++)
        add_row(gradient, frame, row, uses[row], values);
    free(uses);
    rdt_solution_free(solution);
    rdt_model_free(model);
    return done;
}

static bool check_request(const rdt_model *model, const rdt_options *options,
                          const rdt_schedule *policy, rdt_error *error) {
    if (rdt_is_across(options) || !rdt_objective_of(options)->has_whole_models)
        return rdt_fail(error, RDT_BAD_USAGE,
                        "the gradient in the chances is of one model's return, and not for the "
                        "objective average");
    if (!model->probability || model->outcomes > 1)
        return rdt_refuse_at(
            error, model->source, 0,
            "the gradient in the chances needs one probability for each transition");
    return rdt_schedule_check(policy, model, options->horizon, error);
}

bool rdt_chance_gradient(const rdt_model *model, const rdt_options *options,
                         const rdt_schedule *policy, double *gradient, rdt_error *error) {
    rdt_options own;
    if (!rdt_options_take(options, &own, true, error) || !check_request(model, &own, policy, error))
        return false;
    rdt_frame frame;
    rdt_ensemble ensemble = {0};
    rdt_valuation valuation = {0};
    memset(gradient, 0, model->transitions * sizeof *gradient);
    bool done = rdt_frame_open(&frame, model, &own, error) &&
                rdt_ensemble_of_outcomes(&ensemble, &frame, model, error) &&
                rdt_valuation_open(&valuation, &ensemble, error) &&
                rdt_value_plan(&valuation, &ensemble, (rdt_plan){.schedule = policy},
                               own.tolerance / 32, error) &&
                (frame.stationary ? add_long_run : add_steps)(gradient, &ensemble, policy,
                                                              valuation.value, error);
    rdt_valuation_close(&valuation);
    rdt_ensemble_close(&ensemble);
    rdt_frame_close(&frame);
    return done;
}
