#include "platform/host/input/perf/feed.h"

#include <unistd.h>

#include "platform/host/input/perf/format.h"

enum { READ_BYTES = 64 << 10 };

/* The buffer grows only as bytes arrive, so a false size costs nothing. */
static bool fill(struct feed *feed, size_t size)
{
    feed->buffer.count -= feed->at;
    if (feed->at)
        memmove(feed->buffer.items, feed->buffer.items + feed->at, feed->buffer.count);
    feed->at = 0;
    while (feed->buffer.count < size) {
        ARRAY_RESERVE(feed->buffer, feed->buffer.count + READ_BYTES);
        size_t got = feed->read(feed->context, feed->buffer.items + feed->buffer.count, READ_BYTES);
        if (!got)
            return false;
        feed->buffer.count += got;
    }
    return true;
}

static bool has(struct feed *feed, size_t size)
{
    return feed->buffer.count - feed->at >= size || fill(feed, size);
}

bool feed_bytes(struct feed *feed, u64 size, struct cursor *bytes)
{
    if (size > FEED_MOST_BYTES || !has(feed, (size_t)size)) {
        feed->state = size > FEED_MOST_BYTES ? FEED_BAD_SIZE : FEED_CUT;
        return false;
    }
    *bytes = (struct cursor){feed->buffer.items + feed->at, (size_t)size, feed->big_endian, false};
    feed->at += (size_t)size;
    feed->offset += size;
    return true;
}

bool feed_record(struct feed *feed, struct raw_record *record)
{
    if (feed->state != FEED_WHOLE)
        return false;
    if (!has(feed, PERF_RECORD_HEADER_SIZE)) {
        feed->state = feed->buffer.count ? FEED_CUT : FEED_WHOLE;
        return false;
    }
    const u8 *header = feed->buffer.items + feed->at;
    record->type = load_u32(header, feed->big_endian);
    record->misc = load_u16(header + 4, feed->big_endian);
    u32 size = load_u16(header + 6, feed->big_endian);
    if (record->type >= PERF_USER_SIMPLEPERF)
        size |= (u32)record->misc << 16;
    if (size < PERF_RECORD_HEADER_SIZE || !record->type || record->type > 0xffff) {
        feed->state = FEED_BAD_SIZE;
        return false;
    }
    if (!feed_bytes(feed, size, &record->body))
        return false;
    cursor_take(&record->body, PERF_RECORD_HEADER_SIZE, 1);
    return true;
}

void feed_skip(struct feed *feed, u64 size)
{
    struct cursor skipped;
    while (size && feed_bytes(feed, MINIMUM(size, READ_BYTES), &skipped))
        size -= skipped.left;
}

void feed_free(struct feed *feed)
{
    free(feed->buffer.items);
    *feed = (struct feed){0};
}

size_t file_range_read(void *context, void *bytes, size_t size)
{
    struct file_range *range = context;
    size_t wanted = (size_t)MINIMUM(size, range->end - range->at);
    ssize_t got = pread(range->fd, bytes, wanted, (off_t)range->at);
    if (got <= 0)
        return 0;
    range->at += (u64)got;
    return (size_t)got;
}
