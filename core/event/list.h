/* A list of events, and the syntax that names them: "cycles:u,{instructions,r11}:k,pmu/term=1/".
 * The caller owns the list; all zeroes is an empty one. */
#ifndef CORE_EVENT_LIST_H
#define CORE_EVENT_LIST_H

#include "core/abi.h"
#include "core/text.h"

enum { EVENT_LIST_MOST = 64, EVENT_MOST_NAME = 96, EVENT_MOST_UNIT = 16 };

enum { ATTR_EXCLUDE_MODES = ATTR_EXCLUDE_USER | ATTR_EXCLUDE_KERNEL | ATTR_EXCLUDE_HV };

struct event_spec {
    u32 type;
    u32 flags;        /* the ATTR_ bits that its modifiers stand for */
    u64 config[3];    /* config, config1 and config2 */
    u32 leader;       /* the index of its group's first event; its own if ungrouped */
    bool modes_given; /* :u, :k or :h */
    bool cpus_only;   /* its PMU counts for CPUs or the whole chip, never for a task */
    /* A count times numerator over denominator is in `unit`. Both are 0 for a plain count. */
    u64 numerator;
    u64 denominator;
    char unit[EVENT_MOST_UNIT];
    char name[EVENT_MOST_NAME]; /* as typed, or as a name= term gives it */
    char cpus[32];              /* the list of CPUs that its PMU serves; "" for all */
};

struct event_list {
    u32 count;
    struct event_spec events[EVENT_LIST_MOST];
};

#endif
