/* Opens a command's events for each of its threads on each CPU, and again on CPUs that return. The
 * caller owns everything. */
#ifndef TARGET_PLACES_H
#define TARGET_PLACES_H

#include "platform/target/rings.h"
#include "platform/target/target.h"

/* Adds to the rings what one thread needs on one CPU. Returns 0 or an open_failure. */
typedef int place_opener(void *context, s32 tid, u32 cpu, struct error *error);

struct places {
    const struct target *target;
    struct rings *rings;
    place_opener *open;
    void *context;
};

/* True unless -C leaves the CPU out. */
bool places_include(const struct target *target, u32 cpu);
/* False if an event failed, or none opened. */
bool places_open(const struct places *places, struct error *error);
/* For a system-wide target: opens, disabled, the events of CPUs that have come back online, and
 * returns whether there was one. Call it at most once a second, when the rings are empty. */
bool places_follow_cpus(const struct places *places);

#endif
