/* The files of --report and --trace. Each function commits its output. */
#ifndef RDT_CLI_REPORT_H
#define RDT_CLI_REPORT_H

#include <redoubt/across.h>

#include "base/output.h"

/* `box` is the one that was searched, or NULL. */
bool rdt_write_report(rdt_output *output, const rdt_solution *solution, const rdt_model *model,
                      const rdt_box *box, rdt_error *error);
bool rdt_write_trace(rdt_output *output, const rdt_solution *solution, rdt_error *error);

#endif
