/* Turns records into the frames that FORMAT.md specifies. The caller owns the writer: over a
 * megabyte, of which only the parts in use are ever touched, so it belongs in static storage. */
#ifndef CORE_STREAM_WRITER_H
#define CORE_STREAM_WRITER_H

#include "core/stream/frame.h"
#include "core/text.h"

struct stream_writer {
    write_callback *write; /* gets one whole frame a call; the first starts with the magic */
    void *context;
    u64 bytes_written;
    bool failed; /* a write failed; nothing more is written */
    /* A flush starts a key frame once either is reached; the caller may change them. */
    u32 key_bytes;
    u32 key_frames;
    /* Key frames started. When it grows, restate the names in use as `repeat` records. */
    u32 keys;

    u32 bytes_since_key;
    u32 frames_since_key;
    u32 id;
    u32 names_since_sample;
    u32 header[FRAME_FIELDS];
    u64 clock_us; /* a recent time in both units, which spares a 64-bit division */
    u64 clock_ns;
    u64 earliest_us; /* these four are of the samples since the last summaries */
    u64 latest_us;
    u32 events_sampled; /* one more than the highest */
    u16 samples_of[RECORD_MOST_EVENTS];
    struct coder sections[SECTIONS];
    struct stream_models models;
    u8 frame[STREAM_MAGIC_SIZE + 1 + FRAME_MOST_HEADER + FRAME_MOST_BYTES + 2 * FRAME_CRC_SIZE];
};

/* Starts a stream, or another after the last was flushed. `id` tells its frames from stale ones
 * that a power cut may expose in the same file: any value that differs between captures. */
void stream_writer_start(struct stream_writer *writer, u32 id, write_callback *write,
                         void *context);
/* Adds a record, and sends a frame if one is full. The record keeps to the limits in record.h and
 * sample.h. Returns false once a write has failed. */
bool stream_write(struct stream_writer *writer, const struct record *record);
/* Sends what is pending as a frame; nothing if nothing is. */
bool stream_flush(struct stream_writer *writer);

#endif
