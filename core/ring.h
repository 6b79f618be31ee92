/* Reads the kernel's event rings in place, several at once, in time order. The caller owns the
 * mappings, the rings and the merge; the merge is large, so it belongs in static storage.
 *
 *     ring_merge_begin(&merge, rings, count);
 *     while ((record = ring_merge_next(&merge)))
 *         ...
 *
 * A record never comes before one that caused it, whichever CPUs they were written on. For that, a
 * pass may leave the newest few to the next; once the events are disabled it takes all. */
#ifndef CORE_RING_H
#define CORE_RING_H

#include "core/abi.h"

struct ring {
    struct perf_event_mmap_page *control; /* the start of the mapping */
    const u8 *data;
    u32 size;
    /* Positions, which wrap at 2^32: tail <= settled <= head. */
    u32 released;
    u32 tail;
    u32 settled;
    u32 head;
    u32 tag;  /* the caller's */
    u64 time; /* of the record at the tail */
    struct ring *later;
};

struct ring_merge {
    /* Set by the caller: where the time lies in all its events' records, in bytes. */
    u32 sample_time_at;      /* from the start of a sample */
    u32 other_time_from_end; /* back from the end of any other record: needs sample_id_all */
    /* Of the record given last. */
    struct ring *ring;
    u64 time;

    struct ring *rings;
    u32 count;
    struct ring *earliest;
    u64 joined[65536 / sizeof(u64)]; /* a record that runs over the end of its ring */
};

/* `mapping` is the control page followed by `data_size` bytes, a power of two. */
void ring_attach(struct ring *ring, void *mapping, u32 page_size, u32 data_size);

/* Starts a pass over what the rings hold now. Rings that are all zeroes are passed over. */
void ring_merge_begin(struct ring_merge *merge, struct ring *rings, u32 count);
/* The next record, aligned to 8 bytes and valid until the next call. NULL ends the pass, which must
 * be run to its end. */
const struct perf_event_header *ring_merge_next(struct ring_merge *merge);

#endif
