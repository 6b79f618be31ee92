#include "platform/target/stat/counters.h"

#include <sys/mman.h>

#include "arch/board.h"
#include "platform/target/cpus.h"
#include "platform/target/stat/cgroup.h"

struct counter {
    bool opened; /* at some time */
    unsigned parts;
    int fds[EVENT_MOST_PARTS]; /* negative for a kind of core that lacks the event */
    struct count earlier;      /* from descriptors now closed */
    struct count total;
};

/* A CPU's counters lie together, and within those a thread's, in the order of the events. */
static struct counter *cpu_counters(const struct counters *counters, u32 cpu_position)
{
    return counters->grid +
           (size_t)cpu_position * counters->table.threads->count * counters->list.count;
}

static struct counter *grid_end(const struct counters *counters)
{
    return cpu_counters(counters, counters->table.cpus->count);
}

bool counters_start(struct counters *counters, const struct target *target, struct error *error)
{
    struct stat_table *table = &counters->table;
    size_t count = (size_t)counters->list.count * target->cpus.count * target->threads.count;
    void *memory = mmap(NULL, count * (sizeof *table->cells + sizeof *counters->grid),
                        PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return error_set(error, "no memory for %zu counters", count);
    table->cells = memory;
    counters->grid = (void *)(table->cells + count);
    table->events = counters->described;
    table->event_count = counters->list.count;
    table->cpus = &target->cpus;
    table->threads = &target->threads;
    for (u32 i = 0; i < counters->list.count; i++) {
        const char *cgroup = counters->described[i].cgroup;
        stat_event_describe(&counters->described[i], &counters->list.events[i]);
        if (cgroup && (counters->cgroup_fds[i] = cgroup_open(cgroup, error)) < 0)
            return false;
    }
    stat_table_start(table);
    return true;
}

static bool open_counter(struct counters *counters, struct counter *counter, u32 event,
                         struct event_place place, struct error *error)
{
    struct stat_event *described = &counters->described[event];
    const struct counter *leader = counter - (event - described->leader);
    if (described->cgroup) {
        place.pid = counters->cgroup_fds[event];
        place.flags = PERF_FLAG_PID_CGROUP;
    }
    counter->parts = event_parts(&counters->list, event, place.cpu);
    for (; place.part < counter->parts; place.part++) {
        /* Where its leader is not supported, a member counts alone. */
        bool leads = leader == counter || leader->fds[place.part] < 0;
        struct perf_event_attr attr = {.flags = counters->flags | (leads ? ATTR_DISABLED : 0)};
        place.group_fd = leads ? -1 : leader->fds[place.part];
        int fd = event_open(&counters->list, event, &place, &attr, error);
        counter->fds[place.part] = fd;
        if (fd >= 0) {
            counter->opened = true;
            described->flags &= ~(u32)EVENT_UNSUPPORTED;
        } else if (fd == OPEN_GONE && place.cpu == CPU_ANY) {
            described->flags &= ~(u32)EVENT_UNSUPPORTED;
        } else if (fd == OPEN_FAILED) {
            counter->parts = place.part;
            return false;
        }
    }
    return true;
}

static bool open_cpu(struct counters *counters, u32 cpu_position, struct error *error)
{
    const struct stat_table *table = &counters->table;
    struct counter *counter = cpu_counters(counters, cpu_position);
    for (u32 thread = 0; thread < table->threads->count; thread++) {
        struct event_place place = {.pid = table->threads->threads[thread].tid,
                                    .cpu = table->cpus->cpus[cpu_position]};
        for (u32 event = 0; event < table->event_count; event++)
            if (!open_counter(counters, counter++, event, place, error))
                return false;
    }
    return true;
}

bool counters_open(struct counters *counters, struct error *error)
{
    for (u32 i = 0; i < counters->table.cpus->count; i++)
        if (!open_cpu(counters, i, error))
            return false;
    return true;
}

/* Gathers the descriptors that are open, and returns how many. */
static unsigned open_parts(const struct counter *counter, int fds[EVENT_MOST_PARTS])
{
    unsigned count = 0;
    for (unsigned part = 0; part < counter->parts; part++)
        if (counter->fds[part] >= 0)
            fds[count++] = counter->fds[part];
    return count;
}

static bool update(struct counter *counter)
{
    int fds[EVENT_MOST_PARTS];
    unsigned count = open_parts(counter, fds);
    struct event_reading reading;
    if (!count || !event_read(fds, count, &reading))
        return false;
    counter->total = (struct count){reading.value, reading.enabled_ns, reading.running_ns};
    count_add(&counter->total, &counter->earlier);
    return true;
}

enum action { ACTION_ENABLE = CONTROL_ENABLE, ACTION_DISABLE = CONTROL_DISABLE, ACTION_CLOSE };

static void act(struct counter *counter, const struct counter *end, enum action action)
{
    for (; counter < end; counter++) {
        int fds[EVENT_MOST_PARTS];
        unsigned count = open_parts(counter, fds);
        if (action == ACTION_CLOSE) {
            update(counter);
            counter->earlier = counter->total;
            counter->parts = 0;
        }
        for (unsigned i = 0; i < count; i++) {
            if (action == ACTION_CLOSE)
                board_event_close(fds[i]);
            else
                board_event_control(fds[i], (enum event_control)action, 0);
        }
    }
}

void counters_enable(struct counters *counters, bool enable)
{
    act(counters->grid, grid_end(counters), enable ? ACTION_ENABLE : ACTION_DISABLE);
}

void counters_close(struct counters *counters)
{
    act(counters->grid, grid_end(counters), ACTION_CLOSE);
}

void counters_read(struct counters *counters, struct stream_writer *writer, u64 time)
{
    struct stat_table *table = &counters->table;
    struct record record = {.kind = RECORD_COUNT, .time = time};
    struct count_record *count = &record.as.count;
    for (struct counter *counter = counters->grid; counter < grid_end(counters); counter++) {
        u32 position = (u32)(counter - counters->grid);
        u32 place = position / table->event_count;
        if (!counter->opened)
            continue;
        update(counter);
        *count = (struct count_record){position % table->event_count, place / table->threads->count,
                                       place % table->threads->count, counter->total.value,
                                       counter->total.enabled_ns,     counter->total.running_ns};
        stat_table_set(table, count);
        if (writer)
            stream_write(writer, &record);
    }
}

/* A counter whose CPU went offline reports no error; its clock just stands still. */
static bool any_ticking(struct counter *counter, const struct counter *end)
{
    for (; counter < end; counter++) {
        update(counter);
        u64 enabled_ns = counter->total.enabled_ns;
        if (update(counter))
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
        act(first, end, ACTION_CLOSE);
        open_cpu(counters, i, &ignored);
        act(first, end, ACTION_ENABLE);
        revived = true;
    }
    return revived;
}
