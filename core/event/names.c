#include "core/event/names.h"

/* Each in the order of the kernel's numbers. */
static const char hardware_names[] =
    "cycles|cpu-cycles instructions cache-references cache-misses branches|branch-instructions "
    "branch-misses bus-cycles stalled-cycles-frontend|idle-cycles-frontend "
    "stalled-cycles-backend|idle-cycles-backend ref-cycles";
static const char software_names[] =
    "cpu-clock task-clock page-faults|faults context-switches|cs cpu-migrations|migrations "
    "minor-faults major-faults alignment-faults emulation-faults dummy bpf-output cgroup-switches";
static const char cache_names[] = "L1-dcache|l1-d|l1d L1-icache|l1-i|l1i LLC|L2 dTLB|d-tlb "
                                  "iTLB|i-tlb branch|bpu|btb node";
/* Three operations, then two results. */
static const char cache_suffixes[] = "-loads|-load|-read -stores|-store|-write "
                                     "-prefetches|-prefetch -refs|-access -misses|-miss";
enum { CACHE_OPERATIONS = 3, OPERATION_SHIFT = 8, RESULT_SHIFT = 16 };

char letter_folded(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter);
}

static bool ends_spelling(char letter)
{
    return !letter || letter == ' ' || letter == '|';
}

int words_match(const char *words, const char **text)
{
    const char *start = *text;
    int found = -1;
    for (int entry = 0; *words; entry += *words == ' ', words += *words != '\0') {
        const char *rest = start;
        for (; !ends_spelling(*words); words++)
            rest = rest && letter_folded(*rest) == letter_folded(*words) ? rest + 1 : NULL;
        if (rest && rest > *text && ((u8)*rest < '0' || *rest == ':')) {
            *text = rest;
            found = entry;
        }
    }
    return found;
}

static const char *cache_event(const char *text, struct event_spec *event)
{
    int cache = words_match(cache_names, &text);
    if (cache < 0)
        return NULL;
    u32 config = (u32)cache;
    int suffix = words_match(cache_suffixes, &text);
    if (suffix >= 0 && suffix < CACHE_OPERATIONS) {
        config |= (u32)suffix << OPERATION_SHIFT;
        suffix = words_match(cache_suffixes, &text);
        if (suffix >= 0 && suffix < CACHE_OPERATIONS)
            return NULL;
    }
    event->type = PERF_TYPE_HW_CACHE;
    event->config[0] = config | (u32)(suffix > CACHE_OPERATIONS) << RESULT_SHIFT;
    return text;
}

const char *event_generic(const char *text, struct event_spec *event)
{
    for (u32 type = PERF_TYPE_HARDWARE; type <= PERF_TYPE_SOFTWARE; type++) {
        int number =
            words_match(type == PERF_TYPE_HARDWARE ? hardware_names : software_names, &text);
        if (number >= 0) {
            event->type = type;
            event->config[0] = (u32)number;
            return text;
        }
    }
    if (*text != 'r')
        return cache_event(text, event);
    event->type = PERF_TYPE_RAW;
    return text_number(text + 1, 16, &event->config[0]);
}

void words_visit(const char *words, name_visitor *visit, void *context)
{
    char name[EVENT_MOST_NAME];
    while (*words) {
        int length = 0;
        while (!ends_spelling(words[length]))
            length++;
        visit(context, text_format(name, sizeof name, "%.*s", length, words));
        while (*words && *words++ != ' ')
            continue;
    }
}

struct cache_visit {
    name_visitor *visit;
    void *context;
    const char *cache;
};

static void visit_suffix(void *context, const char *suffix)
{
    char name[EVENT_MOST_NAME];
    struct cache_visit *outer = context;
    outer->visit(outer->context, text_format(name, sizeof name, "%s-%s", outer->cache, suffix));
}

static void visit_cache(void *context, const char *cache)
{
    ((struct cache_visit *)context)->cache = cache;
    words_visit("loads load-misses stores store-misses prefetches prefetch-misses", visit_suffix,
                context);
}

void event_generic_names(name_visitor *visit, void *context)
{
    struct cache_visit outer = {visit, context, NULL};
    words_visit(hardware_names, visit, context);
    words_visit(software_names, visit, context);
    words_visit(cache_names, visit_cache, &outer);
}

struct name_search {
    u32 type;
    u64 config;
    char *name;
};

static void keep_if_sought(void *context, const char *name)
{
    struct name_search *search = context;
    struct event_spec event;
    if (event_generic(name, &event) && event.type == search->type &&
        event.config[0] == search->config)
        text_copy(search->name, EVENT_MOST_NAME, name);
}

bool event_generic_name(u32 type, u64 config, char name[EVENT_MOST_NAME])
{
    /* Above these bits there is only the choice of a PMU. */
    struct name_search search = {type, (u32)config, name};
    *name = '\0';
    event_generic_names(keep_if_sought, &search);
    return *name;
}

bool name_matches(const char *pattern, const char *name)
{
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == *name || *pattern == '?') {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    while (*pattern == '*')
        pattern++;
    return !*pattern;
}

void name_consider(void *nearest, const char *name)
{
    struct nearest_name *best = nearest;
    /* Edits that turn each prefix of the typed name into the part of `name` seen so far. */
    u32 edits[EVENT_MOST_NAME];
    u32 length = (u32)text_length(best->typed);
    for (u32 i = 0; i <= length; i++)
        edits[i] = i;
    for (const char *letter = name; *letter; letter++) {
        u32 diagonal = edits[0]++;
        for (u32 i = 1; i <= length; i++) {
            u32 replaced = diagonal + (letter_folded(best->typed[i - 1]) != letter_folded(*letter));
            diagonal = edits[i];
            u32 added = MINIMUM(diagonal, edits[i - 1]) + 1;
            edits[i] = MINIMUM(replaced, added);
        }
    }
    if (edits[length] < best->distance) {
        best->distance = edits[length];
        text_copy(best->name, sizeof best->name, name);
    }
}
