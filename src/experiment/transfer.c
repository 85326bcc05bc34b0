#include "experiment/transfer.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

bool rdt_write_both(int file, const void *head, size_t head_length, const void *body,
                    size_t body_length) {
    struct iovec parts[] = {{(void *)head, head_length}, {(void *)body, body_length}};
    while (parts[0].iov_len || parts[1].iov_len) {
        ssize_t written = writev(file, parts, 2);
        if (written < 0 && errno != EINTR)
            return false;
        for (int i = 0; i < 2 && written > 0; i++) {
            size_t used = (size_t)written < parts[i].iov_len ? (size_t)written : parts[i].iov_len;
            parts[i] = (struct iovec){(char *)parts[i].iov_base + used, parts[i].iov_len - used};
            written -= (ssize_t)used;
        }
    }
    return true;
}

bool rdt_read_all(int file, void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count = read(file, (char *)bytes + done, length - done);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

int rdt_memory_file(const char *text) {
    int file = memfd_create("redoubt", MFD_CLOEXEC);
    if (file < 0 ||
        (rdt_write_both(file, text, strlen(text), "", 0) && lseek(file, 0, SEEK_SET) == 0))
        return file;
    close(file);
    return -1;
}
