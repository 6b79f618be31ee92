/* The line with which perf opens a file of counts, made without libc's time zones. */
#ifndef TARGET_STAT_STARTED_H
#define TARGET_STAT_STARTED_H

#include "core/text.h"

/* "# started on Sat Jan  2 11:58:07 2027" in UTC, and an empty line. */
void started_print(struct text *text, u32 seconds_since_1970);

#endif
