/* A ring for each CPU, and the events that write to them. The caller owns the set, which is large
 * and starts as zeroes; the set owns the descriptors given to it.
 *
 *     rings_add for each event, rings_map, rings_control to enable them,
 *     then in turn: poll `polls`, and rings_begin with ring_merge_next on `merge` */
#ifndef TARGET_RINGS_H
#define TARGET_RINGS_H

#include <poll.h>

#include "arch/board.h"
#include "core/cpumap.h"
#include "core/ring.h"
#include "core/text.h"

enum { RINGS_MOST_EVENTS = 32768 };

struct ring_event {
    u64 id; /* as in its records */
    int fd;
    u16 cpu;
    u8 tag; /* the caller's */
    bool joined;
};

struct rings {
    u32 size;        /* of each ring's data, set by the caller: a power of two, a page at least */
    u32 count;       /* the highest CPU number plus one */
    u32 event_count; /* ids ascend, in the order of adding */
    u32 lost;        /* records dropped, modulo 2^32; 0 before Linux 6.0 */
    u64 counted;     /* like `lost`, of the events removed, and after rings_add_up of all */
    struct pollfd polls[PERFLET_MOST_CPUS + 1]; /* by CPU; polls[count] is free for the caller */
    struct ring_merge merge;
    struct ring rings[PERFLET_MOST_CPUS]; /* by CPU, which is also their tag */
    struct ring_times {
        u64 enabled_ns;
        u64 running_ns;
    } times[PERFLET_MOST_CPUS]; /* at the last rings_cpu_alive */
    struct ring_event events[RINGS_MOST_EVENTS];
};

/* Takes an event that was opened on `cpu`. */
bool rings_add(struct rings *rings, int fd, u32 cpu, u8 tag, struct error *error);
/* Maps the rings that are still missing and leads the new events into them. The first call halves
 * `size` until the allowance of locked memory covers all. */
bool rings_map(struct rings *rings, struct error *error);
/* Closes a CPU's events and its ring, which should be empty. */
void rings_remove(struct rings *rings, u32 cpu);
/* Call once, at the end. */
void rings_add_up(struct rings *rings);
/* Enables or disables the events whose tags are from `first_tag` to `last_tag`. */
void rings_control(const struct rings *rings, enum event_control control, u8 first_tag,
                   u8 last_tag);

/* False if the CPU has no events, or has been offline since the last call, which must be a second
 * ago or more. Only for enabled events that watch whole CPUs. */
bool rings_cpu_alive(struct rings *rings, u32 cpu);
/* Lets this process empty the rings ahead of real-time threads below that SCHED_FIFO priority. */
bool rings_take_priority(int priority);

/* Starts a pass over the records, and stops polling events whose threads have ended. */
void rings_begin(struct rings *rings);
/* The tag of the event with this id. */
u8 rings_tag(const struct rings *rings, u64 id);

/* The CPU of the record that ring_merge_next gave last. */
static inline u32 rings_cpu(const struct rings *rings)
{
    return rings->merge.ring->tag;
}

#endif
