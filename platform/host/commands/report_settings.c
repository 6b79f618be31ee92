#include "platform/host/commands/report_settings.h"

#include <string.h>

#include "platform/host/output/cells.h"

#define ALL_FIELDS (FIELD_BIT(FIELD_KINDS) - 1)
#define DEFAULT_KEYS "comm,dso,symbol"
#define DEFAULT_THRESHOLD 0.5
#define UNSET_THRESHOLD (-1)

enum option {
    SORT,
    FIELDS,
    CHILDREN,
    NO_CHILDREN,
    CALL_GRAPH,
    INVERTED,
    MAX_STACK,
    INLINE,
    HIERARCHY,
    GROUP,
    NO_GROUP,
    GROUP_SORT,
    PERCENT_LIMIT,
    PERCENTAGE,
    TIME_QUANTUM,
    SHOW_SAMPLES,
    SHOW_PERIOD,
    SHOW_UTILIZATION,
    SEPARATOR,
    HIDE_UNRESOLVED,
    NO_DEMANGLE,
    QUIET,
    HEADER,
    HEADER_ONLY,
    STATS,
    NO_INLINE
};

static const char option_table[] =
    "-s, --sort=KEYS\tof comm, pid, tid, dso, sym, srcline, cpu, socket, time\n"
    "-F, --fields=KEYS\tthe columns: those keys, overhead, overhead_children, sample, period...\n"
    "--children\tadd what each function called (the default with call chains)\n"
    "--no-children\tshow self overhead only\n"
    "-g, --call-graph[=STYLE]\tgraph, fractal, flat, folded or none; least percent; caller or "
    "callee\n"
    "-G, --inverted\tcall graphs start at the outermost caller\n"
    "--max-stack=N\tuse only the innermost N frames\n"
    "--inline\tshow inlined functions\n"
    "--hierarchy\tnest the sort keys\n"
    "--group\tone column an event\n"
    "--no-group\tone table an event\n"
    "--group-sort-idx=N\tsort a group by its event N, from 0\n"
    "--percent-limit=PERCENT\thide smaller entries\n"
    "--percentage=WHAT\tunder filters: absolute, or relative to what passes\n"
    "--time-quantum=TIME\tthe step of the time key (100ms)\n"
    "-n, --show-nr-samples\tadd a column of samples\n"
    "--show-total-period\tadd a column of periods\n"
    "--show-cpu-utilization\tadd columns of kernel and user shares\n"
    "-t, --field-separator=SEP\tseparate columns rather than aligning them\n"
    "-U, --hide-unresolved\thide addresses that have no name\n"
    "--no-demangle\tshow names as the linker has them\n"
    "-q, --quiet\tprint no headings\n"
    "--header\tdescribe the board and the recording first\n"
    "--header-only\tonly do that\n"
    "--stats\tonly count the records\n"
    "--no-inline\n"
    /* What perf users type by habit, and changes nothing here. */
    "--stdio\n"
    "--stdio-color[=WHEN]\n"
    "--demangle\n"
    "--skip-empty\n"
    "-f, --force\n"
    "-v, --verbose\n";

static bool parse_quantum(const char *text, u64 *quantum, struct error *error)
{
    static const char *const units[] = {"us", "ms", "s"};
    u64 count, unit = 1000;
    const char *rest = text_number(text, 10, &count);
    for (size_t i = 0; rest && count && i < LENGTH_OF(units); i++, unit *= 1000)
        if (!strcmp(rest, units[i]) && !__builtin_mul_overflow(count, unit, quantum))
            return true;
    return error_set(error, "give a whole number and us, ms or s, such as 10ms");
}

static bool set_value(struct report_settings *settings, enum option option, const char *value,
                      struct error *error)
{
    bool adds = *value == '+';
    switch (option) {
    case SORT:
        settings->sort = (struct fields){0};
        return (!adds || fields_parse(&settings->sort, DEFAULT_KEYS, ALL_FIELDS, error)) &&
               fields_parse(&settings->sort, value + adds, ALL_FIELDS, error);
    case FIELDS:
        settings->fields = (struct fields){0};
        settings->fields_replace = !adds;
        return fields_parse(&settings->fields, value + adds, ALL_FIELDS, error);
    case CALL_GRAPH:
        return graph_style_parse(&settings->layout.graph, value, error);
    case MAX_STACK:
        return option_number(value, 1, 1000000, &settings->tree.most_frames, error);
    case GROUP_SORT:
        return option_number(value, 0, RECORD_MOST_EVENTS, &settings->group_sort_column, error);
    case PERCENT_LIMIT:
        return parse_percent(value, &settings->layout.least_percent, error);
    case PERCENTAGE:
        settings->relative = !strcmp(value, "relative");
        return settings->relative || !strcmp(value, "absolute") ||
               error_set(error, "give relative or absolute");
    case TIME_QUANTUM:
        return parse_quantum(value, &settings->quantum, error);
    case SEPARATOR:
        return parse_separator(value, &settings->layout.separator, error);
    default:
        return true;
    }
}

static bool set_option(void *context, unsigned option, const char *value, struct error *error)
{
    struct report_settings *settings = context;
    if (option == CHILDREN || option == NO_CHILDREN)
        settings->children = option == CHILDREN ? CHOICE_YES : CHOICE_NO;
    else if (option == GROUP || option == NO_GROUP)
        settings->group = option == GROUP ? CHOICE_YES : CHOICE_NO;
    else if (option == INLINE || option == NO_INLINE)
        settings->tree.inlined = option == INLINE;
    else if (option == INVERTED)
        settings->layout.graph.order = ORDER_CALLER;
    else if (option == SHOW_SAMPLES)
        settings->shown |= FIELD_BIT(FIELD_SAMPLES);
    else if (option == SHOW_PERIOD)
        settings->shown |= FIELD_BIT(FIELD_PERIOD);
    else if (option == SHOW_UTILIZATION)
        settings->shown |= FIELD_BIT(FIELD_SELF_KERNEL) | FIELD_BIT(FIELD_SELF_USER);
    settings->graph_asked |= option == CALL_GRAPH;
    settings->hierarchy |= option == HIERARCHY;
    settings->layout.hide_unnamed |= option == HIDE_UNRESOLVED;
    settings->tree.mangled |= option == NO_DEMANGLE;
    settings->layout.no_titles |= option == QUIET;
    settings->header |= option == HEADER || option == HEADER_ONLY;
    settings->header_only |= option == HEADER_ONLY;
    settings->stats |= option == STATS;
    return !value || set_value(settings, (enum option)option, value, error);
}

const struct option_group report_options = {option_table, set_option};

void report_settings_init(struct report_settings *settings)
{
    *settings =
        (struct report_settings){.quantum = 100000000, .layout.graph.threshold = UNSET_THRESHOLD};
}

static enum filter_kind single_filter(const struct filter *filter, enum field key)
{
    enum filter_kind kind = key == FIELD_COMM     ? FILTER_COMM
                            : key == FIELD_DSO    ? FILTER_DSO
                            : key == FIELD_SYMBOL ? FILTER_SYMBOL
                                                  : FILTER_KINDS;
    return kind != FILTER_KINDS && filter->lists[kind].wanted.count == 1 ? kind : FILTER_KINDS;
}

enum filter_kind report_settings_elided(const struct report_settings *settings,
                                        const struct filter *filter, enum field key)
{
    bool some_stays = false;
    for (unsigned i = 0; i < settings->keys.count; i++)
        some_stays |= single_filter(filter, settings->keys.items[i]) == FILTER_KINDS;
    return some_stays && !settings->fields.count && !settings->hierarchy &&
                   settings->keys.mask & FIELD_BIT(key)
               ? single_filter(filter, key)
               : FILTER_KINDS;
}

static void choose_keys(struct report_settings *settings)
{
    struct error unused;
    struct fields *keys = &settings->keys;
    *keys = (struct fields){0};
    fields_add_all(keys, &settings->sort, KEY_FIELDS);
    if (!keys->count && !(settings->fields_replace && settings->fields.mask & KEY_FIELDS))
        fields_parse(keys, DEFAULT_KEYS, KEY_FIELDS, &unused);
    fields_add_all(keys, &settings->fields, KEY_FIELDS);
}

static void choose_columns(struct report_settings *settings, const struct filter *filter)
{
    struct fields *columns = &settings->layout.columns;
    *columns = (struct fields){0};
    if (settings->fields_replace) {
        /* A hierarchy nests its keys in the order of --sort. */
        fields_add_all(columns, &settings->fields, settings->hierarchy ? ~KEY_FIELDS : ALL_FIELDS);
    } else {
        if (settings->accumulate)
            fields_add(columns, FIELD_CHILDREN);
        fields_add(columns, FIELD_SELF);
    }
    for (enum field field = FIELD_SELF; field < FIELD_KINDS; field++)
        if (settings->shown & FIELD_BIT(field))
            fields_add(columns, field);
    fields_add_all(columns, &settings->sort, ~KEY_FIELDS);
    fields_add_all(columns, &settings->fields, ~KEY_FIELDS);
    for (unsigned i = 0; i < settings->keys.count; i++)
        if (report_settings_elided(settings, filter, settings->keys.items[i]) == FILTER_KINDS)
            fields_add(columns, settings->keys.items[i]);
}

/* Overhead comes first, unless the user has placed the figures or the columns. */
static void choose_order(struct report_settings *settings)
{
    struct fields *order = &settings->order;
    *order = (struct fields){0};
    if (settings->fields_replace || settings->sort.mask & ~KEY_FIELDS)
        *order = settings->sort;
    if (settings->fields_replace)
        fields_add_all(order, &settings->fields, ALL_FIELDS);
    if (settings->accumulate)
        fields_add(order, FIELD_CHILDREN);
    fields_add(order, FIELD_SELF);
    fields_add_all(order, &settings->keys, KEY_FIELDS);
}

void report_settings_complete(struct report_settings *settings, const struct filter *filter,
                              bool callers)
{
    struct graph_style *graph = &settings->layout.graph;
    bool by_default = callers && settings->children != CHOICE_NO;
    settings->accumulate = (settings->sort.mask | settings->fields.mask) & CHILDREN_FIELDS ||
                           (by_default && (settings->children == CHOICE_YES ||
                                           (!settings->hierarchy && !settings->fields_replace)));
    settings->graphs = callers && graph->form != GRAPH_NONE;
    if (graph->order == ORDER_DEFAULT)
        graph->order = settings->children != CHOICE_NO ? ORDER_CALLER : ORDER_CALLEE;
    if (graph->threshold < 0)
        graph->threshold =
            settings->layout.least_percent > 0 ? settings->layout.least_percent : DEFAULT_THRESHOLD;

    choose_keys(settings);
    choose_columns(settings, filter);
    choose_order(settings);
    graph->omit_entry = settings->keys.items[0] == FIELD_SYMBOL && !settings->fields.count;
    u32 graph_key = graph->by_line ? FIELD_BIT(FIELD_SRCLINE) : FIELD_BIT(FIELD_SYMBOL);
    settings->tree.detail =
        histogram_detail(settings->keys.mask | (settings->graphs ? graph_key : 0), filter);
}
