/* Where `stat`, `syscalls` and `list` print their tables. The module keeps the one such text. */
#ifndef TARGET_TABLE_TEXT_H
#define TARGET_TABLE_TEXT_H

#include "core/text.h"

/* `path` is a file, "-" for standard output, or NULL for standard error. NULL on failure. */
struct text *table_text_open(const char *path, bool append, struct error *error);
/* Whether all that was flushed has been written. */
bool table_text_written(struct error *error);

#endif
