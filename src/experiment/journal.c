#include "experiment/journal.h"

#include <endian.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "experiment/hash.h"
#include "experiment/transfer.h"

typedef struct frame {
    uint64_t length; /* little-endian */
    unsigned char checksum[8];
} frame;

static frame frame_of(const char *record, size_t length) {
    frame made = {.length = htole64(length)};
    memcpy(made.checksum, rdt_hash_bytes(record, length).bytes, sizeof made.checksum);
    return made;
}

bool rdt_journal_create(rdt_journal *journal, const char *path, rdt_error *error) {
    snprintf(journal->path, sizeof journal->path, "%s", path);
    journal->file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return (journal->file >= 0 && rdt_write_both(journal->file, RDT_JOURNAL_HEADING,
                                                 strlen(RDT_JOURNAL_HEADING), "", 0)) ||
           rdt_cannot(error, "write", journal->path);
}

bool rdt_journal_append(rdt_journal *journal, const char *record, size_t length, rdt_error *error) {
    frame head = frame_of(record, length);
    return rdt_write_both(journal->file, &head, sizeof head, record, length) ||
           rdt_cannot(error, "write", journal->path);
}

bool rdt_journal_close(rdt_journal *journal, rdt_error *error) {
    int file = journal->file;
    journal->file = -1;
    return file < 0 || close(file) == 0 || rdt_cannot(error, "write", journal->path);
}

const char *rdt_journal_next(const char *bytes, size_t size, size_t *offset, size_t *length) {
    if (*offset == 0) {
        *offset = strlen(RDT_JOURNAL_HEADING);
        if (size < *offset || memcmp(bytes, RDT_JOURNAL_HEADING, *offset) != 0)
            return NULL;
    }
    frame head;
    if (size - *offset < sizeof head)
        return NULL;
    memcpy(&head, bytes + *offset, sizeof head);
    if (le64toh(head.length) > size - *offset - sizeof head)
        return NULL;
    const char *record = bytes + *offset + sizeof head;
    *length = le64toh(head.length);
    *offset += sizeof head + *length;
    frame expected = frame_of(record, *length);
    return memcmp(&head, &expected, sizeof head) == 0 ? record : NULL;
}
