/* Files that hold what would not fit in memory. */
#ifndef HOST_TEMPORARY_H
#define HOST_TEMPORARY_H

#include "core/text.h"

/* An empty file with no name in $TMPDIR or /tmp, which goes when it is closed. -1 on failure. */
int temporary_file(struct error *error);

#endif
