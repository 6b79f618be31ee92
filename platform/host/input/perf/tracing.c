/* Tracing data: copies of files from tracefs, of which we keep the tracepoints' formats. */
#include "platform/host/base/names.h"
#include "platform/host/input/perf/reader.h"

static void skip_file(struct cursor *data)
{
    cursor_take(data, cursor_u64(data), 1);
}

/* A format starts "name: NAME\nID: NUMBER\n". Only the formats of our events matter, but the events
 * may not be known yet. */
static void add_format(struct perf_reader *reader, const char *system, const char *text)
{
    const char *name = text_after(text, "name: ");
    int length = name ? (int)strcspn(name, "\n") : 0;
    const char *number = name ? text_after(name + length, "\nID: ") : NULL;
    struct trace_format format = {.text = text};
    char whole[256];
    if (!number || !text_number(number, 10, &format.id) ||
        reader->trace_formats.count >= 16 * (size_t)RECORD_MOST_EVENTS)
        return;
    format.name = name_intern(text_format(whole, sizeof whole, "%s:%.*s", system, length, name));
    *ARRAY_PUSH(reader->trace_formats) = format;
}

static void read_system(struct perf_reader *reader, struct cursor *data, const char *system)
{
    for (u32 left = cursor_u32(data); left && !data->failed; left--)
        add_format(reader, system, perf_text(data, cursor_u64(data)));
}

void perf_read_tracing_data(struct perf_reader *reader, struct cursor *data)
{
    const u8 *magic = cursor_take(data, strlen(PERF_TRACING_MAGIC), 1);
    if (!magic || memcmp(magic, PERF_TRACING_MAGIC, strlen(PERF_TRACING_MAGIC)) != 0) {
        data->failed = true;
        return;
    }
    cursor_string(data); /* version */
    data->big_endian = cursor_u8(data);
    reader->machine.big_endian = data->big_endian;
    reader->wide_addresses |= cursor_u8(data) == 8;
    reader->machine.page_size = cursor_u32(data);
    for (int i = 0; i < 2; i++) { /* header_page and header_event */
        cursor_string(data);
        skip_file(data);
    }
    read_system(reader, data, "ftrace");
    for (u32 left = cursor_u32(data); left && !data->failed; left--)
        read_system(reader, data, cursor_string(data));
}
