/* Turns a stream back into records, resuming after damage. The caller owns the reader, about a
 * megabyte; a record's text and arrays live in it until the next call. */
#ifndef CORE_STREAM_READER_H
#define CORE_STREAM_READER_H

#include "core/record.h"

#define STREAM_MAGIC "\211PERFLT"
enum { STREAM_MAGIC_SIZE = 7, STREAM_VERSION = 1 };

/* Gives at least one byte, waiting if it must, and at most `size`; 0 at the end or on an error. */
typedef size_t read_callback(void *context, void *bytes, size_t size);

enum stream_detail {
    STREAM_NAMES, /* no samples */
    STREAM_HEADS, /* samples without chains, user state or raw data */
    STREAM_EVERYTHING
};

enum stream_status { STREAM_RECORD, STREAM_ENDED, STREAM_NOT_A_CAPTURE, STREAM_TOO_NEW };

struct stream_reader {
    u8 version;
    u64 damaged_bytes; /* in no whole frame */
    u32 lost_frames;   /* missing, damaged, or unreadable before the next key frame */
    bool lost_names;   /* `repeat` records are given only once this is set */
};

void stream_reader_start(struct stream_reader *reader, enum stream_detail detail,
                         read_callback *read, void *context);
enum stream_status stream_read(struct stream_reader *reader, struct record *record);

#endif
