/* Where this copy of redoubt lies, so that a build tree and a moved installation find their own
 * files. */
#ifndef RDT_BASE_HOME_H
#define RDT_BASE_HOME_H

#include <limits.h>

/* Writes and returns the top of a build tree, or an installation's bin or lib; NULL if unknown. */
char *rdt_home(char folder[PATH_MAX]);

#endif
