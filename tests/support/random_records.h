/* Seeded records of every shape, the same on every machine: repetitive enough to meet each of the
 * codec's predictions, and wild enough to miss them. */
#ifndef TESTS_RANDOM_RECORDS_H
#define TESTS_RANDOM_RECORDS_H

#include "core/stream/writer.h"

/* Restarts the sequence. */
void random_records_start(u64 seed);
/* Valid until the next call. */
const struct record *random_record(void);
/* A digest of everything in a record that the stream keeps. */
u64 record_digest(const struct record *record);

/* A stream in memory; one at a time. */
struct memory_stream {
    u8 bytes[8 << 20];
    size_t size;
    size_t frame_ends[4096];
    size_t frames;
};

/* Writes `count` records from the seed, with a flush every `flush_every` or so. */
const struct memory_stream *random_stream(u64 seed, u32 count, u32 flush_every, u32 key_frames);

#endif
