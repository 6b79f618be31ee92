/* Pairs syscall entries with their exits and adds them up, in fixed space. The caller owns the
 * tally, which is large and starts as zeroes. */
#ifndef CORE_SYSCALLS_TALLY_H
#define CORE_SYSCALLS_TALLY_H

#include "core/record.h"

enum {
    TALLY_MOST_ROWS = 16384,
    TALLY_SPARE_ROWS = 1024, /* kept for the threads that come too late for rows of their own */
    TALLY_OPEN_SETS = 2048,
    TALLY_OPEN_WAYS = 8
};

/* A call that has not returned yet. */
struct open_call {
    u32 thread; /* 0 if unused */
    u32 syscall;
    u64 since_ns;
};

struct call_tally {
    u64 dropped; /* events that found no room; the caller adds the kernel's */
    u32 row_count;
    u16 slots[2 * TALLY_MOST_ROWS]; /* a hash of rows, as their positions plus one */
    struct syscall_record rows[TALLY_MOST_ROWS];
    struct open_call open[TALLY_OPEN_SETS][TALLY_OPEN_WAYS];
};

void call_tally_enter(struct call_tally *tally, u32 thread, u32 syscall, u64 time_ns);
/* Ends the thread's open call and returns it, valid until the next entry; NULL if there is none. */
const struct open_call *call_tally_leave(struct call_tally *tally, u32 thread);
/* Counts a call, and returns whether it took a new row. */
bool call_tally_add(struct call_tally *tally, u32 tid, u32 syscall, bool failed, u64 duration_ns);

/* Ends the table: from now on the first `row_count` slots are the rows' positions, by thread and
 * then by falling total time. */
void call_tally_sort(struct call_tally *tally);
/* Starts a new table. */
void call_tally_clear(struct call_tally *tally);

#endif
