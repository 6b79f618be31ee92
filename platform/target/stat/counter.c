#include "platform/target/stat/counter.h"

#include "arch/board.h"
#include "platform/target/events/pmu.h"

bool counter_open(struct counter *counters, struct event_list *list, u32 event,
                  struct event_place place, u32 flags, struct error *error)
{
    struct counter *counter = &counters[event];
    const struct counter *leader = &counters[list->events[event].leader];
    unsigned parts = event_parts(list, event, place.cpu);
    counter->leading = 0;
    counter->unscaled = place.cpu == CPU_ANY && (*list->events[event].cpus || leader->unscaled) &&
                        pmus_of_cores()->count > 1 && parts == 1;
    for (place.part = 0; place.part < parts; place.part++) {
        /* Where its leader is not supported, a member counts alone. */
        bool leads = leader == counter || leader->fds[place.part] < 0;
        struct perf_event_attr attr = {.flags = flags | (leads ? ATTR_DISABLED : 0)};
        place.group_fd = leads ? -1 : leader->fds[place.part];
        int fd = event_open(list, event, &place, &attr, error);
        if (fd == OPEN_FAILED)
            return false;
        counter->fds[counter->parts++] = fd;
        counter->leading |= (u8)((leads && fd >= 0) << place.part);
        counter->unscaled |= fd == OPEN_UNSUPPORTED && parts > 1;
        counter->supported |= fd >= 0 || (fd == OPEN_GONE && place.cpu == CPU_ANY);
    }
    return true;
}

bool counter_update(struct counter *counter)
{
    int fds[EVENT_MOST_PARTS];
    unsigned count = 0;
    for (unsigned part = 0; part < counter->parts; part++)
        if (counter->fds[part] >= 0)
            fds[count++] = counter->fds[part];
    struct event_reading reading;
    if (!count || !event_read(fds, count, &reading))
        return false;
    counter->total = (struct count){reading.value, reading.enabled_ns, reading.running_ns};
    count_add(&counter->total, &counter->earlier);
    return true;
}

void counter_enable(struct counter *counter, const struct counter *end, bool enable)
{
    for (; counter < end; counter++)
        for (unsigned part = 0; part < counter->parts; part++)
            if (counter->leading >> part & 1)
                board_event_control(counter->fds[part], enable ? CONTROL_ENABLE : CONTROL_DISABLE,
                                    0);
}

/* Backwards, because members would start to count alone once their leader is closed. */
void counter_close(struct counter *first, struct counter *end)
{
    for (struct counter *counter = end; counter > first;) {
        counter_update(--counter);
        counter->earlier = counter->total;
        while (counter->parts)
            if (counter->fds[--counter->parts] >= 0)
                board_event_close(counter->fds[counter->parts]);
    }
}
