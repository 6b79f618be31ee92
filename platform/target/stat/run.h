/* Runs the measurement that `stat` and `stat record` were asked for. The caller owns it, in static
 * storage. */
#ifndef TARGET_STAT_RUN_H
#define TARGET_STAT_RUN_H

#include "platform/target/output/output.h"
#include "platform/target/stat/counters.h"

struct stat_run {
    /* Settings; 0 for none. */
    u32 interval_ms;
    u32 most_intervals;
    u32 timeout_ms;
    u32 delay_ms;
    bool forever; /* one run after another, each with its table */
    struct target *target;
    struct output *output; /* opened; NULL unless recording */
    struct text *text;     /* for the table; NULL to print none */

    /* Private. */
    u64 flushed_ns;
    struct round_record round;

    struct counters counters; /* started and opened */
};

/* Releases the program and counts, as often as the table has runs, and prints. The last program may
 * still be running. */
bool stat_run(struct stat_run *run, struct error *error);

#endif
