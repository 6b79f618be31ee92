#include "platform/target/syscalls/tracer.h"

#include <sys/sysinfo.h>
#include <time.h>
#include <unistd.h>

#include "platform/target/cpus.h"
#include "platform/target/events/explain.h"
#include "platform/target/events/tracepoints.h"

enum { LARGEST_RING = 8 << 20, RAM_SHARE_OF_RINGS = 32 };

bool tracer_find_events(struct event_list *list, struct error *error)
{
    return tracepoints_available(error) &&
           (events_add(list, "raw_syscalls:sys_exit,raw_syscalls:sys_enter", error) ||
            explain(error, CAUSE_NO_TRACING));
}

static bool find_fields(struct tracer *tracer, struct error *error)
{
    const struct event_spec *exit = tracer->events.events;
    tracer->exit_type = (u32)exit->config[0];
    return (event_field(exit, "id", &tracer->number_field) &&
            event_field(exit, "common_type", &tracer->type_field) &&
            event_field(exit, "common_pid", &tracer->thread_field) &&
            event_field(exit, "ret", &tracer->result_field)) ||
           explain(error, CAUSE_NO_TRACING);
}

/* Returns 0 or an open_failure. */
static int open_place(struct tracer *tracer, const struct target *target, s32 tid, s32 cpu,
                      struct error *error)
{
    struct event_place place = {.pid = tid, .cpu = cpu, .group_fd = -1};
    struct board_registers registers = board_registers();
    for (unsigned index = 0; index < tracer->events.count; index++) {
        struct perf_event_attr attr = {
            .sample_period = 1,
            .sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_RAW,
            .flags = ATTR_DISABLED | ATTR_SAMPLE_ID_ALL | ATTR_USE_CLOCKID |
                     (target->starts_at_exec ? ATTR_ENABLE_ON_EXEC : 0) |
                     (target->no_inherit || target->system_wide ? 0 : ATTR_INHERIT) |
                     (tracer->per_thread && !index ? ATTR_COMM | ATTR_TASK : 0),
            .clockid = CLOCK_MONOTONIC};
        /* On a 64-bit kernel a number means nothing without the task's word size. That comes with
         * any register, and is right even for a task that has long gone. */
        if (tracer->number_field.size == sizeof(u64) && registers.mask) {
            attr.sample_type |= PERF_SAMPLE_REGS_USER;
            attr.sample_regs_user = 1ULL << registers.stack_pointer;
        }
        int fd = event_open(&tracer->events, index, &place, &attr, error);
        if (fd < 0)
            return fd;
        if (!rings_add(&tracer->rings, fd, (u32)cpu, 0, error))
            return OPEN_FAILED;
        tracer->has_word_sizes = attr.sample_type & PERF_SAMPLE_REGS_USER;
    }
    return 0;
}

/* A busy thread fills a megabyte in a few milliseconds, so take what the board can spare. */
static u32 ring_size(u32 cpus)
{
    struct sysinfo system;
    u32 size = LARGEST_RING;
    sysinfo(&system);
    while ((u64)size * cpus * RAM_SHARE_OF_RINGS > (u64)system.totalram * system.mem_unit &&
           size > board_page_size())
        size /= 2;
    return size;
}

bool tracer_open(struct tracer *tracer, const struct target *target, struct error *error)
{
    struct rings *rings = &tracer->rings;
    struct cpumap present;
    if (!tracer_find_events(&tracer->events, error) || !find_fields(tracer, error))
        return false;
    tracer->own_pid = (u32)getpid();
    tracer->before_exec = target->starts_at_exec;

    /* A thread may later move to a CPU that is offline now. */
    cpus_present(&present);
    const struct cpumap *cpus = target->system_wide ? &target->cpus : &present;
    for (u32 i = 0; i < cpus->count; i++) {
        for (u32 j = 0; j < target->threads.count; j++) {
            int failure =
                open_place(tracer, target, target->threads.threads[j].tid, cpus->cpus[i], error);
            if (failure && failure != OPEN_GONE)
                return false;
        }
    }
    rings->size = ring_size(cpus->count);
    rings->merge.sample_time_at = sizeof(struct perf_event_header) + sizeof(u64);
    rings->merge.other_time_from_end = sizeof(u64);
    if (!rings->event_count || !rings_map(rings, error))
        return false;
    /* On one CPU, only this gets us in before the ring is full. Losses are counted if it fails. */
    rings_take_priority(1);
    if (!target->starts_at_exec)
        rings_control(rings, CONTROL_ENABLE, 0, 0);
    return true;
}

/* The kernel counts what it drops too, and says so in the ring only if something follows. */
static void add_counted(struct tracer *tracer, u32 cpu)
{
    const struct rings *rings = &tracer->rings;
    struct event_reading reading;
    for (u32 i = 0; i < rings->event_count; i++)
        if (rings->events[i].cpu == cpu && event_read(&rings->events[i].fd, 1, &reading))
            tracer->unseen += (s64)reading.value;
}

void tracer_follow_cpus(struct tracer *tracer, const struct target *target)
{
    struct cpumap present;
    struct error ignored;
    cpus_present(&present);
    const struct cpumap *cpus = target->cpu_list ? &target->cpus : &present;
    for (u32 i = 0; target->system_wide && i < cpus->count; i++) {
        u32 cpu = (u32)cpus->cpus[i];
        if (rings_cpu_alive(&tracer->rings, cpu))
            continue;
        add_counted(tracer, cpu);
        rings_remove(&tracer->rings, cpu);
        if (open_place(tracer, target, THREAD_ANY, (s32)cpu, &ignored) ||
            !rings_map(&tracer->rings, &ignored))
            rings_remove(&tracer->rings, cpu);
        rings_control(&tracer->rings, CONTROL_ENABLE, 0, 0);
    }
}

void tracer_finish(struct tracer *tracer)
{
    rings_control(&tracer->rings, CONTROL_DISABLE, 0, 0);
    tracer_read(tracer);
    for (u32 cpu = 0; cpu < tracer->rings.count; cpu++)
        add_counted(tracer, cpu);
    tracer->tally.dropped += (u64)MAXIMUM(tracer->unseen, 0);
}
