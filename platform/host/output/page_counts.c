#include "platform/host/output/page_counts.h"

#include "platform/host/output/json.h"

static void add_round(struct page_counts *series, const struct record *round)
{
    const struct stat_table *table = &series->counts->table;
    if (!series->rounds.count && round->time > table->elapsed_ns)
        series->start = (round->time - table->elapsed_ns) / 1000;
    *ARRAY_PUSH(series->rounds) = (double)table->elapsed_ns / 1000;
    for (u32 i = 0; i < table->event_count; i++)
        *ARRAY_PUSH(series->rounds) = counts_total(series->counts, i).value;
}

void page_counts_apply(struct page_counts *series, const struct capture *capture,
                       const struct record *record)
{
    if (capture->machine.content != CONTENT_COUNTS || series->failed)
        return;
    if (!series->capture) {
        series->capture = capture;
        series->counts = memory_new(1, sizeof *series->counts);
        series->counts->regroup = true;
        series->counts->aggregation = AGGREGATE_ALL;
    }
    series->skipped |= capture != series->capture;
    if (series->skipped)
        return;
    enum counts_step step = counts_apply(series->counts, record);
    series->failed = step == COUNTS_FAILED;
    if (step == COUNTS_ROUND && series->counts->table.runs <= 1)
        add_round(series, record);
}

bool page_counts_any(const struct page_counts *series)
{
    return series->capture && series->counts->table.rounds;
}

static void print_column(FILE *out, const struct page_counts *series, u32 column)
{
    size_t columns = series->counts->table.event_count + 1;
    putc_unlocked('[', out);
    for (size_t i = column; i < series->rounds.count; i += columns)
        fprintf(out, "%s%.15g", i == column ? "" : ",", series->rounds.items[i]);
    putc_unlocked(']', out);
}

static void print_counter(FILE *out, const struct page_counts *series, u32 index)
{
    const struct stat_event *event = &series->counts->table.events[index];
    struct count_total total = counts_total(series->counts, index);
    fputs("{\"name\":", out);
    json_string(out, event->name);
    fputs(",\"unit\":", out);
    json_string(out, event->unit ? event->unit : "");
    fputs(",\"cgroup\":", out);
    json_string(out, event->cgroup ? event->cgroup : "");
    fprintf(out, ",\"counted\":%d,\"running\":%.6f,\"total\":%.15g,\"totals\":", total.counted,
            total.running_share, total.value);
    print_column(out, series, index + 1);
    putc_unlocked('}', out);
}

void page_counts_print(FILE *out, const struct page_counts *series)
{
    if (!page_counts_any(series)) {
        fputs("null", out);
        return;
    }
    const struct stat_table *table = &series->counts->table;
    fprintf(out, "{\"start\":%llu,\"runs\":%u,\"ends\":", series->start,
            table->runs > 1 ? table->rounds : 1);
    print_column(out, series, 0);
    fputs(",\"counters\":[", out);
    for (u32 i = 0; i < table->event_count; i++) {
        fputs(i ? "," : "", out);
        print_counter(out, series, i);
    }
    fputs("]}", out);
}

void page_counts_free(struct page_counts *series)
{
    if (series->counts)
        counts_free(series->counts);
    free(series->counts);
    free(series->rounds.items);
}
