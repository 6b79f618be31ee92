/* Samples this thread for a moment, to see what really comes out. */
#ifndef TARGET_TRIAL_H
#define TARGET_TRIAL_H

#include "platform/target/events/events.h"

enum { TRIAL_WORDS = 8 };

/* Gives the start of the first sample, from its header on; else says why there is none. */
bool trial_sample(struct event_list *list, unsigned index, struct perf_event_attr *attr,
                  u64 sample[TRIAL_WORDS], struct error *error);

#endif
