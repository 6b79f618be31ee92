/* Turns records into the frames that FORMAT.md specifies. The caller owns the writer: half a
 * megabyte of which only the parts in use are ever touched, so it belongs in static storage. */
#ifndef CORE_STREAM_WRITER_H
#define CORE_STREAM_WRITER_H

#include "core/record.h"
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
