/* A list of events, and the syntax that names them: "cycles:u,{instructions,r11}:k,pmu/term=1/".
 * The caller owns the list; all zeroes is an empty one. */
#ifndef CORE_EVENT_LIST_H
#define CORE_EVENT_LIST_H

#include "core/abi.h"
#include "core/record.h"
#include "core/text.h"

enum { EVENT_LIST_MOST = 64, EVENT_MOST_NAME = 120, EVENT_MOST_UNIT = 16, EVENT_MOST_CPUS = 64 };

enum { ATTR_EXCLUDE_MODES = ATTR_EXCLUDE_USER | ATTR_EXCLUDE_KERNEL | ATTR_EXCLUDE_HV };

struct event_spec {
    u32 type;
    u32 flags;        /* the ATTR_ bits that its modifiers stand for */
    u32 leader;       /* the index of its group's first event; its own if ungrouped */
    bool modes_given; /* :u, :k or :h */
    bool cpus_only;   /* its PMU counts for CPUs or the whole chip, never for a task */
    bool absent;      /* its PMU would open it, but says that it does not count it */
    bool renamed;     /* by a name= term */
    u64 config[3];    /* config, config1 and config2 */
    /* A count times numerator over denominator is in `unit`. Both are 0 for a plain count. */
    u64 numerator;
    u64 denominator;
    char unit[EVENT_MOST_UNIT];
    char name[EVENT_MOST_NAME]; /* as typed, or as a name= term gives it */
    char cpus[EVENT_MOST_CPUS]; /* the list of CPUs that its PMU serves; "" for all */
};

/* As enum event_flags, which has the three in the same order. */
static inline u32 event_exclusions(const struct event_spec *event)
{
    return (event->flags & ATTR_EXCLUDE_MODES) / (ATTR_EXCLUDE_USER / EVENT_EXCLUDE_USER);
}

struct event_list {
    u32 count;
    struct event_spec events[EVENT_LIST_MOST];
};

/* Appends the events for a name that only the board can know: a PMU's, or tracepoints. */
typedef bool event_resolver(struct event_list *list, const char *name, struct error *error);

/* Appends the events that `text` names; after a failure the list is as it was. */
bool event_list_parse(struct event_list *list, const char *text, event_resolver *resolve,
                      struct error *error);

/* For a resolver: a new event, zero but for its name. NULL if the list is full. */
struct event_spec *event_list_append(struct event_list *list, const char *name,
                                     struct error *error);

/* Adds modifier letters to the event's name. */
void event_name_modifiers(struct event_spec *event, const char *letters, int count);

#endif
