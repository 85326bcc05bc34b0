/* Whether a solve would answer the question that the model's author had in mind. */
#ifndef RDT_NATURE_PREMISES_H
#define RDT_NATURE_PREMISES_H

#include <redoubt/redoubt.h>

/* The set that holds the nominal rows alone. It is built in, since it stands for having no set. */
extern const rdt_plugin rdt_nominal_plugin;
bool rdt_set_is_nominal(const rdt_set *set);

/* Refuses a solve that would pass over something in the model that changes the answer. */
bool rdt_check_premises(const rdt_model *model, const rdt_set *set, rdt_error *error);

#endif
