#include "core/syscalls/tally.h"

static struct open_call *find_open(struct call_tally *tally, u32 set, u32 thread)
{
    struct open_call *ways = tally->open[set % TALLY_OPEN_SETS];
    for (unsigned i = 0; i < TALLY_OPEN_WAYS; i++)
        if (ways[i].thread == thread)
            return &ways[i];
    return NULL;
}

void call_tally_enter(struct call_tally *tally, u32 thread, u32 syscall, u64 time_ns)
{
    struct open_call *call = find_open(tally, thread, thread);
    if (!call)
        call = find_open(tally, thread, 0);
    if (call)
        *call = (struct open_call){thread, syscall, time_ns};
    else
        tally->dropped++;
}

const struct open_call *call_tally_leave(struct call_tally *tally, u32 thread)
{
    struct open_call *call = find_open(tally, thread, thread);
    if (call)
        call->thread = 0;
    return call;
}

static u16 *find_slot(struct call_tally *tally, u32 tid, u32 syscall)
{
    for (u32 at = (tid * 1021 + syscall) * 0x9e3779b1U >> 16;; at++) {
        u16 *slot = &tally->slots[at % LENGTH_OF(tally->slots)];
        if (!*slot || ((u32)tally->rows[*slot - 1].tid == tid &&
                       (u32)tally->rows[*slot - 1].syscall == syscall))
            return slot;
    }
}

bool call_tally_add(struct call_tally *tally, u32 tid, u32 syscall, bool failed, u64 duration_ns)
{
    u16 *slot = find_slot(tally, tid, syscall);
    if (!*slot && tid && tally->row_count >= TALLY_MOST_ROWS - TALLY_SPARE_ROWS) {
        tid = UNKNOWN_ID;
        slot = find_slot(tally, tid, syscall);
    }
    bool fresh = !*slot;
    if (fresh && tally->row_count == TALLY_MOST_ROWS) {
        tally->dropped++;
        return false;
    }
    if (fresh)
        *slot = (u16)++tally->row_count;
    struct syscall_record *row = &tally->rows[*slot - 1];
    row->tid = tid;
    row->syscall = syscall;
    row->calls++;
    row->errors += failed;
    row->total_ns += duration_ns;
    row->longest_ns = MAXIMUM(row->longest_ns, duration_ns);
    return fresh;
}

static bool goes_before(const struct syscall_record *row, const struct syscall_record *other)
{
    return (u32)row->tid != (u32)other->tid ? (u32)row->tid < (u32)other->tid
                                            : row->total_ns > other->total_ns;
}

void call_tally_sort(struct call_tally *tally)
{
    u16 *order = tally->slots;
    u32 count = tally->row_count;
    for (u32 i = 0; i < count; i++)
        order[i] = (u16)i;
    /* Shell's sort. */
    for (u32 gap = count; gap > 1;) {
        gap = gap / 4 | 1;
        for (u32 i = gap; i < count; i++) {
            u16 moved = order[i];
            u32 at = i;
            for (; at >= gap && goes_before(&tally->rows[moved], &tally->rows[order[at - gap]]);
                 at -= gap)
                order[at] = order[at - gap];
            order[at] = moved;
        }
    }
}

void call_tally_clear(struct call_tally *tally)
{
    bytes_fill(tally->slots, 0, sizeof tally->slots);
    bytes_fill(tally->rows, 0, tally->row_count * sizeof *tally->rows);
    tally->row_count = 0;
    tally->dropped = 0;
}
