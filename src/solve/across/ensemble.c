#include "solve/across/ensemble.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "model/indexed.h"
#include "solve/across/stack.h"

/* Of a number for each step, row and model; docs/limits.md states it. */
#define MOST_NUMBERS 1e8

static bool begin(rdt_ensemble *ensemble, const rdt_frame *frame, size_t models, size_t chances,
                  rdt_error *error) {
    *ensemble = (rdt_ensemble){.frame = frame, .models = models};
    double numbers = rdt_numbers_in_a_pass(ensemble);
    if (numbers > MOST_NUMBERS)
        return rdt_fail(error, RDT_BAD_INPUT,
                        "the steps times the models times the sum of states and rows is %.3g, and "
                        "may be at most %.0f",
                        numbers, MOST_NUMBERS);
    return RDT_NEW(ensemble->first_strip, frame->rows + 1, error) &&
           RDT_NEW(ensemble->chance, chances, error) &&
           RDT_NEW(ensemble->reward, frame->rows * models, error);
}

static bool finish(rdt_ensemble *ensemble, rdt_error *error) {
    return !ensemble->frame->stationary || (ensemble->stack = rdt_stack_new(ensemble, error));
}

/* Gives the row that is being filled the chance of `next` in model `m`. */
static bool append(rdt_ensemble *ensemble, size_t *capacity, size_t row, uint32_t next, uint32_t m,
                   rdt_error *error) {
    size_t strips = ensemble->first_strip[row + 1];
    rdt_strip *last = strips > ensemble->first_strip[row] ? &ensemble->strip[strips - 1] : NULL;
    if (last && last->next == next && last->first + last->count == m)
        last->count++;
    else if (rdt_reserve(&ensemble->strip, capacity, strips + 1, sizeof *ensemble->strip, error))
        ensemble->strip[ensemble->first_strip[row + 1]++] =
            (rdt_strip){next, m, 1, ensemble->chances};
    else
        return false;
    ensemble->chances++;
    return true;
}

static bool refuse_missing(const rdt_model *model, size_t row, rdt_error *error) {
    size_t outcome = 0;
    for (size_t t = model->row[row].first; t < model->row[row + 1].first; t++)
        outcome += model->outcome[t] == outcome;
    return rdt_refuse_at(
        error, model->source, 0,
        "outcome '%s' lacks %s, which another has; whole models need the same states and actions",
        rdt_model_outcome_name(model, outcome), rdt_model_row_name(model, row).text);
}

static void take_rewards(rdt_ensemble *ensemble, const rdt_model *model, size_t row) {
    const rdt_frame *frame = ensemble->frame;
    double scale = frame->problem->objective->ignores_rewards ? 0 : frame->sign;
    for (size_t t = model->row[row].first, end = model->row[row + 1].first; t < end;) {
        size_t m = rdt_model_outcome(model, t), first = t;
        double mean = 0, size = 0;
        for (; t < end && rdt_model_outcome(model, t) == m; t++) {
            double term = scale * model->probability[t] * (double)ensemble->models *
                          rdt_model_reward(model, row, t);
            mean += term;
            size += fabs(term);
        }
        ensemble->reward[row * ensemble->models + m] = mean;
        ensemble->reward_size = rdt_max(ensemble->reward_size, size);
        ensemble->roundings = rdt_max(ensemble->roundings, 2 * (double)(t - first) + 10);
    }
}

static bool take_chances(rdt_ensemble *ensemble, size_t *capacity, const rdt_model *model,
                         size_t row, rdt_ranked *order, rdt_error *error) {
    size_t count = model->row[row].count;
    for (uint32_t i = 0, t = model->row[row].first; i < count; i++, t++)
        order[i] = (rdt_ranked){model->next[t], t};
    rdt_sort_ranked(order, count);
    ensemble->first_strip[row + 1] = ensemble->first_strip[row];
    for (size_t i = 0; i < count; i++) {
        size_t t = order[i].item;
        ensemble->chance[ensemble->chances] = model->probability[t] * (double)ensemble->models;
        if (!append(ensemble, capacity, row, model->next[t], (uint32_t)rdt_model_outcome(model, t),
                    error))
            return false;
    }
    return true;
}

bool rdt_ensemble_of_outcomes(rdt_ensemble *ensemble, const rdt_frame *frame,
                              const rdt_model *model, rdt_error *error) {
    rdt_ranked *order = NULL;
    size_t capacity = 0;
    bool done = begin(ensemble, frame, model->outcomes, model->transitions, error) &&
                RDT_NEW(order, model->longest_row, error);
    for (size_t row = 0; done && row < model->rows; row++) {
        done = rdt_model_row_outcomes(model, row) == model->outcomes
                   ? take_chances(ensemble, &capacity, model, row, order, error)
                   : refuse_missing(model, row, error);
        take_rewards(ensemble, model, row);
    }
    free(order);
    return done && finish(ensemble, error);
}

static bool mix_row(rdt_ensemble *ensemble, size_t *capacity, const rdt_ensemble *source,
                    const double *weights, size_t row, rdt_error *error) {
    size_t count = ensemble->models, from = source->models;
    for (size_t m = 0; m < count; m++)
        ensemble->reward[row * count + m] =
            rdt_dot(weights + m * from, source->reward + row * from, from);
    ensemble->first_strip[row + 1] = ensemble->first_strip[row];
    for (size_t i = source->first_strip[row]; i < source->first_strip[row + 1]; i++) {
        const rdt_strip *strip = &source->strip[i];
        bool fresh = i == source->first_strip[row] || strip[-1].next != strip->next;
        for (uint32_t m = 0; fresh && m < count; m++)
            if (!append(ensemble, capacity, row, strip->next, m, error))
                return false;
        for (size_t m = 0; m < count; m++)
            ensemble->chance[ensemble->chances - count + m] += rdt_dot(
                weights + m * from + strip->first, source->chance + strip->at, strip->count);
    }
    return true;
}

bool rdt_ensemble_mix(rdt_ensemble *ensemble, const rdt_ensemble *source, const double *weights,
                      size_t count, rdt_error *error) {
    const rdt_frame *frame = source->frame;
    size_t capacity = 0, longest = 0;
    bool done = begin(ensemble, frame, count, source->first_strip[frame->rows] * count, error);
    for (size_t row = 0; done && row < frame->rows; row++) {
        done = mix_row(ensemble, &capacity, source, weights, row, error);
        size_t length = ensemble->first_strip[row + 1] - ensemble->first_strip[row];
        longest = length > longest ? length : longest;
    }
    ensemble->reward_size = source->reward_size;
    ensemble->roundings = source->roundings + (double)(longest + 3 * source->models);
    return done && finish(ensemble, error);
}

void rdt_ensemble_close(rdt_ensemble *ensemble) {
    free(ensemble->first_strip);
    free(ensemble->strip);
    free(ensemble->chance);
    free(ensemble->reward);
    rdt_stack_free(ensemble->stack);
    *ensemble = (rdt_ensemble){0};
}

static bool list_row(rdt_builder *builder, const rdt_ensemble *ensemble, size_t row,
                     rdt_error *error) {
    const rdt_frame *frame = ensemble->frame;
    bool done = rdt_indexed_row(builder, frame->model->action[row], 0, error);
    for (size_t i = ensemble->first_strip[row]; i < ensemble->first_strip[row + 1]; i++) {
        rdt_strip strip = ensemble->strip[i];
        for (size_t m = strip.first; done && m < strip.first + strip.count; m++)
            done = rdt_indexed_add(
                       builder, strip.next, ensemble->chance[strip.at + m - strip.first],
                       frame->sign * ensemble->reward[row * ensemble->models + m], NULL, error) &&
                   (ensemble->models == 1 || rdt_indexed_outcome(builder, m, error));
    }
    return done;
}

rdt_model *rdt_ensemble_model(const rdt_ensemble *ensemble, rdt_error *error) {
    const rdt_model *model = ensemble->frame->model;
    rdt_builder *builder = rdt_indexed_new(&(rdt_layout){0}, error);
    bool done = builder != NULL;
    for (size_t state = 0; done && state < model->states; state++) {
        done = rdt_indexed_state(builder, error);
        for (size_t row = model->first_row[state]; done && row < model->first_row[state + 1]; row++)
            done = list_row(builder, ensemble, row, error);
    }

    rdt_model *made = rdt_builder_finish_if(builder, done, error);
    return rdt_model_if(made,
                        made && (!model->start || rdt_model_set_start(made, model->start, error)));
}
