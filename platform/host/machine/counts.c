#include "platform/host/machine/counts.h"

#include "platform/host/base/names.h"

static const char *data_as_text(const struct record *record)
{
    return record->data_size ? name_intern_length((const char *)record->data, record->data_size)
                             : NULL;
}

/* NULL past the limit, or once the table stands. */
static struct stat_event *event_at(struct counts *counts, u64 index)
{
    if (index >= RECORD_MOST_EVENTS || counts->table.cells)
        return NULL;
    while (counts->events.count <= index)
        *ARRAY_PUSH(counts->events) = (struct stat_event){.name = "unknown", .type = ~0U};
    return &counts->events.items[index];
}

static void take_event(struct counts *counts, const struct record *record)
{
    const struct event_record *from = &record->as.event;
    struct stat_event *event = event_at(counts, from->index);
    if (!event)
        return;
    event->name = name_printable(record->text);
    event->type = (u32)from->type;
    event->config = (u32)from->config;
    event->flags = (u32)from->flags;
    event->leader = (u32)from->leader;
}

static void take_unit(struct counts *counts, const struct record *record)
{
    const struct event_unit_record *from = &record->as.event_unit;
    struct stat_event *event = event_at(counts, from->event);
    if (event && record->data_size) {
        event->cgroup = name_printable(data_as_text(record));
    } else if (event) {
        event->unit = name_printable(record->text);
        event->numerator = from->numerator;
        event->denominator = from->denominator;
    }
}

static void take_config(struct counts *counts, const struct record *record)
{
    enum { MOST_SEPARATOR = 16 };
    const struct stat_config_record *config = &record->as.stat_config;
    struct stat_table *table = &counts->table;
    if (table->cells)
        return;
    table->aggregation =
        config->aggregation < AGGREGATIONS ? (enum aggregation)config->aggregation : AGGREGATE_ALL;
    table->intervals = config->interval_ms != 0;
    table->hide_zeroes = config->hide_zeroes != 0;
    table->runs = (u32)MINIMUM(config->runs, SPREAD_MOST_VALUES);
    table->title = *record->text ? name_printable(record->text) : NULL;
    table->layout = (struct layout){.json = config->json != 0};
    const char *separator = config->json ? NULL : data_as_text(record);
    if (separator && *separator && record->data_size <= MOST_SEPARATOR)
        table->layout.separator =
            separator == name_intern("\t") ? separator : name_printable(separator);
}

static enum counts_step take_map(struct counts *counts, const struct record *record)
{
    bool of_cpus = record->kind == RECORD_CPU_MAP;
    bool *taken = of_cpus ? &counts->has_cpus : &counts->has_threads;
    if (*taken)
        return record->repeat ? COUNTS_TAKEN : COUNTS_EXTRA_MAP;
    *taken = of_cpus ? cpumap_decode(&counts->cpus, record->data, record->data_size)
                     : threadmap_decode(&counts->threads, record->data, record->data_size);
    if (*taken && (of_cpus ? counts->cpus.count : counts->threads.count))
        return COUNTS_TAKEN;
    error_set(&counts->error, "its %s map is malformed, or goes past the limit of %d",
              of_cpus ? "cpu" : "thread", of_cpus ? PERFLET_MOST_CPUS : PERFLET_MOST_THREADS);
    return COUNTS_FAILED;
}

static bool can_aggregate(struct counts *counts, enum aggregation aggregation)
{
    if (aggregation == AGGREGATE_ALL)
        return true;
    if (aggregation == AGGREGATE_THREAD)
        return counts->threads.threads[0].tid != THREAD_ANY ||
               error_set(&counts->error, "it counted CPUs, not threads; record with --per-thread");
    if (counts->cpus.cpus[0] == CPU_ANY)
        return error_set(&counts->error, "it counted threads, not CPUs; record with -a or -C");
    return aggregation == AGGREGATE_CPU || counts->has_topology ||
           error_set(&counts->error, "it does not say where its CPUs sit; use -A or --global");
}

static const char *title_from_command(const struct counts *counts)
{
    char *quoted = memory_printf("'%s'", counts->command ? counts->command : "pipe");
    const char *title = name_intern(quoted);
    free(quoted);
    return title;
}

static bool set_up(struct counts *counts)
{
    struct stat_table *table = &counts->table;
    if (table->cells)
        return true;
    if (!counts->has_cpus || !counts->has_threads || !counts->events.count)
        return error_set(&counts->error, "its counts come before its events and maps");
    u64 counters = (u64)counts->events.count * counts->cpus.count * counts->threads.count;
    if (counters > COUNTS_MOST_COUNTERS)
        return error_set(&counts->error, "it has %llu counters, and the limit is %d", counters,
                         COUNTS_MOST_COUNTERS);
    if (counts->regroup)
        table->aggregation = counts->aggregation;
    if (!can_aggregate(counts, table->aggregation))
        return false;

    for (s32 cpu = 0; !counts->has_topology && cpu < PERFLET_MOST_CPUS; cpu++)
        counts->topology.places[cpu].known = true;
    table->hide_zeroes &= table->aggregation == AGGREGATE_THREAD;
    table->title = table->title ? table->title : title_from_command(counts);
    table->event_count = (u32)counts->events.count;
    table->events = counts->events.items;
    table->cpus = &counts->cpus;
    table->threads = &counts->threads;
    table->topology = &counts->topology;
    table->cells = memory_new((size_t)counters, sizeof *table->cells);
    stat_table_start(table);
    return true;
}

static enum counts_step take_count(struct counts *counts, const struct record *record)
{
    const struct count_record *count = &record->as.count;
    if (count->event >= counts->table.event_count || count->cpu >= counts->cpus.count ||
        count->thread >= counts->threads.count) {
        error_set(&counts->error, "it has a count for an event, CPU or thread that it never names");
        return COUNTS_FAILED;
    }
    if (record->time != counts->reading_time)
        counts->fresh_counts = 0;
    counts->reading_time = record->time;
    counts->fresh_counts++;
    counts->counters += stat_table_set(&counts->table, count);
    return COUNTS_TAKEN;
}

/* A round that damage has torn is left out; counts are totals, so the next one makes up for it. */
static enum counts_step take_round(struct counts *counts, const struct record *record)
{
    bool torn = counts->reading_time &&
                (record->time != counts->reading_time || counts->fresh_counts < counts->counters);
    counts->fresh_counts = 0;
    if (torn)
        return COUNTS_TAKEN;
    const struct round_record *round = &record->as.round;
    bool missed_runs = round->runs_before > counts->runs_ended;
    counts->runs_ended = round->runs_before + 1;
    /* Their sum would pass for one run. */
    if (missed_runs) {
        stat_table_skip(&counts->table, round);
        return COUNTS_TAKEN;
    }
    stat_table_fold(&counts->table, round);
    return COUNTS_ROUND;
}

enum counts_step counts_apply(struct counts *counts, const struct record *record)
{
    counts->ended |= record->kind == RECORD_MACHINE && !record->repeat && counts->table.cells;
    if (counts->ended)
        return COUNTS_TAKEN;
    switch (record->kind) {
    case RECORD_PROPERTY:
        if (record->as.property.key == PROPERTY_COMMAND)
            counts->command = name_printable(record->text);
        break;
    case RECORD_CPU:
        counts->has_topology |= topology_apply(&counts->topology, &record->as.cpu);
        break;
    case RECORD_EVENT:
        take_event(counts, record);
        break;
    case RECORD_EVENT_UNIT:
        take_unit(counts, record);
        break;
    case RECORD_STAT_CONFIG:
        take_config(counts, record);
        break;
    case RECORD_CPU_MAP:
    case RECORD_THREAD_MAP:
        return take_map(counts, record);
    case RECORD_COUNT:
        return set_up(counts) ? take_count(counts, record) : COUNTS_FAILED;
    case RECORD_ROUND:
        return set_up(counts) ? take_round(counts, record) : COUNTS_FAILED;
    default:
        break;
    }
    return COUNTS_TAKEN;
}

struct count_total counts_total(const struct counts *counts, u32 event)
{
    enum { FINENESS = 1024 };
    const struct stat_table *table = &counts->table;
    const struct stat_event *described = &table->events[event];
    struct stat_span everything = {0, table->slot_count};
    struct stat_sum sum;
    stat_table_sum(table, described, &everything, &sum);
    if (!sum.count.running_ns)
        return (struct count_total){0};

    u32 runs = table->runs > 1 ? table->rounds : 1;
    double unit = (double)described->numerator / (double)described->denominator;
    u64 enabled_ns = MAXIMUM(sum.count.enabled_ns, sum.count.running_ns);
    return (struct count_total){.counted = true,
                                .value = (double)sum.count.value * unit / runs,
                                .error = (double)spread_error(sum.spread, FINENESS, runs) * unit /
                                         FINENESS,
                                .running_share = (double)sum.count.running_ns / (double)enabled_ns};
}

void counts_free(struct counts *counts)
{
    free(counts->table.cells);
    free(counts->events.items);
}
