/* Events as a capture's description has them. */
#include "platform/target/events/events.h"
#include "platform/target/events/tracepoints.h"

static bool describe_format(const struct event_spec *event, struct record *record,
                            record_callback *write, void *context)
{
    char format[RECORD_MOST_DATA];
    int size = tracepoint_format(event, format, sizeof format);
    record->kind = RECORD_TRACE_FORMAT;
    record->data = (const u8 *)format;
    record->data_size = (u32)MAXIMUM(size, 0);
    bool written = write(context, record);
    record->data = NULL;
    return written;
}

bool event_describe(const struct event_list *list, unsigned index, u32 flags, u64 period,
                    record_callback *write, void *context)
{
    const struct event_spec *event = &list->events[index];
    /* The three exclusions are in the same order in both sets of flags. */
    flags |= (event->flags & ATTR_EXCLUDE_MODES) / (ATTR_EXCLUDE_USER / EVENT_EXCLUDE_USER);
    struct record record = {
        .kind = RECORD_EVENT,
        .text = event->name,
        .as.event = {index, event->leader, event->type, event->config[0], flags, period}};
    bool written = write(context, &record);

    /* The others also start with the event's index. */
    bytes_fill(&record.as.fields[1], 0, sizeof record.as.fields - sizeof(u64));
    record.text = event->unit;
    if (event->denominator) {
        record.kind = RECORD_EVENT_UNIT;
        record.as.event_unit.numerator = event->numerator;
        record.as.event_unit.denominator = event->denominator;
        return write(context, &record) && written;
    }
    return (event->type != PERF_TYPE_TRACEPOINT ||
            describe_format(event, &record, write, context)) &&
           written;
}
