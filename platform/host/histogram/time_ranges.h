/* Spans of time in perf's --time syntax: "START,STOP" in seconds, with either end left open and
 * spaces between several; or shares of the capture, "10%/2" or "0%-10%", with commas between. */
#ifndef HOST_TIME_RANGES_H
#define HOST_TIME_RANGES_H

#include "platform/host/profile/profile.h"

/* Both ends are inside. */
struct time_range {
    u64 start;
    u64 stop;
};

/* All zeroes holds every time. */
struct time_ranges {
    ARRAY(struct time_range) ranges; /* in ns */
    ARRAY(struct time_range) shares; /* if they were given so, in billionths of a percent */
    bool asked;                      /* about any sample */
    struct time_range seen;          /* the span of those */
    bool matched;
};

bool time_ranges_parse(struct time_ranges *times, const char *text, struct error *error);
/* Turns shares into times, by reading the inputs through. */
bool time_ranges_resolve(struct time_ranges *times, const struct profile_options *options,
                         struct error *error);
bool time_ranges_hold(struct time_ranges *times, u64 time);
void time_ranges_free(struct time_ranges *times);

#endif
