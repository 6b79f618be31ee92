#include "platform/target/places.h"

#include "platform/target/cpus.h"
#include "platform/target/events/events.h"

bool places_include(const struct target *target, u32 cpu)
{
    return !target->cpu_list || cpumap_find(&target->cpus, (s32)cpu) >= 0;
}

/* A thread's events are opened on offline CPUs too: it may move there once they come up, and by
 * then it may have children that a new event would miss. */
bool places_open(const struct places *places, struct error *error)
{
    const struct target *target = places->target;
    struct cpumap present;
    cpus_present(&present);
    for (u32 i = 0; i < present.count; i++) {
        s32 cpu = present.cpus[i];
        for (u32 j = 0; j < target->threads.count; j++) {
            int failure =
                places->open(places->context, target->threads.threads[j].tid, (u32)cpu, error);
            if (failure && failure != OPEN_GONE && cpumap_find(&target->cpus, cpu) >= 0)
                return false;
        }
    }
    return places->rings->event_count;
}

bool places_follow_cpus(const struct places *places)
{
    struct rings *rings = places->rings;
    struct cpumap present;
    struct error ignored;
    bool reopened = false;
    if (!places->target->system_wide)
        return false;
    cpus_present(&present);
    for (u32 i = 0; i < present.count; i++) {
        u32 cpu = (u32)present.cpus[i];
        if (rings_cpu_alive(rings, cpu))
            continue;
        rings_remove(rings, cpu);
        if (places->open(places->context, THREAD_ANY, cpu, &ignored) || !rings_map(rings, &ignored))
            rings_remove(rings, cpu);
        else
            reopened = true;
    }
    return reopened;
}
