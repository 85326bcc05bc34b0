#include "scarce.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A sanitizer allocates while it starts, before its checks can run. */
#define EARLY __attribute__((no_sanitize("address", "undefined")))
#define NEXT(name)                                                                                 \
    static __typeof__(name) *next;                                                                 \
    if (!next)                                                                                     \
    next = (__typeof__(name) *)dlsym(RTLD_NEXT, #name)

static struct {
    int kinds;
    long first, count;
    bool preloaded;
    atomic_long *made; /* shared with forked workers */
    atomic_long blocks;
} plan;

void scarce_begin(int kinds, long first, long count) {
    if (!plan.made)
        plan.made = mmap(NULL, sizeof *plan.made, PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *plan.made = 0;
    plan.first = first;
    plan.count = count;
    plan.kinds = kinds;
}

bool scarce_end(void) {
    plan.kinds = 0;
    return *plan.made >= plan.first;
}

long scarce_blocks(void) {
    return plan.blocks;
}

/* The programs that this one starts, such as gnuplot, are not under test. */
__attribute__((constructor)) static void read_plan(void) {
    char *text = getenv("SCARCE");
    if (!text)
        return;
    long kinds = strtol(text, &text, 10), first = strtol(text, &text, 10);
    scarce_begin((int)kinds, first, strtol(text, &text, 10));
    plan.preloaded = true;
    unsetenv("LD_PRELOAD");
}

EARLY static bool fails(int kind) {
    if (!(plan.kinds & kind))
        return false;
    long past = ++*plan.made - plan.first;
    if (past < 0 || past >= plan.count)
        return false;
    if (past == 0 && plan.preloaded)
        close(creat("starved", 0666));
    errno = ENOMEM;
    return true;
}

EARLY static void *counted(void *block) {
    plan.blocks += block != NULL;
    return block;
}

#pragma GCC visibility push(default)

EARLY void *malloc(size_t size) {
    NEXT(malloc);
    return fails(SCARCE_NEW) ? NULL : counted(next(size));
}

EARLY void *calloc(size_t count, size_t size) {
    NEXT(calloc);
    return fails(SCARCE_NEW) ? NULL : counted(next(count, size));
}

EARLY void *aligned_alloc(size_t alignment, size_t size) {
    NEXT(aligned_alloc);
    return fails(SCARCE_NEW) ? NULL : counted(next(alignment, size));
}

EARLY void *realloc(void *block, size_t size) {
    NEXT(realloc);
    if (fails(SCARCE_RESIZED))
        return NULL;
    return block ? next(block, size) : counted(next(block, size));
}

/* dlsym frees its last message, and so may call this again. */
EARLY void free(void *block) {
    static __typeof__(free) *next;
    static volatile bool searching;
    if (!next && !searching) {
        searching = true;
        next = (__typeof__(free) *)dlsym(RTLD_NEXT, "free");
    }
    plan.blocks -= block != NULL;
    if (next)
        next(block);
}

/* A sanitizer's own would pass malloc by. */
char *strdup(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

#pragma GCC visibility pop
