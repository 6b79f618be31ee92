/* Trial opens. The kernel's errors say little, so we learn what it takes, and why it refused
 * something, by asking again with one thing changed. */
#ifndef TARGET_PROBE_H
#define TARGET_PROBE_H

#include "platform/target/events/events.h"

/* Opens and closes; returns 0 or the negated errno. */
int probe_open(const struct perf_event_attr *attr, const struct event_place *place);

/* Takes out of `attr` what this kernel is known to refuse. With `learn`, first tries each of the
 * features in it. Returns whether it changed. */
bool probe_drop_features(struct perf_event_attr *attr, bool learn);
/* Lowers the attr's rate if the kernel refuses it. Returns whether it changed. */
bool probe_lower_rate(struct perf_event_attr *attr);

/* Why the kernel gave `result` for this attr and place. */
enum open_failure probe_failure(const struct perf_event_attr *attr, const struct event_place *place,
                                int result, struct error *error);

#endif
