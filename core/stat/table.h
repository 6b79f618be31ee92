/* The counts behind `stat`'s table, the same on the board and on the host: readings come in, are
 * scaled and summed into rows, and are printed in perf's layouts.
 *
 * The caller owns all memory, which starts as zeroes. It fills the public part and calls
 * stat_table_start; then, for each round, stat_table_set for each counter and stat_table_fold. */
#ifndef CORE_STAT_TABLE_H
#define CORE_STAT_TABLE_H

#include "core/event/list.h"
#include "core/fields.h"
#include "core/ratio.h"
#include "core/stat/count.h"
#include "core/threadmap.h"
#include "core/topology.h"

struct stat_event {
    /* Private. */
    bool seen;
    u8 metric;
    u16 index;
    const struct stat_event *base; /* what its derived column divides by */

    const char *name;
    const char *unit;   /* NULL for none */
    const char *cgroup; /* NULL for none */
    u64 numerator;      /* as in struct event_unit_record */
    u64 denominator;
    u32 type;
    u32 config; /* the low half: the other may name a PMU */
    u32 flags;  /* enum event_flags */
    u32 leader;
};

/* One event on one CPU for one thread. */
struct stat_cell {
    bool present;
    struct count latest;
    struct count folded;  /* `latest` at the last fold */
    struct count sum;     /* scaled, since the table was last printed */
    struct spread spread; /* of the row that this cell leads, over runs */
};

struct stat_table {
    enum aggregation aggregation;
    bool intervals;
    bool hide_zeroes; /* for every thread of a system, most of which sleep */
    u32 runs;         /* a table is due after so many rounds */
    struct layout layout;
    const char *title;
    u32 event_count;
    struct stat_event *events;
    const struct cpumap *cpus;
    const struct threadmap *threads;
    const struct topology *topology; /* a CPU that it does not know has no row */
    struct stat_cell *cells;         /* events x CPUs x threads */

    /* Since the table was last printed. */
    u32 rounds;
    u64 elapsed_ns;
    struct spread elapsed_spread;
    u64 user_ns;
    u64 system_ns;

    /* Private. */
    struct round_record last_round;
    u32 intervals_printed;
    u32 slot_count; /* threads if rows are threads, else CPUs */
    /* The slots' positions in their map, in the order of the rows. */
    u16 order[MAXIMUM(PERFLET_MOST_CPUS + 1, PERFLET_MOST_THREADS)];
};

/* The slots order[first] to order[end - 1], which share a row. */
struct stat_span {
    u32 first;
    u32 end;
};

struct stat_sum {
    struct count count;
    u32 members; /* slots that have this event; with none there is no row */
    u32 enabled; /* those of them whose clock ran: a CPU's stands while it is offline */
    struct spread *spread;
};

/* Fills in all but the cgroup. */
void stat_event_describe(struct stat_event *event, const struct event_spec *spec);
void stat_table_start(struct stat_table *table);
/* The record's positions must be in range. Returns whether this is the counter's first reading. */
bool stat_table_set(struct stat_table *table, const struct count_record *count);
/* Takes in what was counted since the last round. Returns whether a table is due. */
bool stat_table_fold(struct stat_table *table, const struct round_record *round);
/* In place of that: leaves it out. */
void stat_table_skip(struct stat_table *table, const struct round_record *round);
/* Prints what was folded since the last time, if anything was. */
void stat_table_print(struct stat_table *table, struct text *text);

/* Moves the span, which starts as zeroes, to the next row. False after the last. */
bool stat_table_next(const struct stat_table *table, struct stat_span *span);
void stat_table_sum(const struct stat_table *table, const struct stat_event *event,
                    const struct stat_span *span, struct stat_sum *sum);
/* Puts threads in descending order of the event's count; with no event, slots in their order. */
void stat_table_rank(struct stat_table *table, const struct stat_event *event);
/* The id that rows show for a CPU. */
s32 stat_table_id(const struct stat_table *table, u32 cpu_position, enum topology_level level);
/* Forgets what was folded. */
void stat_table_clear(struct stat_table *table);

#endif
