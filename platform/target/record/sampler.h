/* The recorder's events, open on each CPU and kept working. The caller owns the sampler, which is
 * large and starts as zeroes but for `settings`, `events` and `places.target`. */
#ifndef RECORD_SAMPLER_H
#define RECORD_SAMPLER_H

#include "core/event/list.h"
#include "platform/target/places.h"
#include "platform/target/record/settings.h"

/* What an event is for. The first two are in the description, and come first in the list. */
enum role {
    ROLE_SAMPLES,
    ROLE_OFF_CPU,
    ROLE_WAKE_UPS,
    /* A clock, last in the list. It stands by in case the default event proves silent, and on a CPU
     * that no other event serves it counts, so that forks and mappings there are seen. */
    ROLE_SPARE
};

/* An event's tag in the rings is its index, but for a spare that only counts. */
enum { TAG_COUNTING = EVENT_LIST_MOST };

struct sampled_event {
    u8 role;
    bool by_rate;
    u32 sample_type;
    u32 period;
};

struct sampler {
    struct record_settings settings; /* once open, with what was chosen for what was not given */
    struct places places;
    u32 described;                    /* how many events are */
    bool has_clock;                   /* records are timed on clock_now() */
    bool standing_by;                 /* the spare can still take over */
    bool spare_samples;               /* it has, in place of the first event */
    struct board_registers registers; /* those that samples hold */
    struct sampled_event sampled[EVENT_LIST_MOST];
    struct event_list events;
    bool has_samples[PERFLET_MOST_CPUS]; /* of the first event */
    struct rings rings;
};

/* Opens everything, disabled, and says what it had to do without. `slow_link` lowers the default
 * rate to what a serial console carries. */
bool sampler_open(struct sampler *sampler, bool slow_link, struct error *error);
void sampler_describe(const struct sampler *sampler);
void sampler_control(const struct sampler *sampler, enum event_control control);

/* Each of these needs the rings to have just been emptied. */
/* Says so if the default event has counted far without a sample on some CPU, and if the recording
 * goes on moves to the spare. */
void sampler_check_silence(struct sampler *sampler, bool goes_on);
/* Follows CPUs that go offline and come back; true if one has, and records were missed. Call it
 * no more than once a second. */
bool sampler_check_cpus(struct sampler *sampler);

#endif
