/* The fields of the records that hold counts. See record.h. */
#ifndef CORE_RECORD_COUNTS_H
#define CORE_RECORD_COUNTS_H

#include "core/types.h"

/* One more of enum event_flags: the event follows a thread but exists on only some kinds of core,
 * so the time that it did not run is not made up for. */
enum { EVENT_UNSCALED = 1 << 16 };

/* The text is the unit; a count times numerator over denominator is in it. Both are 0 for a plain
 * count. A record with data says only which cgroup the event is kept to, and the data is its name.
 */
struct event_unit_record {
    u64 event;
    u64 numerator;
    u64 denominator;
};

/* What one row of the table stands for. */
enum aggregation {
    AGGREGATE_ALL,
    AGGREGATE_SOCKET,
    AGGREGATE_DIE,
    AGGREGATE_CLUSTER,
    AGGREGATE_CORE,
    AGGREGATE_CPU,
    AGGREGATE_THREAD,
    AGGREGATIONS
};

/* How the live run printed its table. The text is what its heading says was counted, such as
 * "'system wide'"; the data, if any, is the separator. */
struct stat_config_record {
    u64 aggregation; /* enum aggregation */
    u64 interval_ms;
    u64 runs; /* rounds that one table averages; 0 is as 1 */
    u64 json;
    u64 hide_zeroes;
};

/* One counter's totals since the start, unscaled. The first three fields say which. A round has one
 * for each counter that was ever open, all with the round's time, or all with none. */
struct count_record {
    u64 event;
    u64 cpu;    /* position in the cpu map */
    u64 thread; /* position in the thread map */
    u64 value;
    u64 enabled_ns;
    u64 running_ns;
};

/* Ends one reading of all counters: an interval, or a run. Its times are totals since the start. */
struct round_record {
    u64 final; /* a run has ended */
    u64 elapsed_ns;
    u64 user_ns; /* the program's; both are 0 if there is none */
    u64 system_ns;
    u64 runs_before; /* those that ended before this round's began; 0 if unknown */
};

#endif
