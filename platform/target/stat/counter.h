/* One event counting in one place, on every kind of core. Its total carries on when it is closed
 * and opened again. The caller owns counters, as an array in the order of the event list; all
 * zeroes is a closed one. */
#ifndef TARGET_STAT_COUNTER_H
#define TARGET_STAT_COUNTER_H

#include "core/cpumap.h"
#include "core/stat/count.h"
#include "platform/target/events/events.h"

struct counter {
    bool supported; /* it has opened, or would have, had its thread not ended */
    /* It follows a thread but exists on only some kinds of core. Scaling would credit it with the
     * time on the others. */
    bool unscaled;
    u8 parts;
    u8 leading;                /* a bit for each part that leads its group */
    int fds[EVENT_MOST_PARTS]; /* negative for a kind of core that lacks the event */
    struct count earlier;      /* from descriptors now closed */
    struct count total;
};

/* Opens counters[event], disabled, with those ATTR_ flags. An event that the kernel lacks and a
 * place that has gone are no failures. */
bool counter_open(struct counter *counters, struct event_list *list, u32 event,
                  struct event_place place, u32 flags, struct error *error);
/* Reads its total. False if there is no reading; the total then stays. */
bool counter_update(struct counter *counter);

/* For a range of counters. */
void counter_enable(struct counter *counter, const struct counter *end, bool enable);
void counter_close(struct counter *first, struct counter *end);

#endif
