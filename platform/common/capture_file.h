/* Creates the file for a capture, which holds addresses and names that are no one else's business.
 * The caller owns the descriptor. */
#ifndef COMMON_CAPTURE_FILE_H
#define COMMON_CAPTURE_FILE_H

#include "core/text.h"

enum { CAPTURE_PATH_SIZE = 4096 + 16 }; /* room for a suffix */

/* Whether `path` is a regular file or nothing yet, as opposed to a device, FIFO or symlink. */
bool capture_file_is_plain(const char *path);
/* Opens with mode 0600, first renaming a regular file to PATH.old. -1, with errno, on failure. */
int capture_file_create(const char *path);

#endif
