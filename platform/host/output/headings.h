/* What `report` says about a capture apart from its entries, in perf's words where it has them. */
#ifndef HOST_HEADINGS_H
#define HOST_HEADINGS_H

#include <stdio.h>

#include "platform/host/histogram/tally.h"

/* The events that share a table. */
struct event_group {
    ARRAY(u32) events;
    bool recorded; /* as a group, rather than put together by --group */
};

void heading_print_capture(FILE *out, const struct capture *capture);
/* Lost samples and throttling, over all captures. */
void heading_print_losses(FILE *out, const struct profile *profile);
/* `wholes` has a weight for each of the group's events. */
void heading_print_group(FILE *out, const struct profile *profile, const struct event_group *group,
                         const struct weight *wholes);
/* `records` counts each enum record_kind but samples. */
void heading_print_stats(FILE *out, const struct profile *profile, const u64 *records);

#endif
