#include "experiment/hash.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

static rdt_hash portable(XXH128_hash_t native) {
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, native);
    rdt_hash hash;
    memcpy(hash.bytes, canonical.digest, sizeof hash.bytes);
    return hash;
}

rdt_hash rdt_hash_bytes(const void *bytes, size_t length) {
    return portable(XXH3_128bits(bytes, length));
}

static rdt_hash_text hash_rest(int file, XXH3_state_t *state) {
    char block[1 << 16];
    ssize_t count;
    XXH3_128bits_reset(state);
    while ((count = read(file, block, sizeof block)) > 0)
        XXH3_128bits_update(state, block, (size_t)count);
    rdt_hash hash = portable(XXH3_128bits_digest(state));
    rdt_hash_text hexadecimal = {"stream"};
    for (size_t i = 0; count == 0 && i < sizeof hash.bytes; i++)
        snprintf(hexadecimal.text + 2 * i, 3, "%02x", hash.bytes[i]);
    return hexadecimal;
}

rdt_hash_text rdt_hash_file(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode))
        return (rdt_hash_text){"absent"};
    if (!S_ISREG(status.st_mode))
        return (rdt_hash_text){"stream"};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return (rdt_hash_text){"absent"};
    XXH3_state_t *state = XXH3_createState();
    rdt_hash_text hash = state ? hash_rest(file, state) : (rdt_hash_text){""};
    XXH3_freeState(state);
    close(file);
    return hash;
}
