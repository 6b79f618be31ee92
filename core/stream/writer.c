#include "core/stream/writer.h"

enum {
    FULL_FRAME_BYTES = 16 * 1024,
    DEFAULT_KEY_BYTES = 256 * 1024,
    DEFAULT_KEY_FRAMES = 60,
    /* Each section grows in its own part of the buffer, until they are closed up to be sent. */
    NAMES_ROOM = 192 * 1024,
    HEADS_ROOM = FULL_FRAME_BYTES + 1024,
    NAMES_AT = STREAM_MAGIC_SIZE + 1 + FRAME_MOST_HEADER
};

static void start_frame(struct stream_writer *writer, bool key)
{
    static const u32 rooms[SECTIONS] = {NAMES_ROOM, HEADS_ROOM, HEADS_ROOM,
                                        FRAME_MOST_BYTES - NAMES_ROOM - 2 * HEADS_ROOM};
    for (u32 i = 0, at = NAMES_AT; i < SECTIONS; at += rooms[i++])
        coder_start(&writer->sections[i], writer->frame + at, rooms[i] - FRAME_CRC_SIZE, false);
    writer->header[FRAME_KEY_ID] = key ? writer->id : 0;
    writer->header[FRAME_NAMES] = writer->header[FRAME_SAMPLES] = writer->names_since_sample = 0;
    if (key) {
        stream_models_reset(&writer->models);
        writer->bytes_since_key = writer->frames_since_key = 0;
        writer->keys++;
    }
}

void stream_writer_start(struct stream_writer *writer, u32 id, write_callback *write, void *context)
{
    bytes_fill(writer, 0, offsetof(struct stream_writer, sections));
    writer->write = write;
    writer->context = context;
    writer->id = id ? id : 1;
    writer->key_bytes = DEFAULT_KEY_BYTES;
    writer->key_frames = DEFAULT_KEY_FRAMES;
    start_frame(writer, true);
}

static u8 *put_crc(u8 *at, u32 crc)
{
    for (unsigned i = 0; i < FRAME_CRC_SIZE; i++, crc >>= 8)
        *at++ = (u8)crc;
    return at;
}

static u32 build_header(const struct stream_writer *writer, u8 *header)
{
    u32 size = FRAME_SYNC_SIZE;
    bytes_copy(header, FRAME_SYNC, FRAME_SYNC_SIZE);
    for (unsigned i = 0; i < FRAME_SIZES + frame_sections(writer->header); i++) {
        u32 value = writer->header[i];
        for (; value > 0x7f; value >>= 7)
            header[size++] = (u8)(value | 0x80);
        header[size++] = (u8)value;
    }
    header[size] = (u8)crc32_add(0, header, size);
    return size + 1;
}

static void add_name(struct stream_writer *writer, struct record *name)
{
    code_name(&writer->sections[SECTION_NAMES], &writer->models.names, name, NULL);
    writer->names_since_sample++;
    writer->header[FRAME_NAMES]++;
}

static void add_summaries(struct stream_writer *writer)
{
    struct record record = {.kind = RECORD_SUMMARY, .time = writer->latest_us, .text = ""};
    record.as.summary.span = writer->latest_us - writer->earliest_us;
    while (writer->events_sampled) {
        u16 *samples = &writer->samples_of[record.as.summary.event = --writer->events_sampled];
        record.as.summary.samples = *samples;
        if (*samples)
            add_name(writer, &record);
        *samples = 0;
    }
}

static void add_sample(struct stream_writer *writer, struct sample sample, u64 time)
{
    struct coder *sections = writer->sections;
    struct stream_models *models = &writer->models;
    code_number(&sections[SECTION_HEADS], &models->heads.names_before, writer->names_since_sample);
    code_head(&sections[SECTION_HEADS], &models->heads, &sample);
    code_time(&sections[SECTION_TIMES], &models->times, &models->heads, time);
    code_body(&sections[SECTION_BODIES], &models->bodies, &sample, NULL);
    writer->names_since_sample = 0;
    writer->header[FRAME_SAMPLES]++;

    if (!writer->events_sampled || time < writer->earliest_us)
        writer->earliest_us = time;
    if (!writer->events_sampled || time > writer->latest_us)
        writer->latest_us = time;
    writer->events_sampled = MAXIMUM(writer->events_sampled, sample.event + 1U);
    writer->samples_of[sample.event]++;
}

/* A key frame is due at `patience` times the limits. */
static bool send_frame(struct stream_writer *writer, u32 patience)
{
    u32 *sizes = &writer->header[FRAME_SIZES];
    unsigned sections = frame_sections(writer->header);
    add_summaries(writer);
    for (unsigned i = 0; i < sections; i++) {
        coder_finish(&writer->sections[i]);
        sizes[i] = writer->sections[i].length;
        writer->failed |= writer->sections[i].broken;
    }
    if (writer->failed)
        return false;

    u8 header[FRAME_MOST_HEADER];
    u32 header_size = build_header(writer, header);
    u8 *start = writer->frame + NAMES_AT - header_size;
    bytes_copy(start, header, header_size);
    u32 crc = crc32_add(writer->id, start, header_size + sizes[SECTION_NAMES]);
    u8 *samples = put_crc(writer->frame + NAMES_AT + sizes[SECTION_NAMES], crc);
    u8 *end = samples;
    for (unsigned i = SECTION_HEADS; i < sections; end += sizes[i++])
        bytes_move(end, writer->sections[i].bytes, sizes[i]);
    if (sections == SECTIONS)
        end = put_crc(end, crc32_add(crc, samples, (size_t)(end - samples)));
    if (!writer->header[FRAME_SEQUENCE]++) {
        *--start = STREAM_VERSION;
        start -= STREAM_MAGIC_SIZE;
        bytes_copy(start, STREAM_MAGIC, STREAM_MAGIC_SIZE);
    }

    u32 size = (u32)(end - start);
    writer->failed = !writer->write(writer->context, start, size);
    if (!writer->failed)
        writer->bytes_written += size;
    writer->bytes_since_key += size;
    writer->frames_since_key++;
    start_frame(writer, writer->bytes_since_key / patience >= writer->key_bytes ||
                            writer->frames_since_key / patience >= writer->key_frames);
    return !writer->failed;
}

bool stream_flush(struct stream_writer *writer)
{
    if (writer->header[FRAME_NAMES] || writer->header[FRAME_SAMPLES])
        send_frame(writer, 1);
    return !writer->failed;
}

static u64 microseconds(struct stream_writer *writer, u64 time)
{
    u64 ahead = time - writer->clock_ns;
    if (ahead >> 32 || time < writer->clock_ns) {
        /* Well before this time, so that records a little out of order stay on the quick path. */
        writer->clock_us = (time - MINIMUM(time, 1U << 30)) / 1000;
        writer->clock_ns = writer->clock_us * 1000;
        ahead = time - writer->clock_ns;
    }
    return writer->clock_us + (u32)ahead / 1000;
}

bool stream_write(struct stream_writer *writer, const struct record *record)
{
    if (writer->failed)
        return false;
    u64 time = microseconds(writer, record->time);
    if (record->kind == RECORD_SAMPLE) {
        add_sample(writer, *record->as.sample, time);
    } else {
        struct record name = *record;
        name.time = time;
        name.text = name.text ? name.text : "";
        /* After these, samples may be of another event or capture. */
        if (name.kind <= RECORD_EVENT || name.kind == RECORD_END)
            add_summaries(writer);
        add_name(writer, &name);
    }
    u32 size = 0;
    for (unsigned i = 0; i < SECTIONS; i++)
        size += writer->sections[i].length;
    /* Key frames wait for the caller's own flush if they can: it can restate names right there. */
    if (size >= FULL_FRAME_BYTES || writer->header[FRAME_NAMES] + writer->header[FRAME_SAMPLES] >=
                                        FRAME_MOST_RECORDS - 2 * RECORD_MOST_EVENTS)
        return send_frame(writer, 2);
    return true;
}
