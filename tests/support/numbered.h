/* Models whose states and actions are numbers, and solves that must succeed. */
#ifndef TESTS_SUPPORT_NUMBERED_H
#define TESTS_SUPPORT_NUMBERED_H

#include "check.h"

/* With states 0 to `states` - 1, and, if `column` is not NULL, one further column. */
rdt_builder *numbered_builder(size_t states, const char *column);
void numbered_add(rdt_builder *builder, size_t state, size_t action, size_t next,
                  double probability, double reward, double extra);
rdt_model *numbered_finish(rdt_builder *builder);
/* From CSV lines of state, action, next state, probability and reward. */
rdt_model *model_of_lines(const char *lines);

/* NULL for an empty format. */
__attribute__((format(printf, 1, 2))) rdt_set *set_of(const char *format, ...);
/* From "name=value name=value". The text of a target lasts until the next call. */
rdt_options options_of(const char *settings);
/* Of the optimal policy, if `policy` is NULL. */
rdt_solution *certified(const rdt_model *model, const rdt_set *set, const rdt_options *options,
                        const double *policy);

#endif
