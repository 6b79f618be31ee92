#include "platform/host/histogram/fields.h"

#include <string.h>
#include <strings.h>

/* A name may be shortened to its first `least` letters, as perf allows. */
static const struct {
    const char *name;
    size_t least;
} names[FIELD_KINDS] = {
    [FIELD_COMM] = {"comm", 3},
    [FIELD_PID] = {"pid", 3},
    [FIELD_TID] = {"tid", 3},
    [FIELD_CPU] = {"cpu", 3},
    [FIELD_SOCKET] = {"socket", 3},
    [FIELD_TIME] = {"time", 4},
    [FIELD_DSO] = {"dso", 3},
    [FIELD_SYMBOL] = {"symbol", 3},
    [FIELD_SRCLINE] = {"srcline", 4},
    [FIELD_SELF] = {"overhead", 4},
    [FIELD_SELF_KERNEL] = {"overhead_sys", 10},
    [FIELD_SELF_USER] = {"overhead_us", 10},
    [FIELD_CHILDREN] = {"overhead_children", 10},
    [FIELD_CHILDREN_KERNEL] = {"overhead_children_sys", 19},
    [FIELD_CHILDREN_USER] = {"overhead_children_us", 19},
    [FIELD_SAMPLES] = {"sample", 3},
    [FIELD_PERIOD] = {"period", 3},
};

void fields_add(struct fields *fields, enum field field)
{
    if (!(fields->mask & FIELD_BIT(field)))
        fields->items[fields->count++] = field;
    fields->mask |= FIELD_BIT(field);
}

void fields_add_all(struct fields *fields, const struct fields *more, u32 mask)
{
    for (unsigned i = 0; i < more->count; i++)
        if (mask & FIELD_BIT(more->items[i]))
            fields_add(fields, more->items[i]);
}

static enum field find(const char *word, size_t length)
{
    enum field field = 0;
    while (field < FIELD_KINDS &&
           (length < names[field].least || strncasecmp(word, names[field].name, length) != 0))
        field++;
    return field;
}

static bool refuse(const char *word, size_t length, u32 allowed, struct error *error)
{
    struct text text = {.buffer = error->message, .capacity = sizeof error->message};
    text_printf(&text, "unknown key '%.*s'; the keys are", (int)MINIMUM(length, 60), word);
    for (enum field field = 0; field < FIELD_KINDS; field++)
        if (allowed & FIELD_BIT(field))
            text_printf(&text, " %s", names[field].name);
    return false;
}

bool fields_parse(struct fields *fields, const char *list, u32 allowed, struct error *error)
{
    static const char separators[] = ", ";
    list += strspn(list, separators);
    do {
        size_t length = strcspn(list, separators);
        enum field field = find(list, length);
        if (field == FIELD_KINDS || !(allowed & FIELD_BIT(field)))
            return refuse(list, length, allowed, error);
        fields_add(fields, field);
        list += length;
        list += strspn(list, separators);
    } while (*list);
    return true;
}
