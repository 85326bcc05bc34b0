/* An assessment's numbers by name, in the order in which they are reported. */
#ifndef RDT_DATA_STATISTICS_H
#define RDT_DATA_STATISTICS_H

#include <redoubt/data.h>

/* NULL past the last one. */
const char *rdt_statistic_name(size_t index);
double rdt_statistic(const rdt_assessment *assessment, size_t index);

#endif
