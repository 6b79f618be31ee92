/* Threads in the order they were added, in fixed space that the caller owns. All zeroes is empty.
 */
#ifndef CORE_THREADMAP_H
#define CORE_THREADMAP_H

#include "core/record.h"

/* A board build may set it, up to the host's. */
#ifndef PERFLET_MOST_THREADS
#ifdef PERFLET_BOARD
#define PERFLET_MOST_THREADS 1024
#else
#define PERFLET_MOST_THREADS 4096
#endif
#endif

enum {
    THREAD_ANY = -1, /* whatever runs on the CPU */
    THREAD_NAME_SIZE = 16,
    THREADMAP_MOST_ENCODED =
        MINIMUM(PERFLET_MOST_THREADS * (4 + THREAD_NAME_SIZE), RECORD_MOST_DATA)
};

struct threadmap_entry {
    s32 tid;
    s32 pid; /* its process; not encoded */
    char name[THREAD_NAME_SIZE];
};

struct threadmap {
    u32 count;
    struct threadmap_entry threads[PERFLET_MOST_THREADS];
};

/* False if the map is full. The name is cut to fit. */
bool threadmap_add(struct threadmap *map, s32 pid, s32 tid, const char *name);
/* The thread's position, or -1. */
s32 threadmap_find(const struct threadmap *map, s32 tid);

/* For each thread, four bytes of tid, low byte first, and its name with a NUL. Returns the size, at
 * most THREADMAP_MOST_ENCODED: names are shortened in a map of more than 1,638 threads. */
u32 threadmap_encode(const struct threadmap *map, u8 *bytes);
/* False if the bytes are no map, or hold too many threads. */
bool threadmap_decode(struct threadmap *map, const u8 *bytes, u32 size);

#endif
