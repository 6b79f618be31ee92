/* `report`: who used the CPU, and called from where. */
#include "platform/common/message.h"
#include "platform/host/base/shortcuts.h"
#include "platform/host/commands/reading.h"
#include "platform/host/commands/report_settings.h"
#include "platform/host/output/headings.h"
#include "platform/host/output/pager.h"

struct report {
    struct report_settings settings;
    struct filter filter;
    struct reading reading;
    struct call_tree tree;
    u64 records[RECORD_KINDS];
    FILE *out; /* opened by the first table */
};

extern const struct command report_command;

static void count_record(void *context, const struct capture *capture, const struct record *record)
{
    struct report *report = context;
    (void)capture;
    if (record->kind < RECORD_KINDS && !record->repeat)
        report->records[record->kind]++;
}

static void print_captures(const struct report *report, FILE *out)
{
    const struct profile *profile = &report->reading.session.profile;
    for (size_t i = 0; i < profile->captures.count; i++)
        heading_print_capture(out, profile->captures.items[i]);
}

static void start_output(struct report *report)
{
    static const char *const labels[FILTER_KINDS] = {
        [FILTER_COMM] = "comm", [FILTER_DSO] = "dso", [FILTER_SYMBOL] = "symbol"};
    struct report_settings *settings = &report->settings;
    settings->layout.colour = wants_colour();
    report->out = pager_open();
    if (settings->header)
        print_captures(report, report->out);
    if (settings->layout.no_titles)
        return;
    for (unsigned i = 0; i < settings->keys.count; i++) {
        enum filter_kind kind =
            report_settings_elided(settings, &report->filter, settings->keys.items[i]);
        if (kind != FILTER_KINDS)
            fprintf(report->out, "# %s: %s\n", labels[kind], report->filter.lists[kind].first);
    }
    fputs("#\n", report->out);
    heading_print_losses(report->out, &report->reading.session.profile);
}

static void fill(struct histogram *histogram, struct report *report,
                 const struct event_group *group, u32 keys)
{
    const struct report_settings *settings = &report->settings;
    unsigned count = (unsigned)group->events.count;
    histogram_init(histogram, &(struct histogram_options){.keys = keys,
                                                          .column_count = count,
                                                          .accumulate = settings->accumulate,
                                                          .link = settings->graphs &&
                                                                  keys == settings->keys.mask,
                                                          .filter = &report->filter});
    for (unsigned column = 0; column < count; column++)
        histogram_add(histogram, column, &report->tree, group->events.items[column]);
    histogram_sort(histogram, &settings->order, MINIMUM(settings->group_sort_column, count - 1));
}

static void print_table(struct report *report, const struct event_group *group,
                        struct histogram *levels)
{
    const struct report_settings *settings = &report->settings;
    struct weight *wholes = memory_new(group->events.count, sizeof *wholes);
    u64 *periods = memory_new(group->events.count, sizeof *periods);
    for (size_t i = 0; i < group->events.count; i++) {
        wholes[i] = settings->relative ? levels->counted[i]
                                       : reading_whole(&report->reading, group->events.items[i]);
        periods[i] = wholes[i].period;
    }
    if (!report->out)
        start_output(report);
    if (!settings->layout.no_titles)
        heading_print_group(report->out, &report->reading.session.profile, group, wholes);
    if (settings->hierarchy)
        entry_table_print_hierarchy(report->out, &settings->layout, levels, periods);
    else
        entry_table_print(report->out, &settings->layout, levels, periods);
    fputs("\n\n", report->out);
    free(wholes);
    free(periods);
}

static void report_group(struct report *report, const struct event_group *group)
{
    const struct fields *keys = &report->settings.keys;
    struct histogram levels[FIELD_KINDS] = {0};
    unsigned level_count = 0;
    u32 mask = 0;
    for (unsigned i = 0; i < keys->count; i++) {
        mask |= FIELD_BIT(keys->items[i]);
        if (report->settings.hierarchy || mask == keys->mask)
            fill(&levels[level_count++], report, group, mask);
    }
    if (levels->entries.count)
        print_table(report, group, levels);
    while (level_count)
        histogram_free(&levels[--level_count]);
}

/* As in perf, --group makes one group of all events, unless some were recorded in groups. */
static void report_events(struct report *report)
{
    const struct session *session = &report->reading.session;
    const struct event *events = session->profile.events.items;
    u32 count = (u32)session->profile.events.count;
    bool apart = report->settings.group == CHOICE_NO || session->event;
    bool together = report->settings.group == CHOICE_YES && !apart;
    for (u32 i = 0; i < count; i++)
        together &= events[i].as.leader == i;

    struct event_group group = {0};
    for (u32 leader = 0; leader < count; leader++) {
        group.events.count = 0;
        for (u32 i = 0; i < count; i++) {
            bool only_tracks = !events[i].samples && text_after(events[i].name, "dummy");
            if ((apart ? i : together ? 0 : events[i].as.leader) == leader && !only_tracks)
                *ARRAY_PUSH(group.events) = i;
        }
        group.recorded = !together && group.events.count > 1;
        if (group.events.count)
            report_group(report, &group);
    }
    free(group.events.items);
}

static int summarise(struct report *report)
{
    struct report_settings *settings = &report->settings;
    struct reading *reading = &report->reading;
    bool callers = reading_has_callers(reading);
    report_settings_complete(settings, &report->filter, callers);
    call_tree_build(&report->tree, &reading->tally, reading->session.symbols, &settings->tree);
    tally_free(&reading->tally);
    report_events(report);
    call_tree_free(&report->tree);
    if (!report->out)
        return reading_explain_nothing(reading);
    pager_close(report->out);
    if (!callers && (settings->children == CHOICE_YES ||
                     (settings->graph_asked && settings->layout.graph.form != GRAPH_NONE)))
        message("the capture has no callers; record with -g for them");
    return STATUS_OK;
}

static int read_and_report(struct report *report)
{
    struct report_settings *settings = &report->settings;
    struct reading *reading = &report->reading;
    report_settings_complete(settings, &report->filter, true);
    reading->filter = &report->filter;
    reading->tally.fields = settings->keys.mask;
    reading->tally.quantum = settings->quantum;
    reading->session.options.callers =
        (settings->accumulate || settings->graphs) && !settings->stats;
    reading->session.options.untimed = true;
    reading->names_follow =
        settings->tree.detail != DETAIL_DSO && !settings->stats && shortcut_allowed("names_ahead");
    if (settings->stats) {
        reading->session.options.count_only = true;
        reading->session.options.on_record = count_record;
        reading->session.options.context = report;
    }
    if (!reading_open(reading))
        return STATUS_FAILED;
    if (settings->header_only) {
        print_captures(report, stdout);
        return STATUS_OK;
    }
    while (reading_next(reading, 1))
        continue;
    if (reading->session.profile.failed)
        return STATUS_FAILED;
    if (!settings->stats)
        return summarise(report);
    heading_print_stats(stdout, &reading->session.profile, report->records);
    return STATUS_OK;
}

static int run(char **arguments)
{
    struct report report = {0};
    struct session *session = &report.reading.session;
    report_settings_init(&report.settings);
    options_parse(&report_command,
                  (void *const[]){session, session, &report.settings, &report.filter}, arguments);
    int status = read_and_report(&report);
    filter_free(&report.filter);
    return reading_close(&report.reading, status);
}

const struct command report_command = {
    "report",      "",  "show who used the CPU, and called from where",
    OPERANDS_NONE, run, {&input_options, &sample_options, &report_options, &filter_options}};
