/* Events as a capture's description has them. */
#include "platform/target/events/events.h"
#include "platform/target/events/tracepoints.h"

bool event_describe(const struct event_list *list, unsigned index, u32 flags, u64 period,
                    record_callback *write, void *context)
{
    const struct event_spec *event = &list->events[index];
    char format[RECORD_MOST_DATA];
    /* The three exclusions are in the same order in both sets of flags. */
    flags |= (event->flags & ATTR_EXCLUDE_MODES) / (ATTR_EXCLUDE_USER / EVENT_EXCLUDE_USER);
    struct record record = {
        .kind = RECORD_EVENT,
        .text = event->name,
        .as.event = {index, event->leader, event->type, event->config[0], flags, period}};
    bool written = write(context, &record);

    if (event->denominator) {
        record = (struct record){.kind = RECORD_EVENT_UNIT,
                                 .text = event->unit,
                                 .as.event_unit = {index, event->numerator, event->denominator}};
        written &= write(context, &record);
    }
    int size = 0;
    if (event->type == PERF_TYPE_TRACEPOINT)
        size = tracepoint_format(event, format, sizeof format);
    if (size > 0) {
        record = (struct record){.kind = RECORD_TRACE_FORMAT,
                                 .data = (const u8 *)format,
                                 .data_size = (u32)size,
                                 .as.trace_format = {index}};
        written &= write(context, &record);
    }
    return written;
}
