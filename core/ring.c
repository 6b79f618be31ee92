#include "core/ring.h"

#include "arch/board.h"

/* The low half is all of a position that every kernel keeps, and needs no 64-bit atomics. */
static volatile u32 *low_half(u64 *position)
{
    return (volatile u32 *)position + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

void ring_attach(struct ring *ring, void *mapping, u32 page_size, u32 data_size)
{
    *ring = (struct ring){.control = mapping, .data = (u8 *)mapping + page_size, .size = data_size};
    ring->released = ring->tail = ring->head = *low_half(&ring->control->data_tail);
}

static const void *bytes_at(const struct ring *ring, u32 position)
{
    return ring->data + (position & (ring->size - 1));
}

static void release(struct ring *ring)
{
    board_barrier();
    *low_half(&ring->control->data_tail) = ring->released = ring->tail;
}

/* Queues the ring by the time of its next record. */
static void enqueue(struct ring_merge *merge, struct ring *ring)
{
    u32 waiting = ring->head - ring->tail;
    if (!waiting)
        return;
    const struct perf_event_header *record = bytes_at(ring, ring->tail);
    u32 time_at = record->type == PERF_RECORD_SAMPLE ? merge->sample_time_at
                                                     : record->size - merge->other_time_from_end;
    if (record->size < sizeof *record || record->size % 8 || record->size > waiting) {
        /* Nothing tells where the next record starts. */
        ring->tail = ring->settled = ring->head;
        return;
    }
    if (time_at < record->size)
        ring->time = *(const u64 *)bytes_at(ring, ring->tail + time_at);
    struct ring **link = &merge->earliest;
    while (*link && (*link)->time < ring->time)
        link = &(*link)->later;
    ring->later = *link;
    *link = ring;
}

/* Whatever caused a record that the first look sees was written before it, so the second look sees
 * that too, on any ring. */
void ring_merge_begin(struct ring_merge *merge, struct ring *rings, u32 count)
{
    struct ring *end = rings + count;
    for (unsigned look = 0; look < 2; look++) {
        for (struct ring *ring = rings; ring < end; ring++) {
            ring->settled = ring->head;
            if (ring->control)
                ring->head = *low_half(&ring->control->data_head);
        }
        board_barrier();
    }
    merge->ring = merge->earliest = NULL;
    merge->rings = rings;
    merge->count = count;
    for (struct ring *ring = rings; ring < end; ring++)
        enqueue(merge, ring);
}

const struct perf_event_header *ring_merge_next(struct ring_merge *merge)
{
    struct ring *ring = merge->ring;
    if (ring) {
        if (ring->tail - ring->released > ring->size / 16)
            release(ring);
        enqueue(merge, ring);
    }
    merge->ring = ring = merge->earliest;
    if (!ring || ring->tail == ring->settled) {
        for (ring = merge->rings; ring < merge->rings + merge->count; ring++)
            if (ring->released != ring->tail)
                release(ring);
        return NULL;
    }
    merge->earliest = ring->later;
    merge->time = ring->time;

    const struct perf_event_header *record = bytes_at(ring, ring->tail);
    u32 size = record->size;
    u32 before_end = ring->size - (ring->tail & (ring->size - 1));
    ring->tail += size;
    if (size <= before_end)
        return record;
    bytes_copy(merge->joined, record, before_end);
    bytes_copy((u8 *)merge->joined + before_end, ring->data, size - before_end);
    return (const void *)merge->joined;
}
