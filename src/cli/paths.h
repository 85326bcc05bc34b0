/* Keeps a command from writing over one of its own files. */
#ifndef RDT_CLI_PATHS_H
#define RDT_CLI_PATHS_H

#include "cli/flags.h"

/* Refuses the path of an output, which is one of the request's own words, if the request names that
 * file a second time. */
bool rdt_check_output_path(const rdt_syntax *syntax, const rdt_request *request, const char *output,
                           rdt_error *error);

#endif
