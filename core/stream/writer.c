#include "core/stream/writer.h"

enum {
    FULL_FRAME_BYTES = 16 * 1024,
    DEFAULT_KEY_BYTES = 256 * 1024,
    DEFAULT_KEY_FRAMES = 60,
    /* Each section grows in its own part of the buffer; they are closed up when the frame is sent.
     */
    NAMES_ROOM = 160 * 1024,
    HEADS_ROOM = FULL_FRAME_BYTES + 1024,
    NAMES_AT = STREAM_MAGIC_SIZE + 1 + FRAME_MOST_HEADER,
    HEADS_AT = NAMES_AT + NAMES_ROOM + FRAME_CRC_SIZE
};

static void start_frame(struct stream_writer *writer, bool key)
{
    coder_start(&writer->sections[SECTION_NAMES], writer->frame + NAMES_AT, NAMES_ROOM, false);
    coder_start(&writer->sections[SECTION_HEADS], writer->frame + HEADS_AT, HEADS_ROOM, false);
    coder_start(&writer->sections[SECTION_BODIES], writer->frame + HEADS_AT + HEADS_ROOM,
                FRAME_MOST_BYTES - NAMES_ROOM - HEADS_ROOM, false);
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
    for (unsigned i = 0; i < FRAME_FIELDS; i++) {
        u32 value = writer->header[i];
        for (; value > 0x7f; value >>= 7)
            header[size++] = (u8)(value | 0x80);
        header[size++] = (u8)value;
    }
    header[size] = (u8)crc32_add(0, header, size);
    return size + 1;
}

/* A key frame is due at `patience` times the limits. */
static bool send_frame(struct stream_writer *writer, u32 patience)
{
    u32 *sizes = &writer->header[FRAME_SIZES];
    bool has_samples = writer->header[FRAME_SAMPLES];
    for (unsigned i = 0; i < SECTIONS; i++) {
        if (i == SECTION_NAMES || has_samples)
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
    for (unsigned i = SECTION_HEADS; i < SECTIONS; end += sizes[i++])
        bytes_move(end, writer->sections[i].bytes, sizes[i]);
    if (has_samples)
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
    struct coder *sections = writer->sections;
    if (writer->failed)
        return false;
    u64 time = microseconds(writer, record->time);
    if (record->kind == RECORD_SAMPLE) {
        struct sample sample = *record->as.sample;
        code_number(&sections[SECTION_HEADS], &writer->models.heads.names_before,
                    writer->names_since_sample);
        code_head(&sections[SECTION_HEADS], &writer->models.heads, &sample, &time);
        code_body(&sections[SECTION_BODIES], &writer->models.bodies, &sample, NULL);
        writer->names_since_sample = 0;
        writer->header[FRAME_SAMPLES]++;
    } else {
        struct record name = *record;
        name.time = time;
        name.text = name.text ? name.text : "";
        code_name(&sections[SECTION_NAMES], &writer->models.names, &name, NULL);
        writer->names_since_sample++;
        writer->header[FRAME_NAMES]++;
    }
    /* Key frames wait for the caller's own flush if they can: it can restate names right there. */
    if (sections[0].length + sections[1].length + sections[2].length >= FULL_FRAME_BYTES ||
        writer->header[FRAME_NAMES] + writer->header[FRAME_SAMPLES] == FRAME_MOST_RECORDS)
        return send_frame(writer, 2);
    return true;
}
