#include "nature/arguments.h"

#include <string.h>

#include "base/memory.h"

size_t rdt_argument_length(rdt_shape shape, const rdt_row *call) {
    switch (shape) {
    case RDT_PER_TRANSITION:
    case RDT_PER_SUCCESSOR:
        return call->count;
    case RDT_PER_PAIR:
        return call->listed * call->count;
    case RDT_PER_OUTCOME:
        return call->outcomes;
    default:
        return 1;
    }
}

static void repeat(double *buffer, size_t count, double value) {
    for (size_t i = 0; i < count; i++)
        buffer[i] = value;
}

size_t rdt_scratch_size(const rdt_plugin *plugin, size_t count) {
    return plugin->scratch ? plugin->scratch(count) : 8 * sizeof(double) * count;
}

bool rdt_arguments_open(rdt_arguments *arguments, const rdt_binding *binding, size_t longest,
                        rdt_error *error) {
    const rdt_bound_plugin *rows = &binding->rows;
    *arguments = (rdt_arguments){.binding = binding};
    rdt_row largest = {.count = longest,
                       .listed = binding->model->longest_row,
                       .outcomes = binding->model->outcomes};
    for (size_t i = 0; i < rows->count; i++) {
        const rdt_values *given = &rows->parameters[i];
        size_t length =
            given->block ? 0 : rdt_argument_length(rows->set->plugin.parameters[i].shape, &largest);
        if (!given->values)
            continue;
        if (!(arguments->buffers[i] = rdt_allocate_private(length, sizeof(double), error)))
            return false;
        if (given->shape == RDT_PER_MODEL)
            repeat(arguments->buffers[i], length, given->values[0]);
        else
            arguments->varying |= 1U << i;
    }
    size_t bytes = rows->set ? rdt_scratch_size(&rows->set->plugin, longest) : 0;
    return (arguments->scratch = rdt_allocate_private(bytes, 1, error)) != NULL;
}

void rdt_arguments_close(rdt_arguments *arguments) {
    for (size_t i = 0; i < RDT_MAX_PARAMETERS; i++)
        free(arguments->buffers[i]);
    free(arguments->scratch);
}

rdt_row rdt_blank_call(const rdt_binding *binding, const rdt_arguments *arguments) {
    rdt_row call = {.size = sizeof call,
                    .scratch = arguments->scratch,
                    .outcomes = binding->model->outcomes,
                    .context = binding->rows.set ? binding->rows.set->context : NULL,
                    .wants_slope = binding->radius != RDT_NONE};
    for (size_t i = 0; i < RDT_MAX_PARAMETERS; i++)
        call.parameter[i] = arguments->buffers[i];
    return call;
}

static const double *by_transition(const double *listed, double fallback, const rdt_row *call,
                                   double *buffer) {
    if (call->count == call->listed)
        return listed;
    memcpy(buffer, listed, call->listed * sizeof *buffer);
    repeat(buffer + call->listed, call->count - call->listed, fallback);
    return buffer;
}

static const double *by_pair(const double *table, size_t states, const rdt_row *call,
                             double *buffer) {
    for (size_t i = 0; i < call->listed; i++)
        for (size_t j = 0; j < call->count; j++)
            buffer[i * call->count + j] = table[call->next[i] * states + call->next[j]];
    return buffer;
}

static const double *argument(const rdt_arguments *arguments, size_t index, const rdt_row *call,
                              size_t row) {
    const rdt_binding *binding = arguments->binding;
    const rdt_parameter *declared = &binding->rows.set->plugin.parameters[index];
    const rdt_values *given = &binding->rows.parameters[index];
    double *buffer = arguments->buffers[index];
    switch (given->shape) {
    case RDT_PER_TRANSITION:
        return by_transition(given->values + binding->model->row[row].first, declared->fallback,
                             call, buffer);
    case RDT_PER_PAIR:
        return given->block ? given->values + given->block[row]
                            : by_pair(given->values, binding->model->states, call, buffer);
    case RDT_PER_SUCCESSOR:
        for (size_t i = 0; i < call->count; i++)
            buffer[i] = given->values[call->next[i]];
        return buffer;
    case RDT_PER_OUTCOME:
        return given->values;
    default:
        repeat(buffer, rdt_argument_length(declared->shape, call),
               given->values[given->shape == RDT_PER_ROW ? row : call->state]);
        return buffer;
    }
}

void rdt_arguments_fill_varying(rdt_arguments *arguments, rdt_row *call, size_t row) {
    for (size_t i = 0; i < arguments->binding->rows.count; i++)
        if (arguments->varying & (1U << i))
            call->parameter[i] = argument(arguments, i, call, row);
}

void rdt_arguments_choose_radius(rdt_arguments *arguments, const rdt_row *call, double radius) {
    const rdt_binding *binding = arguments->binding;
    const rdt_parameter *declared = &binding->rows.set->plugin.parameters[binding->radius];
    repeat(arguments->buffers[binding->radius], rdt_argument_length(declared->shape, call),
           radius < declared->maximum ? radius : declared->maximum);
}
