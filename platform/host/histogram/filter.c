#include "platform/host/histogram/filter.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "core/cpumap.h"
#include "platform/host/base/names.h"

enum { MOST_SUGGESTIONS = 8, MOST_SUGGESTED_BYTES = 60 };

struct refusal {
    u64 key;
    const char *name; /* beside an id, its thread's */
    u64 times;
    size_t likeness;
};

static const char *const option_names[FILTER_KINDS] = {"--comms", "--pid",  "--tid",
                                                       "--cpu",   "--dsos", "--symbols"};

static bool holds_names(enum filter_kind kind)
{
    return kind == FILTER_COMM || kind >= FILTER_DSO;
}

static void want_name(struct filter_list *list, const char *text, size_t length)
{
    const char *name = name_printable(name_intern_length(text, length));
    *table_slot(&list->wanted, name_number(name)) = 1;
    if (!list->first)
        list->first = name;
}

static bool want_item(struct filter *filter, enum filter_kind kind, const char *text, size_t length,
                      struct error *error)
{
    while (length && isspace((u8)text[length - 1]))
        length--;
    for (; length && isspace((u8)*text); length--)
        text++;
    if (!length)
        return true;
    if (holds_names(kind)) {
        want_name(&filter->lists[kind], text, length);
        return true;
    }
    u64 id;
    if (text_number(text, 10, &id) != text + length || id > UNKNOWN_ID)
        return error_set(error, "'%.*s' is not a number; for names use --comms", (int)length, text);
    *table_slot(&filter->lists[kind].wanted, id) = 1;
    return true;
}

static bool want_lines(struct filter *filter, enum filter_kind kind, const char *path,
                       struct error *error)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return error_set(error, "cannot read %s: %s", path, strerror(errno));
    char *line = NULL;
    size_t capacity = 0;
    bool good = true;
    while (good && getline(&line, &capacity, file) > 0) {
        const char *after_mark = text_after(line, "\xef\xbb\xbf");
        const char *item = after_mark ? after_mark : line;
        good = want_item(filter, kind, item, strlen(item), error);
    }
    free(line);
    fclose(file);
    return good;
}

/* A comma between brackets is part of a C++ name; an operator's sign is no bracket. */
static size_t item_length(const char *text)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (text[length] != ',' || depth > 0);) {
        const char *sign = text_after(text + length, "operator");
        if (sign) {
            length = (size_t)(sign - text) + strspn(sign, "<=>-");
        } else {
            depth += (strchr("<(", text[length]) != NULL) - (strchr(">)", text[length]) != NULL);
            length++;
        }
    }
    return length;
}

static bool want_list(struct filter *filter, enum filter_kind kind, const char *text,
                      struct error *error)
{
    while (*text) {
        size_t length = kind == FILTER_SYMBOL ? item_length(text) : strcspn(text, ",");
        const char *item = name_intern_length(text, length);
        const char *path = text_after(item, "file://");
        if (path ? !want_lines(filter, kind, path, error)
                 : !want_item(filter, kind, item, length, error))
            return false;
        text += length + (text[length] == ',');
    }
    return filter_has(filter, kind) || error_set(error, "the list is empty");
}

static bool want_cpus(struct filter_list *list, const char *text, struct error *error)
{
    struct cpumap map;
    if (!cpumap_parse(&map, text))
        return error_set(error, "give a list such as 0-3,8, of CPUs below %d", PERFLET_MOST_CPUS);
    for (u32 i = 0; i < map.count; i++)
        *table_slot(&list->wanted, (u16)map.cpus[i]) = 1;
    return true;
}

static bool set_option(void *settings, unsigned index, const char *value, struct error *error)
{
    struct filter *filter = settings;
    filter->any = true;
    if (index == FILTER_KINDS)
        return time_ranges_parse(&filter->times, value, error);
    filter->lists[index].refused.key_size = sizeof(u64);
    filter->lists[index].refused.item_size = sizeof(struct refusal);
    return index == FILTER_CPU ? want_cpus(&filter->lists[index], value, error)
                               : want_list(filter, (enum filter_kind)index, value, error);
}

const struct option_group filter_options = {
    "-c, --comms=LIST\tonly threads with these names\n"
    "--pid=LIST\tonly these processes\n"
    "--tid=LIST\tonly these threads\n"
    "-C, --cpu=LIST\tonly these CPUs\n"
    "-d, --dsos=LIST\tonly code in these files\n"
    "-S, --symbols=LIST\tonly these functions\n"
    "--time=RANGES\tonly START,STOP in seconds, or a share: 0%-10%, 10%/2\n",
    set_option};

bool filter_prepare(struct filter *filter, const struct profile_options *options,
                    struct error *error)
{
    return time_ranges_resolve(&filter->times, options, error);
}

static bool passes(struct filter_list *list, u64 key, const char *name)
{
    if (!list->wanted.count)
        return true;
    if (table_get(&list->wanted, key))
        return list->matched = true;
    if (!list->matched) {
        struct refusal *refusal = keyset_item(&list->refused, keyset_add(&list->refused, &key));
        refusal->name = name;
        refusal->times++;
    }
    return false;
}

/* `other` is a second way to write the name. */
static bool name_passes(struct filter_list *list, const char *name, const char *other)
{
    return passes(list, name_number(table_get(&list->wanted, name_number(other)) ? other : name),
                  name);
}

bool filter_range(struct filter *filter, const struct profile_sample *sample)
{
    return !filter->any || (passes(&filter->lists[FILTER_CPU], sample->cpu, NULL) &&
                            time_ranges_hold(&filter->times, sample->time));
}

bool filter_thread(struct filter *filter, const struct profile_sample *sample)
{
    return !filter->any || (name_passes(&filter->lists[FILTER_COMM], sample->comm, sample->comm) &&
                            passes(&filter->lists[FILTER_PID], sample->pid, sample->comm) &&
                            passes(&filter->lists[FILTER_TID], sample->tid, sample->comm));
}

bool filter_code(struct filter *filter, const struct dso *dso, const char *function)
{
    if (!name_passes(&filter->lists[FILTER_DSO], dso->name, dso->path))
        return false;
    if (!filter_has(filter, FILTER_SYMBOL))
        return true;
    if (!function)
        function = name_intern("[unknown]");
    const char *parameters = strchr(function, '(');
    return name_passes(&filter->lists[FILTER_SYMBOL], function,
                       parameters ? name_intern_length(function, (size_t)(parameters - function))
                                  : function);
}

/* How many of the wanted name's pairs of letters the other has. */
static size_t likeness(const char *wanted, const char *name)
{
    size_t shared = 0;
    for (; wanted[0] && wanted[1]; wanted++) {
        const char *at = name;
        while (*at && (tolower((u8)at[0]) != tolower((u8)wanted[0]) ||
                       tolower((u8)at[1]) != tolower((u8)wanted[1])))
            at++;
        shared += *at != '\0';
    }
    return shared;
}

static int compare_refusals(const void *left, const void *right)
{
    const struct refusal *a = left, *b = right;
    if (a->likeness != b->likeness)
        return COMPARE(b->likeness, a->likeness);
    return a->times != b->times ? COMPARE(b->times, a->times) : COMPARE(a->key, b->key);
}

static void suggest(const struct filter_list *list, enum filter_kind kind, struct text *text)
{
    size_t count = list->refused.count;
    struct refusal *all = memory_copy(list->refused.items, count * sizeof *all);
    for (size_t i = 0; i < count && holds_names(kind); i++)
        all[i].likeness =
            likeness(list->first, all[i].name) * 1000 / (strlen(list->first) + strlen(all[i].name));
    qsort(all, count, sizeof *all, compare_refusals);

    text_printf(text, "%s matches no sample; the capture has ", option_names[kind]);
    size_t shown = 0;
    for (; shown < MINIMUM(count, MOST_SUGGESTIONS) &&
           text->length + 2 * MOST_SUGGESTED_BYTES < text->capacity;
         shown++) {
        const struct refusal *refusal = &all[shown];
        text_printf(text, "%s", shown ? ", " : "");
        if (holds_names(kind))
            text_printf(text, "%.*s", MOST_SUGGESTED_BYTES, refusal->name);
        else if (refusal->key == UNKNOWN_ID)
            text_printf(text, "samples that were recorded without it");
        else if (refusal->name)
            text_printf(text, "%llu (%.*s)", refusal->key, MOST_SUGGESTED_BYTES, refusal->name);
        else
            text_printf(text, "%llu", refusal->key);
    }
    if (shown < count)
        text_printf(text, " and %zu more", count - shown);
    free(all);
}

void filter_explain(const struct filter *filter, struct error *error)
{
    const struct time_ranges *times = &filter->times;
    struct text text = {.buffer = error->message, .capacity = sizeof error->message};
    for (enum filter_kind kind = 0; kind < FILTER_KINDS; kind++) {
        if (filter->lists[kind].refused.count && !filter->lists[kind].matched) {
            suggest(&filter->lists[kind], kind, &text);
            return;
        }
    }
    if (times->asked && !times->matched)
        error_set(error,
                  "--time matches no sample; the capture runs from %llu.%06llu to %llu.%06llu",
                  times->seen.start / 1000000000, times->seen.start / 1000 % 1000000,
                  times->seen.stop / 1000000000, times->seen.stop / 1000 % 1000000);
    else
        error_set(error, "no sample passes all the filters; leave one out");
}

void filter_free(struct filter *filter)
{
    for (enum filter_kind kind = 0; kind < FILTER_KINDS; kind++) {
        table_free(&filter->lists[kind].wanted);
        keyset_free(&filter->lists[kind].refused);
    }
    time_ranges_free(&filter->times);
}
