/* From what the user typed to events. */
#include <string.h>

#include "arch/board.h"
#include "platform/target/events/explain.h"
#include "platform/target/events/pmu.h"
#include "platform/target/events/tracepoints.h"

void event_names(name_visitor *visit, void *context)
{
    event_generic_names(visit, context);
    words_visit(board_event_names(), visit, context);
    pmu_event_names(visit, context);
    tracepoint_names(visit, context);
}

static bool suggest(const char *name, struct error *error)
{
    struct nearest_name nearest = {name, (u32)text_length(name) / 2 + 1, ""};
    size_t length = text_length(error->message);
    event_names(name_consider, &nearest);
    bool found = *nearest.name && strcmp(nearest.name, name) != 0;
    text_format(error->message + length, sizeof error->message - length,
                found ? "; did you mean '%s'?" : "; see 'perflet list'", nearest.name);
    return false;
}

static bool resolve(struct event_list *list, const char *name, struct error *error)
{
    u32 before = list->count;
    bool of_pmu = name[text_length(name) - 1] == '/';
    if (!of_pmu && strchr(name, ':')) {
        if (!tracepoints_resolve(list, name, error))
            return false;
        if (list->count > before)
            return true;
    } else {
        struct event_spec *event = event_list_append(list, name, error);
        if (!event)
            return false;
        if (of_pmu ? pmu_resolve(event, error) : pmu_resolve_bare(event))
            return true;
        if (of_pmu)
            return explain_has_sys() ? suggest(name, error) : explain(error, CAUSE_NO_SYS);
    }
    error_set(error, "unknown event '%s'", name);
    return suggest(name, error);
}

bool events_add(struct event_list *list, const char *text, struct error *error)
{
    return event_list_parse(list, text, resolve, error);
}

static bool set_option(void *list, unsigned index, const char *value, struct error *error)
{
    (void)index;
    return events_add(list, value, error);
}

const struct option_group event_options = {
    "-e, --event=LIST\tevents and {groups}; see 'perflet list'\n", set_option};
