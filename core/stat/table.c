#include "core/stat/table.h"

#include "core/stat/metrics.h"

static struct stat_cell *cell_at(const struct stat_table *table, u32 event, u32 cpu, u32 thread)
{
    return &table->cells[(event * table->cpus->count + cpu) * table->threads->count + thread];
}

static struct stat_cell *cells_end(const struct stat_table *table)
{
    return cell_at(table, table->event_count, 0, 0);
}

void stat_event_describe(struct stat_event *event, const struct event_spec *spec)
{
    event->name = spec->name;
    event->unit = spec->unit;
    event->numerator = spec->numerator;
    event->denominator = spec->denominator;
    event->type = spec->type;
    event->config = (u32)spec->config[0];
    event->leader = spec->leader;
    event->flags |= event_exclusions(spec);
}

void stat_table_start(struct stat_table *table)
{
    bool by_thread = table->aggregation == AGGREGATE_THREAD;
    table->slot_count = by_thread ? table->threads->count : table->cpus->count;
    for (u32 i = 0; i < table->slot_count; i++)
        table->order[i] = (u16)i;
    for (u32 i = 0; i < table->event_count; i++)
        table->events[i].index = (u16)i;
    metrics_prepare(table);
}

bool stat_table_set(struct stat_table *table, const struct count_record *count)
{
    struct stat_cell *cell = cell_at(table, (u32)count->event, (u32)count->cpu, (u32)count->thread);
    bool first = !cell->present;
    cell->present = true;
    cell->latest = (struct count){count->value, count->enabled_ns, count->running_ns};
    table->events[count->event].seen = true;
    return first;
}

s32 stat_table_id(const struct stat_table *table, u32 cpu_position, enum topology_level level)
{
    s32 cpu = table->cpus->cpus[cpu_position];
    s32 id = cpu == CPU_ANY ? -1 : table->topology->places[cpu].ids[level];
    /* As in perf, a machine without dies or clusters has one of each. */
    return id < 0 && (level == LEVEL_DIE || level == LEVEL_CLUSTER) ? 0 : id;
}

/* Negative if the first CPU's row comes before the second's, 0 if they share it. */
static int compare_places(const struct stat_table *table, u32 first, u32 second)
{
    if (table->aggregation >= AGGREGATE_CPU)
        return (int)first - (int)second;
    for (unsigned level = 0; level < table->aggregation; level++) {
        s32 one = stat_table_id(table, first, level);
        s32 other = stat_table_id(table, second, level);
        if (one != other)
            return one < other ? -1 : 1;
    }
    return 0;
}

bool stat_table_next(const struct stat_table *table, struct stat_span *span)
{
    span->first = span->end;
    while (++span->end < table->slot_count &&
           !compare_places(table, table->order[span->first], table->order[span->end]))
        continue;
    return span->first < table->slot_count;
}

/* Returns whether the slot has the event. */
static bool add_slot(const struct stat_table *table, const struct stat_event *event, u32 slot,
                     struct stat_sum *sum)
{
    bool by_thread = table->aggregation == AGGREGATE_THREAD;
    s32 cpu = by_thread ? CPU_ANY : table->cpus->cpus[slot];
    /* An event that opened nowhere is shown everywhere. */
    bool present = !event->seen && (cpu == CPU_ANY || table->topology->places[cpu].known);
    for (u32 i = 0; i < (by_thread ? table->cpus->count : table->threads->count); i++) {
        struct stat_cell *cell =
            cell_at(table, event->index, by_thread ? i : slot, by_thread ? slot : i);
        present |= cell->present;
        count_add(&sum->count, &cell->sum);
    }
    return present;
}

void stat_table_sum(const struct stat_table *table, const struct stat_event *event,
                    const struct stat_span *span, struct stat_sum *sum)
{
    bool by_thread = table->aggregation == AGGREGATE_THREAD;
    u32 slot = table->order[span->first];
    bytes_fill(sum, 0, sizeof *sum);
    sum->spread = &cell_at(table, event->index, by_thread ? 0 : slot, by_thread ? slot : 0)->spread;
    for (u32 i = span->first; i < span->end; i++) {
        u64 enabled_ns = sum->count.enabled_ns;
        sum->members += add_slot(table, event, table->order[i], sum);
        sum->enabled += sum->count.enabled_ns != enabled_ns;
    }
}

static bool comes_before(const struct stat_table *table, const struct stat_event *ranked, u32 slot,
                         u32 other_slot)
{
    if (!ranked)
        return compare_places(table, slot, other_slot) < 0;
    struct stat_sum sums[2] = {0};
    add_slot(table, ranked, slot, &sums[0]);
    add_slot(table, ranked, other_slot, &sums[1]);
    u64 value = sums[0].count.value;
    return value == sums[1].count.value ? slot < other_slot : value > sums[1].count.value;
}

void stat_table_rank(struct stat_table *table, const struct stat_event *event)
{
    for (u32 i = 1; i < table->slot_count; i++) {
        u16 slot = table->order[i];
        u32 low = 0;
        for (u32 high = i; low < high;) {
            u32 middle = (low + high) / 2;
            if (comes_before(table, event, slot, table->order[middle]))
                high = middle;
            else
                low = middle + 1;
        }
        bytes_move(&table->order[low + 1], &table->order[low], (i - low) * sizeof slot);
        table->order[low] = slot;
    }
}

static void note_run(struct stat_table *table, const struct stat_event *event)
{
    for (struct stat_span span = {0, 0}; stat_table_next(table, &span);) {
        struct stat_sum sum;
        stat_table_sum(table, event, &span, &sum);
        u64 earlier = sum.spread->first * sum.spread->count + (u64)sum.spread->distances;
        spread_add(sum.spread, sum.count.value - earlier);
    }
}

bool stat_table_fold(struct stat_table *table, const struct round_record *round)
{
    struct stat_cell *cell = table->cells;
    for (u32 i = 0; i < table->event_count; i++) {
        for (struct stat_cell *end = cell_at(table, i + 1, 0, 0); cell < end; cell++) {
            struct count step = count_since(&cell->latest, &cell->folded);
            if (!(table->events[i].flags & EVENT_UNSCALED))
                step.value = count_scaled(&step);
            count_add(&cell->sum, &step);
            cell->folded = cell->latest;
        }
    }
    /* A CPU may have come online since the last round. */
    stat_table_rank(table, NULL);
    for (u32 i = 0; table->runs > 1 && i < table->event_count; i++)
        note_run(table, &table->events[i]);

    u64 elapsed_ns = round->elapsed_ns - table->last_round.elapsed_ns;
    spread_add(&table->elapsed_spread, elapsed_ns);
    table->elapsed_ns += elapsed_ns;
    table->user_ns = round->user_ns - table->last_round.user_ns;
    table->system_ns = round->system_ns - table->last_round.system_ns;
    table->last_round = *round;
    return ++table->rounds >= table->runs;
}

void stat_table_skip(struct stat_table *table, const struct round_record *round)
{
    for (struct stat_cell *cell = table->cells, *end = cells_end(table); cell < end; cell++)
        cell->folded = cell->latest;
    table->last_round = *round;
}

void stat_table_clear(struct stat_table *table)
{
    for (struct stat_cell *cell = table->cells, *end = cells_end(table); cell < end; cell++) {
        bytes_fill(&cell->sum, 0, sizeof cell->sum);
        bytes_fill(&cell->spread, 0, sizeof cell->spread);
    }
    bytes_fill(&table->elapsed_spread, 0, sizeof table->elapsed_spread);
    table->rounds = 0;
    table->elapsed_ns = 0;
}
