#include <sys/syscall.h>
#include <unistd.h>

#include "platform/library/state.h"
#include "platform/target/clock.h"

int perflet_open(struct perflet_counters *counters, const char *events, unsigned flags)
{
    struct library_state *state = state_of(counters);
    struct event_place this_thread = {.pid = 0, .cpu = CPU_ANY};
    bytes_fill(state, 0, sizeof *state);
    state->tid = (s32)syscall(SYS_gettid);
    bool opened = events_add(&state->list, events, &state->error);
    for (u32 i = 0; opened && i < state->list.count; i++)
        opened = counter_open(state->counters, &state->list, i, this_thread,
                              flags & PERFLET_INHERIT ? ATTR_INHERIT : 0, &state->error);
    if (!opened) {
        perflet_close(counters);
        return -1;
    }
    state->error.message[0] = '\0';
    return 0;
}

const char *perflet_error(const struct perflet_counters *counters)
{
    return ((const struct library_state *)counters)->error.message;
}

void perflet_close(struct perflet_counters *counters)
{
    struct library_state *state = state_of(counters);
    counter_close(state->counters, state->counters + state->list.count);
    state->list.count = 0;
}

void perflet_start(struct perflet_counters *counters)
{
    struct library_state *state = state_of(counters);
    if (!state->running)
        state->started_ns = clock_now();
    state->running = true;
    counter_enable(state->counters, state->counters + state->list.count, true);
}

void perflet_stop(struct perflet_counters *counters)
{
    struct library_state *state = state_of(counters);
    counter_enable(state->counters, state->counters + state->list.count, false);
    if (state->running)
        state->elapsed_ns += clock_now() - state->started_ns;
    state->running = false;
}

/* The kernel's own reset leaves the enabled and running times, which would spoil the scaling. */
void perflet_reset(struct perflet_counters *counters)
{
    struct library_state *state = state_of(counters);
    for (u32 i = 0; i < state->list.count; i++) {
        counter_update(&state->counters[i]);
        state->at_reset[i] = state->counters[i].total;
    }
}

unsigned perflet_event_count(const struct perflet_counters *counters)
{
    return ((const struct library_state *)counters)->list.count;
}

enum perflet_state perflet_read(struct perflet_counters *counters, unsigned index,
                                struct perflet_count *count)
{
    struct library_state *state = state_of(counters);
    if (index >= state->list.count) {
        *count = (struct perflet_count){.name = ""};
        return PERFLET_NO_SUCH_INDEX;
    }
    struct counter *counter = &state->counters[index];
    counter_update(counter);
    struct count step = count_since(&counter->total, &state->at_reset[index]);
    *count = (struct perflet_count){state->list.events[index].name,
                                    counter->unscaled ? step.value : count_scaled(&step),
                                    step.value, step.enabled_ns, step.running_ns};
    if (!counter->supported)
        return PERFLET_NOT_SUPPORTED;
    return step.running_ns ? PERFLET_COUNTED : PERFLET_NOT_COUNTED;
}
