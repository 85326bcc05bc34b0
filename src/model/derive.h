/* New models on the states of an old one. */
#ifndef RDT_MODEL_DERIVE_H
#define RDT_MODEL_DERIVE_H

#include "model/model.h"

/* Adds one of the old model's rows to the new one. `line` comes with its state and action. */
typedef bool rdt_row_maker(void *context, rdt_builder *builder, rdt_transition line, size_t row,
                           rdt_error *error);

/* The new model has the old one's states and actions, in their order, and its start, labels,
 * valuations and reward's name. */
rdt_model *rdt_model_derive(const rdt_model *model, const rdt_layout *layout, rdt_row_maker *make,
                            void *context, rdt_error *error);
/* Adds the model's labels to an heir that has its states. */
bool rdt_model_inherit_labels(rdt_model *heir, const rdt_model *model, rdt_error *error);
/* Gives an heir the model's start, labels, valuations and reward's name. Its states are the model's
 * ascending `states`, or begin with all of the model's if that is NULL. */
bool rdt_model_inherit(rdt_model *heir, const rdt_model *model, const uint32_t *states,
                       rdt_error *error);

#endif
