/* The scripted kernel's perf_event_open, and its files. */
#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>

#include "tests/kernel/script.h"

enum { LITTLE_PMU = 8, BIG_PMU = 9, COUNTERS = 2, NEWEST = 9999, MOST_DESCRIPTORS = 4096 };
enum { ARM_CYCLES = 0x11 };

/* The hardware events in the group that each descriptor leads. */
static u8 counters_taken[MOST_DESCRIPTORS];

static bool pmu_is(const char *kind)
{
    const char *pmu = getenv("KERNEL_PMU");
    return !strcmp(pmu ? pmu : "none", kind);
}

static bool before(int version)
{
    return script_number("KERNEL_VERSION", NEWEST) < version;
}

static int refusal_by_version(const struct perf_event_attr *attr)
{
    static const struct {
        int since;
        u64 flags;
        u64 sample_type;
        u64 read_format;
    } features[] = {{307, ATTR_EXCLUDE_CALLCHAIN_KERNEL | ATTR_EXCLUDE_CALLCHAIN_USER,
                     PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER, 0},
                    {312, 0, PERF_SAMPLE_IDENTIFIER, 0},
                    {316, ATTR_MMAP2 | ATTR_COMM_EXEC, 0, 0},
                    {401, ATTR_USE_CLOCKID, 0, 0},
                    {403, ATTR_CONTEXT_SWITCH, 0, 0},
                    {406, ATTR_WRITE_BACKWARD, 0, 0},
                    {512, ATTR_BUILD_ID, 0, 0},
                    {600, 0, 0, PERF_FORMAT_LOST}};
    if (before(307) && (attr->sample_regs_user || attr->sample_stack_user || attr->clockid))
        return -E2BIG;
    if (before(408) && attr->sample_max_stack)
        return -E2BIG;
    for (size_t i = 0; i < LENGTH_OF(features); i++)
        if (before(features[i].since) &&
            (attr->flags & features[i].flags || attr->sample_type & features[i].sample_type ||
             attr->read_format & features[i].read_format))
            return -EINVAL;
    if (before(413) && attr->flags & ATTR_INHERIT && attr->read_format & PERF_FORMAT_GROUP)
        return -EINVAL;
    if (before(312) && attr->type == PERF_TYPE_SOFTWARE && attr->config >= PERF_COUNT_SW_DUMMY)
        return -ENOENT;
    return 0;
}

static int refusal_by_settings(const struct perf_event_attr *attr, int pid)
{
    const char *always = getenv("KERNEL_ERRNO");
    long long paranoid = script_number("KERNEL_PARANOID", -1);
    if (always)
        return strcmp(always, "ENOSYS") != 0 ? -EPERM : -ENOSYS;
    if (paranoid > 2 || (paranoid > 1 && !(attr->flags & ATTR_EXCLUDE_KERNEL)) ||
        (paranoid > 0 && pid < 0))
        return -EACCES;
    if (paranoid > 1 && attr->sample_type & PERF_SAMPLE_CALLCHAIN &&
        !(attr->flags & ATTR_EXCLUDE_CALLCHAIN_KERNEL))
        return -EACCES;
    if (paranoid >= 0 && attr->sample_type & PERF_SAMPLE_RAW)
        return -EPERM;
    if (getenv("KERNEL_NO_STACKS") && attr->sample_type & PERF_SAMPLE_REGS_USER)
        return -EINVAL;
    if (getenv("KERNEL_NO_STACKS") && attr->sample_type & PERF_SAMPLE_STACK_USER)
        return -ENOSYS;
    if (attr->flags & ATTR_FREQ && attr->sample_period > (u64)script_number("KERNEL_RATE", 100000))
        return -EINVAL;
    return 0;
}

/* Binds the event to the CPU of its PMU, as the kernel would choose that. */
static int choose_cluster(struct perf_event_attr *attr, int *cpu)
{
    u32 pmu = attr->type > PERF_TYPE_BREAKPOINT ? attr->type : 0;
    if (attr->type == PERF_TYPE_HARDWARE || attr->type == PERF_TYPE_HW_CACHE) {
        pmu = before(606) ? 0 : (u32)(attr->config >> PERF_PMU_TYPE_SHIFT);
        /* An old kernel looks at no more of a cache event than its three bytes. */
        if (pmu || attr->type == PERF_TYPE_HW_CACHE)
            attr->config = (u32)attr->config;
    }
    if (!pmu)
        pmu = *cpu == 1 ? BIG_PMU : LITTLE_PMU;
    if (*cpu >= 0 && pmu != LITTLE_PMU + (u32)*cpu)
        return -ENOENT;
    *cpu = (int)pmu - LITTLE_PMU;
    return 0;
}

/* Turns a hardware event into the software event that stands for it. */
static int stand_in(struct perf_event_attr *attr, int *cpu)
{
    bool generic = attr->type == PERF_TYPE_HARDWARE;
    if (pmu_is("none") || (pmu_is("big-little") && choose_cluster(attr, cpu)))
        return -ENOENT;
    if (generic && attr->config > PERF_COUNT_HW_REF_CPU_CYCLES)
        return -EINVAL;
    if (generic ? attr->config > PERF_COUNT_HW_INSTRUCTIONS
                : attr->type == PERF_TYPE_HW_CACHE && attr->config != PERF_COUNT_HW_CACHE_L1D)
        return -ENOENT;
    if (pmu_is("no-exclude") &&
        attr->flags & (ATTR_EXCLUDE_USER | ATTR_EXCLUDE_KERNEL | ATTR_EXCLUDE_HV |
                       ATTR_EXCLUDE_IDLE | ATTR_EXCLUDE_HOST | ATTR_EXCLUDE_GUEST))
        return before(400) ? -EPERM : before(500) ? -EOPNOTSUPP : -EINVAL;
    if (attr->flags & ATTR_PRECISE_IP || (pmu_is("no-interrupt") && attr->sample_period))
        return -EOPNOTSUPP;

    if (pmu_is("silent") ||
        (*cpu < 0 ? sched_getcpu() : *cpu) == script_number("KERNEL_SILENT", -1)) {
        attr->sample_period = 0;
        attr->flags &= ~(u64)ATTR_FREQ;
    }
    bool cycles = generic ? attr->config == PERF_COUNT_HW_CPU_CYCLES : attr->config == ARM_CYCLES;
    attr->type = PERF_TYPE_SOFTWARE;
    attr->config = cycles ? PERF_COUNT_SW_TASK_CLOCK : PERF_COUNT_SW_PAGE_FAULTS;
    return 0;
}

static void log_open(const struct perf_event_attr *attr, int cpu)
{
    const char *path = getenv("KERNEL_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (log) {
        fprintf(log, "%u %#llx %#llx %#llx %d\n", attr->type, attr->config, attr->config1,
                attr->flags, cpu);
        fclose(log);
    }
}

int board_event_open(const struct perf_event_attr *attr, int pid, int cpu, int group_fd, u32 flags)
{
    struct perf_event_attr real = *attr;
    bool hardware = attr->type != PERF_TYPE_SOFTWARE && attr->type != PERF_TYPE_TRACEPOINT;
    int real_cpu = cpu;
    int refusal = refusal_by_settings(attr, pid);
    if (!refusal)
        refusal = refusal_by_version(attr);
    if (!refusal && hardware)
        refusal = stand_in(&real, &real_cpu);
    if (!refusal && hardware && group_fd >= 0 &&
        counters_taken[group_fd % MOST_DESCRIPTORS]++ >= COUNTERS)
        refusal = -EINVAL;
    if (refusal)
        return refusal;
    int fd = real_event_open(&real, pid, real_cpu, group_fd, flags);
    if (fd >= 0) {
        counters_taken[fd % MOST_DESCRIPTORS] = hardware;
        log_open(attr, cpu);
    }
    return fd;
}

static bool is_hidden(const char *path)
{
    for (const char *start = getenv("KERNEL_HIDE"); start && *start; start += *start == ':') {
        size_t length = strcspn(start, ":");
        if (!strncmp(path, start, length))
            return true;
        start += length;
    }
    return false;
}

int board_file_open(const char *path)
{
    char own[1024];
    const char *folder = getenv("KERNEL_FILES");
    snprintf(own, sizeof own, "%s%s", folder ? folder : "/nonexistent", path);
    int fd = real_file_open(own);
    if (fd != -ENOENT || is_hidden(path))
        return fd;
    return real_file_open(path);
}
