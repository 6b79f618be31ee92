/* Opening paths that a capture chose: only ever regular files, and never outside a sysroot. */
#ifndef HOST_REGULAR_H
#define HOST_REGULAR_H

#include <sys/stat.h>

#include "core/text.h"

/* A descriptor, or -1. A device or FIFO is not even opened. */
int regular_open(const char *path, struct stat *status, struct error *error);
/* Its first `most` bytes and then a NUL, which the caller frees; NULL on failure. */
char *regular_read(const char *path, size_t most, size_t *size, struct error *error);
/* Where `path` leads if the folder `root` is taken for "/", through symbolic links. NULL if to
 * nothing; otherwise the caller frees it. */
char *resolve_within(const char *root, const char *path);
/* What follows the last slash. */
const char *path_last_part(const char *path);

#endif
