/* Turns the kernel's syscall tracepoints into a tally. The caller owns the tracer, which is large
 * and starts as zeroes. */
#ifndef TARGET_SYSCALLS_TRACER_H
#define TARGET_SYSCALLS_TRACER_H

#include "core/syscalls/tally.h"
#include "platform/target/events/events.h"
#include "platform/target/places.h"

/* A tally's syscall is a position for board_syscall_name(), or the number with this bit. */
#define SYSCALL_UNNAMED 0x80000000U

enum { TRACER_NAMED_THREADS = 8192, TRACER_CACHED_NUMBERS = 1024 };

struct thread_name {
    u32 tid;
    char name[THREAD_NAME_SIZE];
};

struct tracer {
    bool per_thread; /* set by the caller */
    bool before_exec;
    bool has_word_sizes; /* each sample tells its task's */
    u32 own_pid;
    u32 exit_type;
    struct trace_field number_field; /* the same in both tracepoints, as are the next two */
    struct trace_field type_field;
    struct trace_field thread_field;
    struct trace_field result_field;
    u64 accounted; /* events read, or known as dropped */
    struct places places;
    bool has_dropped;
    struct event_list events;
    struct rings rings;
    struct {
        u32 number;
        u32 word_size;
        u32 syscall;
    } numbers[TRACER_CACHED_NUMBERS];
    struct thread_name names[TRACER_NAMED_THREADS];
    struct call_tally tally;
};

/* Adds sys_exit, which takes more privilege, and sys_enter to an empty list. */
bool tracer_find_events(struct event_list *list, struct error *error);

/* Opens the events; all but a workload's own run from then on. */
bool tracer_open(struct tracer *tracer, const struct target *target, struct error *error);
/* Opens events on CPUs that have come online, for a system-wide target. */
void tracer_follow_cpus(struct tracer *tracer);
/* Tallies what the rings hold. */
void tracer_read(struct tracer *tracer);
/* Stops the events, reads the rest, and settles the number dropped. */
void tracer_finish(struct tracer *tracer);
/* Valid until the next call on the tracer. */
const char *tracer_thread_name(struct tracer *tracer, u32 tid);

#endif
