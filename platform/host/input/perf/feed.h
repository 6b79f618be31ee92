/* Cuts bytes from a file, a pipe or the decompressor into perf's records. The feed owns its buffer;
 * what it gives is valid until the next call. */
#ifndef HOST_PERF_FEED_H
#define HOST_PERF_FEED_H

#include "core/stream/reader.h"
#include "platform/host/base/cursor.h"
#include "platform/host/base/memory.h"

/* Of one record or feature. */
enum { FEED_MOST_BYTES = 256 << 20 };

/* The caller sets the first three and zeroes the rest. */
struct feed {
    read_callback *read;
    void *context;
    bool big_endian;
    enum { FEED_WHOLE, FEED_CUT, FEED_BAD_SIZE } state;
    u64 offset; /* bytes given so far */
    size_t at;
    ARRAY(u8) buffer;
};

struct raw_record {
    u32 type;
    u16 misc;
    struct cursor body;
};

/* False at the end; `state` then says whether it came early. */
bool feed_record(struct feed *feed, struct raw_record *record);
/* For the bytes that follow some records outside their size. */
bool feed_bytes(struct feed *feed, u64 size, struct cursor *bytes);
void feed_skip(struct feed *feed, u64 size);
void feed_free(struct feed *feed);

/* A part of a file. */
struct file_range {
    int fd;
    u64 at;
    u64 end;
};

/* A read_callback. */
size_t file_range_read(void *range, void *bytes, size_t size);

#endif
