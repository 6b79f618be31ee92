/* libperflet: count cycles, instructions, page faults or any other event around your own code.
 *
 *     static struct perflet_counters counters;
 *     struct perflet_count count;
 *
 *     if (perflet_open(&counters, "cycles,page-faults", 0))
 *         puts(perflet_error(&counters));
 *     perflet_start(&counters);
 *     work();
 *     perflet_stop(&counters);
 *     if (perflet_read(&counters, 0, &count) == PERFLET_COUNTED)
 *         printf("%s: %llu\n", count.name, count.value);
 *     perflet_close(&counters);
 *
 * Build with `pkg-config --cflags --libs perflet`. The library uses no heap, stdio, floating point,
 * signals or threads, and prints nothing. You own each struct; it must not move while it is open.
 *
 * Each thread may use counters of its own, but only one at a time may be in perflet_open or in a
 * perflet_stream function. Those two need 48 KiB of stack, and the others under 1 KiB. If it runs
 * out of descriptors, perflet_open raises the process's soft limit. */
#ifndef PERFLET_H
#define PERFLET_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A set of up to 64 events. Its content is private. */
struct perflet_counters {
    unsigned long long storage[3072];
};

enum perflet_flags {
    PERFLET_INHERIT = 1 /* also count the threads and processes that this thread starts later */
};

/* Opens stopped counters for the calling thread. `events` is written as for `perflet stat -e`:
 * "cycles:u,{instructions,branches},syscalls:sys_enter_write". An event that this board lacks is no
 * failure: it reads as PERFLET_NOT_SUPPORTED. Returns 0, or -1 with nothing left open; the other
 * functions then see a set with no events. */
int perflet_open(struct perflet_counters *counters, const char *events, unsigned flags);
/* Why perflet_open failed, and the remedy. */
const char *perflet_error(const struct perflet_counters *counters);
void perflet_close(struct perflet_counters *counters);

/* Counts add up over each span from a start to a stop. Either costs one system call for each group
 * or ungrouped event, so "{a,b,c}" is both cheaper and more exact than "a,b,c". */
void perflet_start(struct perflet_counters *counters);
void perflet_stop(struct perflet_counters *counters);
/* Makes perflet_read count from now. A stream is not affected. */
void perflet_reset(struct perflet_counters *counters);

enum perflet_state {
    PERFLET_COUNTED,
    PERFLET_NOT_COUNTED,   /* it was not started, or never got a hardware counter */
    PERFLET_NOT_SUPPORTED, /* this board lacks it */
    PERFLET_NO_SUCH_INDEX
};

/* `value` is scaled up for time spent waiting for a hardware counter, unless the event exists on
 * only some of a big.LITTLE machine's cores. A clock's is in nanoseconds. */
struct perflet_count {
    const char *name; /* lies in the struct that was opened */
    unsigned long long value;
    unsigned long long raw_value;  /* as the kernel counted it */
    unsigned long long enabled_ns; /* how long the thread ran with the event started... */
    unsigned long long running_ns; /* ...and how much of that the event had a counter */
};

unsigned perflet_event_count(const struct perflet_counters *counters);
/* Reads an event, by its position in the list; it may be running or stopped. */
enum perflet_state perflet_read(struct perflet_counters *counters, unsigned index,
                                struct perflet_count *count);

/* Writes all `size` bytes to a file, socket or flash, and returns 0; or returns -1. */
typedef int perflet_write_function(void *context, const void *bytes, size_t size);

/* A stream is a capture for `perflet-host stat report` and the other host commands. A process
 * writes one at a time, and the counters stay open until it has ended. A program that calls these
 * functions gains about 1.3 MB of zeroed static storage, little of which is ever touched.
 *
 * Each returns 0, or -1 once a write has failed; add and end also do if no stream was begun. */
int perflet_stream_begin(struct perflet_counters *counters, const char *title,
                         perflet_write_function *write, void *context);
/* Writes a table of what was counted since the last one, or since perflet_open. */
int perflet_stream_add(void);
/* Marks the capture as complete. */
int perflet_stream_end(void);

#ifdef __cplusplus
}
#endif

#endif
