/* A file's events: their attributes, ids and names. */
#include "core/event/names.h"
#include "platform/host/base/names.h"
#include "platform/host/input/perf/reader.h"

/* An attribute of any size: fields that it lacks are zero, and those that we lack are ignored. */
static struct perf_event_attr take_attr(struct cursor *cursor)
{
    struct perf_event_attr attr = {0};
    attr.type = cursor_u32(cursor);
    attr.size = cursor_u32(cursor);
    attr.config = cursor_u64(cursor);
    attr.sample_period = cursor_u64(cursor);
    attr.sample_type = cursor_u64(cursor);
    attr.read_format = cursor_u64(cursor);
    attr.flags = cursor_u64(cursor);
    cursor_take(cursor, 3, sizeof(u64));
    attr.branch_sample_type = cursor_u64(cursor);
    attr.sample_regs_user = cursor_u64(cursor);
    if (cursor->big_endian)
        attr.flags = attr_flags_mirrored(attr.flags);
    return attr;
}

void perf_add_id(struct perf_reader *reader, u64 id, u64 event)
{
    if (event < reader->events.count)
        *table_slot(&reader->event_by_id, id) = (u32)event + 1;
}

void perf_add_event(struct perf_reader *reader, struct cursor attr, struct cursor ids)
{
    u32 index = (u32)reader->events.count;
    if (index == RECORD_MOST_EVENTS) {
        perf_fail(reader, "it has more than %d events, which is the limit", RECORD_MOST_EVENTS);
        return;
    }
    struct perf_event *event = ARRAY_PUSH(reader->events);
    *event = (struct perf_event){.attr = take_attr(&attr), .scale = 1, .leader = index};
    while (ids.left >= sizeof(u64))
        perf_add_id(reader, cursor_u64(&ids), index);
    if (!index && !(event->attr.flags & ATTR_SAMPLE_ID_ALL))
        order_keep_arrival(reader->order);
    if (reader->described)
        perf_describe_event(reader, index);
}

struct perf_event *perf_event_of(const struct perf_reader *reader, u64 id)
{
    /* Records that perf makes up have id 0. */
    u32 number = reader->events.count == 1 || (!id && reader->events.count)
                     ? 1
                     : table_get(&reader->event_by_id, id);
    return number ? &reader->events.items[number - 1] : NULL;
}

/* The oldest files name events by their config alone, which tells only tracepoints apart. */
void perf_name_event_type(struct perf_reader *reader, struct cursor *entry)
{
    u64 config = cursor_u64(entry);
    const char *name = perf_text(entry, entry->left);
    for (size_t i = 0; i < reader->events.count; i++) {
        struct perf_event *event = &reader->events.items[i];
        if (event->attr.type == PERF_TYPE_TRACEPOINT && event->attr.config == config)
            event->name = name;
    }
}

static void take_own_cpus(struct perf_event *event, struct cursor *body)
{
    struct cpumap map;
    if (!perf_read_cpu_map(body, &map) || !map.count)
        return;
    ARRAY_RESERVE(event->own_cpus, map.count);
    event->own_cpus.count = map.count;
    memcpy(event->own_cpus.items, map.cpus, map.count * sizeof *map.cpus);
}

void perf_update_event(struct perf_reader *reader, struct cursor *body)
{
    u64 kind = cursor_u64(body);
    struct perf_event *event = perf_event_of(reader, cursor_u64(body));
    if (!event)
        return;
    if (kind == PERF_UPDATE_UNIT) {
        event->unit = perf_text(body, body->left);
    } else if (kind == PERF_UPDATE_NAME) {
        event->name = perf_text(body, body->left);
    } else if (kind == PERF_UPDATE_CPUS) {
        take_own_cpus(event, body);
    } else if (kind == PERF_UPDATE_SCALE) {
        u64 bits = cursor_u64(body);
        memcpy(&event->scale, &bits, sizeof bits);
    }
}

static const struct trace_format *format_of(const struct perf_reader *reader,
                                            const struct perf_event_attr *attr)
{
    for (size_t i = 0; attr->type == PERF_TYPE_TRACEPOINT && i < reader->trace_formats.count; i++)
        if (reader->trace_formats.items[i].id == attr->config)
            return &reader->trace_formats.items[i];
    return NULL;
}

/* simpleperf lists lines of "name,type,config". */
static const char *simpleperf_name(const struct perf_reader *reader,
                                   const struct perf_event_attr *attr)
{
    const char *line = perf_simpleperf_meta(reader, "event_type_info");
    char numbers[48];
    size_t tail =
        strlen(text_format(numbers, sizeof numbers, ",%u,%llu", attr->type, attr->config));
    for (size_t length; *line; line += length + (line[length] != 0)) {
        length = strcspn(line, "\n");
        if (length > tail && !memcmp(line + length - tail, numbers, tail))
            return name_intern_length(line, length - tail);
    }
    return NULL;
}

static const char *made_up_name(const struct perf_event_attr *attr)
{
    char name[EVENT_MOST_NAME];
    char whole[EVENT_MOST_NAME + 8];
    u64 flags = attr->flags;
    if (attr->type == PERF_TYPE_RAW)
        text_format(name, EVENT_MOST_NAME, "r%llx", attr->config);
    else if (!event_generic_name(attr->type, attr->config, name))
        text_format(name, EVENT_MOST_NAME, "type%u/config=0x%llx/", attr->type, attr->config);
    if (!(flags & ATTR_EXCLUDE_MODES))
        return name_intern(name);
    return name_intern(
        text_format(whole, sizeof whole, "%s:%s%s%s", name, flags & ATTR_EXCLUDE_KERNEL ? "" : "k",
                    flags & ATTR_EXCLUDE_USER ? "" : "u", flags & ATTR_EXCLUDE_HV ? "" : "h"));
}

static u64 flags_of(const struct perf_event_attr *attr)
{
    const u64 stacks = PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
    return (attr->flags & ATTR_FREQ ? EVENT_FREQUENCY : 0U) |
           (attr->sample_type & PERF_SAMPLE_CALLCHAIN ? EVENT_CHAINS : 0U) |
           ((attr->sample_type & stacks) == stacks ? EVENT_STACKS : 0U) |
           (attr->flags & ATTR_EXCLUDE_USER ? EVENT_EXCLUDE_USER : 0U) |
           (attr->flags & ATTR_EXCLUDE_KERNEL ? EVENT_EXCLUDE_KERNEL : 0U) |
           (attr->flags & ATTR_EXCLUDE_HV ? EVENT_EXCLUDE_HYPERVISOR : 0U);
}

/* Real scales are short decimals or powers of two, so one of these denominators is exact. */
static struct event_unit_record unit_of(u32 index, double scale)
{
    struct event_unit_record unit = {index, 1, 1};
    if (!(scale > 1e-18 && scale < 1e18))
        return unit;
    double inverse = (double)(u64)(1 / scale + 0.5);
    if (inverse * scale > 1 - 1e-12 && inverse * scale < 1 + 1e-12) {
        unit.denominator = (u64)inverse;
        return unit;
    }
    while (scale * (double)unit.denominator < 1e8 && unit.denominator < 1000000000000000000ULL)
        unit.denominator *= 10;
    unit.numerator = (u64)(scale * (double)unit.denominator + 0.5);
    return unit;
}

void perf_describe_event(struct perf_reader *reader, u32 index)
{
    const struct perf_event *event = &reader->events.items[index];
    const struct perf_event_attr *attr = &event->attr;
    const struct trace_format *format = format_of(reader, attr);
    struct record record = {.kind = RECORD_EVENT, .text = event->name};
    if (!record.text || !*record.text)
        record.text = format ? format->name : simpleperf_name(reader, attr);
    if (!record.text)
        record.text = made_up_name(attr);
    record.as.event = (struct event_record){index,        event->leader,  attr->type,
                                            attr->config, flags_of(attr), attr->sample_period};
    order_add(reader->order, &record);
    if (event->unit || event->scale != 1) {
        record = (struct record){.kind = RECORD_EVENT_UNIT, .text = event->unit};
        record.as.event_unit = unit_of(index, event->scale);
        order_add(reader->order, &record);
    }
    if (format) {
        record = (struct record){.kind = RECORD_TRACE_FORMAT, .data = (const u8 *)format->text};
        record.data_size = (u32)strlen(format->text);
        record.as.trace_format.event = index;
        order_add(reader->order, &record);
    }
}
