/* perflet syscalls, and perflet syscalls record. */
#include "core/syscalls/print.h"
#include "platform/common/message.h"
#include "platform/common/table_options.h"
#include "platform/target/clock.h"
#include "platform/target/description.h"
#include "platform/target/emit.h"
#include "platform/target/syscalls/tracer.h"
#include "platform/target/table_text.h"
#include "platform/target/workload.h"

extern const struct command syscalls_command;
extern const struct command syscalls_record_command;

enum { OPTION_INTERVAL, OPTION_PER_THREAD };
enum { SHORTEST_INTERVAL_MS = 10 };

struct session {
    bool recording;
    u32 interval_ms;
    u64 start_ns;
    struct syscall_printer printer;
};

static struct session session;
static struct target target;
static struct tracer tracer;
static struct output output;

static bool set_option(void *settings, unsigned index, const char *value, struct error *error)
{
    (void)settings;
    if (index == OPTION_INTERVAL)
        return option_number(value, SHORTEST_INTERVAL_MS, ~0U, &session.interval_ms, error);
    tracer.per_thread = true;
    return true;
}

static const struct option_group table_options = {
    "-I, --interval-print=MS\ta table for each interval\n"
    "--per-thread\trows for each thread\n",
    set_option};

static bool set_path(void *settings, unsigned index, const char *value, struct error *error)
{
    (void)index;
    (void)error;
    ((struct output *)settings)->path = value;
    return true;
}

static const struct option_group text_options = {"-o, --output=FILE\tthe table goes here\n",
                                                 set_path};

/* Prints the draft, and emits it. */
static void put(enum record_kind kind, const char *text)
{
    emitter.draft.kind = (u8)kind;
    emitter.draft.text = text;
    syscall_print(&session.printer, &emitter.draft);
    emit(kind, text, UNTOLD);
}

static const char *syscall_name(u32 syscall, char name[SYSCALL_NAME_SIZE])
{
    if (syscall & SYSCALL_UNNAMED)
        return text_format(name, SYSCALL_NAME_SIZE, "syscall_%u", syscall ^ SYSCALL_UNNAMED);
    board_syscall_name((int)syscall, name);
    return name;
}

static void describe_if_due(void)
{
    if (description_is_due(&output)) {
        description_begin(&output, &target, CONTENT_SYSCALLS);
        description_end(&target);
    }
}

static void put_table(bool final)
{
    struct call_tally *tally = &tracer.tally;
    struct record *record = &emitter.draft;
    char name[SYSCALL_NAME_SIZE];
    u32 named = 0;
    describe_if_due();
    record->time = clock_now();
    u64 elapsed = record->time - session.start_ns;
    call_tally_sort(tally);
    for (u32 i = 0; i < tally->row_count; i++) {
        const struct syscall_record *row = &tally->rows[tally->slots[i]];
        if ((u32)row->tid != named) {
            record->as.comm.tid = named = (u32)row->tid;
            put(RECORD_COMM, tracer_thread_name(&tracer, named));
        }
        record->as.syscall = *row;
        if (session.interval_ms)
            record->as.syscall.interval_end_ns = elapsed;
        put(RECORD_SYSCALL, syscall_name((u32)row->syscall, name));
    }
    record->as.lost.count = tally->dropped;
    if (tally->dropped)
        put(RECORD_LOST, NULL);
    call_tally_clear(tally);
    record->as.round.final = final;
    record->as.round.elapsed_ns = elapsed;
    put(RECORD_ROUND, NULL);
    text_flush(session.printer.row.text);
    if (session.recording)
        output_flush(&output);
}

static void trace_until_stopped(void)
{
    u64 interval = session.interval_ms * NS_PER_MS;
    u64 next_table = interval ? session.start_ns + interval : NO_DEADLINE;
    u64 next_second = session.start_ns + NS_PER_SECOND;
    while (target_wait(&target, session.recording ? &output : NULL, tracer.rings.polls,
                       tracer.rings.count, MINIMUM(next_table, next_second))) {
        tracer_read(&tracer);
        u64 now = clock_now();
        if (now >= next_table)
            put_table(false);
        while (now >= next_table)
            next_table += interval;
        if (now >= next_second) {
            next_second = now + NS_PER_SECOND;
            tracer_follow_cpus(&tracer);
        }
    }
    tracer_finish(&tracer);
}

static bool open_table(struct error *error)
{
    session.printer.row.text =
        table_text_open(session.recording ? NULL : output.path, false, error);
    return session.printer.row.text;
}

static int run(const struct command *command, char **arguments)
{
    void *const settings[] = {&target, NULL, &session.printer.row.layout, &output};
    char **program = options_parse(command, settings, arguments);
    struct error error;
    session.recording = command == &syscalls_record_command;
    if ((session.recording && !output_open(&output, &error)) ||
        !target_resolve(&target, program, &error) || !tracer_open(&tracer, &target, &error) ||
        !open_table(&error))
        return message_failure(&error);
    session.start_ns = clock_now();
    if (!workload_release(&error))
        return message_failure(&error);
    if (session.recording) {
        describe_if_due();
        output_start(&output);
    }

    trace_until_stopped();
    put_table(true);
    bool whole = session.recording ? output_close(&output, &error) : table_text_written(&error);
    int status = workload_finish();
    return whole ? status : message_failure(&error);
}

static int run_live(char **arguments)
{
    return run(&syscalls_command, arguments);
}

static int run_recorded(char **arguments)
{
    return run(&syscalls_record_command, arguments);
}

const struct command syscalls_command = {
    "syscalls",
    "[-- PROGRAM...]",
    "count and time syscalls",
    OPERANDS_PROGRAM,
    run_live,
    {&target_options, &table_options, &layout_options, &text_options}};

const struct command syscalls_record_command = {
    "syscalls record",
    "[-- PROGRAM...]",
    "count syscalls into a capture",
    OPERANDS_PROGRAM,
    run_recorded,
    {&target_options, &table_options, &layout_options, &output_options}};
