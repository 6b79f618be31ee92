/* The table's derived column: CPUs utilized, GHz, instructions a cycle, miss rates and plain rates.
 * It keeps nothing of its own. */
#ifndef CORE_STAT_METRICS_H
#define CORE_STAT_METRICS_H

#include "core/stat/table.h"

/* value * times / over, in `unit`. */
struct metric {
    u64 value;
    u64 times;
    u64 over; /* 0 if there is no figure */
    unsigned decimals;
    const char *mark; /* follows the figure in columns */
    char unit[32];
};

/* Gives clocks their unit, and each event what it is measured against. */
void metrics_prepare(struct stat_table *table);
/* The figure beside `value`, which is the event's sum over the span. */
void metric_find(const struct stat_table *table, const struct stat_event *event,
                 const struct stat_span *span, u64 value, struct metric *metric);
/* The figure on a line of its own under instructions. */
void metric_find_stalls(const struct stat_table *table, const struct stat_event *event,
                        const struct stat_span *span, u64 value, struct metric *metric);

#endif
