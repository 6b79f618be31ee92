/* Samples as text, in the layout of `perf script`. A location's text is kept for reuse. */
#ifndef HOST_SCRIPT_TEXT_H
#define HOST_SCRIPT_TEXT_H

#include <stdio.h>

#include "platform/host/output/bytes.h"
#include "platform/host/output/trace_text.h"
#include "platform/host/profile/profile.h"
#include "platform/host/symbols/symbols.h"

enum script_field {
    SCRIPT_COMM = 1 << 0,
    SCRIPT_PID = 1 << 1,
    SCRIPT_TID = 1 << 2,
    SCRIPT_CPU = 1 << 3,
    SCRIPT_MISC = 1 << 4,
    SCRIPT_TIME = 1 << 5,
    SCRIPT_PERIOD = 1 << 6,
    SCRIPT_EVENT = 1 << 7,
    SCRIPT_TRACE = 1 << 8,
    SCRIPT_IP = 1 << 9,
    SCRIPT_SYM = 1 << 10,
    SCRIPT_SYMOFF = 1 << 11,
    SCRIPT_DSO = 1 << 12,
    SCRIPT_SRCLINE = 1 << 13,
    SCRIPT_CALLERS = 1 << 14, /* the address is the first of a stack */
    SCRIPT_UNWOUND = 1 << 15  /* its return addresses show as the calls before them */
};

enum { SCRIPT_OF_CODE = SCRIPT_IP | SCRIPT_SYM | SCRIPT_SYMOFF | SCRIPT_DSO };

/* A sample that has outlived the pipeline's next step; its `recorded` is not used. */
struct script_sample {
    struct profile_sample sample;
    u64 ip;
    u32 raw_at; /* for the caller */
    u16 raw_size;
    u8 mode;
};

struct script_span {
    u32 at;
    u32 size;
    u32 fields; /* those that it was made for; 0 if it was not */
};

/* Starts as all zeroes but for the first group of members. */
struct script_text {
    FILE *out;
    const struct profile *profile;
    struct symbols *symbols;
    u32 most_frames;
    bool inlined;
    bool mangled;
    bool nanoseconds;
    bool whole_paths;
    bool keeps_frames;

    byte_array line;
    byte_array frames;
    ARRAY(struct script_span) spans;         /* in `frames`, by location */
    ARRAY(struct trace_printer) tracepoints; /* by event */
    ARRAY(const char *) paths;               /* printable, by dso number; NULL until needed */
    size_t event_width;
};

void script_print(struct script_text *text, const struct script_sample *sample, u32 fields,
                  const u8 *raw);
/* False once a write has failed. */
bool script_flush(struct script_text *text);
void script_text_free(struct script_text *text);

#endif
