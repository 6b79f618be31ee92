/* The options of `record` that no other command has. All zeroes is the defaults. */
#ifndef RECORD_SETTINGS_H
#define RECORD_SETTINGS_H

#include "platform/common/options.h"

enum callers { CALLERS_NONE, CALLERS_FRAME_POINTERS, CALLERS_STACK_COPIES, CALLERS_BEST };

struct record_settings {
    u32 rate;   /* in Hz; 0 if not given */
    u32 period; /* 0 if not given */
    u32 delay_ms;
    enum callers callers;
    u32 stack_size; /* of a copy; 0 if not given */
    u32 ring_size;  /* a power of two; 0 if not given */
    u32 priority;
    bool off_cpu;
    bool quiet;
};

extern const struct option_group record_options;

#endif
