/* A scripted kernel, for kernels and boards that cannot be booted. It takes the place of
 * arch/board.c, refuses what such a kernel would, and has the real kernel do the rest, so that
 * counts and samples are real. Its script is these environment variables:
 *
 *   KERNEL_VERSION   302 for 3.2: later features are refused
 *   KERNEL_ERRNO     every open fails with ENOSYS or EPERM
 *   KERNEL_PARANOID  what a user gets under that perf_event_paranoid
 *   KERNEL_PMU       none (the default), working, no-exclude, no-interrupt, silent, big-little
 *   KERNEL_SILENT    the one CPU on which a working PMU never interrupts
 *   KERNEL_RATE      the highest sample rate
 *   KERNEL_NO_STACKS an architecture without stack dumps
 *   KERNEL_MLOCK     bytes that all rings together may take
 *   KERNEL_PAGE      the page size
 *   KERNEL_POSITION  where each ring's position starts; it wraps at 2^32
 *   KERNEL_FILES     a folder whose proc/ and sys/ go before the real ones
 *   KERNEL_HIDE      what the real paths that are missing start with; a colon separates several
 *   KERNEL_LOG       a file that gets "type config config1 flags cpu" for each open
 *
 * Its PMUs have two counters. Their cycles are the task's nanoseconds, and their instructions, raw
 * events and sysfs events are its page faults. big-little has PMU 8 on CPU 0 and PMU 9 on CPU 1. */
#ifndef TESTS_KERNEL_SCRIPT_H
#define TESTS_KERNEL_SCRIPT_H

#include <stdlib.h>

#include "arch/board.h"

static inline long long script_number(const char *name, long long otherwise)
{
    const char *value = getenv(name);
    return value ? strtoll(value, NULL, 0) : otherwise;
}

/* arch/board.c, under the names that rules.mk gives it. */
int real_event_open(const struct perf_event_attr *attr, int pid, int cpu, int group_fd, u32 flags);
int real_event_control(int fd, enum event_control control, int argument);
int real_event_read(int fd, void *values, size_t size);
u32 real_page_size(void);
int real_ring_map(int fd, size_t size, void **ring);
void real_ring_unmap(void *ring, size_t size);
int real_wait(struct pollfd *fds, unsigned count, u32 timeout_ns);
int real_file_open(const char *path);

#endif
