/* The stream gives back exactly what was written, and after damage only that. */
#include <string.h>

#include "core/stream/reader.h"
#include "platform/host/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/random_records.h"

enum { MOST_RECORDS = 40000, PER_FRAME = 8, KEY_FRAMES = 4, FRAMES = 12 };
enum { SMALL = PER_FRAME * FRAMES };

static struct stream_reader reader;
static struct {
    u64 digest;
    u64 ip;
    bool is_sample;
} written[MOST_RECORDS];
static bool was_read[MOST_RECORDS];

struct bytes {
    const u8 *next;
    size_t left;
};

static size_t read_in_dribbles(void *context, void *into, size_t size)
{
    struct bytes *bytes = context;
    size = MINIMUM(size, MINIMUM(bytes->left, 1 + bytes->left % 5000));
    memcpy(into, bytes->next, size);
    bytes->next += size;
    bytes->left -= size;
    return size;
}

static void note_records(u64 seed, u32 count)
{
    random_records_start(seed);
    for (u32 i = 0; i < count; i++) {
        const struct record *record = random_record();
        written[i].digest = record_digest(record);
        written[i].is_sample = record->kind == RECORD_SAMPLE;
        written[i].ip = written[i].is_sample ? record->as.sample->ip : 0;
    }
}

/* Checks that all it reads was written, in that order; marks those, and returns their number. */
static u32 read_back(const u8 *stream, size_t size, u32 count)
{
    struct bytes bytes = {stream, size};
    struct record record;
    u32 at = 0, found = 0;
    memset(was_read, 0, count);
    stream_reader_start(&reader, STREAM_EVERYTHING, read_in_dribbles, &bytes);
    for (; stream_read(&reader, &record) == STREAM_RECORD; found++) {
        u64 digest = record_digest(&record);
        while (at < count && written[at].digest != digest)
            at++;
        if (!CHECK(at < count))
            break;
        was_read[at++] = true;
    }
    return found;
}

static void round_trips_exactly(void)
{
    for (u32 seed = 1; seed <= 12; seed++) {
        u32 count = seed == 1 ? MOST_RECORDS : 1500;
        note_records(seed, count);
        const struct memory_stream *stream = random_stream(seed, count, 4000 / (seed * seed), 30);
        CHECK_EQUAL(read_back(stream->bytes, stream->size, count), count);
        CHECK_EQUAL(reader.damaged_bytes + reader.lost_frames, 0);
    }
}

static void reads_heads_or_names_alone(void)
{
    const u32 count = 2000;
    note_records(3, count);
    const struct memory_stream *stream = random_stream(3, count, 300, 2);
    static const int details[] = {STREAM_NAMES, STREAM_HEADS, STREAM_HEADS | STREAM_BODIES};
    for (size_t at = 0; at < LENGTH_OF(details); at++) {
        int detail = details[at];
        struct bytes bytes = {stream->bytes, stream->size};
        struct record record;
        stream_reader_start(&reader, (enum stream_detail)detail, read_in_dribbles, &bytes);
        for (u32 i = 0; i < count; i++) {
            if (written[i].is_sample && detail == STREAM_NAMES)
                continue;
            if (!CHECK_EQUAL(stream_read(&reader, &record), STREAM_RECORD))
                return;
            if (written[i].is_sample)
                CHECK(record.kind == RECORD_SAMPLE && record.as.sample->ip == written[i].ip);
            else
                CHECK_EQUAL(record_digest(&record), written[i].digest);
        }
        CHECK_EQUAL(stream_read(&reader, &record), STREAM_ENDED);
    }
}

struct sums {
    u64 samples[RECORD_MOST_EVENTS];
    u64 earliest;
    u64 latest;
};

static void sum_up(struct bytes bytes, enum stream_detail detail, struct sums *sums)
{
    *sums = (struct sums){.earliest = ~0ULL};
    stream_reader_start(&reader, detail, read_in_dribbles, &bytes);
    for (struct record record; stream_read(&reader, &record) == STREAM_RECORD;) {
        if (record.kind != (detail == STREAM_SUMMARIES ? RECORD_SUMMARY : RECORD_SAMPLE))
            continue;
        struct summary_record summary =
            record.kind == RECORD_SUMMARY ? record.as.summary
                                          : (struct summary_record){record.as.sample->event, 1, 0};
        sums->samples[summary.event] += summary.samples;
        sums->earliest = MINIMUM(sums->earliest, record.time - summary.span);
        sums->latest = MAXIMUM(sums->latest, record.time);
    }
}

static void summaries_add_up_to_the_samples_that_can_be_read(void)
{
    for (u32 seed = 1; seed <= 20; seed++) {
        const struct memory_stream *stream = random_stream(seed, 1000, 50, 4);
        u8 *copy = memory_copy(stream->bytes, stream->size);
        struct sums read, summed;
        copy[random_below((u32)stream->size - 8) + 8] ^= seed % 2;
        sum_up((struct bytes){copy, stream->size}, STREAM_EVERYTHING, &read);
        sum_up((struct bytes){copy, stream->size}, STREAM_SUMMARIES, &summed);
        CHECK(read.latest && !memcmp(&read, &summed, sizeof read));
        free(copy);
    }
}

static const struct memory_stream *small_stream(void)
{
    note_records(5, SMALL);
    const struct memory_stream *stream = random_stream(5, SMALL, PER_FRAME, KEY_FRAMES);
    CHECK_EQUAL(stream->frames, FRAMES);
    return stream;
}

static void cut_at_any_byte_gives_every_whole_frame(void)
{
    const struct memory_stream *stream = small_stream();
    u32 whole = 0;
    for (size_t size = 0; size <= stream->frame_ends[KEY_FRAMES]; size++) {
        whole += size == stream->frame_ends[whole];
        read_back(stream->bytes, size, SMALL);
        for (u32 i = 0; i < SMALL; i++)
            if (i < whole * PER_FRAME || written[i].is_sample)
                CHECK_EQUAL(was_read[i], i < whole * PER_FRAME);
    }
}

enum damage { FLIP_IN_SAMPLES, FLIP_ANYWHERE, ZERO_FILL, DROP_BYTES, DAMAGE_KINDS };

static void check_damage(const struct memory_stream *stream, u32 frame, enum damage damage)
{
    u8 *copy = memory_copy(stream->bytes, stream->size);
    size_t start = frame ? stream->frame_ends[frame - 1] : STREAM_MAGIC_SIZE + 1;
    size_t end = stream->frame_ends[frame], size = stream->size;
    size_t at = damage == FLIP_IN_SAMPLES ? end - 6 : start + random_below((u32)(end - start));
    if (damage == ZERO_FILL) {
        memset(copy + start, 0, end - start);
    } else if (damage == DROP_BYTES) {
        memmove(copy + at, copy + end, size - end);
        size -= end - at;
    } else {
        copy[at] ^= (u8)(1U << random_below(8));
    }

    read_back(copy, size, SMALL);
    u32 next_key = (frame / KEY_FRAMES + 1) * KEY_FRAMES;
    for (u32 i = 0; i < SMALL; i++) {
        bool outside = i / PER_FRAME < frame || i / PER_FRAME >= next_key;
        if (outside || (damage == FLIP_IN_SAMPLES && !written[i].is_sample))
            CHECK(was_read[i]);
    }
    CHECK(reader.lost_frames || frame == FRAMES - 1);
    free(copy);
}

static void damage_costs_only_the_span_to_the_next_key_frame(void)
{
    const struct memory_stream *stream = small_stream();
    for (u32 frame = 0; frame < FRAMES; frame++)
        for (u32 round = 0; round < 10 * DAMAGE_KINDS; round++)
            check_damage(stream, frame, (enum damage)(round % DAMAGE_KINDS));
}

/* After a power cut, a file can end in blocks of an older capture. */
static void frames_of_another_capture_are_ignored(void)
{
    const struct memory_stream *stream = random_stream(6, SMALL, PER_FRAME, KEY_FRAMES);
    size_t stale_size = stream->size - stream->frame_ends[1];
    u8 *stale = memory_copy(stream->bytes + stream->frame_ends[1], stale_size);
    stream = small_stream();
    u8 *joined = memory_new(stream->frame_ends[1] + stale_size, 1);
    memcpy(joined, stream->bytes, stream->frame_ends[1]);
    memcpy(joined + stream->frame_ends[1], stale, stale_size);
    CHECK_EQUAL(read_back(joined, stream->frame_ends[1] + stale_size, SMALL), 2 * PER_FRAME);
    CHECK_EQUAL(reader.damaged_bytes, stale_size);
    free(stale);
    free(joined);
}

static enum stream_status first_status(const char *text, size_t size)
{
    struct bytes bytes = {(const u8 *)text, size};
    struct record record;
    stream_reader_start(&reader, STREAM_EVERYTHING, read_in_dribbles, &bytes);
    return stream_read(&reader, &record);
}

static void refuses_other_files_and_newer_versions(void)
{
    CHECK_EQUAL(first_status("", 0), STREAM_NOT_A_CAPTURE);
    CHECK_EQUAL(first_status("PERFILE2........", 16), STREAM_NOT_A_CAPTURE);
    CHECK_EQUAL(first_status(STREAM_MAGIC "\2", 8), STREAM_TOO_NEW);
    CHECK_EQUAL(reader.version, 2);
    CHECK_EQUAL(first_status(STREAM_MAGIC "\1", 8), STREAM_ENDED);
}

static void crc_is_zlibs(void)
{
    CHECK_EQUAL(crc32_add(crc32_add(0, "1234", 4), "56789", 5), 0xcbf43926);
}

int main(void)
{
    RUN(round_trips_exactly);
    RUN(reads_heads_or_names_alone);
    RUN(summaries_add_up_to_the_samples_that_can_be_read);
    RUN(cut_at_any_byte_gives_every_whole_frame);
    RUN(damage_costs_only_the_span_to_the_next_key_frame);
    RUN(frames_of_another_capture_are_ignored);
    RUN(refuses_other_files_and_newer_versions);
    RUN(crc_is_zlibs);
    return check_status();
}
