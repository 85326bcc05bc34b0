#include "solve/across/frame.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

/* A problem marks nothing without a target, but a terminal state stops a run all the same. */
static bool find_ends(rdt_frame *frame, rdt_error *error) {
    const rdt_problem *problem = frame->problem;
    for (size_t state = 0; state < frame->states; state++) {
        frame->stops[state] = rdt_ends_run(problem, state);
        frame->target[state] = problem->target && problem->target[state];
    }
    return rdt_take_values(problem, problem->options.terminal_values, frame->last, error);
}

/* The models that the solver is given have no names, so it gets their target by state. */
static rdt_options for_one_model(const rdt_frame *frame, const rdt_options *options) {
    rdt_options one = rdt_default_options();
    one.objective = options->objective;
    one.discount = options->discount;
    one.horizon = options->horizon;
    one.minimize = options->minimize;
    one.terminal_values = options->terminal_values;
    one.target_states = options->target || options->target_states ? frame->target : NULL;
    one.avoid_states = rdt_objective_of(options)->takes & RDT_AVOID ? frame->stops : NULL;
    one.property = options->property;
    one.threads = 1;
    return one;
}

/* The problem is the nominal one, and has checked the options and the model's premises. */
static bool pose(rdt_frame *frame, const rdt_model *model, const rdt_options *options,
                 rdt_error *error) {
    rdt_set *nominal = rdt_set_load("nominal", error);
    frame->problem = nominal ? rdt_problem_new(model, nominal, options, true, error) : NULL;
    if (frame->problem)
        frame->problem->set = NULL;
    rdt_set_free(nominal);
    return frame->problem != NULL;
}

bool rdt_frame_open(rdt_frame *frame, const rdt_model *model, const rdt_options *options,
                    rdt_error *error) {
    *frame = (rdt_frame){.model = model, .states = model->states, .rows = model->rows};
    if (!pose(frame, model, options, error) || !RDT_NEW(frame->target, frame->states, error) ||
        !RDT_NEW(frame->stops, frame->states, error) || !RDT_NEW(frame->last, frame->states, error))
        return false;
    const rdt_options *own = &frame->problem->options;
    frame->stationary = isnan(own->horizon);
    frame->layers = frame->stationary ? 1 : (size_t)own->horizon;
    frame->places = frame->layers * frame->states;
    frame->discount = own->discount;
    frame->sign = frame->problem->sign;
    frame->options = for_one_model(frame, own);
    return find_ends(frame, error);
}

void rdt_frame_close(rdt_frame *frame) {
    rdt_problem_release(frame->problem);
    free(frame->target);
    free(frame->stops);
    free(frame->last);
}

void rdt_frame_open_places(const rdt_frame *frame, uint32_t *choice) {
    const uint32_t *first_row = frame->model->first_row;
    for (size_t layer = 0; layer < frame->layers; layer++)
        for (size_t state = 0; state < frame->states; state++) {
            bool chooses = !frame->stops[state] && first_row[state + 1] - first_row[state] > 1;
            *choice++ = chooses ? RDT_OPEN : first_row[state];
        }
}

/* A horizon of no steps has no choices, and takes each state's first row. */
void rdt_frame_policy(const rdt_frame *frame, const uint32_t *choice, double *policy) {
    memset(policy, 0, frame->rows * sizeof *policy);
    for (size_t state = 0; state < frame->states; state++)
        if (!rdt_is_terminal(frame->model, state))
            policy[frame->layers ? choice[state] : frame->model->first_row[state]] = 1;
}

rdt_schedule *rdt_frame_schedule(const rdt_frame *frame, const uint32_t *choice, rdt_error *error) {
    size_t steps = 1;
    for (size_t place = frame->states; place < frame->places && steps == 1; place++)
        if (choice[place] != choice[place - frame->states])
            steps = frame->layers;
    double *policies;
    if (!RDT_NEW(policies, steps * frame->rows, error))
        return NULL;
    for (size_t step = 0; step < steps; step++)
        rdt_frame_policy(frame, choice + step * frame->states, policies + step * frame->rows);
    rdt_schedule *schedule =
        rdt_schedule_new(frame->model, steps > 1 ? steps : RDT_EVERY_STEP, policies, error);
    free(policies);
    return schedule;
}
