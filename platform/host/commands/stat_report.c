/* `stat report`: replays a capture of counts through the table that the board printed. */
#include <unistd.h>

#include "core/syscalls/print.h"
#include "platform/common/message.h"
#include "platform/common/table_options.h"
#include "platform/host/input/input.h"
#include "platform/host/machine/counts.h"

struct replay {
    const char *path;
    struct layout layout;
    bool columns;
    bool global;
    enum aggregation aggregation;
    bool has_rounds;
    bool of_syscalls;
    struct syscall_printer syscalls;
    struct counts counts;
};

enum { OPTION_INPUT, OPTION_GLOBAL, OPTION_COLUMNS };

static bool set_option(void *settings, unsigned index, const char *value, struct error *error)
{
    struct replay *replay = settings;
    if (index == OPTION_INPUT && replay->path)
        return error_set(error, "give one capture at a time; 'diff' compares two");
    if (index == OPTION_INPUT)
        replay->path = value;
    replay->global |= index == OPTION_GLOBAL;
    replay->columns |= index == OPTION_COLUMNS;
    return true;
}

static const struct option_group replay_options = {
    "-i, --input=FILE\tthe capture; perflet.data by default, - for standard input\n"
    "--global\tsum all CPUs and threads, however they were recorded\n"
    "--columns\tprint the aligned table, however it was recorded\n",
    set_option};

static void print_table(struct replay *replay, struct text *text)
{
    struct stat_table *table = &replay->counts.table;
    if (replay->columns || !layout_is_columns(&replay->layout))
        table->layout = replay->layout;
    stat_table_print(table, text);
    text_flush(text);
}

/* A terminal's log may hold several captures, one after another. */
static bool begin_capture(struct replay *replay, u64 content, struct text *text)
{
    struct counts *counts = &replay->counts;
    print_table(replay, text);
    counts_free(counts);
    bytes_fill(counts, 0, sizeof *counts);
    counts->regroup = replay->global || replay->aggregation != AGGREGATE_ALL;
    counts->aggregation = replay->aggregation;
    replay->of_syscalls = content == CONTENT_SYSCALLS;
    replay->syscalls = (struct syscall_printer){.row = {.text = text, .layout = replay->layout}};
    if (replay->of_syscalls && counts->regroup)
        return error_set(&counts->error, "it holds syscalls, whose rows cannot be regrouped");
    return content != CONTENT_SAMPLES ||
           error_set(&counts->error, "it holds samples, not counts; use 'report'");
}

static bool replay_record(struct replay *replay, const struct record *record, struct text *text)
{
    struct counts *counts = &replay->counts;
    if (record->kind == RECORD_MACHINE && !begin_capture(replay, record->as.machine.content, text))
        return false;
    replay->has_rounds |= record->kind == RECORD_ROUND;
    if (replay->of_syscalls) {
        syscall_print(&replay->syscalls, record);
        if (record->kind == RECORD_ROUND)
            text_flush(text);
        return true;
    }
    enum counts_step step = counts_apply(counts, record);
    if (step == COUNTS_EXTRA_MAP)
        message("%s: ignoring an extra %s map", replay->path,
                record->kind == RECORD_CPU_MAP ? "cpu" : "thread");
    if (step == COUNTS_ROUND && counts->table.rounds >= counts->table.runs)
        print_table(replay, text);
    return step != COUNTS_FAILED;
}

static bool replay_records(struct replay *replay, struct input *input, struct text *text)
{
    struct record record;
    begin_capture(replay, CONTENT_COUNTS, text);
    while (!text->failed && input_next(input, &record))
        if (!replay_record(replay, &record, text))
            return false;
    print_table(replay, text);
    return replay->has_rounds || *input->state.missing || input->state.failed ||
           error_set(&replay->counts.error,
                     "it holds no counts; make some with 'perflet stat record'");
}

static int replay_capture(struct replay *replay)
{
    static char buffer[1 << 16];
    int fd = STDOUT_FILENO;
    struct text text = {buffer, sizeof buffer, 0, write_to_descriptor, &fd, false};
    struct input input;
    if (!input_open(&input, replay->path, STREAM_NAMES)) {
        input_close(&input);
        return message_failure(&input.state.error);
    }
    replay->path = input.path;
    int status = STATUS_FAILED;
    if (!replay_records(replay, &input, &text))
        message("%s: %s", replay->path, replay->counts.error.message);
    else if (input.state.failed)
        message_failure(&input.state.error);
    else if (text.failed)
        message("cannot write to standard output");
    else
        status = STATUS_OK;
    if (status == STATUS_OK && *input.state.missing)
        message("%s: %s", replay->path, input.state.missing);
    input_close(&input);
    return status;
}

extern const struct command stat_report_command;

static int run_stat_report(char **arguments)
{
    static struct replay replay;
    void *const settings[] = {&replay, &replay.aggregation, &replay.layout};
    options_parse(&stat_report_command, settings, arguments);
    if ((replay.global && replay.aggregation != AGGREGATE_ALL) ||
        (replay.columns && !layout_is_columns(&replay.layout))) {
        message("--global conflicts with -A and --per options, and --columns with -x and -j");
        return STATUS_WRONG_CALL;
    }
    replay.path = replay.path ? replay.path : "perflet.data";
    int status = replay_capture(&replay);
    counts_free(&replay.counts);
    return status;
}

const struct command stat_report_command = {
    "stat report",
    "",
    "print what 'stat record' or 'syscalls record' captured",
    OPERANDS_NONE,
    run_stat_report,
    {&replay_options, &aggregation_options, &layout_options}};
