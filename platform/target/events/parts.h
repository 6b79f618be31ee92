/* Which PMU takes an event, on a machine with several kinds of core. */
#ifndef TARGET_PARTS_H
#define TARGET_PARTS_H

#include "platform/target/events/events.h"

/* Sets the attr's type and config for that place. False if its PMU has no such event. */
bool event_choose_pmu(const struct event_list *list, unsigned index,
                      const struct event_place *place, struct perf_event_attr *attr);

#endif
