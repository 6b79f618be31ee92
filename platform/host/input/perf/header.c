/* The start of a perf.data file or pipe, and a file's sections. */
#include "platform/host/input/perf/reader.h"

enum { FEATURE_BITS_AT = 72, MOST_ATTR_BYTES = 4096, EVENT_TYPE_SIZE = 72, MOST_IDS = 1 << 24 };

struct file_section {
    u64 offset;
    u64 size;
};

struct file {
    int fd;
    u64 size;
    bool big_endian;
};

static struct file_section take_section(struct cursor *cursor)
{
    u64 offset = cursor_u64(cursor);
    return (struct file_section){offset, cursor_u64(cursor)};
}

/* The content lives in `feed`, which the caller frees. It has failed if the file lacks it. */
static struct cursor load(const struct file *file, struct file_section section, struct feed *feed)
{
    static const u8 nothing[1];
    struct cursor content = {nothing, 0, file->big_endian, section.size != 0};
    struct file_range range = {file->fd, section.offset, section.offset + section.size};
    feed_free(feed);
    *feed =
        (struct feed){.read = file_range_read, .context = &range, .big_endian = file->big_endian};
    if (section.size && section.offset <= file->size && section.size <= file->size - section.offset)
        feed_bytes(feed, section.size, &content);
    feed->context = NULL;
    return content;
}

static void read_attrs(struct perf_reader *reader, const struct file *file,
                       struct file_section section, u64 entry_size)
{
    struct feed attr_feed = {0};
    struct feed id_feed = {0};
    struct cursor attrs = load(file, section, &attr_feed);
    u64 id_count = 0;
    if (entry_size < PERF_ATTR_SIZE_VER0 + PERF_SECTION_SIZE ||
        entry_size > MOST_ATTR_BYTES + PERF_SECTION_SIZE)
        attrs.failed = true;
    while (!attrs.failed && attrs.left >= entry_size && !reader->state->failed) {
        struct cursor attr = cursor_part(&attrs, entry_size - PERF_SECTION_SIZE);
        struct cursor ids = load(file, take_section(&attrs), &id_feed);
        id_count += ids.left / sizeof(u64);
        attrs.failed = ids.failed || id_count > MINIMUM(MOST_IDS, file->size / sizeof(u64));
        if (!attrs.failed)
            perf_add_event(reader, attr, ids);
    }
    if (attrs.failed)
        perf_fail(reader, "its list of events is cut short or damaged, so no record can be read");
    feed_free(&attr_feed);
    feed_free(&id_feed);
}

static void read_event_types(struct perf_reader *reader, const struct file *file,
                             struct file_section section)
{
    struct feed feed = {0};
    struct cursor types = load(file, section, &feed);
    for (u32 i = 0; i < RECORD_MOST_EVENTS && types.left >= EVENT_TYPE_SIZE; i++) {
        struct cursor entry = cursor_part(&types, EVENT_TYPE_SIZE);
        perf_name_event_type(reader, &entry);
    }
    feed_free(&feed);
}

/* The bitmap is in the writer's longs, whose size matters only if they are big-endian. */
static bool has_feature(const u8 *bitmap, u32 long_size, bool big_endian, u32 id)
{
    return bitmap[id / 8 ^ (big_endian ? long_size - 1 : 0)] >> id % 8 & 1;
}

/* Every writer sets one of the first eight bits, and none defines 32 to 39 without them. */
static u32 bitmap_long_size(const u8 *bitmap)
{
    return has_feature(bitmap, 8, true, FEATURE_HOSTNAME) || !bitmap[3] ? 8 : 4;
}

static void read_features(struct perf_reader *reader, const struct file *file, const u8 *bitmap,
                          u64 table)
{
    struct feed feed = {0};
    for (u32 id = 0; id < FEATURE_LIMIT; id++) {
        if (!has_feature(bitmap, bitmap_long_size(bitmap), file->big_endian, id))
            continue;
        struct cursor content = load(file, (struct file_section){table, PERF_SECTION_SIZE}, &feed);
        table += PERF_SECTION_SIZE;
        if (!content.failed && perf_feature_is_used(id))
            content = load(file, take_section(&content), &feed);
        if (content.failed)
            perf_missing(reader, "it is cut short in the description that follows its records");
        else
            perf_keep_feature(reader, id, content);
    }
    feed_free(&feed);
}

static void read_file_header(struct perf_reader *reader, struct cursor header)
{
    struct file file = {.big_endian = reader->big_endian};
    file.fd = source_as_file(reader->source, &file.size, &reader->state->error);
    if (file.fd < 0) {
        reader->state->failed = true;
        return;
    }
    u64 attr_size = cursor_u64(&header);
    struct file_section attrs = take_section(&header);
    struct file_section data = take_section(&header);
    struct file_section event_types = take_section(&header);
    const u8 *bitmap = cursor_take(&header, FEATURE_LIMIT / 8, 1);
    read_attrs(reader, &file, attrs, attr_size);
    read_event_types(reader, &file, event_types);
    data.offset = MINIMUM(data.offset, file.size);
    reader->range = (struct file_range){file.fd, data.offset, file.size};
    reader->stored = (struct feed){.read = file_range_read, .context = &reader->range};
    /* An unfinished header already has the features' bits, but not their sections. */
    reader->is_folder =
        bitmap && has_feature(bitmap, bitmap_long_size(bitmap), file.big_endian, FEATURE_FOLDER);
    if (!data.size) {
        perf_missing(reader, "perf did not finish it, so its build-ids and machine description "
                             "and perhaps its last samples are missing");
    } else if (data.size > file.size - data.offset) {
        perf_missing(reader, "it is cut short after %llu of %llu bytes of records",
                     file.size - data.offset, data.size);
    } else {
        reader->range.end = data.offset + data.size;
        if (bitmap)
            read_features(reader, &file, bitmap, reader->range.end);
    }
    perf_read_embedded_files(reader);
}

void perf_read_header(struct perf_reader *reader)
{
    const u8 *bytes;
    u8 copy[PERF_FILE_HEADER_SIZE];
    size_t size = 0;
    if (source_peek(reader->source, PERF_PIPE_HEADER_SIZE, &bytes) >= PERF_PIPE_HEADER_SIZE) {
        /* The first version's magic is the same in both byte orders, but the size is small. */
        reader->big_endian = load_u64(bytes + 8, true) < load_u64(bytes + 8, false);
        size = (size_t)MINIMUM(load_u64(bytes + 8, reader->big_endian), sizeof copy);
    }
    if (size == PERF_PIPE_HEADER_SIZE) {
        reader->is_pipe = true;
        source_consume(reader->source, PERF_PIPE_HEADER_SIZE);
        reader->stored = (struct feed){.read = source_read, .context = reader->source};
    } else if (size < FEATURE_BITS_AT || source_peek(reader->source, size, &bytes) < size) {
        perf_fail(reader, "its perf.data header is cut short or damaged");
    } else {
        memcpy(copy, bytes, size);
        read_file_header(reader,
                         (struct cursor){copy + PERF_PIPE_HEADER_SIZE, size - PERF_PIPE_HEADER_SIZE,
                                         reader->big_endian, false});
    }
    reader->stored.big_endian = reader->big_endian;
}
