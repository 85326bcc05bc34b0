/* Whole reads and writes on a descriptor. After a failure errno says why. Safe in a signal handler.
 */
#ifndef RDT_EXPERIMENT_TRANSFER_H
#define RDT_EXPERIMENT_TRANSFER_H

#include <stdbool.h>
#include <stddef.h>

/* Writes a head and a body, in one system call where that is enough. */
bool rdt_write_both(int file, const void *head, size_t head_length, const void *body,
                    size_t body_length);
/* False also if the bytes end early. */
bool rdt_read_all(int file, void *bytes, size_t length);
/* A file without a name that holds this text, to be read from its start; or -1. */
int rdt_memory_file(const char *text);

#endif
