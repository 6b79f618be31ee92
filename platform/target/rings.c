#include "platform/target/rings.h"

#include <errno.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "platform/target/clock.h"
#include "platform/target/events/events.h"
#include "platform/target/events/explain.h"

bool rings_add(struct rings *rings, int fd, u32 cpu, u8 tag, struct error *error)
{
    struct event_reading reading;
    if (rings->event_count == RINGS_MOST_EVENTS)
        return error_set(error, "threads x CPUs x events is above %d; use -a", RINGS_MOST_EVENTS);
    event_read(&fd, 1, &reading);
    rings->events[rings->event_count++] = (struct ring_event){reading.id, fd, (u16)cpu, tag, false};
    while (rings->count <= cpu)
        rings->polls[rings->count++].fd = -1;
    return true;
}

static void unmap(struct rings *rings, u32 cpu)
{
    struct ring *ring = &rings->rings[cpu];
    if (ring->control)
        board_ring_unmap(ring->control, board_page_size() + ring->size);
    *ring = (struct ring){0};
    rings->polls[cpu].fd = -1;
    rings->times[cpu] = (struct ring_times){0, 0};
}

static int map_missing(struct rings *rings)
{
    u32 page_size = board_page_size();
    for (u32 i = 0; i < rings->event_count; i++) {
        const struct ring_event *event = &rings->events[i];
        void *mapping;
        if (rings->rings[event->cpu].control)
            continue;
        int result = board_ring_map(event->fd, page_size + rings->size, &mapping);
        if (result < 0)
            return result;
        ring_attach(&rings->rings[event->cpu], mapping, page_size, rings->size);
        rings->rings[event->cpu].tag = event->cpu;
        rings->polls[event->cpu] = (struct pollfd){.fd = event->fd, .events = POLLIN};
    }
    return 0;
}

bool rings_map(struct rings *rings, struct error *error)
{
    int result;
    while ((result = map_missing(rings)) < 0) {
        if (result != -EPERM && result != -ENOMEM)
            return error_set(error, "cannot map a ring: error %d", -result);
        if (rings->size <= board_page_size())
            return explain(error, CAUSE_LOCKED_MEMORY);
        rings->size /= 2;
        for (u32 cpu = 0; cpu < rings->count && !rings->events[0].joined; cpu++)
            unmap(rings, cpu);
    }
    for (u32 i = 0; i < rings->event_count; i++) {
        struct ring_event *event = &rings->events[i];
        int owner = rings->polls[event->cpu].fd;
        if (!event->joined && event->fd != owner &&
            board_event_control(event->fd, CONTROL_OUTPUT, owner) < 0)
            return error_set(error, "these events cannot share a ring; record them apart");
        event->joined = true;
    }
    return true;
}

static void add_to_totals(struct rings *rings, const struct ring_event *event)
{
    struct event_reading reading;
    event_read(&event->fd, 1, &reading);
    rings->counted += reading.value;
    rings->lost += (u32)reading.lost;
}

void rings_add_up(struct rings *rings)
{
    for (u32 i = 0; i < rings->event_count; i++)
        add_to_totals(rings, &rings->events[i]);
}

void rings_remove(struct rings *rings, u32 cpu)
{
    u32 kept = 0;
    unmap(rings, cpu);
    for (u32 i = 0; i < rings->event_count; i++) {
        const struct ring_event *event = &rings->events[i];
        if (event->cpu == cpu) {
            add_to_totals(rings, event);
            board_event_close(event->fd);
        } else {
            rings->events[kept++] = *event;
        }
    }
    rings->event_count = kept;
}

void rings_control(const struct rings *rings, enum event_control control, u8 first_tag, u8 last_tag)
{
    for (u32 i = 0; i < rings->event_count; i++)
        if (rings->events[i].tag >= first_tag && rings->events[i].tag <= last_tag)
            board_event_control(rings->events[i].fd, control, 0);
}

/* Such an event dies without a sign when its CPU goes offline, but its time stops. Enabling
 * it again restarts only its enabled time. */
bool rings_cpu_alive(struct rings *rings, u32 cpu)
{
    struct event_reading reading;
    if (!rings->rings[cpu].control || !event_read(&rings->polls[cpu].fd, 1, &reading))
        return rings->rings[cpu].control;
    struct ring_times before = rings->times[cpu];
    struct ring_times *now = &rings->times[cpu];
    *now = (struct ring_times){reading.enabled_ns, reading.running_ns};
    return now->enabled_ns - before.enabled_ns >= NS_PER_SECOND / 10 * 9 &&
           now->running_ns != before.running_ns;
}

bool rings_take_priority(int priority)
{
    /* The system call, because musl's wrapper refuses. */
    return !syscall(SYS_sched_setscheduler, 0L, (long)SCHED_FIFO, &priority);
}

/* An event whose thread has ended is ready for ever. Any other on the ring wakes us as well. */
static void poll_next_event(struct rings *rings, u32 cpu)
{
    int next = -1;
    for (u32 i = rings->event_count; i-- && rings->events[i].fd != rings->polls[cpu].fd;)
        if (rings->events[i].cpu == cpu)
            next = rings->events[i].fd;
    rings->polls[cpu] = (struct pollfd){.fd = next, .events = POLLIN};
}

void rings_begin(struct rings *rings)
{
    for (u32 cpu = 0; cpu < rings->count; cpu++)
        if (rings->polls[cpu].revents & POLLHUP)
            poll_next_event(rings, cpu);
    ring_merge_begin(&rings->merge, rings->rings, rings->count);
}

u8 rings_tag(const struct rings *rings, u64 id)
{
    const struct ring_event *event = rings->events;
    for (u32 count = rings->event_count; count > 1; count -= count / 2)
        if (event[count / 2].id <= id)
            event += count / 2;
    return event->tag;
}
