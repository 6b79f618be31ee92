#include "platform/target/events/tracepoints.h"

#include <errno.h>
#include <string.h>

#include "platform/target/events/explain.h"
#include "platform/target/events/pmu.h"
#include "platform/target/files.h"

struct expansion {
    struct event_list *list;
    const char *pattern;
    struct error *error;
    bool failed;
};

#define IN_TRACEFS "/sys/kernel/%stracing/%s"

/* The part of tracefs's path that depends on how it is mounted. */
static const char *tracing;

bool tracepoints_available(struct error *error)
{
    enum cause cause = CAUSE_NO_TRACEFS;
    for (unsigned in_debugfs = 0; in_debugfs < 2; in_debugfs++) {
        char unused[2];
        tracing = in_debugfs ? "debug/" : "";
        int result = file_read(unused, sizeof unused, IN_TRACEFS, tracing, "events/header_page");
        if (result >= 0)
            return true;
        if (result == -EACCES)
            cause = CAUSE_NO_TRACING_FOR_USER;
    }
    if (pmu_type("tracepoint") < 0)
        cause = explain_has_sys() ? CAUSE_NO_TRACING : CAUSE_NO_SYS;
    return explain(error, cause);
}

void tracepoint_names(name_visitor *visit, void *context)
{
    struct file_reader lines;
    struct error unused;
    tracepoints_available(&unused);
    reader_open(&lines, IN_TRACEFS, tracing, "available_events");
    for (const char *name; (name = reader_line(&lines));)
        visit(context, name);
}

static int read_part(char *buffer, size_t capacity, const char *name, const char *part)
{
    char file[2 * EVENT_MOST_NAME];
    /* "system:name:modifiers" has its files in events/system/name/. */
    size_t length = strcspn(name, ":");
    size_t own = name[length] ? strcspn(name + length + 1, ":") : 0;
    text_format(file, sizeof file, "events/%.*s/%s", (int)(length + 1 + own), name, part);
    file[sizeof "events" + length] = '/';
    return file_read(buffer, capacity, IN_TRACEFS, tracing, file);
}

static void append_matching(void *context, const char *name)
{
    struct expansion *expansion = context;
    char digits[16];
    u32 id;
    if (expansion->failed || !name_matches(expansion->pattern, name) ||
        read_part(digits, sizeof digits, name, "id") < 0 || !text_decimal(digits, &id))
        return;
    struct event_spec *event = event_list_append(expansion->list, name, expansion->error);
    expansion->failed = !event;
    if (event) {
        event->type = PERF_TYPE_TRACEPOINT;
        event->config[0] = id;
    }
}

bool tracepoints_resolve(struct event_list *list, const char *pattern, struct error *error)
{
    struct expansion expansion = {list, pattern, error, false};
    if (!tracepoints_available(error))
        return false;
    if (pattern[strcspn(pattern, "*?")])
        tracepoint_names(append_matching, &expansion);
    else
        append_matching(&expansion, pattern);
    return !expansion.failed;
}

int tracepoint_format(const struct event_spec *event, char *buffer, size_t capacity)
{
    return read_part(buffer, capacity, event->name, "format");
}

bool event_field(const struct event_spec *tracepoint, const char *name, struct trace_field *field)
{
    char format[4096];
    char declaration[EVENT_MOST_NAME];
    tracepoint_format(tracepoint, format, sizeof format);
    text_format(declaration, sizeof declaration, " %s;\toffset:", name);
    const char *rest = text_past(format, declaration);
    return rest && (rest = text_decimal(rest, &field->offset)) &&
           (rest = text_after(rest, ";\tsize:")) && text_decimal(rest, &field->size);
}

s64 trace_field_value(const struct trace_field *field, const u8 *raw, u32 raw_size)
{
    union {
        s64 wide;
        s32 word;
        s16 half;
    } value = {0};
    if (field->size > sizeof value || (u64)field->offset + field->size > raw_size)
        return 0;
    memcpy(&value, raw + field->offset, field->size);
    if (field->size == sizeof value.wide)
        return value.wide;
    return field->size == sizeof value.word ? value.word : value.half;
}
