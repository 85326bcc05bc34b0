/* The verbs of `redoubt plugin` that have files of their own. */
#ifndef RDT_CLI_PLUGIN_H
#define RDT_CLI_PLUGIN_H

#include <redoubt/redoubt.h>

bool rdt_plugin_list(rdt_error *error);
bool rdt_plugin_scaffold(const char *name, rdt_error *error);

#endif
