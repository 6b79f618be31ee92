/* Turns the kernel's records into the stream's. The caller owns the translator, which starts as
 * zeroes but for `sampler` and `output`. */
#ifndef RECORD_TRANSLATE_H
#define RECORD_TRANSLATE_H

#include "platform/target/events/events.h"
#include "platform/target/output/output.h"
#include "platform/target/record/sampler.h"

struct translator {
    struct sampler *sampler;
    struct output *output;
    bool paused; /* follows names and mappings, but takes no samples */
    u64 samples;
    u64 lost;
    u32 lost_in_rings; /* modulo 2^32, as the kernel has reported, even while paused */
    u32 dropped;       /* for the link's sake, and not yet told */
    bool throttled;

    u32 own_pid;
    struct trace_field woken_tid;
};

/* Call once the sampler is open. Emits the description. */
void translate_start(struct translator *translator);
/* Call at the start of each later piece. Emits the description, and names as they are next needed.
 */
void translate_restate(struct translator *translator);
/* Makes one pass over the rings. */
void translate_rings(struct translator *translator);
/* Tells of the samples that were dropped since the last call. */
void translate_dropped(struct translator *translator);
/* Once the events are disabled: takes what is left, and tells of what was lost at the very end. */
void translate_rest(struct translator *translator);

#endif
