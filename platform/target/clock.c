#include "platform/target/clock.h"

u64 nanoseconds(const struct timespec *time)
{
    return (u64)time->tv_sec * NS_PER_SECOND + (u32)time->tv_nsec;
}

static u64 read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return nanoseconds(&now);
}

u64 clock_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

u64 clock_wall(void)
{
    return read_clock(CLOCK_REALTIME);
}
