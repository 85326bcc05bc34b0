/* Whether a model and a set suit the objective. */
#ifndef RDT_SOLVE_PREMISES_H
#define RDT_SOLVE_PREMISES_H

#include "nature/binding.h"

/* As rdt_bind, and refuses rewards or a penalty that the options' objective cannot honour. */
bool rdt_bind_for_objective(rdt_binding **binding, const rdt_model *model, const rdt_set *set,
                            const rdt_options *options, rdt_error *error);

#endif
