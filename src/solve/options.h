#ifndef RDT_SOLVE_OPTIONS_H
#define RDT_SOLVE_OPTIONS_H

#include <redoubt/redoubt.h>

/* Checks each option's own range, for C callers who set members directly, and that the discount is
 * given. A single backup takes a discount of 1; a solve does not. */
bool rdt_options_check(const rdt_options *options, bool solving, rdt_error *error);

#endif
