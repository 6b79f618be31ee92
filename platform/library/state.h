/* What lies in the storage of a struct perflet_counters, which the firmware owns. */
#ifndef LIBRARY_STATE_H
#define LIBRARY_STATE_H

/* The library is compiled with hidden symbols, but for these. */
#pragma GCC visibility push(default)
#include "platform/library/perflet.h"
#pragma GCC visibility pop

#include "platform/target/stat/counter.h"

struct __attribute__((may_alias)) library_state {
    s32 tid;
    bool running;
    u64 started_ns;
    u64 elapsed_ns; /* of the spans that have ended */
    struct error error;
    struct counter counters[EVENT_LIST_MOST];
    struct count at_reset[EVENT_LIST_MOST];
    struct event_list list;
};

static inline struct library_state *state_of(struct perflet_counters *counters)
{
    return (struct library_state *)counters;
}

/* Fails to compile if the public struct is too small. */
typedef char state_fits[sizeof(struct library_state) <= sizeof(struct perflet_counters) ? 1 : -1];

#endif
