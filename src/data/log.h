/* Writes a log as CSV. */
#ifndef RDT_DATA_LOG_H
#define RDT_DATA_LOG_H

#include <redoubt/data.h>

#include "base/output.h"

/* An rdt_listener for a simulation, whose context is an open rdt_output. The first step brings the
 * header, so that a refusal writes nothing. */
bool rdt_log_write(void *output, const rdt_experience *step, rdt_error *error);

#endif
