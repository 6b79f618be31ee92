#include "platform/target/events/probe.h"

#include <errno.h>
#include <string.h>

#include "arch/board.h"
#include "platform/target/events/explain.h"
#include "platform/target/files.h"

enum { STACK_COPIES = PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER };

/* Some bits of one of the attr's words. */
struct feature {
    u8 word_at;
    u8 shift;
    u8 bits;
};

#define SAMPLE_WORD offsetof(struct perf_event_attr, sample_type)
#define FORMAT_WORD offsetof(struct perf_event_attr, read_format)
#define FLAGS_WORD offsetof(struct perf_event_attr, flags)

/* What came after Linux 3.2, and can be done without. */
static const struct feature features[] = {
    {FORMAT_WORD, 0, PERF_FORMAT_LOST},
    {FLAGS_WORD, 32, ATTR_BUILD_ID >> 32},
    {FLAGS_WORD, 20, ATTR_CONTEXT_SWITCH >> 20},
    {FLAGS_WORD, 20, ATTR_USE_CLOCKID >> 20},
    {FLAGS_WORD, 20, ATTR_COMM_EXEC >> 20},
    {FLAGS_WORD, 20, ATTR_MMAP2 >> 20},
    {FLAGS_WORD, 20, (ATTR_EXCLUDE_CALLCHAIN_KERNEL | ATTR_EXCLUDE_CALLCHAIN_USER) >> 20},
    {SAMPLE_WORD, 12, PERF_SAMPLE_IDENTIFIER >> 12},
    {SAMPLE_WORD, 12, STACK_COPIES >> 12}};

static const struct event_place this_thread = {.cpu = -1, .group_fd = -1};

int probe_open(const struct perf_event_attr *attr, const struct event_place *place)
{
    int fd = board_event_open(attr, place->pid, place->cpu, place->group_fd, place->flags);
    if (fd < 0)
        return fd;
    board_event_close(fd);
    return 0;
}

/* The event that every kernel has, and that asks for the least privilege. */
static void make_plainest(struct perf_event_attr *attr)
{
    memset(attr, 0, sizeof *attr);
    attr->type = PERF_TYPE_SOFTWARE;
    attr->flags = ATTR_DISABLED | ATTR_EXCLUDE_KERNEL;
}

static u64 *word_of(struct perf_event_attr *attr, const struct feature *feature)
{
    return (u64 *)((u8 *)attr + feature->word_at);
}

/* An old kernel wants zeroes in the fields that it does not know. */
static void copy_dependent_fields(struct perf_event_attr *to, const struct perf_event_attr *from)
{
    to->clockid = to->flags & ATTR_USE_CLOCKID ? from->clockid : 0;
    to->sample_regs_user = to->sample_type & STACK_COPIES ? from->sample_regs_user : 0;
    to->sample_stack_user = to->sample_type & STACK_COPIES ? from->sample_stack_user : 0;
}

bool probe_drop_features(struct perf_event_attr *attr, bool learn)
{
    static bool refused[LENGTH_OF(features)];
    bool changed = false;
    for (unsigned i = 0; i < LENGTH_OF(features); i++) {
        struct perf_event_attr trial;
        u64 used = *word_of(attr, &features[i]) & (u64)features[i].bits << features[i].shift;
        make_plainest(&trial);
        if (used && learn && !probe_open(&trial, &this_thread)) {
            *word_of(&trial, &features[i]) |= used;
            copy_dependent_fields(&trial, attr);
            int result = probe_open(&trial, &this_thread);
            refused[i] = result != 0;
        }
        if (used && refused[i]) {
            *word_of(attr, &features[i]) ^= used;
            changed = true;
        }
    }
    copy_dependent_fields(attr, attr);
    return changed;
}

bool probe_lower_rate(struct perf_event_attr *attr)
{
    struct perf_event_attr trial;
    make_plainest(&trial);
    trial.flags |= ATTR_FREQ;
    trial.sample_period = attr->sample_period;
    if (!(attr->flags & ATTR_FREQ) || attr->sample_period < 2 ||
        probe_open(&trial, &this_thread) != -EINVAL)
        return false;
    u32 limit = (u32)file_number(-1, "/proc/sys/kernel/perf_event_max_sample_rate");
    attr->sample_period = limit && limit < attr->sample_period ? limit : attr->sample_period / 2;
    return true;
}

static bool is_denial(int result)
{
    return result == -EACCES || result == -EPERM;
}

/* Why not even the plainest event opens. */
static enum cause cause_of_none(int result)
{
    enum { ABSENT = -9, STRICTEST_UPSTREAM = 2 };
    int paranoid = file_number(ABSENT, "/proc/sys/kernel/perf_event_paranoid");
    if (result == -EMFILE || result == -ENFILE)
        return CAUSE_DESCRIPTORS;
    if (result == -EACCES && (paranoid > STRICTEST_UPSTREAM || paranoid == ABSENT))
        return CAUSE_NO_EVENTS_FOR_USER;
    return is_denial(result) || paranoid != ABSENT ? CAUSE_FILTERED : CAUSE_NO_PERF_EVENTS;
}

/* Why this event does not open where the plainest does. Each step asks for less. */
static enum cause cause_of_unsupported(const struct perf_event_attr *attr,
                                       const struct event_place *place)
{
    struct perf_event_attr trial = *attr;
    struct event_place alone = *place;
    alone.group_fd = -1;
    if (!probe_open(&trial, &alone))
        return CAUSE_BAD_GROUP;
    trial.flags &= ~(u64)ATTR_PRECISE_IP;
    if (!probe_open(&trial, &alone))
        return CAUSE_NO_PRECISION;
    trial.flags &= ~(u64)ATTR_FREQ;
    trial.sample_period = 0;
    if (!probe_open(&trial, &alone))
        return CAUSE_NO_INTERRUPT;
    trial.flags &=
        ~(u64)(ATTR_EXCLUDE_MODES | ATTR_EXCLUDE_IDLE | ATTR_EXCLUDE_HOST | ATTR_EXCLUDE_GUEST);
    int filtered = probe_open(attr, &alone);
    int unfiltered = probe_open(&trial, &alone);
    if (!unfiltered || (unfiltered == -EACCES && filtered != -ENOENT && filtered != -ENODEV))
        return CAUSE_NO_MODE_FILTER;
    if (attr->type > PERF_TYPE_RAW || attr->type == PERF_TYPE_SOFTWARE)
        return CAUSE_NO_SUCH_EVENT;
    trial.type = PERF_TYPE_HARDWARE;
    trial.config = PERF_COUNT_HW_CPU_CYCLES;
    trial.flags |= attr->flags & ATTR_EXCLUDE_MODES;
    return probe_open(&trial, &alone) ? CAUSE_NO_PMU : CAUSE_NO_SUCH_EVENT;
}

enum open_failure probe_failure(const struct perf_event_attr *attr, const struct event_place *place,
                                int result, struct error *error)
{
    struct perf_event_attr plainest;
    struct event_place alone = *place;
    alone.group_fd = -1;
    make_plainest(&plainest);
    int anywhere = probe_open(&plainest, &this_thread);
    int there = probe_open(&plainest, &alone);

    if (anywhere) {
        explain(error, cause_of_none(anywhere));
    } else if (is_denial(there)) {
        explain(error, place->pid < 0 || place->flags ? CAUSE_NO_CPUS_FOR_USER : CAUSE_NOT_OWNER);
    } else if (there == -ESRCH || there == -ENODEV || result == -ESRCH) {
        explain(error, CAUSE_GONE);
        return OPEN_GONE;
    } else if (there || result == -ENOMEM || result == -EBUSY) {
        error_set(error, "%s", strerror(-result));
    } else if (is_denial(result) && attr->type == PERF_TYPE_TRACEPOINT) {
        explain(error, CAUSE_NO_TRACING_FOR_USER);
    } else if (result == -EACCES) {
        explain(error, CAUSE_NO_KERNEL_FOR_USER);
    } else {
        explain(error, cause_of_unsupported(attr, place));
        return OPEN_UNSUPPORTED;
    }
    return OPEN_FAILED;
}
