/* An allocator that fails on demand. It stands in for the C library's in every part of a program
 * that links it or preloads it.
 *
 * Preloaded, it reads SCARCE="KINDS FIRST COUNT": of the allocations of those kinds, COUNT fail
 * from the FIRST on. It makes the file `starved` when one does. */
#ifndef TESTS_SUPPORT_SCARCE_H
#define TESTS_SUPPORT_SCARCE_H

#include <stdbool.h>

enum {
    SCARCE_NEW = 1,
    SCARCE_RESIZED = 2 /* all of Lua's own allocations are of this kind */
};

void scarce_begin(int kinds, long first, long count);
/* True if an allocation has failed since the beginning. */
bool scarce_end(void);
/* Blocks that are allocated now, from any starting point. */
long scarce_blocks(void);

#endif
