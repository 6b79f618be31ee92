/* What the commands that summarise share: passing a session's samples through a filter into a
 * tally, and saying why there were none. */
#ifndef HOST_READING_H
#define HOST_READING_H

#include "platform/host/commands/session.h"
#include "platform/host/histogram/filter.h"
#include "platform/host/histogram/tally.h"

/* Starts as all zeroes but for `filter` and the tally's fields and quantum. */
struct reading {
    struct session session;
    struct filter *filter;
    struct tally tally;
    bool names_follow; /* the tally will be named, so that can be prepared meanwhile */
    /* For each event, its samples within --cpu and --time: the whole of a percentage. */
    ARRAY(struct weight) wholes;
};

/* Overrules `untimed` if the tally or the filter needs times. False after a message;
 * reading_close() follows either way. */
bool reading_open(struct reading *reading);
/* Adds the sample to the whole if it is within the range; true if it passes all the filters that
 * need no symbols. */
bool reading_admit(struct reading *reading, const struct profile_sample *sample,
                   struct weight weight);
/* Takes in one more sample, counting it `scale` times. False at the end. */
bool reading_next(struct reading *reading, u64 scale);
struct weight reading_whole(const struct reading *reading, u32 event);
/* Whether any event was recorded with its callers. */
bool reading_has_callers(const struct reading *reading);
/* For when there is nothing to show: says why, and returns the exit status. */
int reading_explain_nothing(const struct reading *reading);
/* As session_close(). */
int reading_close(struct reading *reading, int status);

#endif
