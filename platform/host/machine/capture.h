/* What one capture says of itself: its machine, its events, and totals of what was read so far. */
#ifndef HOST_CAPTURE_H
#define HOST_CAPTURE_H

#include "core/record.h"
#include "platform/host/base/memory.h"

struct event {
    const char *name; /* printable */
    struct event_record as;
    const char *trace_format; /* a tracepoint's `format` file, or NULL */
    u64 samples;
    u64 period; /* summed only in a profile's events */
};

struct capture {
    const char *path;
    const char *format; /* the input format's name */
    struct machine_record machine;
    const char *properties[PROPERTY_KINDS]; /* printable; "" if absent */
    ARRAY(struct cpu_record) cpus;          /* sorted */
    ARRAY(struct event) events;
    bool described; /* the description has ended */
    bool has_gaps;  /* a part of it is damaged or missing */
    bool complete;
    u64 samples;
    u64 lost;
    u64 throttles;
    u64 first_time; /* of samples, in ns */
    u64 last_time;
};

/* Starts an empty capture. */
void capture_init(struct capture *capture, const char *path, const char *format);
/* Takes in what the record says about the capture, if anything. */
void capture_apply(struct capture *capture, const struct record *record);
/* The CPU's socket; -1 if unknown. */
s64 capture_socket(const struct capture *capture, u32 cpu);
void capture_free(struct capture *capture);

#endif
