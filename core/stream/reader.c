#include "core/stream/reader.h"

/* Reading ahead no further than this keeps the buffer's far end untouched. */
enum { READ_AHEAD = 64 * 1024 };

struct frame {
    u32 header[FRAME_FIELDS];
    u32 header_size;
    u64 samples_size; /* of the sections after the names */
};

void stream_reader_start(struct stream_reader *reader, enum stream_detail detail,
                         read_callback *read, void *context)
{
    bytes_fill(reader, 0, offsetof(struct stream_reader, models));
    reader->read = read;
    reader->context = context;
    reader->detail = detail;
    reader->start = reader->end = 0;
}

/* The next `size` bytes, or NULL if the input ends first. Earlier results may move. */
static u8 *peek(struct stream_reader *reader, u32 size)
{
    if (reader->end - reader->start < size && reader->start >= READ_AHEAD) {
        bytes_move(reader->buffer, reader->buffer + reader->start, reader->end - reader->start);
        reader->end -= reader->start;
        reader->start = 0;
    }
    while (reader->end - reader->start < size && !reader->input_ended) {
        size_t got = reader->read(reader->context, reader->buffer + reader->end,
                                  MINIMUM(READ_AHEAD, sizeof reader->buffer - reader->end));
        reader->end += (u32)got;
        reader->input_ended = !got;
    }
    return reader->end - reader->start < size ? NULL : reader->buffer + reader->start;
}

static void consume(struct stream_reader *reader, u32 size)
{
    reader->start += size;
    reader->consumed += size;
}

static bool comes_next(struct stream_reader *reader, const char *mark, u32 size)
{
    const u8 *bytes = peek(reader, 1);
    if (!bytes || *bytes != (u8)*mark)
        return false;
    bytes = peek(reader, size);
    return bytes && !bytes_compare(bytes, mark, size);
}

static bool read_header(struct stream_reader *reader, struct frame *frame)
{
    u32 size = FRAME_SYNC_SIZE;
    const u8 *bytes = NULL;
    if (!comes_next(reader, FRAME_SYNC, FRAME_SYNC_SIZE))
        return false;
    *frame = (struct frame){0};
    for (unsigned i = 0; i < FRAME_SIZES + frame_sections(frame->header); i++) {
        for (unsigned shift = 0; !shift || bytes[size - 1] & 0x80; shift += 7) {
            bytes = peek(reader, size + 2);
            if (!bytes || shift > 28)
                return false;
            frame->header[i] |= (bytes[size++] & 0x7fU) << shift;
        }
    }
    frame->header_size = size + 1;
    for (unsigned i = SECTION_HEADS; i < SECTIONS; i++)
        frame->samples_size += frame->header[FRAME_SIZES + i];
    if (bytes[size] != (u8)crc32_add(0, bytes, size))
        return false;
    bool within =
        frame->header[FRAME_SIZES] + frame->samples_size <= FRAME_MOST_BYTES &&
        (u64)frame->header[FRAME_NAMES] + frame->header[FRAME_SAMPLES] <= FRAME_MOST_RECORDS;
    reader->past_limits |= !within;
    return within;
}

/* Whether the `size` bytes at `from` continue `*crc` to the value stored after them. */
static bool crc_holds(struct stream_reader *reader, u32 from, u32 size, u32 *crc)
{
    /* Headers that lie cannot make us check the same bytes over and over. */
    if (reader->checked_in_vain > 16 * (reader->consumed + FRAME_MOST_BYTES))
        return false;
    const u8 *bytes = peek(reader, from + size + FRAME_CRC_SIZE);
    if (!bytes)
        return false;
    *crc = crc32_add(*crc, bytes + from, size);
    u32 stored = 0;
    for (unsigned i = FRAME_CRC_SIZE; i--;)
        stored = stored << 8 | bytes[from + size + i];
    if (stored != *crc)
        reader->checked_in_vain += size;
    return stored == *crc;
}

static void lose_names(struct stream_reader *reader)
{
    reader->lost_names = true;
    reader->name_gaps++;
    reader->names_in_step = reader->samples_in_step = false;
    reader->names_left = reader->samples_left = 0;
}

static void follow_sequence(struct stream_reader *reader, const struct frame *frame)
{
    if (frame->header[FRAME_SEQUENCE] != reader->next_sequence) {
        reader->lost_frames += frame->header[FRAME_SEQUENCE] - reader->next_sequence;
        lose_names(reader);
    }
    reader->next_sequence = frame->header[FRAME_SEQUENCE] + 1;
    if (frame->header[FRAME_KEY_ID]) {
        reader->id = frame->header[FRAME_KEY_ID];
        reader->names_in_step = reader->samples_in_step = true;
        reader->sampled_since_key = false;
        reader->decoding = reader->detail ? STREAM_HEADS : STREAM_NAMES;
        stream_models_reset(&reader->models);
    }
}

/* Takes the frame at the current byte, if its names are whole. */
static bool take_frame(struct stream_reader *reader)
{
    struct frame frame;
    if (!read_header(reader, &frame) || frame.header[FRAME_SEQUENCE] < reader->next_sequence)
        return false;
    const u32 *sizes = &frame.header[FRAME_SIZES];
    u32 names_end = frame.header_size + sizes[SECTION_NAMES];
    u32 samples_at = names_end + FRAME_CRC_SIZE;
    u32 samples_size = (u32)frame.samples_size;
    u32 crc = reader->id ? reader->id : frame.header[FRAME_KEY_ID];
    if (!crc_holds(reader, 0, names_end, &crc))
        return false;
    bool has_samples = frame.header[FRAME_SAMPLES];
    u32 frame_size = has_samples ? samples_at + samples_size + FRAME_CRC_SIZE : samples_at;
    bool whole = !has_samples || crc_holds(reader, samples_at, samples_size, &crc);
    reader->cut_in_frame = !peek(reader, frame_size);

    follow_sequence(reader, &frame);
    reader->samples_in_step &= whole;
    reader->lost_frames += has_samples ? !reader->samples_in_step : !reader->names_in_step;
    reader->names_left = reader->names_in_step ? frame.header[FRAME_NAMES] : 0;
    reader->sample_is_next = false;
    u8 *bytes = reader->buffer + reader->start;
    coder_start(&reader->sections[SECTION_NAMES], bytes + frame.header_size, sizes[SECTION_NAMES],
                true);
    if (has_samples && reader->samples_in_step && reader->decoding & STREAM_HEADS) {
        reader->samples_left = frame.header[FRAME_SAMPLES];
        for (u32 i = SECTION_HEADS, at = samples_at; i < SECTIONS; at += sizes[i++])
            coder_start(&reader->sections[i], bytes + at, sizes[i], true);
    }
    consume(reader, whole ? frame_size : samples_at);
    return true;
}

static enum stream_status next_frame(struct stream_reader *reader)
{
    for (;;) {
        /* The magic comes again where captures were joined end to end. */
        if (comes_next(reader, STREAM_MAGIC, STREAM_MAGIC_SIZE) &&
            peek(reader, STREAM_MAGIC_SIZE + 1)) {
            reader->version = reader->buffer[reader->start + STREAM_MAGIC_SIZE];
            if (reader->version != STREAM_VERSION)
                return reader->version ? STREAM_TOO_NEW : STREAM_NOT_A_CAPTURE;
            consume(reader, STREAM_MAGIC_SIZE + 1);
            reader->id = reader->next_sequence = 0;
            reader->less_detail = STREAM_NAMES;
            reader->lost_names = reader->names_in_step = reader->samples_in_step = false;
        } else if (!reader->version) {
            return STREAM_NOT_A_CAPTURE;
        } else if (take_frame(reader)) {
            return STREAM_RECORD;
        } else if (peek(reader, 1)) {
            consume(reader, 1);
            reader->damaged_bytes++;
        } else {
            return STREAM_ENDED;
        }
    }
}

/* Returns whether the record is one for the caller. */
static bool read_name(struct stream_reader *reader, struct record *record)
{
    struct coder *coder = &reader->sections[SECTION_NAMES];
    code_name(coder, &reader->models.names, record, &reader->name_room);
    reader->names_left--;
    if (coder->broken || record->kind == RECORD_SAMPLE) {
        reader->past_limits = true;
        reader->lost_frames++;
        lose_names(reader);
        return false;
    }
    if (record->kind == RECORD_SUMMARY) {
        record->as.summary.span *= 1000;
        return reader->decoding == STREAM_SUMMARIES && reader->samples_in_step &&
               record->as.summary.event < RECORD_MOST_EVENTS;
    }
    return record->kind < RECORD_KINDS && (!record->repeat || reader->lost_names);
}

static bool read_sample(struct stream_reader *reader, struct record *record)
{
    struct coder *sections = reader->sections;
    struct stream_models *models = &reader->models;
    struct sample *sample = &reader->sample;
    if (!reader->sampled_since_key) {
        reader->sampled_since_key = true;
        reader->decoding = reader->less_detail ? reader->less_detail : reader->detail;
        *sample = (struct sample){0};
    }
    if (!(reader->decoding & STREAM_HEADS)) {
        reader->samples_left = 0;
        return false;
    }
    record->kind = RECORD_SAMPLE;
    record->repeat = false;
    record->time = 0;
    record->text = "";
    record->data = NULL;
    record->data_size = 0;
    record->as.sample = sample;
    sample->depth = sample->kernel_depth = sample->user.word_count = 0;
    code_head(&sections[SECTION_HEADS], &models->heads, sample);
    if (reader->decoding & STREAM_TIMES)
        record->time = code_time(&sections[SECTION_TIMES], &models->times, &models->heads, 0);
    if (reader->decoding & STREAM_BODIES)
        code_body(&sections[SECTION_BODIES], &models->bodies, sample, &reader->body_room);
    reader->samples_left--;
    reader->sample_is_next = false;
    if (sections[SECTION_HEADS].broken || sections[SECTION_TIMES].broken ||
        sections[SECTION_BODIES].broken) {
        reader->past_limits = true;
        reader->lost_frames++;
        reader->samples_in_step = false;
        reader->samples_left = 0;
    }
    return reader->samples_in_step;
}

enum stream_status stream_read(struct stream_reader *reader, struct record *record)
{
    for (bool found = false; !found;) {
        if (reader->samples_left && !reader->sample_is_next) {
            reader->names_before_sample =
                code_bounded(&reader->sections[SECTION_HEADS], &reader->models.heads.names_before,
                             reader->names_left, 0);
            reader->sample_is_next = true;
        }
        if (reader->samples_left && !reader->names_before_sample) {
            found = read_sample(reader, record);
        } else if (reader->names_left) {
            reader->names_before_sample -= reader->names_before_sample > 0;
            found = read_name(reader, record);
        } else {
            enum stream_status status = next_frame(reader);
            if (status != STREAM_RECORD)
                return status;
        }
    }
    record->time *= 1000;
    return STREAM_RECORD;
}
