/* perflet syscalls, and perflet syscalls record. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "core/syscalls/print.h"
#include "platform/common/message.h"
#include "platform/common/table_options.h"
#include "platform/target/description.h"
#include "platform/target/signals.h"
#include "platform/target/syscalls/tracer.h"
#include "platform/target/workload.h"

extern const struct command syscalls_command;
extern const struct command syscalls_record_command;

enum { OPTION_INTERVAL, OPTION_PER_THREAD };
enum { SHORTEST_INTERVAL_MS = 10 };

struct session {
    bool recording;
    int table_fd;
    u32 interval_ms;
    u64 start_ns;
    struct text text;
    struct syscall_printer printer;
    char buffer[4096];
    struct target target;
    struct tracer tracer;
    struct output output;
};

static bool set_option(void *settings, unsigned index, const char *value, struct error *error)
{
    struct session *session = settings;
    if (index == OPTION_INTERVAL)
        return option_number(value, SHORTEST_INTERVAL_MS, ~0U, &session->interval_ms, error);
    session->tracer.per_thread = true;
    return true;
}

static const struct option_group table_options = {
    "-I, --interval-print=MS\ta table for each interval\n"
    "--per-thread\trows for each thread\n",
    set_option};

static bool set_path(void *output, unsigned index, const char *value, struct error *error)
{
    (void)index;
    (void)error;
    ((struct output *)output)->path = value;
    return true;
}

static const struct option_group text_options = {"-o, --output=FILE\tthe table goes here\n",
                                                 set_path};

static void put(struct session *session, const struct record *record)
{
    syscall_print(&session->printer, record);
    if (session->recording)
        stream_write(&session->output.stream, record);
}

static void put_table(struct session *session, bool final)
{
    struct tally *tally = &session->tracer.tally;
    struct record record;
    u64 now = clock_now();
    u64 elapsed = now - session->start_ns;
    const struct tally_row *end = tally->rows + tally_take_rows(tally);
    u32 named = 0;
    for (const struct tally_row *row = tally->rows; row < end; row++) {
        char name[SYSCALL_NAME_SIZE];
        if (row->tid != named) {
            named = row->tid;
            record = (struct record){.kind = RECORD_COMM,
                                     .time = now,
                                     .as.comm.tid = named,
                                     .text = tracer_thread_name(&session->tracer, named)};
            put(session, &record);
        }
        if (row->syscall & SYSCALL_UNNAMED)
            text_format(name, sizeof name, "syscall_%u", row->syscall ^ SYSCALL_UNNAMED);
        else
            board_syscall_name((int)row->syscall, name);
        record = (struct record){.kind = RECORD_SYSCALL,
                                 .time = now,
                                 .text = name,
                                 .as.syscall = {row->tid, row->syscall, row->calls, row->errors,
                                                row->total_ns, row->longest_ns,
                                                session->interval_ms ? elapsed : 0}};
        put(session, &record);
    }
    record = (struct record){.kind = RECORD_LOST, .time = now, .as.lost.count = tally->dropped};
    if (tally->dropped)
        put(session, &record);
    tally->dropped = 0;
    record = (struct record){
        .kind = RECORD_ROUND, .time = now, .as.round = {.final = final, .elapsed_ns = elapsed}};
    put(session, &record);
    text_flush(&session->text);
    if (session->recording)
        output_flush(&session->output);
}

static bool wait_for_events(struct session *session, u64 deadline)
{
    struct rings *rings = &session->tracer.rings;
    struct pollfd *link = &rings->polls[rings->count];
    *link = session->output.waiting;
    if (session->output.must_stop ||
        !target_wait(&session->target, rings->polls, rings->count + session->recording, deadline))
        return false;
    if (link->revents)
        output_send(&session->output);
    return true;
}

static void trace_until_stopped(struct session *session)
{
    u64 interval = session->interval_ms * NS_PER_MS;
    u64 next_table = interval ? session->start_ns + interval : NO_DEADLINE;
    u64 next_second = session->start_ns + NS_PER_SECOND;
    while (wait_for_events(session, MINIMUM(next_table, next_second))) {
        tracer_read(&session->tracer);
        u64 now = clock_now();
        if (now >= next_table)
            put_table(session, false);
        while (now >= next_table)
            next_table += interval;
        if (now >= next_second) {
            next_second = now + NS_PER_SECOND;
            tracer_follow_cpus(&session->tracer, &session->target);
        }
    }
    tracer_finish(&session->tracer);
}

static bool open_table(struct session *session, struct error *error)
{
    const char *path = session->recording ? NULL : session->output.path;
    session->table_fd = STDERR_FILENO;
    if (path)
        session->table_fd = !strcmp(path, "-")
                                ? STDOUT_FILENO
                                : open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    session->text = (struct text){session->buffer,     sizeof session->buffer, 0,
                                  write_to_descriptor, &session->table_fd,     false};
    session->printer.row.text = &session->text;
    return session->table_fd >= 0 || error_set(error, "cannot write %s: %s", path, strerror(errno));
}

static int run(const struct command *command, char **arguments)
{
    static struct session session;
    struct output *output = &session.output;
    void *const settings[] = {&session.target, &session, &session.printer.row.layout, output};
    char **program = options_parse(command, settings, arguments);
    struct error error;
    session.recording = command == &syscalls_record_command;
    if ((session.recording && !output_open(output, &error)) ||
        target_resolve(&session.target, program, &error) ||
        !tracer_open(&session.tracer, &session.target, &error) || !open_table(&session, &error))
        return message_failure(&error);
    session.start_ns = clock_now();
    if (!workload_release(&error))
        return message_failure(&error);
    if (session.recording) {
        description_begin(output, &session.target, CONTENT_SYSCALLS);
        description_end(&output->stream, &session.target);
        output_start(output);
    }

    trace_until_stopped(&session);
    put_table(&session, true);
    put(&session, &(struct record){.kind = RECORD_END, .time = clock_now()});
    bool whole = session.recording
                     ? output_close(output, &error)
                     : !session.text.failed || error_set(&error, "cannot write the table");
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
    "count and time system calls",
    OPERANDS_PROGRAM,
    run_live,
    {&target_options, &table_options, &layout_options, &text_options}};

const struct command syscalls_record_command = {
    "syscalls record",
    "[-- PROGRAM...]",
    "also keep them for 'stat report'",
    OPERANDS_PROGRAM,
    run_recorded,
    {&target_options, &table_options, &layout_options, &output_options}};
