#include "tests/support/board_emitted.h"

#include "core/stream/reader.h"

static struct stream_writer writer;
static struct stream_reader reader;
static u8 bytes[8 << 20];
static size_t written, taken;
static bool reading;

static bool put(void *context, const void *frame, size_t size)
{
    (void)context;
    if (size > sizeof bytes - written)
        return false;
    bytes_copy(bytes + written, frame, size);
    written += size;
    return true;
}

static size_t get(void *context, void *room, size_t size)
{
    (void)context;
    size = MINIMUM(size, written - taken);
    bytes_copy(room, bytes + taken, size);
    taken += size;
    return size;
}

void emitted_start(void)
{
    written = taken = 0;
    reading = false;
    stream_writer_start(&writer, 1, put, NULL);
    emitter.stream = &writer;
}

bool emitted_next(struct record *record, bool repeats)
{
    if (!reading) {
        stream_flush(&writer);
        stream_reader_start(&reader, STREAM_EVERYTHING, get, NULL);
        reader.lost_names = repeats;
        reading = true;
    }
    return stream_read(&reader, record) == STREAM_RECORD;
}
