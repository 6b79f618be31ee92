/* Runs a format's reader on a thread of its own, a little ahead of the caller. The reader shares
 * only interned names with the rest of the program, and must never wait for a pipe. */
#ifndef HOST_AHEAD_H
#define HOST_AHEAD_H

#include "platform/host/input/input.h"

struct ahead;

/* The reader and its state are the thread's until ahead_stop(). NULL if no thread can be started.
 */
struct ahead *ahead_start(const struct input_format *format, void *reader,
                          const struct input_state *readers_state);
/* As the format's `next`; `state` becomes what it was at that record. */
bool ahead_next(struct ahead *ahead, struct record *record, struct input_state *state);
void ahead_stop(struct ahead *ahead);

#endif
