/* A perflet stream as an input, from any supply of bytes: it adds to core's reader an account of
 * what the capture lacks. */
#ifndef HOST_STREAM_INPUT_H
#define HOST_STREAM_INPUT_H

#include "platform/host/input/input.h"

/* `path` is for messages. The result is a reader for the two functions below. */
void *stream_input_open(read_callback *read, void *context, const char *path,
                        enum stream_detail detail, struct input_state *state);
bool stream_input_next(void *reader, struct record *record);
void stream_input_close(void *reader);

/* For a stream whose magic is damaged or cut off. */
extern const struct input_format headless_stream_format;
/* Whether a key frame that passes its checks comes early, and before any magic. Consumes nothing.
 */
bool stream_input_is_headless(struct source *source);

#endif
