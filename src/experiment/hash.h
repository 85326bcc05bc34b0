/* 128-bit XXH3 hashes, which tell a changed input from an unchanged one. */
#ifndef RDT_EXPERIMENT_HASH_H
#define RDT_EXPERIMENT_HASH_H

#include <stddef.h>

typedef struct rdt_hash {
    unsigned char bytes[16];
} rdt_hash;

/* A hash in hexadecimal, as xxh128sum prints it; or "absent" for a file that cannot be read, or
 * "stream" for a pipe or device, which cannot be read twice. */
typedef struct rdt_hash_text {
    char text[2 * sizeof(rdt_hash) + 1];
} rdt_hash_text;

rdt_hash rdt_hash_bytes(const void *bytes, size_t length);
/* Empty if memory ran out. */
rdt_hash_text rdt_hash_file(const char *path);

#endif
