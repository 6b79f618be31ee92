/* The frame of a perf.data file or pipe: headers, records' sizes and the sections' places. */
#include "platform/host/output/perf/writer.h"

/* perf 6.1's, which refuses a higher one; later versions take it for an empty feature. */
enum { LAST_FEATURE_MARK = 32 };
enum { MOST_RECORD_BYTES = 0xfff8, LARGEST_OLD_ATTR = 136 };

void perf_begin(struct perf_writer *writer, u32 type, u32 misc)
{
    writer->record_at = writer->pending.count;
    put_u32(&writer->pending, type);
    put_u32(&writer->pending, misc);
}

void perf_pad(struct perf_writer *writer)
{
    put_zeroes(&writer->pending, (writer->record_at - writer->pending.count) % 8);
}

/* Only a feature can be too long, and perf does without any of them. */
void perf_end(struct perf_writer *writer)
{
    perf_pad(writer);
    size_t size = writer->pending.count - writer->record_at;
    if (size > MOST_RECORD_BYTES)
        writer->pending.count = writer->record_at;
    else
        store_number(writer->pending.items + writer->record_at + 6, size, 2);
}

static void write_out(struct perf_writer *writer, byte_array *bytes)
{
    if (bytes->count)
        fwrite(bytes->items, 1, bytes->count, writer->out);
    bytes->count = 0;
}

static void tell_new_events(struct perf_writer *writer)
{
    for (; writer->events_told < writer->profile->events.count; writer->events_told++) {
        const struct event *event = &writer->profile->events.items[writer->events_told];
        perf_begin(writer, PERF_USER_ATTR, 0);
        perf_put_attr(writer, &writer->pending, event);
        /* Before 6.6, perf looks for the ids after an attribute of its own size. */
        put_zeroes(&writer->pending, LARGEST_OLD_ATTR - PERF_ATTR_SIZE_VER0);
        put_u64(&writer->pending, perf_event_id(writer->events_told));
        perf_end(writer);
        perf_begin(writer, PERF_USER_EVENT_UPDATE, 0);
        put_u64(&writer->pending, PERF_UPDATE_NAME);
        put_u64(&writer->pending, perf_event_id(writer->events_told));
        put_string(&writer->pending, event->name);
        perf_end(writer);
    }
}

static void tell_tracing_data(struct perf_writer *writer)
{
    byte_array data = {0};
    if (perf_put_feature(writer, &data, FEATURE_TRACING_DATA)) {
        put_zeroes(&data, -data.count % 8);
        perf_begin(writer, PERF_USER_TRACING_DATA, 0);
        put_u32(&writer->pending, data.count);
        perf_end(writer);
        put_bytes(&writer->pending, data.items, data.count);
    }
    free(data.items);
}

static void tell_features(struct perf_writer *writer)
{
    for (u32 id = FEATURE_HOSTNAME; id <= LAST_FEATURE_MARK; id++) {
        perf_begin(writer, PERF_USER_FEATURE, 0);
        put_u64(&writer->pending, id);
        if (perf_put_feature(writer, &writer->pending, id) || id == LAST_FEATURE_MARK)
            perf_end(writer);
        else
            writer->pending.count = writer->record_at;
    }
}

/* Writes what must come before the pending records. */
static void write_description(struct perf_writer *writer)
{
    byte_array records = writer->pending;
    writer->pending = (byte_array){0};
    if (writer->is_pipe && !writer->started) {
        put_u64(&writer->pending, PERF_MAGIC);
        put_u64(&writer->pending, PERF_PIPE_HEADER_SIZE);
        tell_new_events(writer);
        tell_features(writer);
        tell_tracing_data(writer);
    } else if (writer->is_pipe) {
        tell_new_events(writer);
    } else if (!writer->started) {
        put_zeroes(&writer->pending, PERF_FILE_HEADER_SIZE);
    }
    write_out(writer, &writer->pending);
    free(writer->pending.items);
    writer->pending = records;
    writer->started = true;
}

void perf_flush(struct perf_writer *writer)
{
    write_description(writer);
    perf_begin(writer, PERF_USER_FINISHED_ROUND, 0);
    perf_end(writer);
    writer->data_size += writer->pending.count;
    write_out(writer, &writer->pending);
}

/* `start` is where `tail` will lie in the file. */
static void put_features(const struct perf_writer *writer, byte_array *tail, u64 start, u64 *bitmap)
{
    byte_array contents = {0};
    size_t ends[LAST_FEATURE_MARK];
    size_t count = 0;
    for (u32 id = 0; id < LAST_FEATURE_MARK; id++) {
        if (perf_put_feature(writer, &contents, id)) {
            *bitmap |= 1ULL << id;
            ends[count++] = contents.count;
        }
    }
    for (size_t i = 0, at = 0; i < count; at = ends[i++]) {
        put_u64(tail, start + count * PERF_SECTION_SIZE + at);
        put_u64(tail, ends[i] - at);
    }
    put_bytes(tail, contents.items, contents.count);
    free(contents.items);
}

/* The events follow the records, since more of them may appear while a capture is read. */
static void finish_file(struct perf_writer *writer)
{
    const struct profile *profile = writer->profile;
    const u64 entry_size = PERF_ATTR_SIZE_VER0 + PERF_SECTION_SIZE;
    byte_array *bytes = &writer->pending;
    u64 start = PERF_FILE_HEADER_SIZE + writer->data_size;
    u64 bitmap = 0;
    put_features(writer, bytes, start, &bitmap);
    put_zeroes(bytes, -bytes->count % 8);
    u64 ids_at = start + bytes->count;
    for (size_t i = 0; i < profile->events.count; i++)
        put_u64(bytes, perf_event_id(i));
    u64 attrs_at = start + bytes->count;
    for (size_t i = 0; i < profile->events.count; i++) {
        perf_put_attr(writer, bytes, &profile->events.items[i]);
        put_u64(bytes, ids_at + i * sizeof(u64));
        put_u64(bytes, sizeof(u64));
    }
    write_out(writer, bytes);

    const u64 header[PERF_FILE_HEADER_SIZE / sizeof(u64)] = {PERF_MAGIC,
                                                             PERF_FILE_HEADER_SIZE,
                                                             entry_size,
                                                             attrs_at,
                                                             profile->events.count * entry_size,
                                                             PERF_FILE_HEADER_SIZE,
                                                             writer->data_size,
                                                             0,
                                                             0,
                                                             bitmap};
    for (size_t i = 0; i < LENGTH_OF(header); i++)
        put_u64(bytes, header[i]);
    fseeko(writer->out, 0, SEEK_SET);
    write_out(writer, bytes);
}

void perf_write_end(struct perf_writer *writer)
{
    perf_write_last_counts(writer);
    perf_flush(writer);
    if (!writer->is_pipe)
        finish_file(writer);
}

void perf_writer_free(struct perf_writer *writer)
{
    free(writer->pending.items);
    free(writer->counts.items);
    free(writer->last_counts.items);
}
