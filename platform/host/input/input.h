/* The first stage: a file or pipe of any kind that we read becomes records in time order, the
 * description first. A record's text and arrays are valid until the next call. */
#ifndef HOST_INPUT_H
#define HOST_INPUT_H

#include "core/stream/reader.h"
#include "platform/host/input/source.h"

/* What an input has found wrong so far. */
struct input_state {
    bool failed; /* nothing useful can follow; `error` says why */
    struct error error;
    char missing[300]; /* if not empty, what the capture lacks: "it is cut short after ..." */
    u32 gaps;          /* grows whenever records other than samples were lost */
    bool bulky;        /* its samples cost more to hand to another thread than to read */
    char skipped[300]; /* if not empty, content that we do not decode: "hardware trace" */
};

/* One kind of input. */
struct input_format {
    const char *name;
    /* Given the first bytes: at least 8 unless the input is shorter. */
    bool (*recognise)(const u8 *bytes, size_t size);
    /* `detail` is what the caller needs; more may be given. NULL, with state->error, on failure.
     * `source` and `state` outlive the reader. */
    void *(*open)(struct source *source, enum stream_detail detail, struct input_state *state);
    /* False at the end or on failure. A complete capture's last record is RECORD_END. */
    bool (*next)(void *reader, struct record *record);
    void (*close)(void *reader);
};

extern const struct input_format stream_format;
extern const struct input_format perf_data_format;
/* Tried last, on anything else: a terminal log may start with anything. */
extern const struct input_format armor_format;

struct input {
    const char *path;
    const struct input_format *format;
    struct input_state state;
    struct source *source;
    void *reader;
    struct ahead *ahead;              /* if set, it runs the reader... */
    struct input_state readers_state; /* ...which is then further on than `state` */
};

struct input_options {
    enum stream_detail detail;
    bool rewindable; /* a stream in a pipe is first copied to a temporary file */
    source_waiter *wait;
    void *context;
};

/* "-" is standard input; a folder that perf wrote with --threads stands for its `data` file. */
bool input_open(struct input *input, const char *path, enum stream_detail detail);
bool input_open_with(struct input *input, const char *path, const struct input_options *options);
/* Starts a rewindable stream again. */
bool input_rewind(struct input *input, enum stream_detail detail);
bool input_next(struct input *input, struct record *record);
/* Also after a failed open. */
void input_close(struct input *input);
/* Whether the path is a folder of captures, as opposed to one capture. */
bool input_is_folder(const char *path);

#endif
