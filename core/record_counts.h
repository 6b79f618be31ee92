/* The fields of the records that hold counts. See record.h. */
#ifndef CORE_RECORD_COUNTS_H
#define CORE_RECORD_COUNTS_H

#include "core/types.h"

/* The text is the unit; a count times numerator over denominator is in it. */
struct event_unit_record {
    u64 event;
    u64 numerator;
    u64 denominator;
};

/* How the live run printed its table. */
struct stat_config_record {
    u64 aggregation;
    u64 interval_ms;
};

/* One counter's totals since the start. The first three fields say which. */
struct count_record {
    u64 event;
    u64 cpu;    /* position in the cpu map */
    u64 thread; /* position in the thread map */
    u64 value;
    u64 enabled_ns;
    u64 running_ns;
};

/* Ends one reading of all counters. */
struct round_record {
    u64 final;
    u64 elapsed_ns;
    u64 user_ns;
    u64 system_ns;
};

#endif
