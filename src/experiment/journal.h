/* A journal file: a line with its version, and then records, each with its length and a checksum.
 * It has one writer, which only appends, so a crash can damage nothing but its last record. */
#ifndef RDT_EXPERIMENT_JOURNAL_H
#define RDT_EXPERIMENT_JOURNAL_H

#include <limits.h>

#include <redoubt/redoubt.h>

#define RDT_JOURNAL_HEADING "redoubt journal 1\n"

typedef struct rdt_journal {
    int file; /* -1 once it is closed */
    char path[PATH_MAX];
} rdt_journal;

/* Makes a new file, and fails if `path` is taken. */
bool rdt_journal_create(rdt_journal *journal, const char *path, rdt_error *error);
/* Once this returns, the record outlives the process. */
bool rdt_journal_append(rdt_journal *journal, const char *record, size_t length, rdt_error *error);
bool rdt_journal_close(rdt_journal *journal, rdt_error *error);

/* Finds the record at `*offset` in a file's bytes, and moves past it. Start from 0. Returns NULL at
 * the end, at the first damaged record, and for a file of another version. */
const char *rdt_journal_next(const char *bytes, size_t size, size_t *offset, size_t *length);

#endif
