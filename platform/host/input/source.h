/* The bytes of a file or pipe, buffered. */
#ifndef HOST_SOURCE_H
#define HOST_SOURCE_H

#include "core/text.h"

/* Called before each read that might block. False ends the input there. */
typedef bool source_waiter(void *context, int fd);

struct source;

/* "-" is standard input. NULL on failure. `wait` may be NULL. */
struct source *source_open(const char *path, source_waiter *wait, void *context,
                           struct error *error);
/* Waits for `size` bytes, or the end; shows them without consuming them. Returns how many there
 * are, which may be more than asked. They stay in place until the next peek or read. */
size_t source_peek(struct source *source, size_t size, const u8 **bytes);
/* Consumes bytes that were peeked. */
void source_consume(struct source *source, size_t size);
/* A read_callback. */
size_t source_read(void *source, void *bytes, size_t size);
/* A descriptor for pread() over the whole input, and its size; a pipe is first copied to a
 * temporary file. Call it before consuming anything. -1 on failure. */
int source_as_file(struct source *source, u64 *size, struct error *error);
const char *source_path(const struct source *source);

/* The size of a regular file; 0 for anything else. */
u64 source_size(const struct source *source);
/* Back to the first byte, after source_as_file(). */
void source_rewind(struct source *source);
/* The errno of a read that failed, or 0. */
int source_failure(const struct source *source);
/* Whether the waiter ended the input. */
bool source_was_stopped(const struct source *source);
void source_close(struct source *source);

#endif
