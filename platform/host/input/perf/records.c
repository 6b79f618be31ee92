/* Takes raw records from the file, the files beside it and the decompressor, and gives each to the
 * part that knows it. */
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/host/input/perf/reader.h"
#include "platform/host/input/perf/zstd.h"

static void read_attr_record(struct perf_reader *reader, struct cursor *body)
{
    struct cursor head = *body;
    cursor_u32(&head);
    u32 size = cursor_u32(&head);
    struct cursor attr = cursor_part(body, size ? size : PERF_ATTR_SIZE_VER0);
    if (attr.left < PERF_ATTR_SIZE_VER0)
        perf_fail(reader, "an event's description is malformed, so its records cannot be read");
    else
        perf_add_event(reader, attr, *body);
}

static void read_feature_record(struct perf_reader *reader, struct cursor *body)
{
    u64 id = cursor_u64(body);
    if (body->failed)
        perf_fail(reader, "a feature record is malformed: it is too short to have an id");
    else if (!id || id >= FEATURE_LIMIT)
        perf_fail(reader, "feature record %llu is malformed: there is no such id", id);
    else if (!reader->described)
        perf_keep_feature(reader, id, *body);
}

/* perf puts the data after the record; old simpleperf puts it inside. */
static void read_tracing_record(struct perf_reader *reader, struct feed *feed, struct cursor *body)
{
    u32 size = cursor_u32(body);
    if (body->left > sizeof(u32) || (size && feed_bytes(feed, size, body)))
        perf_read_tracing_data(reader, body);
}

static void end_round(struct perf_reader *reader)
{
    if (reader->zstd)
        reader->blocks_in_round = 0;
    else if (!reader->is_folder)
        order_end_round(reader->order);
}

static void read_user_record(struct perf_reader *reader, struct feed *feed, struct raw_record *raw)
{
    switch (raw->type) {
    case PERF_USER_ATTR:
        read_attr_record(reader, &raw->body);
        break;
    case PERF_USER_EVENT_TYPE:
        perf_name_event_type(reader, &raw->body);
        break;
    case PERF_USER_EVENT_UPDATE:
        perf_update_event(reader, &raw->body);
        break;
    case PERF_USER_FEATURE:
        read_feature_record(reader, &raw->body);
        break;
    case PERF_USER_TRACING_DATA:
        read_tracing_record(reader, feed, &raw->body);
        break;
    case PERF_USER_BUILD_ID:
        perf_read_build_id(reader, raw->misc, &raw->body);
        break;
    case PERF_USER_FINISHED_ROUND:
        end_round(reader);
        break;
    case PERF_USER_AUXTRACE:
        perf_skipped(reader, "hardware trace");
        feed_skip(feed, cursor_u64(&raw->body));
        break;
    case PERF_USER_THREAD_MAP:
    case PERF_USER_CPU_MAP:
    case PERF_USER_STAT_CONFIG:
    case PERF_USER_STAT:
    case PERF_USER_STAT_ROUND:
        perf_read_count_record(reader, raw);
        break;
    default:
        if (raw->type >= PERF_USER_SIMPLEPERF)
            perf_read_simpleperf_record(reader, raw);
        else if (raw->type > PERF_USER_LAST_KNOWN)
            perf_skipped(reader, "records of unknown kinds");
    }
}

static void handle(struct perf_reader *reader, struct feed *feed, struct raw_record *raw)
{
    if (raw->type >= PERF_USER_ATTR)
        read_user_record(reader, feed, raw);
    else if (!reader->events.count)
        raw->body.failed = true;
    else if (raw->type == PERF_RECORD_SAMPLE)
        perf_read_sample(reader, raw);
    else
        perf_read_task_record(reader, raw);
    reader->malformed += raw->body.failed;
}

static bool is_compressed(const struct raw_record *raw)
{
    return raw->type == PERF_USER_COMPRESSED || raw->type == PERF_USER_COMPRESSED2;
}

static struct cursor take_payload(struct perf_reader *reader, struct raw_record *raw)
{
    struct cursor *body = &raw->body;
    reader->blocks_in_round++;
    reader->most_blocks_in_round = MAXIMUM(reader->most_blocks_in_round, reader->blocks_in_round);
    return cursor_part(body, raw->type == PERF_USER_COMPRESSED2 ? cursor_u64(body) : body->left);
}

static bool next_payload(void *context, struct cursor *payload)
{
    struct perf_reader *reader = context;
    struct raw_record raw;
    while (!reader->state->failed && feed_record(&reader->stored, &raw)) {
        if (is_compressed(&raw)) {
            *payload = take_payload(reader, &raw);
            return true;
        }
        handle(reader, &reader->stored, &raw);
    }
    return false;
}

static void start_expanding(struct perf_reader *reader, struct raw_record *raw)
{
    struct error error;
    reader->zstd = zstd_start(take_payload(reader, raw), next_payload, reader, &error);
    reader->expanded =
        (struct feed){.read = zstd_read, .context = reader->zstd, .big_endian = reader->big_endian};
    if (!reader->zstd)
        perf_fail(reader, "its records are compressed, and %s", error.message);
}

/* Round marks stand outside the compressed stream, so their places in it are unknown. But a block
 * expands to at most one ring, which bounds a round; a span of two bounds holds a whole one. */
static void mark_expanded_round(struct perf_reader *reader)
{
    u64 span = reader->expanded.offset - reader->round_offset;
    if (reader->ring_size && !reader->is_folder &&
        span > 2 * reader->most_blocks_in_round * reader->ring_size) {
        order_end_round(reader->order);
        reader->round_offset = reader->expanded.offset;
    }
}

static void end_feed(struct perf_reader *reader, struct feed *feed, const char *records)
{
    if (feed->state == FEED_CUT)
        perf_missing(reader, "it is cut short after %llu bytes of %s", feed->offset, records);
    else if (feed->state == FEED_BAD_SIZE)
        perf_missing(reader, "it is damaged after %llu bytes of %s, and the rest cannot be read",
                     feed->offset, records);
    feed_free(feed);
}

static void end_part(struct perf_reader *reader)
{
    struct error error;
    end_feed(reader, &reader->stored, "records");
    if (reader->zstd && !zstd_finish(reader->zstd, &error))
        perf_missing(reader, "its compressed records are damaged: %s", error.message);
    reader->zstd = NULL;
    end_feed(reader, &reader->expanded, "expanded records");
    if (reader->part_fd >= 0)
        close(reader->part_fd);
    reader->part_fd = -1;
}

static bool start_part(struct perf_reader *reader)
{
    struct stat status;
    char *path = memory_printf("%s.%u", source_path(reader->source), reader->next_part);
    reader->part_fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    bool opened = reader->part_fd >= 0 && !fstat(reader->part_fd, &status);
    if (opened) {
        reader->range = (struct file_range){reader->part_fd, 0, (u64)status.st_size};
        reader->stored = (struct feed){
            .read = file_range_read, .context = &reader->range, .big_endian = reader->big_endian};
    } else if (!reader->next_part || errno != ENOENT) {
        perf_missing(reader, "more of its records are in %s: %s", path, strerror(errno));
    }
    reader->next_part++;
    free(path);
    return opened;
}

bool perf_read_record(struct perf_reader *reader)
{
    struct raw_record raw;
    struct feed *feed = reader->zstd ? &reader->expanded : &reader->stored;
    if (!feed_record(feed, &raw)) {
        end_part(reader);
        return reader->is_folder && start_part(reader);
    }
    if (is_compressed(&raw) && !reader->zstd)
        start_expanding(reader, &raw);
    else
        handle(reader, feed, &raw);
    if (reader->zstd)
        mark_expanded_round(reader);
    return true;
}

void perf_close_records(struct perf_reader *reader)
{
    end_part(reader);
}
