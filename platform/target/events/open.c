/* Opens and reads events. */
#include <errno.h>
#include <string.h>
#include <sys/resource.h>

#include "arch/board.h"
#include "platform/target/events/explain.h"
#include "platform/target/events/parts.h"
#include "platform/target/events/probe.h"

enum { USER_ONLY = ATTR_EXCLUDE_KERNEL | ATTR_EXCLUDE_HV };

static bool raise_descriptor_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) || limit.rlim_cur == limit.rlim_max)
        return false;
    limit.rlim_cur = limit.rlim_max;
    return !setrlimit(RLIMIT_NOFILE, &limit);
}

/* Changes something that may have caused the failure; false if there is nothing. */
static bool adapt(const struct event_spec *event, struct perf_event_attr *attr, int result)
{
    if (result == -EMFILE)
        return raise_descriptor_limit();
    if (result == -EACCES) {
        u64 before = attr->flags;
        /* Newer kernels also deny call chains that do not exclude the kernel. */
        if (before & ATTR_EXCLUDE_KERNEL)
            attr->flags |=
                attr->sample_type & PERF_SAMPLE_CALLCHAIN ? ATTR_EXCLUDE_CALLCHAIN_KERNEL : 0;
        else if (!event->modes_given)
            attr->flags |= USER_ONLY;
        return attr->flags != before;
    }
    return result != -ENOENT && (probe_drop_features(attr, true) || probe_lower_rate(attr));
}

static int open_adapting(struct event_list *list, unsigned index, const struct event_place *place,
                         struct perf_event_attr *attr, struct error *error)
{
    struct event_spec *event = &list->events[index];
    if (event->cpus_only && place->pid >= 0) {
        explain(error, CAUSE_CPUS_ONLY);
        return OPEN_FAILED;
    }
    if (!event_choose_pmu(list, index, place, attr)) {
        explain(error, CAUSE_NO_SUCH_EVENT);
        return OPEN_UNSUPPORTED;
    }
    probe_drop_features(attr, false);
    u64 asked = attr->flags;

    int fd;
    do
        fd = board_event_open(attr, place->pid, place->cpu, place->group_fd, place->flags);
    while (fd < 0 && adapt(event, attr, fd));
    if (fd < 0)
        fd = probe_failure(attr, place, fd, error);

    if (fd != OPEN_FAILED && attr->flags & ~asked & ATTR_EXCLUDE_KERNEL) {
        event->flags |= USER_ONLY;
        event_name_modifiers(event, "u", 1);
    }
    return fd;
}

int event_open(struct event_list *list, unsigned index, const struct event_place *place,
               struct perf_event_attr *attr, struct error *error)
{
    struct event_spec *event = &list->events[index];
    struct perf_event_attr tried = *attr;
    tried.flags |= event->flags;
    tried.read_format |=
        PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING | PERF_FORMAT_ID;
    int fd = open_adapting(list, index, place, &tried, error);
    if (fd >= 0) {
        *attr = tried;
    } else {
        struct error reason = *error;
        error_set(error, "cannot open %s: %s", event->name, reason.message);
    }
    return fd;
}

bool event_opens(struct event_list *list, int pid, int cpu, struct perf_event_attr *attr,
                 struct error *error)
{
    struct event_place place = {.pid = pid, .cpu = cpu, .group_fd = -1};
    for (; place.part < event_parts(list, 0, cpu); place.part++) {
        int fd = event_open(list, 0, &place, attr, error);
        if (fd >= 0) {
            board_event_close(fd);
            return true;
        }
    }
    return false;
}

bool event_read(const int *fds, unsigned parts, struct event_reading *reading)
{
    memset(reading, 0, sizeof *reading);
    for (unsigned i = 0; i < parts; i++) {
        struct event_reading part = {0};
        if (board_event_read(fds[i], &part, sizeof part) <= 0)
            return false;
        reading->value += part.value;
        reading->enabled_ns = MAXIMUM(reading->enabled_ns, part.enabled_ns);
        reading->running_ns += part.running_ns;
        reading->id = part.id;
        reading->lost += part.lost;
    }
    /* The parts are read one after another, so their sum can be ahead. */
    reading->running_ns = MINIMUM(reading->running_ns, reading->enabled_ns);
    return true;
}
