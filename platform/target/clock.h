/* The time, in nanoseconds. */
#ifndef TARGET_CLOCK_H
#define TARGET_CLOCK_H

#include <time.h>

#include "core/types.h"

#define NS_PER_MS 1000000ULL
#define NS_PER_SECOND 1000000000ULL

/* CLOCK_MONOTONIC, which the kernel's records are on. */
u64 clock_now(void);
/* Since 1970. */
u64 clock_wall(void);
u64 nanoseconds(const struct timespec *time);

#endif
