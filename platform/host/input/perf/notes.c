/* What the reader has to say about a file. */
#include "platform/host/input/perf/reader.h"

void perf_fail(struct perf_reader *reader, const char *format, ...)
{
    struct error *error = &reader->state->error;
    if (reader->state->failed)
        return;
    reader->state->failed = true;
    struct text text = {.buffer = error->message, .capacity = sizeof error->message};
    va_list arguments;
    va_start(arguments, format);
    text_printf(&text, "%s: ", source_path(reader->source));
    text_vprintf(&text, format, arguments);
    va_end(arguments);
}

void perf_missing(struct perf_reader *reader, const char *format, ...)
{
    struct input_state *state = reader->state;
    if (state->missing[0])
        return;
    struct text text = {.buffer = state->missing, .capacity = sizeof state->missing};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
}

void perf_skipped(struct perf_reader *reader, const char *content)
{
    char *list = reader->state->skipped;
    size_t length = strlen(list);
    if (!strstr(list, content))
        text_format(list + length, sizeof reader->state->skipped - length, "%s%s",
                    length ? ", " : "", content);
}
