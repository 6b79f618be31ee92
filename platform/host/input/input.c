#include "platform/host/input/input.h"

#include <string.h>
#include <sys/stat.h>

#include "platform/host/base/memory.h"
#include "platform/host/base/names.h"
#include "platform/host/base/shortcuts.h"
#include "platform/host/input/ahead.h"
#include "platform/host/input/stream_input.h"

enum { MAGIC_BYTES = 8, LARGE_STREAM = 32 << 10, LARGE_PERF_DATA = 256 << 10 };

static const struct input_format *const formats[] = {&stream_format, &perf_data_format,
                                                     &armor_format};

/* The file that holds the capture's header; interned. */
static const char *main_file(const char *path)
{
    struct stat status;
    char *inner = memory_printf("%s/data", path);
    const char *file = name_intern(stat(inner, &status) || S_ISDIR(status.st_mode) ? path : inner);
    free(inner);
    return file;
}

bool input_is_folder(const char *path)
{
    struct stat status;
    return !stat(main_file(path), &status) && S_ISDIR(status.st_mode);
}

/* A failed read looks like the end to a format, which then blames the capture. */
static void check_source(struct input *input)
{
    int failure = source_failure(input->source);
    if (failure) {
        input->state.failed = true;
        error_set(&input->state.error, "cannot read %s: %s", input->path, strerror(failure));
    } else if (source_was_stopped(input->source)) {
        input->state.missing[0] = '\0';
    }
}

/* Reading the samples is up to half of a command's work. */
static bool is_worth_a_thread(const struct input *input, enum stream_detail detail)
{
    u64 least = input->format == &perf_data_format ? LARGE_PERF_DATA : LARGE_STREAM;
    return detail & STREAM_HEADS && input->format != &armor_format && !input->state.bulky &&
           source_size(input->source) >= least && shortcut_allowed("threads");
}

static bool start_reader(struct input *input, enum stream_detail detail)
{
    input->readers_state = (struct input_state){0};
    input->reader = input->format->open(input->source, detail, &input->readers_state);
    input->state = input->readers_state;
    input->state.failed = !input->reader;
    check_source(input);
    if (!input->state.failed && is_worth_a_thread(input, detail))
        input->ahead = ahead_start(input->format, input->reader, &input->readers_state);
    return !input->state.failed;
}

/* The last resort, for a file in which no format found anything. */
static bool start_without_magic(struct input *input, enum stream_detail detail)
{
    if (input->format != &armor_format || !source_size(input->source))
        return false;
    source_rewind(input->source);
    if (!stream_input_is_headless(input->source))
        return false;
    input->format = &headless_stream_format;
    return start_reader(input, detail);
}

bool input_open_with(struct input *input, const char *path, const struct input_options *options)
{
    struct error *error = &input->state.error;
    *input = (struct input){.path = path, .state.failed = true};
    input->source = source_open(main_file(path), options->wait, options->context, error);
    if (!input->source)
        return false;
    input->path = source_path(input->source);

    const u8 *bytes;
    size_t size = source_peek(input->source, MAGIC_BYTES, &bytes);
    for (size_t i = 0; size && !input->format && i < LENGTH_OF(formats); i++)
        if (formats[i]->recognise(bytes, size))
            input->format = formats[i];
    if (!input->format) {
        error_set(error, "%s is %s a capture; give a file written by perflet or perf", input->path,
                  size ? "not" : "empty, not");
        check_source(input);
        return false;
    }
    u64 file_size;
    if (options->rewindable && input->format != &perf_data_format &&
        source_as_file(input->source, &file_size, error) < 0)
        return false;
    return start_reader(input, options->detail) || start_without_magic(input, options->detail);
}

bool input_open(struct input *input, const char *path, enum stream_detail detail)
{
    return input_open_with(input, path, &(struct input_options){.detail = detail});
}

static void stop_reader(struct input *input)
{
    if (input->ahead)
        ahead_stop(input->ahead);
    if (input->reader)
        input->format->close(input->reader);
    input->reader = input->ahead = NULL;
}

bool input_rewind(struct input *input, enum stream_detail detail)
{
    stop_reader(input);
    source_rewind(input->source);
    return start_reader(input, detail);
}

bool input_next(struct input *input, struct record *record)
{
    bool more = input->ahead ? ahead_next(input->ahead, record, &input->state)
                             : input->format->next(input->reader, record);
    if (!input->ahead && (!more || input->state.gaps != input->readers_state.gaps))
        input->state = input->readers_state;
    if (!more)
        check_source(input);
    return more;
}

void input_close(struct input *input)
{
    stop_reader(input);
    if (input->source)
        source_close(input->source);
    input->source = NULL;
}
