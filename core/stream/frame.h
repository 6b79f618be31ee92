/* What the stream's writer and reader agree on: a frame's layout, its checks, and the models. */
#ifndef CORE_STREAM_FRAME_H
#define CORE_STREAM_FRAME_H

#include "core/stream/body_model.h"
#include "core/stream/head_model.h"
#include "core/stream/name_model.h"
#include "core/stream/time_model.h"

#define STREAM_MAGIC "\211PERFLT"
#define FRAME_SYNC "\365PFr"

enum { STREAM_MAGIC_SIZE = 7, STREAM_VERSION = 1, FRAME_SYNC_SIZE = 4, FRAME_CRC_SIZE = 4 };

enum section { SECTION_NAMES, SECTION_HEADS, SECTION_TIMES, SECTION_BODIES, SECTIONS };

/* The numbers in a frame's header, in their order there. */
enum frame_field {
    FRAME_KEY_ID, /* the stream's id, which is never 0, in a key frame; else 0 */
    FRAME_SEQUENCE,
    FRAME_NAMES,
    FRAME_SAMPLES,
    FRAME_SIZES, /* only that of the names, in a frame with no samples */
    FRAME_FIELDS = FRAME_SIZES + SECTIONS
};

enum {
    FRAME_MOST_RECORDS = 16384,
    FRAME_MOST_HEADER = FRAME_SYNC_SIZE + 5 * FRAME_FIELDS + 1,
    /* Of all sections together: a full frame, and then the largest record at its worst. */
    FRAME_MOST_BYTES = 512 * 1024
};

struct stream_models {
    struct name_model names;
    struct time_model times;
    struct head_model heads;
    struct body_model bodies;
};

static inline unsigned frame_sections(const u32 *header)
{
    return header[FRAME_SAMPLES] ? SECTIONS : 1;
}

void stream_models_reset(struct stream_models *models);

/* CRC-32 as in zlib: `crc` is 0, or the result for the bytes before. */
u32 crc32_add(u32 crc, const void *bytes, size_t size);

#endif
