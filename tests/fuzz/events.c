/* Event syntax, and the texts that sysfs gives for terms and scales. */
#include <stdlib.h>
#include <string.h>

#include "core/event/names.h"
#include "core/event/terms.h"

static bool resolve(struct event_list *list, const char *name, struct error *error)
{
    struct nearest_name nearest = {name, EVENT_MOST_NAME, ""};
    name_consider(&nearest, "sched:sched_switch");
    if (name_matches(name, "sched:sched_switch") && !event_list_append(list, name, error))
        return false;
    return strpbrk(name, ":/") && event_list_append(list, name, error);
}

int LLVMFuzzerTestOneInput(const u8 *bytes, size_t size)
{
    static struct event_list list;
    struct event_spec event = {0};
    struct error error;
    char *text = calloc(size + 1, 1);
    if (!text)
        return 0;
    memcpy(text, bytes, size);
    list.count = 0;
    if (event_list_parse(&list, text, resolve, &error) != (list.count > 0))
        abort();
    for (u32 i = 0; i < list.count; i++) {
        u32 leader = list.events[i].leader;
        if (!*list.events[i].name || (leader != i && (!i || leader != list.events[i - 1].leader)))
            abort();
    }
    event_set_term(&event, text, size);
    if (event_set_scale(&event, text) && (!event.numerator || !event.denominator))
        abort();
    free(text);
    return 0;
}
