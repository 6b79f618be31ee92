/* The kernel's counters behind a table: one for each event, CPU and thread. The caller owns the
 * struct; the memory that counters_start maps lasts until the program ends. */
#ifndef TARGET_STAT_COUNTERS_H
#define TARGET_STAT_COUNTERS_H

#include "core/stat/table.h"
#include "platform/target/stat/counter.h"
#include "platform/target/target.h"

struct counters {
    u32 flags; /* ATTR_INHERIT and ATTR_ENABLE_ON_EXEC, as the caller wants them */
    struct event_list *list;
    struct counter *grid;
    struct stat_table table;
    int cgroup_fds[EVENT_LIST_MOST];
    struct stat_event described[EVENT_LIST_MOST]; /* the caller may set each one's cgroup */
};

/* Sets the table up for the target's maps. Its other settings are the caller's, made beforehand. */
bool counters_start(struct counters *counters, const struct target *target, struct error *error);
/* Opens them disabled. An event that the kernel lacks is marked so in the table. */
bool counters_open(struct counters *counters, struct error *error);
void counters_enable(struct counters *counters, bool enable);
/* Gives the totals to the table, and emits them if asked. */
void counters_read(struct counters *counters, bool recorded);
/* Opens and enables those of each CPU that is online but not being counted: the kernel does not
 * resume them after a CPU was offline. Returns whether there was any. */
bool counters_revive(struct counters *counters);
void counters_close(struct counters *counters);

#endif
