#include "core/event/list.h"

#include "core/event/names.h"

struct parser {
    struct event_list *list;
    const char *next;
    event_resolver *resolve;
    struct error *error;
};

static const char modifier_letters[] = "ukhpDeIGH";
static const u32 modifier_flags[] = {
    ATTR_EXCLUDE_USER, ATTR_EXCLUDE_KERNEL, ATTR_EXCLUDE_HV,   1 << PRECISE_IP_SHIFT, ATTR_PINNED,
    ATTR_EXCLUSIVE,    ATTR_EXCLUDE_IDLE,   ATTR_EXCLUDE_HOST, ATTR_EXCLUDE_GUEST};

static u32 modifier_flag(char letter)
{
    for (unsigned i = 0; i < LENGTH_OF(modifier_flags); i++)
        if (modifier_letters[i] == letter)
            return modifier_flags[i];
    return 0;
}

static bool ends_event(char letter)
{
    return !letter || letter == ',' || letter == '}' || letter == '{' || letter == ' ';
}

static bool expected(struct parser *parser, const char *what)
{
    return error_set(parser->error,
                     *parser->next ? "expected %s at '%s'" : "expected %s at the end", what,
                     parser->next);
}

static bool take(struct parser *parser, char letter)
{
    while (*parser->next == ' ')
        parser->next++;
    bool found = *parser->next == letter;
    parser->next += found;
    return found;
}

struct event_spec *event_list_append(struct event_list *list, const char *name, struct error *error)
{
    if (list->count == EVENT_LIST_MOST) {
        error_set(error, "more than %u events, at '%s'", EVENT_LIST_MOST, name);
        return NULL;
    }
    struct event_spec *event = &list->events[list->count];
    bytes_fill(event, 0, sizeof *event);
    event->leader = list->count++;
    text_copy(event->name, sizeof event->name, name);
    return event;
}

static bool has_modifiers(const char *name)
{
    const char *end = name + text_length(name);
    while (end != name && modifier_flag(end[-1]))
        end--;
    return end != name && (end[-1] == ':' || end[-1] == '/');
}

void event_name_modifiers(struct event_spec *event, const char *letters, int count)
{
    size_t length = text_length(event->name);
    if (count && !event->renamed)
        text_format(event->name + length, sizeof event->name - length,
                    has_modifiers(event->name) ? "%.*s" : ":%.*s", count, letters);
}

static bool apply_modifier(struct event_spec *event, u32 flag)
{
    if (flag & ATTR_EXCLUDE_MODES) {
        if (!event->modes_given)
            event->flags |= ATTR_EXCLUDE_MODES;
        event->modes_given = true;
        event->flags &= ~flag;
    } else if (flag & ATTR_PRECISE_IP) {
        if ((event->flags & ATTR_PRECISE_IP) == ATTR_PRECISE_IP)
            return false;
        event->flags += flag;
    } else {
        event->flags |= flag;
        /* G and H each exclude the other side, so together they exclude nothing. */
        if (!(~event->flags & (ATTR_EXCLUDE_HOST | ATTR_EXCLUDE_GUEST)))
            event->flags ^= ATTR_EXCLUDE_HOST | ATTR_EXCLUDE_GUEST;
    }
    return flag != 0;
}

/* Applies to the events from `first` on. As in perf, a group's modifiers are not in its names. */
static bool parse_modifiers(struct parser *parser, u32 first, bool of_group)
{
    if (ends_event(*parser->next))
        return true;
    parser->next += *parser->next == ':';
    do {
        for (u32 i = first; i < parser->list->count; i++) {
            struct event_spec *event = &parser->list->events[i];
            if (!apply_modifier(event, modifier_flag(*parser->next)))
                return expected(parser, "a modifier (ukhpDeIGH)");
            event_name_modifiers(event, parser->next, !of_group);
        }
    } while (!ends_event(*++parser->next));
    return true;
}

static bool only_modifiers(const char *text)
{
    while (modifier_flag(*text))
        text++;
    return ends_event(*text);
}

/* Where a name ends: after "pmu/terms/", "system:tracepoint" or a word. NULL if a / is missing. */
static const char *name_end(const char *start)
{
    const char *end = start;
    struct event_spec unused;
    while (!ends_event(*end) && *end != ':' && *end != '/')
        end++;
    if (*end == '/') {
        while (*++end != '/')
            if (!*end)
                return NULL;
        return end + 1;
    }
    if (*end == ':' && !only_modifiers(end + 1) && event_generic(start, &unused) != end)
        while (!ends_event(*++end) && *end != ':')
            continue;
    return end;
}

static bool parse_event(struct parser *parser)
{
    enum { ROOM_FOR_MODIFIERS = 16 };
    char name[EVENT_MOST_NAME - ROOM_FOR_MODIFIERS];
    u32 first = parser->list->count;
    const char *end = name_end(parser->next);
    if (!end)
        return expected(parser, "PMU/TERMS/");
    if (end == parser->next || *parser->next == ':')
        return expected(parser, "an event");
    if ((size_t)(end - parser->next) >= sizeof name)
        return expected(parser, "a shorter name");
    text_format(name, sizeof name, "%.*s", (int)(end - parser->next), parser->next);
    parser->next = end;

    struct event_spec *event = event_list_append(parser->list, name, parser->error);
    if (!event)
        return false;
    const char *rest = event_generic(name, event);
    if (!rest || *rest) {
        parser->list->count = first;
        if (!parser->resolve(parser->list, name, parser->error))
            return false;
    }
    return parse_modifiers(parser, first, false);
}

static bool parse_item(struct parser *parser)
{
    u32 first = parser->list->count;
    if (!take(parser, '{'))
        return parse_event(parser);
    do {
        take(parser, ' ');
        if (!parse_event(parser))
            return false;
    } while (take(parser, ','));
    if (!take(parser, '}'))
        return expected(parser, "',' or '}'");
    if (*parser->next == ':' && !parse_modifiers(parser, first, true))
        return false;
    for (u32 i = first + 1; i < parser->list->count; i++) {
        parser->list->events[i].leader = first;
        /* The kernel takes these from the leader alone. */
        parser->list->events[i].flags &= ~(u32)(ATTR_PINNED | ATTR_EXCLUSIVE);
    }
    return true;
}

bool event_list_parse(struct event_list *list, const char *text, event_resolver *resolve,
                      struct error *error)
{
    struct parser parser = {list, text, resolve, error};
    u32 before = list->count;
    while (parse_item(&parser)) {
        if (take(&parser, ','))
            continue;
        if (!*parser.next)
            return true;
        expected(&parser, "','");
        break;
    }
    list->count = before;
    return false;
}
