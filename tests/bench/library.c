/* library ours|bare: starts, stops and reads a counter a million times, through libperflet or with
 * the three system calls alone. */
#include <linux/perf_event.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "platform/library/perflet.h"

enum { ROUNDS = 1000000 };

static int through_library(void)
{
    static struct perflet_counters counters;
    struct perflet_count count = {0};
    if (perflet_open(&counters, "task-clock", 0))
        return 1;
    for (int round = 0; round < ROUNDS; round++) {
        perflet_start(&counters);
        perflet_stop(&counters);
        perflet_read(&counters, 0, &count);
    }
    return !count.value;
}

static int bare(void)
{
    struct perf_event_attr attr = {.type = PERF_TYPE_SOFTWARE,
                                   .size = sizeof attr,
                                   .config = PERF_COUNT_SW_TASK_CLOCK,
                                   .disabled = 1};
    unsigned long long value = 0;
    int fd = (int)syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);
    for (int round = 0; round < ROUNDS; round++)
        if (ioctl(fd, PERF_EVENT_IOC_ENABLE, 0) || ioctl(fd, PERF_EVENT_IOC_DISABLE, 0) ||
            read(fd, &value, sizeof value) < 0)
            return 1;
    return !value;
}

int main(int count, char **arguments)
{
    return count > 1 && !strcmp(arguments[1], "ours") ? through_library() : bare();
}
