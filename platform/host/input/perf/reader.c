/* perf.data as an input format. */
#include "platform/host/input/perf/reader.h"

static bool recognise(const u8 *bytes, size_t size)
{
    return size >= 8 && (load_u64(bytes, false) == PERF_MAGIC ||
                         load_u64(bytes, true) == PERF_MAGIC || !memcmp(bytes, "PERFFILE", 8));
}

static void close_reader(void *context)
{
    struct perf_reader *reader = context;
    perf_close_records(reader);
    order_free(reader->order);
    for (size_t i = 0; i < reader->events.count; i++)
        free(reader->events.items[i].own_cpus.items);
    for (size_t i = 0; i < FEATURE_LIMIT; i++)
        free((void *)reader->features[i].at);
    free(reader->events.items);
    free(reader->trace_formats.items);
    free(reader->files.items);
    free(reader->symbols.items);
    free(reader->split.items);
    free(reader->readings.items);
    table_free(&reader->event_by_id);
    table_free(&reader->file_by_name);
    table_free(&reader->named_threads);
    table_free(&reader->reading_by_counter);
    free(reader);
}

static void *open_reader(struct source *source, enum stream_detail detail,
                         struct input_state *state)
{
    struct perf_reader *reader = memory_new(1, sizeof *reader);
    reader->source = source;
    reader->detail = detail;
    reader->state = state;
    reader->order = order_new();
    reader->part_fd = -1;
    perf_read_header(reader);
    for (size_t i = 0; i < reader->events.count; i++)
        state->bulky |= detail & STREAM_BODIES &&
                        reader->events.items[i].attr.sample_type & PERF_SAMPLE_STACK_USER;
    if (!state->failed)
        return reader;
    close_reader(reader);
    return NULL;
}

static void end(struct perf_reader *reader)
{
    reader->ended = true;
    perf_describe(reader);
    if (reader->malformed)
        perf_missing(reader, "%llu of its records are malformed and were left out",
                     reader->malformed);
    /* The counters' totals include what the rings reported. */
    if (reader->lost_by_counters > reader->lost_in_rings) {
        struct record lost = {.kind = RECORD_LOST};
        lost.as.lost = (struct lost_record){LOST_IN_RING, UNKNOWN_ID,
                                            reader->lost_by_counters - reader->lost_in_rings};
        order_add(reader->order, &lost);
    }
    perf_add_summaries(reader);
    order_finish(reader->order);
}

static bool next(void *context, struct record *record)
{
    struct perf_reader *reader = context;
    while (!reader->state->failed) {
        if (reader->described && order_take(reader->order, record)) {
            if (record->kind == RECORD_MAP)
                perf_identify(reader, record);
            reader->last_time = MAXIMUM(reader->last_time, record->time);
            return true;
        }
        if (order_failure(reader->order)) {
            perf_fail(reader, "%s", order_failure(reader->order)->message);
        } else if (reader->ended) {
            bool complete = !reader->end_given && !reader->state->missing[0];
            reader->end_given = true;
            *record = (struct record){.kind = RECORD_END, .time = reader->last_time, .text = ""};
            return complete;
        } else if (!perf_read_record(reader)) {
            end(reader);
        }
    }
    return false;
}

const struct input_format perf_data_format = {"perf.data", recognise, open_reader, next,
                                              close_reader};
