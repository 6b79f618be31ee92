/* When a CPU's events count as dead. A pipe stands for the event, and gives its readings. */
#include <unistd.h>

#include "platform/target/events/events.h"
#include "platform/target/rings.h"
#include "tests/support/check.h"

static struct rings rings;
static struct event_reading reading;
static int ends[2];

static bool alive_after(u64 enabled_ms, u64 running_ms)
{
    reading.enabled_ns += enabled_ms * 1000000;
    reading.running_ns += running_ms * 1000000;
    CHECK_EQUAL(write(ends[1], &reading, sizeof reading), sizeof reading);
    return rings_cpu_alive(&rings, 0);
}

static void an_event_is_dead_only_if_its_time_has_stopped(void)
{
    static struct perf_event_mmap_page page;
    CHECK(!rings_cpu_alive(&rings, 0));
    CHECK(!pipe(ends));
    ring_attach(&rings.rings[0], &page, sizeof page, 0);
    rings.polls[0].fd = ends[0];
    /* A busy board may keep the recorder waiting for longer than 32 bits of nanoseconds. */
    for (u64 ms = 1000; ms < 10000; ms += 500)
        CHECK(alive_after(ms, ms / 2));
    CHECK(!alive_after(300, 300));
    CHECK(!alive_after(1000, 0));
}

int main(void)
{
    RUN(an_event_is_dead_only_if_its_time_has_stopped);
    return check_status();
}
