/* What `perf stat record` writes. */
#include "core/threadmap.h"
#include "platform/host/input/perf/reader.h"

static bool take_cpu_mask(struct cursor *body, struct cpumap *map)
{
    u32 count = cursor_u16(body);
    u32 word_size = cursor_u16(body);
    bool fits = word_size == 4 || word_size == 8;
    if (word_size == 8)
        cursor_u32(body); /* padding */
    for (u32 i = 0; fits && i < count && !body->failed; i++)
        for (u64 bits = word_size == 8 ? cursor_u64(body) : cursor_u32(body); bits;
             bits &= bits - 1)
            fits &= cpumap_add(map, (s32)(i * word_size * 8) + __builtin_ctzll(bits));
    return fits;
}

bool perf_read_cpu_map(struct cursor *body, struct cpumap *map)
{
    u16 kind = cursor_u16(body);
    bool fits = kind <= PERF_CPUS_RANGE;
    map->count = 0;
    if (kind == PERF_CPUS_LIST) {
        for (u32 left = cursor_u16(body); left && fits && !body->failed; left--)
            fits = cpumap_add(map, (s16)cursor_u16(body));
    } else if (kind == PERF_CPUS_MASK) {
        fits = take_cpu_mask(body, map);
    } else if (kind == PERF_CPUS_RANGE) {
        if (cursor_u8(body))
            cpumap_add(map, CPU_ANY);
        cursor_u8(body);
        s32 cpu = (s16)cursor_u16(body);
        for (s32 last = (s16)cursor_u16(body); fits && cpu <= last; cpu++)
            fits = cpumap_add(map, cpu);
    }
    return fits && !body->failed;
}

static void read_cpu_map(struct perf_reader *reader, struct cursor *body)
{
    struct cpumap map;
    u8 bytes[CPUMAP_MOST_ENCODED];
    if (!perf_read_cpu_map(body, &map)) {
        if (!reader->cpus.count)
            reader->map_fault = "its cpu map is malformed, or names a CPU above 8191";
        return;
    }
    if (!reader->cpus.count)
        reader->cpus = map;
    u32 size = cpumap_encode(&map, bytes);
    order_add(reader->order,
              &(struct record){.kind = RECORD_CPU_MAP, .data = bytes, .data_size = size});
}

static void read_thread_map(struct perf_reader *reader, struct cursor *body)
{
    struct threadmap *map = memory_new(1, sizeof *map);
    u8 bytes[THREADMAP_MOST_ENCODED];
    bool fits = true;
    for (u64 left = cursor_u64(body); left && fits; left--) {
        s32 tid = (s32)cursor_u64(body);
        fits = threadmap_add(map, tid, tid, perf_text(body, THREAD_NAME_SIZE)) && !body->failed;
    }
    struct record record = {.kind = RECORD_THREAD_MAP, .data = bytes};
    record.data_size = threadmap_encode(map, bytes);
    if (fits)
        order_add(reader->order, &record);
    else
        reader->map_fault = "its thread map is malformed";
    free(map);
}

static void read_config(struct perf_reader *reader, struct cursor *body)
{
    reader->has_counts = true;
    for (u64 left = cursor_u64(body); left && !body->failed; left--) {
        u64 term = cursor_u64(body);
        u64 value = cursor_u64(body);
        if (term == PERF_STAT_AGGREGATION)
            reader->aggregation = value;
        else if (term == PERF_STAT_INTERVAL)
            reader->interval_ms = value;
    }
}

/* perf 5.3, 6.5 and 6.9 each put a new mode in the middle of the list. */
static enum aggregation aggregation_of(const struct perf_reader *reader)
{
    static const struct {
        u8 mode;
        u16 since;
    } modes[] = {{AGGREGATE_CPU, 0},   {AGGREGATE_ALL, 0},       {AGGREGATE_SOCKET, 0},
                 {AGGREGATE_DIE, 503}, {AGGREGATE_CLUSTER, 609}, {AGGREGATE_ALL, 605},
                 {AGGREGATE_CORE, 0},  {AGGREGATE_THREAD, 0}};
    u64 major = 6;
    u64 minor = 1;
    u64 number = 0;
    const char *rest = reader->version ? text_number(reader->version, 10, &number) : NULL;
    if (rest && *rest == '.' && text_number(rest + 1, 10, &minor))
        major = number;
    number = 0;
    for (size_t i = 0; i < LENGTH_OF(modes); i++)
        if (major * 100 + minor >= modes[i].since && number++ == reader->aggregation)
            return modes[i].mode;
    return AGGREGATE_ALL;
}

void perf_describe_counts(struct perf_reader *reader)
{
    struct record record = {.kind = RECORD_STAT_CONFIG};
    record.as.stat_config.aggregation = aggregation_of(reader);
    record.as.stat_config.interval_ms = reader->interval_ms;
    if (reader->has_counts)
        order_add(reader->order, &record);
}

/* Before 5.17 perf gives a position among the event's CPUs, and since then the CPU's number. Both
 * ascend, so where they first differ, a position is a number that the map lacks. */
static s32 position_of(struct perf_reader *reader, const struct perf_event *event, s32 cpu)
{
    bool own = event->own_cpus.count;
    const s16 *cpus = own ? event->own_cpus.items : reader->cpus.cpus;
    size_t count = own ? event->own_cpus.count : reader->cpus.count;
    if (cpu >= 0 && (size_t)cpu < count) {
        size_t at = (size_t)cpu;
        while (at && cpus[at] > cpu)
            at--;
        reader->cpus_by_position |= cpus[at] != cpu;
        cpu = reader->cpus_by_position ? cpus[cpu] : cpu;
    }
    return cpumap_find(&reader->cpus, cpu);
}

static void read_count(struct perf_reader *reader, struct cursor *body)
{
    struct record record = {.kind = RECORD_COUNT};
    const struct perf_event *event = perf_event_of(reader, cursor_u64(body));
    s32 cpu = (s32)cursor_u32(body);
    record.as.count.thread = cursor_u32(body);
    record.as.count.value = cursor_u64(body);
    record.as.count.enabled_ns = cursor_u64(body);
    record.as.count.running_ns = cursor_u64(body);
    s32 position = event ? position_of(reader, event, cpu) : -1;
    body->failed |= position < 0;
    if (body->failed)
        return;
    record.as.count.event = (u64)(event - reader->events.items);
    record.as.count.cpu = (u64)position;
    order_add(reader->order, &record);
}

static void read_round(struct perf_reader *reader, struct cursor *body)
{
    struct record record = {.kind = RECORD_ROUND};
    record.as.round.final = cursor_u64(body) != 0;
    record.as.round.elapsed_ns = cursor_u64(body);
    if (!body->failed)
        order_add(reader->order, &record);
    order_end_round(reader->order);
}

void perf_read_count_record(struct perf_reader *reader, struct raw_record *raw)
{
    if (raw->type == PERF_USER_CPU_MAP) {
        read_cpu_map(reader, &raw->body);
    } else if (raw->type == PERF_USER_THREAD_MAP) {
        read_thread_map(reader, &raw->body);
    } else if (raw->type == PERF_USER_STAT_CONFIG) {
        read_config(reader, &raw->body);
    } else if (reader->map_fault) {
        perf_fail(reader, "%s, so its counts cannot be placed", reader->map_fault);
    } else {
        reader->has_counts = true;
        perf_describe(reader);
        if (raw->type == PERF_USER_STAT)
            read_count(reader, &raw->body);
        else
            read_round(reader, &raw->body);
    }
}
