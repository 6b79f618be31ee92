/* Events as the commands use them: chosen by name, opened on whatever kernel this is, and read.
 * The caller owns the list. */
#ifndef TARGET_EVENTS_H
#define TARGET_EVENTS_H

#include "core/event/names.h"
#include "platform/common/options.h"

/* -e; its settings are a struct event_list. */
extern const struct option_group event_options;

/* Appends the events that `text` names. */
bool events_add(struct event_list *list, const char *text, struct error *error);

/* Gives the name of every event that this board may have. */
void event_names(name_visitor *visit, void *context);

enum { EVENT_MOST_PARTS = 4 };

/* How many descriptors the event takes on `cpu`: 0 if its PMU does not serve that CPU, else 1. On
 * any CPU (-1) it takes one for each kind of core. It is the same for every event of a group. */
unsigned event_parts(const struct event_list *list, unsigned index, int cpu);

struct event_place {
    int pid;
    int cpu;
    int group_fd;  /* the leader's descriptor for the same place and part, or -1 */
    unsigned part; /* below event_parts() */
    u32 flags;     /* PERF_FLAG_PID_CGROUP */
};

enum open_failure {
    OPEN_FAILED = -1,
    OPEN_UNSUPPORTED = -2, /* this event cannot count or sample here; another might */
    OPEN_GONE = -3         /* the thread has ended, or the CPU is offline */
};

/* Returns a descriptor, or an open_failure with the cause and the remedy.
 *
 * `attr` brings what the caller wants beyond the event itself (flags, sample_type, period...) and
 * on success holds what the kernel took. Features that this kernel refuses are dropped: switches,
 * the clock, mmap2, comm_exec, ATTR_EXCLUDE_CALLCHAIN_USER, registers with stacks, and
 * PERF_FORMAT_LOST. The rate is lowered to the kernel's limit. A user who may not see the kernel
 * gets ATTR_EXCLUDE_KERNEL, and the event's name gets ":u". */
int event_open(struct event_list *list, unsigned index, const struct event_place *place,
               struct perf_event_attr *attr, struct error *error);

/* Whether the list's first event opens there, on any kind of core. */
bool event_opens(struct event_list *list, int pid, int cpu, struct perf_event_attr *attr,
                 struct error *error);

/* event_open() sets read_format for this; add PERF_FORMAT_LOST beforehand to have `lost`. */
struct event_reading {
    u64 value;
    u64 enabled_ns;
    u64 running_ns;
    u64 id; /* as in its samples */
    u64 lost;
};

/* Reads an event's parts as one counter: values and running times add up, and the enabled time is
 * the longest. False if there is no reading, as for a pinned event that lost its counter; one part
 * then reads as zeroes. */
bool event_read(const int *fds, unsigned parts, struct event_reading *reading);

/* Runs this thread for a few periods of a hardware event, to see whether it really yields samples.
 * If not, says why. */
bool event_interrupts(struct event_list *list, unsigned index, struct error *error);

/* Where a field lies in a tracepoint's raw data. */
struct trace_field {
    u32 offset;
    u32 size;
};

bool event_field(const struct event_spec *tracepoint, const char *name, struct trace_field *field);
/* The field's value, sign-extended; 0 if the data is too short. */
s64 trace_field_value(const struct trace_field *field, const u8 *raw, u32 raw_size);

#endif
