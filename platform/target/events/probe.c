#include "platform/target/events/probe.h"

#include <errno.h>
#include <string.h>

#include "arch/board.h"
#include "platform/target/events/explain.h"
#include "platform/target/files.h"

enum { STACK_COPIES = PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER };

/* Some bits of one of the attr's words. */
struct feature {
    u32 word_at;
    u32 bits;
};

#define SAMPLE_WORD offsetof(struct perf_event_attr, sample_type)
#define FORMAT_WORD offsetof(struct perf_event_attr, read_format)
#define FLAGS_WORD offsetof(struct perf_event_attr, flags)

/* What came after Linux 3.2, and can be done without. */
static const struct feature features[] = {
    {FORMAT_WORD, PERF_FORMAT_LOST}, {FLAGS_WORD, ATTR_CONTEXT_SWITCH},
    {FLAGS_WORD, ATTR_USE_CLOCKID},  {FLAGS_WORD, ATTR_COMM_EXEC},
    {FLAGS_WORD, ATTR_MMAP2},        {FLAGS_WORD, ATTR_EXCLUDE_CALLCHAIN_USER},
    {SAMPLE_WORD, STACK_COPIES}};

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
        u32 used = (u32)*word_of(attr, &features[i]) & features[i].bits;
        make_plainest(&trial);
        if (used && learn && !probe_open(&trial, &this_thread)) {
            *word_of(&trial, &features[i]) |= used;
            copy_dependent_fields(&trial, attr);
            refused[i] = probe_open(&trial, &this_thread) != 0;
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
                                       const struct event_place *alone, int result)
{
    struct perf_event_attr trial = *attr;
    if (!probe_open(&trial, alone))
        return CAUSE_BAD_GROUP;
    trial.flags &= ~(u64)ATTR_PRECISE_IP;
    if (!probe_open(&trial, alone))
        return CAUSE_NO_PRECISION;
    trial.flags &= ~(u64)ATTR_FREQ;
    trial.sample_period = 0;
    if (!probe_open(&trial, alone))
        return CAUSE_NO_INTERRUPT;
    trial.flags &=
        ~(u64)(ATTR_EXCLUDE_MODES | ATTR_EXCLUDE_IDLE | ATTR_EXCLUDE_HOST | ATTR_EXCLUDE_GUEST);
    int unfiltered = probe_open(&trial, alone);
    if (!unfiltered || (unfiltered == -EACCES && result != -ENOENT && result != -ENODEV))
        return CAUSE_NO_MODE_FILTER;
    if (attr->type > PERF_TYPE_RAW || attr->type == PERF_TYPE_SOFTWARE)
        return CAUSE_NO_SUCH_EVENT;
    trial.type = PERF_TYPE_HARDWARE;
    trial.config = PERF_COUNT_HW_CPU_CYCLES;
    trial.flags |= attr->flags & ATTR_EXCLUDE_MODES;
    return probe_open(&trial, alone) ? CAUSE_NO_PMU : CAUSE_NO_SUCH_EVENT;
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

    enum open_failure failure = OPEN_FAILED;
    enum cause cause = CAUSE_NO_KERNEL_FOR_USER;
    if (anywhere) {
        cause = cause_of_none(anywhere);
    } else if (is_denial(there)) {
        cause = place->pid < 0 || place->flags ? CAUSE_NO_CPUS_FOR_USER : CAUSE_NOT_OWNER;
    } else if (there == -ESRCH || there == -ENODEV || result == -ESRCH) {
        cause = CAUSE_GONE;
        failure = OPEN_GONE;
    } else if (there || result == -ENOMEM || result == -EBUSY) {
        error_set(error, "%s", strerror(-result));
        return OPEN_FAILED;
    } else if (is_denial(result) && attr->type == PERF_TYPE_TRACEPOINT) {
        cause = CAUSE_NO_TRACING_FOR_USER;
    } else if (result != -EACCES) {
        cause = cause_of_unsupported(attr, &alone, result);
        failure = OPEN_UNSUPPORTED;
    }
    explain(error, cause);
    return failure;
}
