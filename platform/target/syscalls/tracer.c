#include "platform/target/syscalls/tracer.h"

#include <sys/sysinfo.h>
#include <time.h>
#include <unistd.h>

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

static int open_place(void *context, s32 tid, u32 cpu, struct error *error)
{
    struct tracer *tracer = context;
    const struct target *target = tracer->places.target;
    struct event_place place = {.pid = tid, .cpu = (int)cpu, .group_fd = -1};
    struct board_registers registers = board_registers();
    for (unsigned index = 0; index < tracer->events.count && places_include(target, cpu); index++) {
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
        if (!rings_add(&tracer->rings, fd, cpu, 0, error))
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
    if (!tracer_find_events(&tracer->events, error) || !find_fields(tracer, error))
        return false;
    tracer->own_pid = (u32)getpid();
    tracer->before_exec = target->starts_at_exec;
    tracer->places = (struct places){target, rings, open_place, tracer};
    rings->size = ring_size(target->cpus.count);
    rings->merge.sample_time_at = sizeof(struct perf_event_header) + sizeof(u64);
    rings->merge.other_time_from_end = sizeof(u64);
    if (!places_open(&tracer->places, error) || !rings_map(rings, error))
        return false;
    /* On one CPU, only this gets us in before the ring is full. Losses are counted if it fails. */
    rings_take_priority(1);
    if (!target->starts_at_exec)
        rings_control(rings, CONTROL_ENABLE, 0, 0);
    return true;
}

void tracer_follow_cpus(struct tracer *tracer)
{
    if (places_follow_cpus(&tracer->places))
        rings_control(&tracer->rings, CONTROL_ENABLE, 0, 0);
}

void tracer_finish(struct tracer *tracer)
{
    rings_control(&tracer->rings, CONTROL_DISABLE, 0, 0);
    tracer_read(tracer);
    /* The kernel counts what it drops too, and says so in the ring only if something follows. */
    rings_add_up(&tracer->rings);
    if (tracer->rings.counted > tracer->accounted)
        tracer->tally.dropped += tracer->rings.counted - tracer->accounted;
}
