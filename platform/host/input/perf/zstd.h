/* Expands the payloads of compressed records, which together form one zstd stream, through the zstd
 * program. */
#ifndef HOST_PERF_ZSTD_H
#define HOST_PERF_ZSTD_H

#include "core/text.h"
#include "platform/host/base/cursor.h"

/* Gives the next payload, valid until the next call; false if there are no more. */
typedef bool payload_callback(void *context, struct cursor *payload);

struct zstd;

/* NULL on failure. */
struct zstd *zstd_start(struct cursor first, payload_callback *next, void *context,
                        struct error *error);
/* A read_callback. */
size_t zstd_read(void *zstd, void *bytes, size_t size);
/* Frees it. False if the stream was read to its end and found damaged. */
bool zstd_finish(struct zstd *zstd, struct error *error);

#endif
