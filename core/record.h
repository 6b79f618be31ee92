/* The records of a capture: what the board writes, and what every input becomes on the host.
 * FORMAT.md gives their meaning and order.
 *
 * Apart from a sample, a record is up to RECORD_FIELDS 64-bit numbers, a text and some bytes, so
 * one model codes them all and a reader can step over kinds that it does not know. Unused fields
 * are zero. The text and bytes belong to whoever produced the record. */
#ifndef CORE_RECORD_H
#define CORE_RECORD_H

#include "core/record_counts.h"
#include "core/record_syscalls.h"
#include "core/record_tasks.h"
#include "core/sample.h"

enum {
    RECORD_FIELDS = 8,
    RECORD_MOST_TEXT = 4096, /* with its NUL; a writer cuts longer text */
    RECORD_MOST_DATA = 32768,
    RECORD_MOST_EVENTS = 1024
};

enum record_kind {
    RECORD_SAMPLE,
    /* The description. */
    RECORD_MACHINE,
    RECORD_PROPERTY,
    RECORD_CPU,
    RECORD_EVENT,
    RECORD_EVENT_UNIT,
    RECORD_TRACE_FORMAT,
    RECORD_CPU_MAP,    /* data: cpumap_encode() */
    RECORD_THREAD_MAP, /* data: threadmap_encode() */
    RECORD_STAT_CONFIG,
    RECORD_DESCRIPTION_END,
    /* What happened. */
    RECORD_COMM,
    RECORD_FORK,
    RECORD_EXIT,
    RECORD_MAP,
    RECORD_SYMBOL,
    RECORD_VDSO,
    RECORD_SWITCH,
    RECORD_LOST,
    RECORD_THROTTLE,
    RECORD_COUNT,
    RECORD_ROUND,
    RECORD_SYSCALL,
    RECORD_END, /* the capture, or this piece of it, is complete */
    RECORD_SUMMARY,
    RECORD_KINDS
};

enum capture_content { CONTENT_SAMPLES, CONTENT_COUNTS, CONTENT_SYSCALLS };

struct machine_record {
    u64 content; /* enum capture_content */
    u64 word_size;
    u64 big_endian;
    u64 page_size;
    u64 monotonic_ns; /* one moment on the records' clock... */
    u64 wall_ns;      /* ...and since 1970; 0 if unknown */
    u64 recording;    /* the same in all pieces of one recording */
    u64 piece;
};

enum property {
    PROPERTY_ARCH, /* uname's machine */
    PROPERTY_KERNEL,
    PROPERTY_HOSTNAME,
    PROPERTY_COMMAND, /* the workload's command line */
    PROPERTY_WRITER,  /* program and version */
    PROPERTY_KINDS
};

/* The text is the value. */
struct property_record {
    u64 key;
};

struct cpu_record {
    u64 cpu;
    s64 socket;
    s64 die;
    s64 cluster;
    s64 core;
};

enum event_flags {
    EVENT_FREQUENCY = 1 << 0, /* `period` is a rate in Hz */
    EVENT_CHAINS = 1 << 1,
    EVENT_STACKS = 1 << 2,
    EVENT_EXCLUDE_USER = 1 << 3,
    EVENT_EXCLUDE_KERNEL = 1 << 4,
    EVENT_EXCLUDE_HYPERVISOR = 1 << 5,
    EVENT_UNSUPPORTED = 1 << 6,
    EVENT_OFF_CPU = 1 << 7, /* its samples mark where a thread left the CPU */
    EVENT_UNWOUND = 1 << 8  /* its chains were unwound from stack copies */
};

/* The text is the name. A later record with the same index replaces it. */
struct event_record {
    u64 index;
    u64 leader; /* the index of its group's first event; its own if ungrouped */
    u64 type;
    u64 config;
    u64 flags; /* enum event_flags */
    u64 period;
};

/* The data is the tracepoint's `format` file. */
struct trace_format_record {
    u64 event;
};

/* Stands for one event's samples since the last summaries, for a reader that skips samples. The
 * stream's writer adds it. Its time is that of the latest of them, of whichever event. */
struct summary_record {
    u64 event;
    u64 samples;
    u64 span; /* from the earliest to the latest, in ns; the stream keeps whole microseconds */
};

struct record {
    u8 kind;          /* enum record_kind */
    bool repeat;      /* restates something, for a reader that lost the original to damage */
    u64 time;         /* ns; the stream keeps whole microseconds */
    const char *text; /* a writer takes NULL as ""; a reader never gives NULL */
    const u8 *data;
    u32 data_size;
    union {
        u64 fields[RECORD_FIELDS];
        struct machine_record machine;
        struct property_record property;
        struct cpu_record cpu;
        struct event_record event;
        struct event_unit_record event_unit;
        struct trace_format_record trace_format;
        struct stat_config_record stat_config;
        struct comm_record comm;
        struct task_record task; /* fork and exit */
        struct map_record map;
        struct symbol_record symbol;
        struct vdso_record vdso;
        struct switch_record context_switch;
        struct lost_record lost;
        struct throttle_record throttle;
        struct count_record count;
        struct round_record round;
        struct syscall_record syscall;
        struct summary_record summary;
        const struct sample *sample;
    } as;
};

#endif
