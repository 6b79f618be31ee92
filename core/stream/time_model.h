/* The model of samples' times: each lane is taken to follow a timer. */
#ifndef CORE_STREAM_TIME_MODEL_H
#define CORE_STREAM_TIME_MODEL_H

#include "core/stream/head_model.h"

struct timer {
    u64 time;
    u8 surprise; /* how far off the last time was */
    u32 last_gap;
    s32 interval; /* the usual gap, and... */
    s32 lateness; /* ...how late the last sample was; both in 64ths of a microsecond */
};

/* Starts as zeroes. */
struct time_model {
    u64 time;
    struct number_model misses[8];
    struct timer timers[HEAD_LANES];
};

/* The time, in microseconds, of the sample whose head was coded last. */
u64 code_time(struct coder *coder, struct time_model *model, const struct head_model *heads,
              u64 time);

#endif
