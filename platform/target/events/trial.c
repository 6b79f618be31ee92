#include "platform/target/events/trial.h"

#include <sched.h>
#include <string.h>

#include "arch/board.h"
#include "platform/target/events/explain.h"

/* Of this thread's own time, so that a busy machine does not look like a silent one. */
enum { TRIAL_PERIOD = 250000, MOST_TRIAL_NS = 200000000, SPINS_BETWEEN_READS = 4000 };

static bool yields_a_sample(int fd, const volatile struct perf_event_mmap_page *page)
{
    struct event_reading reading;
    do {
        for (unsigned i = 0; i < SPINS_BETWEEN_READS; i++)
            if (page->data_head)
                return true;
    } while (event_read(&fd, 1, &reading) && reading.enabled_ns < MOST_TRIAL_NS);
    /* If it hardly ran, as when we were moved to another kind of core, nothing is proved. */
    return reading.running_ns < MOST_TRIAL_NS / 2;
}

bool trial_sample(struct event_list *list, unsigned index, struct perf_event_attr *attr,
                  u64 sample[TRIAL_WORDS], struct error *error)
{
    struct event_place place = {.cpu = -1, .group_fd = -1};
    u32 page_size = board_page_size();
    void *ring;
    /* With several kinds of core, each PMU would be right only while we stay on its cores. */
    if (event_parts(list, index, -1) > 1)
        place.cpu = sched_getcpu();
    attr->sample_period = TRIAL_PERIOD;
    int fd = event_open(list, index, &place, attr, error);
    if (fd < 0)
        return false;
    bool sampled = false;
    if (board_ring_map(fd, 2 * page_size, &ring)) {
        explain(error, CAUSE_LOCKED_MEMORY);
    } else {
        sampled = yields_a_sample(fd, ring);
        board_barrier();
        memcpy(sample, (u8 *)ring + page_size, TRIAL_WORDS * sizeof *sample);
        board_ring_unmap(ring, 2 * page_size);
        explain(error, CAUSE_SILENT_INTERRUPT);
    }
    board_event_close(fd);
    return sampled;
}

bool event_interrupts(struct event_list *list, unsigned index, struct error *error)
{
    struct perf_event_attr attr = {0};
    u64 sample[TRIAL_WORDS];
    return trial_sample(list, index, &attr, sample, error);
}
