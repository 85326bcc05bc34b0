/* A misspelt optional column would be passed over, and so change an answer without a word. */
#ifndef RDT_MODEL_SLIP_H
#define RDT_MODEL_SLIP_H

#include <redoubt/redoubt.h>

/* Refuses a column, which means nothing as it stands, if it is one slip of the keys from `missing`,
 * the name of a column that the file lacks. The message has no place yet. */
bool rdt_check_slip(const char *column, const char *missing, rdt_error *error);

#endif
