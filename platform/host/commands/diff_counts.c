/* `diff` for two captures of `stat record`. */
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "platform/common/message.h"
#include "platform/host/commands/diff.h"
#include "platform/host/machine/counts.h"

struct comparison {
    struct counts *sides;
    ARRAY(struct count_change) rows;
};

bool diff_holds_counts(const char *path)
{
    struct stat status;
    struct input input;
    struct record record;
    if (!strcmp(path, "-") || stat(path, &status) || !S_ISREG(status.st_mode))
        return false;
    bool counts = input_open(&input, path, STREAM_NAMES) && input_next(&input, &record) &&
                  record.kind == RECORD_MACHINE && record.as.machine.content == CONTENT_COUNTS;
    input_close(&input);
    return counts;
}

static bool read_counts(struct counts *counts, const char *path)
{
    struct input input;
    struct record record;
    if (!input_open(&input, path, STREAM_NAMES)) {
        input_close(&input);
        return !message_failure(&input.state.error);
    }
    counts->regroup = true;
    counts->aggregation = AGGREGATE_ALL;
    bool good = true;
    while (good && input_next(&input, &record))
        good = record.kind == RECORD_MACHINE && record.as.machine.content != CONTENT_COUNTS
                   ? error_set(&counts->error, "it holds no counts, but the other capture does")
                   : counts_apply(counts, &record) != COUNTS_FAILED;
    if (!good)
        message("%s: %s", path, counts->error.message);
    else if (input.state.failed)
        message_failure(&input.state.error);
    else if (*input.state.missing)
        message("%s: %s", path, input.state.missing);
    good &= !input.state.failed;
    input_close(&input);
    if (good && !counts->table.rounds)
        message("%s holds no counts", path);
    return good && counts->table.rounds;
}

static u32 runs_of(const struct counts *counts)
{
    return counts->table.runs > 1 ? counts->table.rounds : 1;
}

static bool are_repeated(const struct counts sides[SIDES])
{
    return runs_of(&sides[OLD]) > 1 && runs_of(&sides[NEW]) > 1;
}

static void add_row(struct comparison *comparison, const char *event, const char *unit,
                    const struct count_total totals[SIDES])
{
    const struct counts *sides = comparison->sides;
    struct change change = {totals[OLD].value, totals[NEW].value, false};
    if (are_repeated(sides)) {
        /* Near Student's t at 99%: a few runs say little of their own spread. */
        double errors = 3 + 6.0 / (runs_of(&sides[OLD]) + runs_of(&sides[NEW]) - 2);
        change.noise = fabs(change.after - change.before) <=
                       errors * hypot(totals[OLD].error, totals[NEW].error);
    }
    *ARRAY_PUSH(comparison->rows) = (struct count_change){
        event, unit && *unit ? unit : NULL, {totals[OLD].counted, totals[NEW].counted}, change};
}

static bool same_text(const char *a, const char *b)
{
    return !strcmp(a ? a : "", b ? b : "");
}

/* The event's position, or the number of events. */
static u32 find_event(const struct stat_table *table, const struct stat_event *wanted)
{
    u32 at = 0;
    while (at < table->event_count && !(same_text(table->events[at].name, wanted->name) &&
                                        same_text(table->events[at].cgroup, wanted->cgroup)))
        at++;
    return at;
}

static void add_events(struct comparison *comparison, enum side side, const char *only)
{
    const struct counts *own = &comparison->sides[side], *other = &comparison->sides[!side];
    for (u32 i = 0; i < own->table.event_count; i++) {
        const struct stat_event *event = &own->table.events[i];
        u32 match = find_event(&other->table, event);
        bool matched = match < other->table.event_count;
        struct count_total totals[SIDES] = {{0}};
        if ((only && !same_text(only, event->name)) || (side == NEW && matched))
            continue;
        totals[side] = counts_total(own, i);
        if (matched)
            totals[!side] = counts_total(other, match);
        add_row(comparison, event->name, event->unit, totals);
    }
}

static void add_elapsed(struct comparison *comparison)
{
    struct count_total totals[SIDES];
    for (enum side side = OLD; side < SIDES; side++) {
        const struct stat_table *table = &comparison->sides[side].table;
        u32 runs = runs_of(&comparison->sides[side]);
        totals[side] = (struct count_total){
            .counted = table->elapsed_ns != 0,
            .value = (double)table->elapsed_ns / 1e6 / runs,
            .error = (double)spread_error(&table->elapsed_spread, 1, runs) / 1e6};
    }
    add_row(comparison, "elapsed", "msec", totals);
}

static int judge(const struct comparison *comparison, const struct diff_request *request)
{
    int status = STATUS_OK;
    bool compared = false;
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const struct count_change *row = &comparison->rows.items[i];
        double growth = change_growth(&row->change);
        if (!row->counted[OLD] || !row->counted[NEW])
            continue;
        compared = true;
        if (request->has_limit && !row->change.noise && growth > request->limit) {
            char figures[80];
            snprintf(figures, sizeof figures, "%.2f%%, more than %g%%", growth, request->limit);
            message("%s grew by %s", row->event, figures);
            status = STATUS_FAILED;
        }
    }
    if (!compared)
        message("%s was not counted in both captures; `stat report` shows what each has",
                request->event ? request->event : "any one event");
    return compared ? status : STATUS_FAILED;
}

int diff_counts(const struct diff_request *request)
{
    struct comparison comparison = {.sides = memory_new(SIDES, sizeof *comparison.sides)};
    struct counts *sides = comparison.sides;
    int status = STATUS_FAILED;
    if (read_counts(&sides[OLD], request->paths[OLD]) &&
        read_counts(&sides[NEW], request->paths[NEW])) {
        add_events(&comparison, OLD, request->event);
        add_events(&comparison, NEW, request->event);
        if (!request->event || !strcmp(request->event, "elapsed"))
            add_elapsed(&comparison);
        if (comparison.rows.count)
            change_table_print_counts(stdout, &request->layout, comparison.rows.items,
                                      comparison.rows.count, are_repeated(sides));
        if (!fflush(stdout)) /* session_close() tells of a failure */
            status = judge(&comparison, request);
    }
    counts_free(&sides[OLD]);
    counts_free(&sides[NEW]);
    free(sides);
    free(comparison.rows.items);
    return status;
}
