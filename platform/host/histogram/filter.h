/* The options that narrow a profile: --comms, --pid, --tid, --cpu, --time, --dsos and --symbols.
 * A filter remembers what it turned away, so that it can say what there is when nothing matches. */
#ifndef HOST_FILTER_H
#define HOST_FILTER_H

#include "platform/common/options.h"
#include "platform/host/histogram/keyset.h"
#include "platform/host/histogram/time_ranges.h"

enum filter_kind {
    FILTER_COMM,
    FILTER_PID,
    FILTER_TID,
    FILTER_CPU,
    FILTER_DSO,
    FILTER_SYMBOL,
    FILTER_KINDS
};

struct filter_list {
    struct table wanted; /* by id or name_number(); empty if the option was not given */
    const char *first;   /* the first name wanted */
    bool matched;
    struct keyset refused;
};

/* Starts as all zeroes, which lets everything through. */
struct filter {
    struct filter_list lists[FILTER_KINDS];
    struct time_ranges times;
    bool any; /* some option was given */
};

/* Its settings are the filter. */
extern const struct option_group filter_options;

/* Call it after session_open(), with the session's options: --time in percent reads the input once
 * more for its span. */
bool filter_prepare(struct filter *filter, const struct profile_options *options,
                    struct error *error);
/* --cpu and --time. As in perf, samples that fail this are no part of any total. */
bool filter_range(struct filter *filter, const struct profile_sample *sample);
/* --comms, --pid and --tid. */
bool filter_thread(struct filter *filter, const struct profile_sample *sample);
/* --dsos and --symbols. `function` is interned, or NULL for an address with no name. */
bool filter_code(struct filter *filter, const struct dso *dso, const char *function);
/* Why nothing passed, and what is there instead. */
void filter_explain(const struct filter *filter, struct error *error);
void filter_free(struct filter *filter);

static inline bool filter_has(const struct filter *filter, enum filter_kind kind)
{
    return filter->lists[kind].wanted.count != 0;
}

static inline bool filter_has_times(const struct filter *filter)
{
    return filter->times.ranges.count || filter->times.shares.count;
}

#endif
