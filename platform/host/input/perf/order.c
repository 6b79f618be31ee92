/* Each ring's records are already in order, so the input falls into long ascending runs, which a
 * heap merges. When the runs in memory grow too big they are merged into one run on disk. */
#include "platform/host/input/perf/order.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "platform/common/message.h"
#include "platform/host/base/memory.h"
#include "platform/host/base/temporary.h"
#include "platform/host/input/packed.h"

enum {
    RUN_BYTES = 32 << 10,
    RUN_MOST_BYTES = RUN_BYTES + PACKED_MOST_BYTES,
    /* A run on disk has a slot of the file, which is used again once the run has been read. */
    SLOT_BYTES = ORDER_MOST_MEMORY + RUN_MOST_BYTES,
    KEY_OF_TIME_ZERO = RECORD_DESCRIPTION_END + 1
};

struct run {
    u64 key; /* of its next record */
    u64 arrival;
    u8 *bytes;
    u32 at;
    u32 size;
    u64 file_at; /* on disk: where `bytes` were read from */
    u64 file_end;
};

typedef ARRAY(struct run) run_heap;

struct order {
    run_heap in_memory;
    run_heap on_disk;
    size_t memory;
    u64 arrivals;
    u64 newest;
    u64 newest_at_mark;
    u64 ready; /* the greatest key that may be taken */
    bool by_arrival;
    int fd;
    u64 file_size;
    ARRAY(u64) free_slots;
    bool failed;
    struct error error;
    u8 *spent; /* holds the record last taken */
    struct sample sample;
    /* The run that is being added to. */
    u32 open_size;
    u64 open_last;
    u64 open[RUN_MOST_BYTES / sizeof(u64)];
};

static u64 key_of(const struct order *order, u8 kind, u64 time)
{
    if (kind != RECORD_SAMPLE && kind < KEY_OF_TIME_ZERO)
        return kind;
    if (order->by_arrival)
        return KEY_OF_TIME_ZERO;
    return MINIMUM(time, ~0ULL - KEY_OF_TIME_ZERO) + KEY_OF_TIME_ZERO;
}

static const struct packed *next_of(const struct run *run)
{
    return (const void *)(run->bytes + run->at);
}

static void set_key(const struct order *order, struct run *run)
{
    run->key = key_of(order, next_of(run)->kind, next_of(run)->time);
}

static bool before(const struct run *a, const struct run *b)
{
    return a->key != b->key ? a->key < b->key : a->arrival < b->arrival;
}

static void heap_push(run_heap *heap, struct run run)
{
    ARRAY_RESERVE(*heap, heap->count + 1);
    size_t at = heap->count++;
    for (; at && before(&run, &heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = run;
}

static void heap_sink_top(run_heap *heap)
{
    struct run *runs = heap->items;
    for (size_t at = 0, child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && before(&runs[child + 1], &runs[child]);
        if (!before(&runs[child], &runs[at]))
            return;
        struct run parent = runs[at];
        runs[at] = runs[child];
        runs[child] = parent;
    }
}

static void fail(struct order *order, const char *action)
{
    order->failed = true;
    error_set(&order->error,
              "cannot %s the temporary file that puts its records in order: %s; set TMPDIR to a "
              "folder with room",
              action, strerror(errno));
}

static void retire(struct order *order, u8 *bytes)
{
    free(order->spent);
    order->spent = bytes;
}

/* Takes the top record, which stays in place. */
static const struct packed *take_from_memory(struct order *order)
{
    run_heap *heap = &order->in_memory;
    struct run *run = heap->items;
    const struct packed *packed = next_of(run);
    run->at += packed->size;
    if (run->at < run->size) {
        set_key(order, run);
    } else {
        order->memory -= run->size + sizeof *run;
        retire(order, run->bytes);
        *run = heap->items[--heap->count];
    }
    heap_sink_top(heap);
    return packed;
}

/* Reads on from the run's next record, to have `least` bytes and the head of the one after. */
static bool load(struct order *order, struct run *run, u32 least)
{
    run->file_at += run->at;
    run->at = 0;
    run->size = (u32)MINIMUM(least + (u64)RUN_BYTES, run->file_end - run->file_at);
    run->bytes = memory_resize(run->bytes, run->size, 1);
    if (pread(order->fd, run->bytes, run->size, (off_t)run->file_at) != (ssize_t)run->size)
        fail(order, "read");
    return !order->failed;
}

static const struct packed *take_from_disk(struct order *order)
{
    run_heap *heap = &order->on_disk;
    struct run *run = heap->items;
    if (!run->bytes && !load(order, run, 0))
        return NULL;
    u32 size = next_of(run)->size;
    bool last = run->file_at + run->at + size == run->file_end;
    if (run->at + size + (last ? 0 : sizeof(struct packed)) > run->size && !load(order, run, size))
        return NULL;
    const struct packed *packed = next_of(run);
    run->at += size;
    if (last) {
        *ARRAY_PUSH(order->free_slots) = run->file_at - run->file_at % SLOT_BYTES;
        retire(order, run->bytes);
        *run = heap->items[--heap->count];
    } else {
        set_key(order, run);
    }
    heap_sink_top(heap);
    return packed;
}

static u64 take_slot(struct order *order)
{
    if (order->free_slots.count)
        return order->free_slots.items[--order->free_slots.count];
    order->file_size += SLOT_BYTES;
    return order->file_size - SLOT_BYTES;
}

static void move_to_disk(struct order *order)
{
    if (order->fd < 0 && (order->fd = temporary_file(&order->error)) < 0) {
        order->failed = true;
        return;
    }
    u64 slot = take_slot(order);
    struct run run = {order->in_memory.items->key, order->arrivals++, NULL, 0, 0, slot, slot};
    lseek(order->fd, (off_t)slot, SEEK_SET);
    while (order->in_memory.count && !order->failed) {
        size_t size = 0;
        while (order->in_memory.count && size < RUN_BYTES) {
            const struct packed *packed = take_from_memory(order);
            memcpy((u8 *)order->open + size, packed, packed->size);
            size += packed->size;
        }
        if (!write_all(order->fd, order->open, size))
            fail(order, "write");
        run.file_end += size;
    }
    heap_push(&order->on_disk, run);
}

static void close_run(struct order *order)
{
    if (!order->open_size)
        return;
    struct run run = {.arrival = order->arrivals++, .size = order->open_size};
    run.bytes = memory_copy(order->open, run.size);
    set_key(order, &run);
    heap_push(&order->in_memory, run);
    order->open_size = 0;
    order->memory += run.size + sizeof run;
    if (order->memory > ORDER_MOST_MEMORY)
        move_to_disk(order);
}

struct order *order_new(void)
{
    struct order *order = memory_new(1, sizeof *order);
    order->fd = -1;
    order->ready = order->newest_at_mark = order->newest = KEY_OF_TIME_ZERO;
    return order;
}

void order_keep_arrival(struct order *order)
{
    order->by_arrival = true;
}

void order_add(struct order *order, const struct record *record)
{
    if (order->failed)
        return;
    u64 key = key_of(order, record->kind, record->time);
    if (key < order->open_last || order->open_size >= RUN_BYTES)
        close_run(order);
    struct packed *packed = (void *)((u8 *)order->open + order->open_size);
    packed_write(packed, record);
    order->open_size += packed->size;
    order->open_last = key;
    order->newest = MAXIMUM(order->newest, key);
    if (record->kind == RECORD_DESCRIPTION_END)
        close_run(order);
}

void order_end_round(struct order *order)
{
    close_run(order);
    order->ready = order->newest_at_mark;
    order->newest_at_mark = order->newest;
}

void order_finish(struct order *order)
{
    close_run(order);
    order->ready = ~0ULL;
}

bool order_take(struct order *order, struct record *record)
{
    const struct run *memory = order->in_memory.count ? order->in_memory.items : NULL;
    const struct run *disk = order->on_disk.count ? order->on_disk.items : NULL;
    const struct run *first = disk && (!memory || before(disk, memory)) ? disk : memory;
    if (!first || first->key > order->ready || order->failed)
        return false;
    const struct packed *packed = first == disk ? take_from_disk(order) : take_from_memory(order);
    if (packed)
        packed_read(packed, record, &order->sample);
    return packed != NULL;
}

const struct error *order_failure(const struct order *order)
{
    return order->failed ? &order->error : NULL;
}

static void heap_free(run_heap *heap)
{
    for (size_t i = 0; i < heap->count; i++)
        free(heap->items[i].bytes);
    free(heap->items);
}

void order_free(struct order *order)
{
    heap_free(&order->in_memory);
    heap_free(&order->on_disk);
    if (order->fd >= 0)
        close(order->fd);
    free(order->free_slots.items);
    free(order->spent);
    free(order);
}
