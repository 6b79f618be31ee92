#include "platform/target/record/sampler.h"

#include <time.h>

#include "platform/common/message.h"
#include "platform/target/clock.h"
#include "platform/target/description.h"
#include "platform/target/events/events.h"
#include "platform/target/events/explain.h"

enum { DEFAULT_RATE = 997, SMALLEST_DEFAULT_RING = 512 << 10, LARGEST_DEFAULT_RING = 4 << 20 };
enum { DEFAULT_COPY_WORDS = 2048, COPIES_IN_A_RING = 256 };
/* Samples a second, over all CPUs, that a serial console carries. */
enum { LINK_FLAT_RATE = 997, LINK_CHAINS_RATE = 499, LINK_COPIES_RATE = 47 };
/* A working counter gives its first sample long before this count. */
enum { SILENT_COUNT = 20 * 1000 * 1000 };

enum { TRACKING = ATTR_MMAP | ATTR_MMAP2 | ATTR_COMM | ATTR_COMM_EXEC | ATTR_TASK };

static bool needs_ids(const struct sampler *sampler)
{
    return sampler->events.count > 2 || sampler->standing_by;
}

static u32 attr_flags(const struct sampler *sampler, u32 index, bool samples)
{
    const struct sampled_event *event = &sampler->sampled[index];
    const struct target *target = sampler->places.target;
    u32 flags = ATTR_SAMPLE_ID_ALL | ATTR_USE_CLOCKID;
    /* As in perf, -t means those threads alone. */
    if (!target->no_inherit && !target->system_wide && !target->tid_list)
        flags |= ATTR_INHERIT;
    if (sampler->events.events[index].leader == index) {
        flags |= ATTR_DISABLED;
        if (target->starts_at_exec && !(samples && event->role == ROLE_SPARE))
            flags |= ATTR_ENABLE_ON_EXEC;
    }
    if (samples && event->by_rate)
        flags |= ATTR_FREQ;
    if (event->role == ROLE_OFF_CPU)
        flags |= ATTR_CONTEXT_SWITCH;
    if (sampler->settings.callers >= CALLERS_STACK_COPIES)
        flags |= ATTR_EXCLUDE_CALLCHAIN_USER;
    return flags;
}

/* PERF_SAMPLE_ID is at the same place in all our samples, and is older than the identifier. */
static u32 sample_type(const struct sampler *sampler, u32 index)
{
    const struct sampled_event *event = &sampler->sampled[index];
    u32 type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME;
    if (needs_ids(sampler))
        type |= PERF_SAMPLE_ID;
    /* Asked for their period, software events sample every hit. */
    if (event->by_rate || event->period == 1)
        type |= PERF_SAMPLE_PERIOD;
    if (sampler->events.events[index].type == PERF_TYPE_TRACEPOINT)
        type |= PERF_SAMPLE_RAW;
    if (event->role == ROLE_WAKE_UPS || !sampler->settings.callers)
        return type;
    if (sampler->registers.mask)
        type |= PERF_SAMPLE_REGS_USER;
    if (sampler->settings.callers >= CALLERS_STACK_COPIES)
        type |= PERF_SAMPLE_STACK_USER;
    return type | PERF_SAMPLE_CALLCHAIN;
}

/* Notes what the kernel took; false if that is too little. */
static bool accept_attr(struct sampler *sampler, u32 index, const struct perf_event_attr *attr,
                        struct error *error)
{
    struct sampled_event *event = &sampler->sampled[index];
    sampler->has_clock = attr->flags & ATTR_USE_CLOCKID;
    event->sample_type = (u32)attr->sample_type;
    if (attr->sample_period)
        event->period = (u32)attr->sample_period;
    if (event->role == ROLE_OFF_CPU && attr->flags & ATTR_EXCLUDE_KERNEL)
        return error_set(error, "--off-cpu: %s", explanation(CAUSE_NO_KERNEL_FOR_USER));
    if (event->role == ROLE_OFF_CPU && !(attr->flags & ATTR_CONTEXT_SWITCH))
        return error_set(error, "--off-cpu needs Linux 4.3");
    return true;
}

static int open_place(void *context, s32 tid, u32 cpu, struct error *error)
{
    struct sampler *sampler = context;
    struct event_place place = {.pid = tid, .cpu = (int)cpu};
    bool chosen = places_include(sampler->places.target, cpu);
    u32 tracking = TRACKING;
    int leader_fd = -1;
    sampler->has_samples[cpu] = false;
    for (u32 index = 0; index < sampler->events.count; index++) {
        bool spare = sampler->sampled[index].role == ROLE_SPARE;
        bool leads = sampler->events.events[index].leader == index;
        bool samples = chosen && (spare ? sampler->standing_by || sampler->spare_samples
                                        : event_parts(&sampler->events, index, (int)cpu));
        if (!samples && !(spare && tracking))
            continue;
        struct perf_event_attr attr = {0};
        attr.sample_period = samples ? sampler->sampled[index].period : 0;
        attr.sample_type = sample_type(sampler, index);
        attr.read_format = PERF_FORMAT_LOST;
        attr.flags = attr_flags(sampler, index, samples) | tracking;
        attr.sample_regs_user = sampler->registers.mask;
        attr.sample_stack_user = sampler->settings.stack_size;
        attr.clockid = CLOCK_MONOTONIC;
        place.group_fd = leads ? -1 : leader_fd;
        int fd = event_open(&sampler->events, index, &place, &attr, error);
        if (fd < 0)
            return fd;
        u8 tag = (u8)(samples ? index : TAG_COUNTING);
        if (!rings_add(&sampler->rings, fd, cpu, tag, error) ||
            !accept_attr(sampler, index, &attr, error))
            return OPEN_FAILED;
        leader_fd = leads ? fd : leader_fd;
        tracking = 0;
    }
    return 0;
}

static void close_all(struct sampler *sampler)
{
    for (u32 cpu = 0; cpu < sampler->rings.count; cpu++)
        rings_remove(&sampler->rings, cpu);
}

static bool add_event(struct sampler *sampler, const char *name, enum role role,
                      struct error *error)
{
    if (!events_add(&sampler->events, name, error))
        return false;
    sampler->sampled[sampler->events.count - 1].role = (u8)role;
    return true;
}

static u32 default_rate(const struct sampler *sampler, bool slow_link)
{
    static const u16 link_rates[] = {LINK_FLAT_RATE, LINK_CHAINS_RATE, LINK_COPIES_RATE,
                                     LINK_COPIES_RATE};
    return slow_link
               ? link_rates[sampler->settings.callers] / sampler->places.target->cpus.count | 1
               : DEFAULT_RATE;
}

static void choose_periods(struct sampler *sampler, bool slow_link)
{
    const struct record_settings *settings = &sampler->settings;
    for (u32 i = 0; i < sampler->events.count; i++) {
        struct sampled_event *event = &sampler->sampled[i];
        bool every_hit = event->role == ROLE_OFF_CPU || event->role == ROLE_WAKE_UPS ||
                         (sampler->events.events[i].type == PERF_TYPE_TRACEPOINT &&
                          !settings->rate && !settings->period);
        event->by_rate = !every_hit && !settings->period;
        if (event->by_rate)
            event->period = settings->rate ? settings->rate : default_rate(sampler, slow_link);
        else
            event->period = every_hit ? 1 : settings->period;
    }
}

static void choose_registers(struct sampler *sampler)
{
    struct board_registers *registers = &sampler->registers;
    *registers = board_registers();
    /* Frame pointers skip the caller of a leaf, which is still in the link register. */
    if (sampler->settings.callers == CALLERS_FRAME_POINTERS)
        registers->mask = registers->leaf_mask;
    else if (sampler->settings.callers < CALLERS_STACK_COPIES)
        registers->mask = 0;
}

static bool open_with_callers(struct sampler *sampler, bool slow_link, struct error *error)
{
    enum callers *callers = &sampler->settings.callers;
    for (;;) {
        close_all(sampler);
        choose_periods(sampler, slow_link);
        choose_registers(sampler);
        if (*callers < CALLERS_STACK_COPIES || sampler->registers.mask) {
            if (!places_open(&sampler->places, error))
                return false;
            if (*callers < CALLERS_STACK_COPIES ||
                sampler->sampled[0].sample_type & PERF_SAMPLE_STACK_USER)
                return true;
        }
        if (*callers != CALLERS_BEST)
            return explain(error, CAUSE_NO_STACK_COPIES);
        message("recording %s: %s",
                sampler->registers.no_user_chains ? "kernel callers only" : "frame pointers",
                explanation(CAUSE_NO_STACK_COPIES));
        *callers = CALLERS_FRAME_POINTERS;
    }
}

/* Adds our own events to the user's, and opens all. */
static bool open_events(struct sampler *sampler, bool slow_link, struct error *error)
{
    bool off_cpu = sampler->settings.off_cpu;
    if (off_cpu && !add_event(sampler, "context-switches", ROLE_OFF_CPU, error))
        return false;
    sampler->described = sampler->events.count;
    if (off_cpu && add_event(sampler, "sched:sched_wakeup", ROLE_WAKE_UPS, error)) {
        if (add_event(sampler, "cpu-clock", ROLE_SPARE, error) &&
            open_with_callers(sampler, slow_link, error))
            return true;
        sampler->events.count = sampler->described;
    }
    struct error no_wake_ups = *error;
    if (!add_event(sampler, "cpu-clock", ROLE_SPARE, error) ||
        !open_with_callers(sampler, slow_link, error))
        return false;
    if (off_cpu)
        message("off-cpu includes the wait for a CPU after waking: %s", no_wake_ups.message);
    return true;
}

static bool open_default_event(struct sampler *sampler, bool slow_link, struct error *error)
{
    struct error no_cycles;
    sampler->standing_by = true;
    if (events_add(&sampler->events, "cycles", &no_cycles) &&
        event_interrupts(&sampler->events, 0, &no_cycles) &&
        open_events(sampler, slow_link, &no_cycles))
        return true;
    sampler->standing_by = false;
    sampler->events.count = 0;
    if (!events_add(&sampler->events, "cpu-clock", error) ||
        !open_events(sampler, slow_link, error))
        return false;
    message("sampling on cpu-clock: %s", no_cycles.message);
    return true;
}

static void warn_of_limits(const struct sampler *sampler, u32 wanted_ring_size)
{
    const struct event_spec *first = sampler->events.events;
    const struct sampled_event *sampled = sampler->sampled;
    struct timespec tick;
    if (first->flags & ATTR_EXCLUDE_KERNEL && !first->modes_given)
        message("sampling user space only: %s", explanation(CAUSE_NO_KERNEL_FOR_USER));
    if (sampled->by_rate && sampled->period < sampler->settings.rate)
        message("sampling at %u Hz: kernel.perf_event_max_sample_rate", sampled->period);
    clock_getres(CLOCK_MONOTONIC, &tick);
    u32 ticks = (u32)NS_PER_SECOND / (u32)tick.tv_nsec;
    if (first->type == PERF_TYPE_SOFTWARE && first->config[0] <= PERF_COUNT_SW_TASK_CLOCK &&
        sampled->by_rate && sampled->period > ticks)
        message("sampling at %u Hz; more needs CONFIG_HIGH_RES_TIMERS", ticks);
    if (sampler->settings.ring_size && sampler->rings.size < wanted_ring_size)
        message("rings of %u KiB: %s", sampler->rings.size >> 10, explanation(CAUSE_LOCKED_MEMORY));
}

bool sampler_open(struct sampler *sampler, bool slow_link, struct error *error)
{
    struct record_settings *settings = &sampler->settings;
    struct rings *rings = &sampler->rings;
    sampler->places.rings = rings;
    sampler->places.open = open_place;
    sampler->places.context = sampler;
    if (settings->callers == CALLERS_FRAME_POINTERS && board_registers().no_user_chains)
        message("recording %s: %s", "kernel callers only", explanation(CAUSE_NO_USER_CHAINS));
    if (!settings->stack_size)
        settings->stack_size = DEFAULT_COPY_WORDS * sizeof(long);
    settings->stack_size = (settings->stack_size + 7) & ~7U;
    if (!(sampler->events.count ? open_events : open_default_event)(sampler, slow_link, error))
        return false;

    u32 copy_size = settings->callers >= CALLERS_STACK_COPIES ? settings->stack_size : 0;
    u32 size = settings->ring_size ? settings->ring_size : SMALLEST_DEFAULT_RING;
    while (!settings->ring_size && size < copy_size * COPIES_IN_A_RING &&
           size < LARGEST_DEFAULT_RING)
        size *= 2;
    rings->size = size;
    rings->merge.sample_time_at = sizeof(struct perf_event_header) + 2 * sizeof(u64);
    rings->merge.other_time_from_end = needs_ids(sampler) ? 2 * sizeof(u64) : sizeof(u64);
    if (!rings_map(rings, error))
        return false;
    if (rings->size < 2 * copy_size)
        return error_set(error, "a ring of %u KiB is too small for stack copies; see -m",
                         rings->size >> 10);
    warn_of_limits(sampler, size);
    return true;
}

/* The spare takes the first event's place. */
static void describe(const struct sampler *sampler, u32 position)
{
    u32 index = !position && sampler->spare_samples ? sampler->events.count - 1 : position;
    const struct sampled_event *event = &sampler->sampled[index];
    u32 flags = event->by_rate ? EVENT_FREQUENCY : 0;
    if (sampler->settings.callers)
        flags |= EVENT_CHAINS;
    if (sampler->settings.callers >= CALLERS_STACK_COPIES)
        flags |= EVENT_STACKS;
    if (event->role == ROLE_OFF_CPU)
        flags |= EVENT_OFF_CPU;
    description_event(&sampler->events.events[index], position, flags, event->period);
}

void sampler_describe(const struct sampler *sampler)
{
    for (u32 i = 0; i < sampler->described; i++)
        describe(sampler, i);
}

void sampler_control(const struct sampler *sampler, enum event_control control)
{
    u8 last = (u8)(sampler->events.count - (sampler->spare_samples ? 1 : 2));
    rings_control(&sampler->rings, control, 0, last);
    rings_control(&sampler->rings, control, TAG_COUNTING, TAG_COUNTING);
}

void sampler_check_silence(struct sampler *sampler, bool goes_on)
{
    const struct rings *rings = &sampler->rings;
    for (u32 i = 0; i < rings->event_count && sampler->standing_by; i++) {
        const struct ring_event *event = &rings->events[i];
        struct event_reading reading;
        if (event->tag || sampler->has_samples[event->cpu] ||
            !event_read(&event->fd, 1, &reading) ||
            reading.value / 2 < MAXIMUM(SILENT_COUNT, sampler->settings.period))
            continue;
        message("%s cpu-clock, as CPU %u is silent: %s", goes_on ? "now sampling on" : "try -e",
                event->cpu, explanation(CAUSE_SILENT_INTERRUPT));
        if (!goes_on)
            return;
        sampler->standing_by = false;
        sampler->spare_samples = true;
        describe(sampler, 0);
        sampler_control(sampler, CONTROL_ENABLE);
    }
}

bool sampler_check_cpus(struct sampler *sampler)
{
    bool reopened = places_follow_cpus(&sampler->places);
    if (reopened)
        sampler_control(sampler, CONTROL_ENABLE);
    return reopened;
}
