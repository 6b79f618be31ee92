/* Counts, as `perf stat record` writes them. */
#include "core/threadmap.h"
#include "platform/host/output/perf/writer.h"

static void write_cpu_map(struct perf_writer *writer)
{
    const struct cpumap *map = &writer->cpus;
    byte_array *bytes = &writer->pending;
    size_t words = (size_t)map->cpus[map->count - 1] / 32 + 1;
    perf_begin(writer, PERF_USER_CPU_MAP, 0);
    if (map->cpus[0] == CPU_ANY || 2 * map->count <= 2 + 4 * words) {
        put_u16(bytes, PERF_CPUS_LIST);
        put_u16(bytes, map->count);
        for (u32 i = 0; i < map->count; i++)
            put_u16(bytes, (u16)map->cpus[i]);
    } else {
        put_u16(bytes, PERF_CPUS_MASK);
        put_u16(bytes, words);
        put_u16(bytes, 4);
        u8 *mask = memset(bytes_extend(bytes, 4 * words), 0, 4 * words);
        for (u32 i = 0; i < map->count; i++)
            mask[map->cpus[i] / 8] |= (u8)(1 << map->cpus[i] % 8);
    }
    perf_end(writer);
}

static void write_thread_map(struct perf_writer *writer, const struct record *record)
{
    struct threadmap *map = memory_new(1, sizeof *map);
    writer->has_threads = threadmap_decode(map, record->data, record->data_size);
    perf_begin(writer, PERF_USER_THREAD_MAP, 0);
    put_u64(&writer->pending, map->count);
    for (u32 i = 0; i < map->count; i++) {
        put_u64(&writer->pending, (u64)map->threads[i].tid);
        put_bytes(&writer->pending, map->threads[i].name, THREAD_NAME_SIZE);
    }
    perf_end(writer);
    free(map);
}

static void write_config(struct perf_writer *writer, const struct stat_config_record *config)
{
    /* By perf 6.1's numbers; it has no clusters. */
    static const u8 modes[AGGREGATIONS] = {
        [AGGREGATE_CPU] = 0, [AGGREGATE_ALL] = 1,  [AGGREGATE_CLUSTER] = 1, [AGGREGATE_SOCKET] = 2,
        [AGGREGATE_DIE] = 3, [AGGREGATE_CORE] = 4, [AGGREGATE_THREAD] = 5};
    const u64 terms[] = {PERF_STAT_AGGREGATION, modes[config->aggregation % AGGREGATIONS],
                         PERF_STAT_INTERVAL,    config->interval_ms,
                         PERF_STAT_SCALE,       true};
    perf_begin(writer, PERF_USER_STAT_CONFIG, 0);
    put_u64(&writer->pending, LENGTH_OF(terms) / 2);
    for (size_t i = 0; i < LENGTH_OF(terms); i++)
        put_u64(&writer->pending, terms[i]);
    perf_end(writer);
}

static void begin_update(struct perf_writer *writer, enum perf_event_update kind, u64 event)
{
    perf_begin(writer, PERF_USER_EVENT_UPDATE, 0);
    put_u64(&writer->pending, kind);
    put_u64(&writer->pending, perf_event_id(event));
}

static void write_unit(struct perf_writer *writer, const struct record *record)
{
    const struct event_unit_record *unit = &record->as.event_unit;
    double scale = (double)unit->numerator / (double)unit->denominator;
    u64 bits;
    memcpy(&bits, &scale, sizeof bits);
    begin_update(writer, PERF_UPDATE_UNIT, unit->event);
    put_string(&writer->pending, record->text);
    perf_end(writer);
    begin_update(writer, PERF_UPDATE_SCALE, unit->event);
    put_u64(&writer->pending, bits);
    perf_end(writer);
}

static void write_round(struct perf_writer *writer, u64 runs)
{
    byte_array *bytes = &writer->pending;
    for (size_t i = 0; i < writer->last_counts.count; i++) {
        const struct count_record *count = &writer->last_counts.items[i];
        perf_begin(writer, PERF_USER_STAT, 0);
        put_u64(bytes, perf_event_id(count->event));
        put_u32(bytes, (u64)writer->cpus.cpus[count->cpu]);
        put_u32(bytes, count->thread);
        put_u64(bytes, (count->value + runs / 2) / runs);
        put_u64(bytes, count->enabled_ns / runs);
        put_u64(bytes, count->running_ns / runs);
        perf_end(writer);
    }
    perf_begin(writer, PERF_USER_STAT_ROUND, 0);
    put_u64(bytes, writer->last_round.final);
    put_u64(bytes, writer->last_round.elapsed_ns / runs);
    perf_end(writer);
    perf_flush(writer);
}

static void end_round(struct perf_writer *writer, const struct round_record *round)
{
    count_list spare = writer->last_counts;
    writer->last_counts = writer->counts;
    writer->counts = spare;
    writer->counts.count = 0;
    writer->last_round = *round;
    writer->rounds++;
    if (writer->config.runs <= 1)
        write_round(writer, 1);
}

/* The format has no repeated runs, so they become their mean. */
void perf_write_last_counts(struct perf_writer *writer)
{
    if (writer->config.runs > 1 && writer->rounds)
        write_round(writer, MAXIMUM(writer->rounds, writer->last_round.runs_before + 1));
}

void perf_write_count_record(struct perf_writer *writer, const struct record *record)
{
    if (record->kind == RECORD_CPU_MAP && !writer->cpus.count) {
        if (cpumap_decode(&writer->cpus, record->data, record->data_size) && writer->cpus.count)
            write_cpu_map(writer);
    } else if (record->kind == RECORD_THREAD_MAP && !writer->has_threads) {
        write_thread_map(writer, record);
    } else if (record->kind == RECORD_STAT_CONFIG) {
        writer->config = record->as.stat_config;
    } else if (record->kind == RECORD_DESCRIPTION_END && !writer->started) {
        write_config(writer, &writer->config); /* perf needs the maps first */
    } else if (record->kind == RECORD_EVENT_UNIT && record->as.event_unit.denominator) {
        write_unit(writer, record);
    } else if (record->kind == RECORD_COUNT && record->as.count.cpu < writer->cpus.count) {
        *ARRAY_PUSH(writer->counts) = record->as.count;
    } else if (record->kind == RECORD_ROUND) {
        end_round(writer, &record->as.round);
    }
}
