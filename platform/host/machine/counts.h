/* The counts of a `stat record` capture, ours or perf's, gathered from its records. The caller owns
 * it; all zeroes is an empty one, and counts_free ends it. It is large: keep it off the stack.
 *
 * Give every record to counts_apply. After each round, counts_total says what an event has reached,
 * so the step from the previous round is that interval's count. */
#ifndef HOST_COUNTS_H
#define HOST_COUNTS_H

#include "core/stat/table.h"
#include "platform/host/base/memory.h"

enum { COUNTS_MOST_COUNTERS = 1 << 20 };

struct counts {
    /* To arrange the table otherwise than it was recorded, set these beforehand. */
    bool regroup;
    enum aggregation aggregation;

    /* Set up at the first count or round: events with printable names and units, elapsed_ns and
     * rounds (totals, unless the table is printed), runs, intervals. */
    struct stat_table table;
    bool ended; /* another capture has begun in the same input; its records are ignored */
    struct error error;

    /* Private. */
    ARRAY(struct stat_event) events;
    const char *command;
    bool has_cpus;
    bool has_threads;
    bool has_topology;
    u32 counters;
    u32 fresh_counts; /* those since the last round that bear `reading_time` */
    u64 reading_time;
    u64 runs_ended;
    struct cpumap cpus;
    struct threadmap threads;
    struct topology topology;
};

enum counts_step {
    COUNTS_TAKEN,
    COUNTS_EXTRA_MAP, /* a second cpu or thread map, which is ignored */
    COUNTS_ROUND,     /* an interval or a run has ended */
    COUNTS_FAILED     /* `error` says why; give it no more */
};

enum counts_step counts_apply(struct counts *counts, const struct record *record);

struct count_total {
    bool counted; /* else it was not supported, or never ran */
    double value; /* over all CPUs and threads, scaled, in the event's unit; the mean over runs */
    double error; /* the standard error of that mean; 0 without repeated runs */
    double running_share;
};

/* For an event below table.event_count. `error` needs the rows to be AGGREGATE_ALL. */
struct count_total counts_total(const struct counts *counts, u32 event);
void counts_free(struct counts *counts);

#endif
