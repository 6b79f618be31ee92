/* perflet list: the events that this board really opens. */
#include <string.h>

#include "platform/common/message.h"
#include "platform/target/events/events.h"
#include "platform/target/events/tracepoints.h"
#include "platform/target/table_text.h"

/* In the order of the kernel's types, with any further PMU last. */
static const char kind_words[] = "hw sw tracepoint cache raw pmu";
static const char *const kind_labels[] = {"Hardware",       "Software",     "Tracepoint",
                                          "Hardware cache", "Raw hardware", "Kernel PMU"};

struct listing {
    char **filters;
    struct text *text;
    bool shown;
    bool tracepoints_open; /* they come last */
    struct error error;
    struct event_list list;
};

static bool is_wanted(char **filters, const char *name, int kind)
{
    char anywhere[EVENT_MOST_NAME];
    if (!*filters)
        return true;
    for (; *filters; filters++) {
        const char *rest = *filters;
        int named_kind = words_match(kind_words, &rest);
        text_format(anywhere, sizeof anywhere, "*%s*", *filters);
        if (named_kind >= 0 && !*rest ? named_kind == kind : name_matches(anywhere, name))
            return true;
    }
    return false;
}

static u32 kind_of(const char *name)
{
    struct event_spec event;
    if (strchr(name, ':'))
        return PERF_TYPE_TRACEPOINT;
    if (strchr(name, '/'))
        return LENGTH_OF(kind_labels) - 1;
    const char *rest = event_generic(name, &event);
    return rest && !*rest ? event.type : PERF_TYPE_RAW;
}

static bool opens(struct listing *listing, const char *name)
{
    const struct event_spec *event = listing->list.events;
    struct perf_event_attr attr = {.flags = ATTR_DISABLED};
    u32 first_cpu = 0;
    listing->list.count = 0;
    if (!events_add(&listing->list, name, &listing->error))
        return false;
    text_decimal(event->cpus, &first_cpu);
    return event_opens(&listing->list, event->cpus_only ? -1 : 0,
                       event->cpus_only ? (int)first_cpu : -1, &attr, &listing->error);
}

static void show(void *context, const char *name)
{
    struct listing *listing = context;
    u32 kind = kind_of(name);
    /* One tracepoint stands for the rest: closing each would wait for the kernel's grace period. */
    if (!is_wanted(listing->filters, name, (int)kind) ||
        !(listing->tracepoints_open || opens(listing, name)))
        return;
    listing->tracepoints_open = kind == PERF_TYPE_TRACEPOINT;
    listing->shown = true;
    text_printf(listing->text, "  %-50s [%s event]\n", name, kind_labels[kind]);
}

extern const struct command list_command;

static int run_list(char **arguments)
{
    static struct listing listing;
    listing.filters = options_parse(&list_command, NULL, arguments);
    error_set(&listing.error, "no event matches");
    listing.text = table_text_open("-", false, &listing.error);
    event_names(show, &listing);
    text_flush(listing.text);
    if (!listing.shown && is_wanted(listing.filters, "", PERF_TYPE_TRACEPOINT) && *listing.filters)
        tracepoints_available(&listing.error);
    return listing.shown && table_text_written(&listing.error) ? STATUS_OK
                                                               : message_failure(&listing.error);
}

const struct command list_command = {.name = "list",
                                     .operands_help = "[hw|sw|cache|raw|pmu|tracepoint|PATTERN]...",
                                     .summary = "show the events that open",
                                     .operands = OPERANDS_MIXED,
                                     .run = run_list};
