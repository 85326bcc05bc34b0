/* Guards against a model's column that was meant for the set, but would be passed over. */
#ifndef RDT_NATURE_COLUMNS_H
#define RDT_NATURE_COLUMNS_H

#include <redoubt/redoubt.h>

/* Without a set, the columns that matter are the bounds, which would have brought one. */
bool rdt_check_columns(const rdt_model *model, const rdt_set *set, rdt_error *error);

#endif
