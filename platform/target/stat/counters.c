#include "platform/target/stat/counters.h"

#include <sys/mman.h>

#include "platform/target/cpus.h"
#include "platform/target/emit.h"
#include "platform/target/stat/cgroup.h"

/* A CPU's counters lie together, and within those a thread's, in the order of the events. */
static struct counter *cpu_counters(const struct counters *counters, u32 cpu_position)
{
    return counters->grid +
           (size_t)cpu_position * counters->table.threads->count * counters->table.event_count;
}

static struct counter *grid_end(const struct counters *counters)
{
    return cpu_counters(counters, counters->table.cpus->count);
}

bool counters_start(struct counters *counters, const struct target *target, struct error *error)
{
    struct stat_table *table = &counters->table;
    size_t count = (size_t)counters->list->count * target->cpus.count * target->threads.count;
    /* There may be no events, and no mapping may be empty. */
    void *memory = mmap(NULL, 1 + count * (sizeof *table->cells + sizeof *counters->grid),
                        PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return error_set(error, "no memory for %zu counters", count);
    table->cells = memory;
    counters->grid = (void *)(table->cells + count);
    table->events = counters->described;
    table->event_count = counters->list->count;
    table->cpus = &target->cpus;
    table->threads = &target->threads;
    for (u32 i = 0; i < counters->list->count; i++) {
        const char *cgroup = counters->described[i].cgroup;
        counters->described[i].flags = EVENT_UNSUPPORTED;
        if (cgroup && (counters->cgroup_fds[i] = cgroup_open(cgroup, error)) < 0)
            return false;
    }
    return true;
}

static bool open_cpu(struct counters *counters, u32 cpu_position, struct error *error)
{
    const struct stat_table *table = &counters->table;
    struct counter *row = cpu_counters(counters, cpu_position);
    for (u32 thread = 0; thread < table->threads->count; thread++, row += table->event_count) {
        for (u32 event = 0; event < table->event_count; event++) {
            struct stat_event *described = &counters->described[event];
            struct event_place place = {.pid = table->threads->threads[thread].tid,
                                        .cpu = table->cpus->cpus[cpu_position]};
            if (described->cgroup) {
                place.pid = counters->cgroup_fds[event];
                place.flags = PERF_FLAG_PID_CGROUP;
            }
            if (!counter_open(row, counters->list, event, place, counters->flags, error))
                return described->cgroup && cgroup_explain(error);
            if (row[event].unscaled)
                described->flags |= EVENT_UNSCALED;
            if (row[event].supported)
                described->flags &= ~(u32)EVENT_UNSUPPORTED;
        }
    }
    return true;
}

bool counters_open(struct counters *counters, struct error *error)
{
    for (u32 i = 0; i < counters->table.cpus->count; i++)
        if (!open_cpu(counters, i, error))
            return false;
    /* Only now, as opening may have kept an event to user space. */
    for (u32 i = 0; i < counters->list->count; i++)
        stat_event_describe(&counters->described[i], &counters->list->events[i]);
    stat_table_start(&counters->table);
    return true;
}

void counters_enable(struct counters *counters, bool enable)
{
    counter_enable(counters->grid, grid_end(counters), enable);
}

void counters_close(struct counters *counters)
{
    counter_close(counters->grid, grid_end(counters));
}

void counters_read(struct counters *counters, bool recorded)
{
    struct stat_table *table = &counters->table;
    struct counter *counter = counters->grid;
    for (u32 cpu = 0; cpu < table->cpus->count; cpu++) {
        for (u32 i = 0; i < table->threads->count * table->event_count; i++, counter++) {
            if (!counter->supported)
                continue;
            counter_update(counter);
            struct count_record count = {i % table->event_count,    cpu,
                                         i / table->event_count,    counter->total.value,
                                         counter->total.enabled_ns, counter->total.running_ns};
            stat_table_set(table, &count);
            if (recorded) {
                emitter.draft.as.count = count;
                emit(RECORD_COUNT, NULL, UNTOLD);
            }
        }
    }
}

/* A counter whose CPU went offline reports no error; its clock just stands still. */
static bool any_ticking(struct counter *counter, const struct counter *end)
{
    for (; counter < end; counter++) {
        counter_update(counter);
        u64 enabled_ns = counter->total.enabled_ns;
        if (counter_update(counter))
            return counter->total.enabled_ns != enabled_ns;
    }
    return false;
}

bool counters_revive(struct counters *counters)
{
    const struct cpumap *cpus = counters->table.cpus;
    struct cpumap online;
    struct error ignored; /* the CPU then shows as not counted */
    bool revived = false;
    cpus_online(&online);
    cpus_topology(&online);
    for (u32 i = 0; i < cpus->count; i++) {
        struct counter *first = cpu_counters(counters, i);
        struct counter *end = cpu_counters(counters, i + 1);
        if (cpumap_find(&online, cpus->cpus[i]) < 0 || any_ticking(first, end))
            continue;
        counter_close(first, end);
        open_cpu(counters, i, &ignored);
        counter_enable(first, end, true);
        revived = true;
    }
    return revived;
}
