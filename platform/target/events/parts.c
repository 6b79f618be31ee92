#include "platform/target/events/parts.h"

#include <errno.h>
#include <string.h>

#include "core/cpumap.h"
#include "platform/target/events/pmu.h"
#include "platform/target/events/probe.h"

static bool is_generic(const struct event_spec *event)
{
    return event->type == PERF_TYPE_HARDWARE || event->type == PERF_TYPE_HW_CACHE ||
           event->type == PERF_TYPE_RAW;
}

static bool serves(const char *cpus, int cpu)
{
    struct cpumap map;
    return cpumap_parse(&map, cpus) && cpumap_find(&map, cpu) >= 0;
}

/* A group cannot span PMUs, so one member that names a PMU decides for all. Returns that PMU's
 * CPUs; else "" if a member goes to every kind of core, and NULL if none does. */
static const char *group_cpus(const struct event_list *list, unsigned index)
{
    const char *cpus = NULL;
    for (const struct event_spec *event = list->events; event < list->events + list->count; event++)
        if (event->leader == list->events[index].leader &&
            (*event->cpus || (!cpus && is_generic(event))))
            cpus = event->cpus;
    return cpus;
}

unsigned event_parts(const struct event_list *list, unsigned index, int cpu)
{
    const char *cpus = group_cpus(list, index);
    if (cpus && *cpus)
        return cpu < 0 || serves(cpus, cpu);
    return cpus && cpu < 0 && pmus_of_cores()->count > 1 ? pmus_of_cores()->count : 1;
}

static const struct core_pmu *core_pmu_for(const char *cpus, const struct event_place *place)
{
    const struct core_pmus *cores = pmus_of_cores();
    for (u32 i = 0; cores->count > 1 && i < cores->count; i++) {
        const struct core_pmu *pmu = &cores->pmus[i];
        if (*cpus ? !strcmp(cpus, pmu->cpus)
                  : (place->cpu < 0 ? place->part == i : serves(pmu->cpus, place->cpu)))
            return pmu;
    }
    return NULL;
}

static int probe_hardware(u32 type, u64 config, int cpu)
{
    struct perf_event_attr attr = {.type = type, .config = config, .flags = ATTR_DISABLED};
    struct event_place place = {.cpu = cpu, .group_fd = -1};
    int result = probe_open(&attr, &place);
    if (result == -EACCES) {
        attr.flags |= ATTR_EXCLUDE_KERNEL;
        result = probe_open(&attr, &place);
    }
    return result;
}

bool event_choose_pmu(const struct event_list *list, unsigned index,
                      const struct event_place *place, struct perf_event_attr *attr)
{
    const struct event_spec *event = &list->events[index];
    attr->type = event->type;
    attr->config = event->config[0];
    attr->config1 = event->config[1];
    attr->config2 = event->config[2];
    const struct core_pmu *pmu =
        is_generic(event) ? core_pmu_for(group_cpus(list, index), place) : NULL;
    if (!pmu)
        return !event->absent;
    if (event->type == PERF_TYPE_RAW) {
        attr->type = pmu->type;
        return !event->absent;
    }
    /* Tried on cycles, since an old kernel ignores these bits in a cache event. */
    u64 named_pmu = (u64)pmu->type << PERF_PMU_TYPE_SHIFT;
    if (!probe_hardware(PERF_TYPE_HARDWARE, named_pmu, -1)) {
        attr->config |= named_pmu;
        return true;
    }
    /* The kernel finds the PMU by the CPU, if there is one. Else only a raw number can choose; as
     * any number opens, first ask whether those cores have the event. */
    if (place->cpu >= 0)
        return true;
    u32 first_cpu = 0;
    text_decimal(pmu->cpus, &first_cpu);
    attr->type = pmu->type;
    attr->config = pmu_arm_number(event);
    return pmu->arm && attr->config &&
           !probe_hardware(event->type, event->config[0], (int)first_cpu);
}
