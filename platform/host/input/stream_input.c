#include "platform/host/input/stream_input.h"

#include <stdio.h>
#include <string.h>

#include "platform/host/base/memory.h"

enum { MOST_BEFORE_KEY_FRAME = 2 << 20, NO_VERSION = 255 };

struct stream_input {
    const char *path;
    struct input_state *state;
    bool unfinished; /* records have come since the last end mark */
    bool cut;
    bool any_record;
    u32 latest_id; /* of the stream that gave the last record */
    u32 described; /* the id of the stream whose description has come whole */
    enum stream_detail wanted;
    bool has_off_cpu; /* the capture being described */
    struct stream_reader reader;
};

static enum stream_detail with_timed_samples(enum stream_detail detail)
{
    return detail ? (detail & STREAM_BODIES) | STREAM_HEADS | STREAM_TIMES : STREAM_NAMES;
}

/* Off-CPU samples mean nothing without their times, so less is decoded only once a description
 * has ruled those out. */
static void choose_detail(struct stream_input *input, const struct record *record)
{
    if (record->kind == RECORD_MACHINE) {
        input->has_off_cpu = false;
        input->reader.less_detail = STREAM_NAMES;
    }
    input->has_off_cpu |= record->kind == RECORD_EVENT && record->as.event.flags & EVENT_OFF_CPU;
    if (record->kind == RECORD_DESCRIPTION_END && !input->has_off_cpu)
        input->reader.less_detail = input->wanted;
}

void *stream_input_open(read_callback *read, void *context, const char *path,
                        enum stream_detail detail, struct input_state *state)
{
    struct stream_input *input = memory_new(1, sizeof *input);
    input->path = path;
    input->state = state;
    input->wanted = detail;
    stream_reader_start(&input->reader, with_timed_samples(detail), read, context);
    return input;
}

static void account_for_losses(struct stream_input *input)
{
    char *missing = input->state->missing;
    size_t room = sizeof input->state->missing;
    u32 frames = input->reader.lost_frames - input->reader.cut_in_frame;
    const char *cut = "it is cut short, so whatever followed its last whole frame is missing";
    bool is_cut =
        input->cut || input->reader.cut_in_frame || input->unfinished || !input->any_record;
    if (input->reader.past_limits)
        snprintf(
            missing, room,
            "a frame was refused, with those up to the next key frame: it is malformed or past "
            "the limits (%d records, %d KiB; stacks of %d calls; records of %d KiB; %d events)",
            FRAME_MOST_RECORDS, FRAME_MOST_BYTES >> 10, SAMPLE_MOST_FRAMES, RECORD_MOST_DATA >> 10,
            RECORD_MOST_EVENTS);
    else if (frames)
        snprintf(missing, room,
                 "damage cost the samples%s of %u frame%s (at most a second each)%s%s",
                 input->reader.lost_names ? " and names" : "", frames, frames == 1 ? "" : "s",
                 is_cut ? ", and " : "", is_cut ? cut : "");
    else if (is_cut)
        snprintf(missing, room, "%s", cut);
}

/* Events and CPUs can change after the description, and that news may be what was lost. */
static bool is_needless_repeat(struct stream_input *input, const struct record *record)
{
    bool needless = record->repeat && record->kind <= RECORD_DESCRIPTION_END &&
                    record->kind != RECORD_EVENT && record->kind != RECORD_CPU &&
                    input->described == input->reader.id;
    if (record->kind == RECORD_DESCRIPTION_END)
        input->described = input->reader.id;
    return needless;
}

bool stream_input_next(void *reader, struct record *record)
{
    struct stream_input *input = reader;
    struct input_state *state = input->state;
    enum stream_status status;
    do
        status = stream_read(&input->reader, record);
    while (status == STREAM_RECORD && is_needless_repeat(input, record));
    if (status == STREAM_RECORD) {
        /* A capture whose start is lost begins where it is described again. */
        if (record->kind == RECORD_MACHINE && input->latest_id != input->reader.id)
            record->repeat = false;
        input->latest_id = input->reader.id;
        input->cut |= record->kind == RECORD_MACHINE && input->unfinished && !record->repeat;
        input->unfinished = record->kind != RECORD_END;
        input->any_record = true;
        choose_detail(input, record);
        state->gaps = input->reader.name_gaps;
        return true;
    }
    state->failed = status != STREAM_ENDED;
    if (status == STREAM_TOO_NEW)
        error_set(&state->error,
                  "%s is in format version %u, and this perflet-host reads up to version %u; "
                  "install a newer one",
                  input->path, input->reader.version, STREAM_VERSION);
    else if (status == STREAM_NOT_A_CAPTURE)
        error_set(&state->error, "%s is not a capture, or is cut short before its first frame",
                  input->path);
    else
        account_for_losses(input);
    return false;
}

void stream_input_close(void *reader)
{
    free(reader);
}

static bool recognise(const u8 *bytes, size_t size)
{
    return size && !memcmp(bytes, STREAM_MAGIC, MINIMUM(size, STREAM_MAGIC_SIZE));
}

static void *open_source(struct source *source, enum stream_detail detail,
                         struct input_state *state)
{
    return stream_input_open(source_read, source, source_path(source), detail, state);
}

const struct input_format stream_format = {"perflet", recognise, open_source, stream_input_next,
                                           stream_input_close};

static void *open_without_magic(struct source *source, enum stream_detail detail,
                                struct input_state *state)
{
    struct stream_input *input = open_source(source, detail, state);
    input->reader.version = STREAM_VERSION;
    return input;
}

const struct input_format headless_stream_format = {"perflet", NULL, open_without_magic,
                                                    stream_input_next, stream_input_close};

static size_t read_file(void *file, void *bytes, size_t size)
{
    return fread(bytes, 1, size, file);
}

bool stream_input_is_headless(struct source *source)
{
    const u8 *bytes;
    size_t size = source_peek(source, MOST_BEFORE_KEY_FRAME, &bytes);
    FILE *start = fmemopen((void *)bytes, size, "r");
    if (!start)
        return false;
    struct stream_reader *reader = memory_new(1, sizeof *reader);
    struct record record;
    stream_reader_start(reader, STREAM_NAMES, read_file, start);
    /* A magic on the way changes this: the file then merely holds a capture, as an archive does. */
    reader->version = NO_VERSION;
    bool found = stream_read(reader, &record) == STREAM_RECORD && reader->version == NO_VERSION;
    free(reader);
    fclose(start);
    return found;
}
