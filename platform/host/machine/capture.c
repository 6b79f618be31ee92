#include "platform/host/machine/capture.h"

#include <string.h>

#include "platform/host/base/names.h"
#include "platform/host/base/search.h"

enum { MOST_CPUS = 8192 };

void capture_init(struct capture *capture, const char *path, const char *format)
{
    *capture = (struct capture){.path = path, .format = format};
    for (size_t i = 0; i < PROPERTY_KINDS; i++)
        capture->properties[i] = name_intern("");
}

/* One that was never described is "unknown". */
static inline struct event *capture_event(struct capture *capture, size_t index)
{
    while (capture->events.count <= index) {
        u64 next = capture->events.count;
        *ARRAY_PUSH(capture->events) =
            (struct event){.name = name_intern("unknown"), .as = {.index = next, .leader = next}};
    }
    return &capture->events.items[index];
}

static u64 cpu_at(const void *cpus, size_t position)
{
    return ((const struct cpu_record *)cpus)[position].cpu;
}

/* The position of the first CPU that is not below this one. */
static size_t cpu_position(const struct capture *capture, u64 cpu)
{
    return cpu ? search_count_up_to(capture->cpus.items, capture->cpus.count, cpu_at, cpu - 1) : 0;
}

static void add_cpu(struct capture *capture, const struct cpu_record *cpu)
{
    size_t at = cpu_position(capture, cpu->cpu), count = capture->cpus.count;
    if (at == count || capture->cpus.items[at].cpu != cpu->cpu) {
        (void)ARRAY_PUSH(capture->cpus);
        memmove(capture->cpus.items + at + 1, capture->cpus.items + at, (count - at) * sizeof *cpu);
    }
    capture->cpus.items[at] = *cpu;
}

static void count_samples(struct capture *capture, struct summary_record samples, u64 latest)
{
    u64 earliest = latest - MINIMUM(samples.span, latest);
    capture_event(capture, (size_t)samples.event)->samples += samples.samples;
    if (!capture->samples || earliest < capture->first_time)
        capture->first_time = earliest;
    capture->last_time = MAXIMUM(capture->last_time, latest);
    capture->samples += samples.samples;
}

static void describe_event(struct capture *capture, const struct record *record)
{
    struct event *event = capture_event(capture, (size_t)record->as.event.index);
    event->name = name_printable(record->text);
    event->as = record->as.event;
    event->as.leader = MINIMUM(event->as.leader, event->as.index);
}

void capture_apply(struct capture *capture, const struct record *record)
{
    switch (record->kind) {
    case RECORD_SAMPLE:
        count_samples(capture, (struct summary_record){record->as.sample->event, 1, 0},
                      record->time);
        break;
    case RECORD_SUMMARY:
        count_samples(capture, record->as.summary, record->time);
        break;
    case RECORD_MACHINE:
        if (!capture->described)
            capture->machine = record->as.machine;
        break;
    case RECORD_PROPERTY:
        if (record->as.property.key < PROPERTY_KINDS)
            capture->properties[record->as.property.key] = name_printable(record->text);
        break;
    case RECORD_CPU:
        if (record->as.cpu.cpu < MOST_CPUS)
            add_cpu(capture, &record->as.cpu);
        break;
    case RECORD_EVENT:
        if (record->as.event.index < RECORD_MOST_EVENTS)
            describe_event(capture, record);
        break;
    case RECORD_TRACE_FORMAT:
        if (record->as.trace_format.event < RECORD_MOST_EVENTS && record->data_size)
            capture_event(capture, (size_t)record->as.trace_format.event)->trace_format =
                name_intern_length((const char *)record->data, record->data_size);
        break;
    case RECORD_DESCRIPTION_END:
        capture->described = true;
        break;
    case RECORD_LOST:
        capture->lost += record->as.lost.count;
        break;
    case RECORD_THROTTLE:
        capture->throttles += !record->as.throttle.ended;
        break;
    case RECORD_END:
        capture->complete = !capture->has_gaps;
        break;
    default:
        break;
    }
}

s64 capture_socket(const struct capture *capture, u32 cpu)
{
    size_t at = cpu_position(capture, cpu);
    bool known = at < capture->cpus.count && capture->cpus.items[at].cpu == cpu;
    return known ? capture->cpus.items[at].socket : -1;
}

void capture_free(struct capture *capture)
{
    free(capture->cpus.items);
    free(capture->events.items);
}
