/* Runs a format's reader on a thread of its own, a little ahead of the caller. The reader shares
 * only interned names with the rest of the program, and must never wait for a pipe. */
#ifndef HOST_AHEAD_H
#define HOST_AHEAD_H

#include "platform/host/input/input.h"

struct ahead;

/* NULL if the reader or the thread cannot be started. */
struct ahead *ahead_open(const struct input_format *format, struct source *source,
                         enum stream_detail detail);
/* As the format's `next`; `state` becomes what it was at that record. */
bool ahead_next(struct ahead *ahead, struct record *record, struct input_state *state);
void ahead_close(struct ahead *ahead);

#endif
