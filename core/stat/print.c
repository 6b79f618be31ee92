/* The table in perf's three layouts, to the column. */
#include "core/stat/metrics.h"
#include "core/stat/table.h"

enum {
    BILLION = 1000000000,
    COUNT_WIDTH = 18,
    METRIC_WIDTH = 35,
    INTERVALS_UNDER_A_HEADING = 25,
    MILLIONTHS = 1000000
};

struct printer {
    struct stat_table *table;
    struct row row;
    bool columns;
    bool name_clusters; /* core ids repeat between clusters */
    bool cgroups;
    int unit_width;
    struct stat_span span;
    struct stat_sum sum;
    char figure[RATIO_TEXT_SIZE];
};

/* By aggregation. */
static const struct label_form {
    const char *key;
    u8 id_width;      /* of the last id in the label */
    u8 heading_width; /* of the key where it heads a column, before "cpus" */
} label_forms[AGGREGATIONS] = {{"", 0, 0},         {"socket", 5, 7}, {"die", 8, 13},
                               {"cluster", 8, 18}, {"core", 8, 16},  {"cpu", 7, 0},
                               {"thread", 8, 0}};

static const char *figure(struct printer *printer, u64 value, u32 over, unsigned decimals)
{
    return ratio_format(printer->figure, value, 1, over, decimals);
}

static const char *seconds(struct printer *printer, u64 ns)
{
    return figure(printer, ns, BILLION, 9);
}

/* Starts a row with its time and with what it stands for. Returns how many fields that took. */
static unsigned put_label(struct printer *printer)
{
    static const char level_names[TOPOLOGY_LEVELS][5] = {"S", "-D", "-CLS", "-C"};
    const struct stat_table *table = printer->table;
    enum aggregation aggregation = table->aggregation;
    struct row *row = &printer->row;
    u32 slot = table->order[printer->span.first];
    char label[80];
    struct text text = {.buffer = label, .capacity = sizeof label};
    s32 id = 0;

    if (table->intervals) {
        text_format(label, sizeof label, "%*s", row->layout.json ? 0 : 16,
                    seconds(printer, table->last_round.elapsed_ns));
        row_number(row, "interval", 0, label);
    }
    if (aggregation == AGGREGATE_ALL)
        return 0;
    if (aggregation == AGGREGATE_THREAD) {
        struct threadmap_entry thread = table->threads->threads[slot];
        row_clean_name(row, thread.name);
        text_printf(&text, "%*s-", printer->columns ? 16 : 0, thread.name);
        id = thread.tid;
    } else if (aggregation == AGGREGATE_CPU) {
        text_printf(&text, "%s", row->layout.json ? "" : "CPU");
        id = table->cpus->cpus[slot];
    }
    for (unsigned level = 0; aggregation < AGGREGATE_CPU && level < aggregation; level++) {
        bool last = level + 1 == aggregation;
        id = stat_table_id(table, slot, level);
        if (last || level != LEVEL_CLUSTER || printer->name_clusters)
            text_printf(&text, last ? "%s" : "%s%d", level_names[level], id);
    }
    text_printf(&text, "%-*d", printer->columns ? label_forms[aggregation].id_width : 0, id);
    row_text(row, label_forms[aggregation].key, 0, label);
    if (aggregation >= AGGREGATE_CPU)
        return 1;
    row_number(row, "aggregate-number", 4, figure(printer, printer->sum.members, 1, 0));
    return 2;
}

static void put_metric(struct printer *printer, const struct metric *metric)
{
    struct row *row = &printer->row;
    const char *unit = metric->over ? metric->unit : "";
    const char *digits = row->layout.json ? "0.000000" : "";
    if (metric->over)
        digits = ratio_format(printer->figure, metric->value, metric->times, metric->over,
                              row->layout.json ? 6 : metric->decimals);
    if (printer->columns) {
        char cell[96] = "";
        if (metric->over)
            text_format(cell, sizeof cell, " # %*s%s %s", (int)metric->decimals + 5, digits,
                        metric->mark, unit);
        text_printf(row->text, "%-*s", METRIC_WIDTH, cell);
    } else {
        row_number(row, "metric-value", 0, digits);
        row_text(row, "metric-unit", 0, unit);
    }
}

/* The standard error of the mean over runs, as a share of that mean. */
static void put_variation(struct printer *printer, const struct spread *spread, u64 sum)
{
    u64 share = sum ? spread_error(spread, 100ULL * MILLIONTHS, sum) : 0;
    const char *percent = figure(printer, share, MILLIONTHS, 2);
    if (printer->table->rounds < 2)
        return;
    if (!printer->columns) {
        row_number(&printer->row, "variance", 0, percent);
        if (!printer->row.layout.json)
            text_put(printer->row.text, '%');
    } else if (share) {
        text_printf(printer->row.text, "  ( +-%6s%% )", percent);
    }
}

static void put_quality(struct printer *printer)
{
    const struct count *count = &printer->sum.count;
    bool shared = count->running_ns < count->enabled_ns;
    put_variation(printer, printer->sum.spread, count->value);
    if (!printer->columns)
        row_number(&printer->row, "event-runtime", 0,
                   figure(printer, count->running_ns, printer->table->rounds, 0));
    const char *percent =
        shared ? ratio_format(printer->figure, count->running_ns, 100, count->enabled_ns, 2)
               : "100.00";
    if (!printer->columns)
        row_number(&printer->row, "pcnt-running", 0, percent);
    else if (shared)
        text_printf(printer->row.text, "  (%s%%)", percent);
}

static const char *count_text(struct printer *printer, const struct stat_event *event)
{
    u64 value = printer->sum.count.value;
    u64 over = printer->table->rounds;
    if (!printer->sum.count.running_ns)
        return event->flags & EVENT_UNSUPPORTED || !event->seen ? "<not supported>"
                                                                : "<not counted>";
    unsigned decimals = event->numerator % event->denominator ? 2 : 0;
    if (event->denominator > 1) {
        value = ratio_scale(value, 1, over);
        over = event->denominator;
    }
    return ratio_format(printer->figure, value, event->numerator, over,
                        printer->row.layout.json ? 6 : decimals);
}

/* Ends the line and starts one that has nothing before its derived column. */
static void continue_below(struct printer *printer)
{
    struct row *row = &printer->row;
    row_end(row);
    unsigned label_fields = put_label(printer);
    if (printer->columns)
        row_number(row, "", printer->table->aggregation == AGGREGATE_CPU ? 57 : 49, "");
    for (unsigned i = 0; row->layout.separator && i < 4 + label_fields + printer->cgroups; i++)
        row_number(row, "", 0, "");
}

static void print_row(struct printer *printer, const struct stat_event *event)
{
    struct stat_table *table = printer->table;
    struct row *row = &printer->row;
    stat_table_sum(table, event, &printer->span, &printer->sum);
    bool counted = printer->sum.count.running_ns;
    u64 value = printer->sum.count.value;
    if (!printer->sum.members || (table->hide_zeroes && !value && event->seen))
        return;

    if (printer->sum.enabled && !event->cgroup)
        printer->sum.members = printer->sum.enabled;
    put_label(printer);
    row_text(row, "counter-value", COUNT_WIDTH, count_text(printer, event));
    row_text(row, "unit", -printer->unit_width, event->unit ? event->unit : "");
    row_text(row, "event", counted ? -32 : -25, event->name);
    if (printer->cgroups)
        row_text(row, "cgroup", 0, event->cgroup ? event->cgroup : "");
    if (!printer->columns)
        put_quality(printer);
    struct metric metric = {0};
    if (counted)
        metric_find(table, event, &printer->span, value, &metric);
    put_metric(printer, &metric);
    metric_find_stalls(table, event, &printer->span, value, &metric);
    if (metric.over) {
        continue_below(printer);
        put_metric(printer, &metric);
    }
    if (printer->columns)
        put_quality(printer);
    row_end(row);
}

/* Places list their events; CPUs and threads are listed under each event. */
static void print_rows(struct printer *printer)
{
    struct stat_table *table = printer->table;
    bool by_event = table->aggregation >= AGGREGATE_CPU;
    u32 first = 0;
    while (first < table->event_count) {
        u32 end = by_event ? first + 1 : table->event_count;
        if (table->aggregation == AGGREGATE_THREAD)
            stat_table_rank(table, &table->events[first]);
        for (printer->span.end = 0; stat_table_next(table, &printer->span);)
            for (u32 i = first; i < end; i++)
                print_row(printer, &table->events[i]);
        first = end;
    }
}

static void print_heading(struct printer *printer)
{
    struct stat_table *table = printer->table;
    struct text *text = printer->row.text;
    if (!table->intervals) {
        text_printf(text, "\n Performance counter stats for %s", table->title);
        text_printf(text, table->rounds > 1 ? " (%u runs):\n" : ":\n", table->rounds);
        if (table->event_count)
            text_put(text, '\n');
    } else if (table->intervals_printed++ % INTERVALS_UNDER_A_HEADING == 0) {
        const struct label_form *form = &label_forms[table->aggregation];
        text_printf(text, "#%15s", "time");
        if (form->heading_width)
            text_printf(text, " %-*scpus", form->heading_width, form->key);
        else if (table->aggregation == AGGREGATE_CPU)
            text_printf(text, " CPU       ");
        else if (table->aggregation == AGGREGATE_THREAD)
            text_printf(text, "%26s", "comm-pid     ");
        text_printf(text, "%19s %*s events\n", "counts", printer->unit_width, "unit");
    }
}

static void put_seconds(struct printer *printer, const char *format, u64 ns)
{
    text_printf(printer->row.text, format, seconds(printer, ns));
}

static void print_times(struct printer *printer)
{
    const struct stat_table *table = printer->table;
    struct text *text = printer->row.text;
    if (table->rounds < 2) {
        put_seconds(printer, "\n%18s seconds time elapsed", table->elapsed_ns);
        if (table->user_ns | table->system_ns) {
            put_seconds(printer, "\n\n%18s seconds user\n", table->user_ns);
            put_seconds(printer, "%18s seconds sys\n", table->system_ns);
        }
    } else {
        /* Three digits of the error, and no more of the mean. */
        u64 error_ns = spread_error(&table->elapsed_spread, 1, table->rounds);
        unsigned decimals = 2;
        for (u32 step = BILLION; decimals < 9 && error_ns < step; step /= 10)
            decimals++;
        text_printf(text, "\n%18s +- ",
                    figure(printer, table->elapsed_ns / table->rounds, BILLION, decimals));
        text_printf(text, "%s seconds time elapsed", figure(printer, error_ns, BILLION, decimals));
        put_variation(printer, &table->elapsed_spread, table->elapsed_ns);
    }
    text_printf(text, "\n\n");
}

/* Whether core ids start again in another cluster, so that perf's labels would be ambiguous. */
static bool core_ids_repeat(const struct stat_table *table)
{
    s32 highest = -1;
    u32 previous = 0;
    for (u32 i = 0; i < table->slot_count; i++) {
        u32 slot = table->order[i];
        s32 cpu = table->cpus->cpus[slot];
        if (cpu == CPU_ANY || !table->topology->places[cpu].known)
            continue;
        unsigned level = 0;
        while (level < LEVEL_CORE &&
               stat_table_id(table, slot, level) == stat_table_id(table, previous, level))
            level++;
        s32 core = stat_table_id(table, slot, LEVEL_CORE);
        if (level == LEVEL_CLUSTER && core <= highest)
            return true;
        highest = core;
        previous = slot;
    }
    return false;
}

void stat_table_print(struct stat_table *table, struct text *text)
{
    struct printer printer = {.table = table,
                              .row = {text, table->layout, false},
                              .columns = layout_is_columns(&table->layout),
                              .unit_width = 4};
    if (!table->rounds)
        return;
    printer.name_clusters = table->aggregation == AGGREGATE_CORE && core_ids_repeat(table);
    for (u32 i = 0; i < table->event_count; i++) {
        const struct stat_event *event = &table->events[i];
        int width = event->unit ? (int)text_length(event->unit) : 0;
        printer.unit_width = MAXIMUM(printer.unit_width, width);
        printer.cgroups |= event->cgroup != NULL;
    }
    if (printer.columns)
        print_heading(&printer);
    print_rows(&printer);
    if (printer.columns && !table->intervals)
        print_times(&printer);
    stat_table_clear(table);
}
