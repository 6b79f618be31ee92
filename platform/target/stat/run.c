#include "platform/target/stat/run.h"

#include <sys/socket.h>
#include <unistd.h>

#include "platform/target/clock.h"
#include "platform/target/description.h"
#include "platform/target/emit.h"
#include "platform/target/signals.h"
#include "platform/target/workload.h"

static void describe_text(enum record_kind kind, const char *text, const char *data)
{
    description_add(kind, text, data, data ? text_length(data) : 0);
}

static void describe_if_due(const struct stat_run *run)
{
    const struct stat_table *table = &run->counters.table;
    if (!run->output || !description_is_due(run->output))
        return;
    description_begin(run->output, run->target, CONTENT_COUNTS);
    for (u32 i = 0; i < table->event_count; i++) {
        const struct stat_event *event = &table->events[i];
        description_event(&run->counters.list->events[i], i, event->flags, 0);
        if (event->cgroup) {
            emitter.draft.as.event_unit.event = i;
            describe_text(RECORD_EVENT_UNIT, NULL, event->cgroup);
        }
    }
    emitter.draft.as.stat_config = (struct stat_config_record){
        table->aggregation, run->interval_ms, table->runs, table->layout.json, table->hide_zeroes};
    describe_text(RECORD_STAT_CONFIG, table->title, table->layout.separator);
    description_end(run->target);
}

/* The kernel's notices of devices, CPUs among them; they spare an idle board any polling. Without
 * them, a CPU that returns is noticed at the next interval. */
static int open_device_notices(void)
{
    enum { NETLINK_KOBJECT_UEVENT = 15 };
    static const struct {
        u16 family, padding;
        u32 pid, groups;
    } address = {.family = AF_NETLINK, .groups = 1};
    int fd = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_KOBJECT_UEVENT);
    return bind(fd, (const struct sockaddr *)&address, sizeof address) ? -1 : fd;
}

static void revive_cpus(struct stat_run *run)
{
    if (run->target->system_wide && counters_revive(&run->counters) && run->output)
        description_cpus();
}

static void print_table(struct stat_run *run)
{
    if (run->text) {
        stat_table_print(&run->counters.table, run->text);
        text_flush(run->text);
    }
}

/* Counts are totals, so a round that a slow link cannot take is made up by the next. */
static void take_round(struct stat_run *run, u64 elapsed_ns, bool final)
{
    struct output *output = run->output;
    bool recorded = output && (final || !output->congested);
    u64 now = clock_now();
    run->round.final = final;
    run->round.elapsed_ns = elapsed_ns;
    emit_advance(now);
    describe_if_due(run);
    counters_read(&run->counters, recorded);
    if (recorded) {
        emitter.draft.as.round = run->round;
        emit(RECORD_ROUND, NULL, UNTOLD);
        if (final || now + run->interval_ms * NS_PER_MS - run->flushed_ns > NS_PER_SECOND) {
            output_flush(output);
            run->flushed_ns = now;
        }
    }
    if (stat_table_fold(&run->counters.table, &run->round))
        print_table(run);
}

/* Sleeps until the deadline, seeing to the link and the CPUs. False if counting should end. */
static bool sleep_until(struct stat_run *run, u64 deadline_ns, int notices)
{
    while (clock_now() < deadline_ns) {
        struct pollfd fds[2] = {{.fd = notices, .events = POLLIN}};
        char byte;
        if (!target_wait(run->target, run->output, fds, 1, deadline_ns))
            return false;
        if (fds[0].revents) {
            while (read(notices, &byte, 1) > 0)
                continue;
            revive_cpus(run);
        }
    }
    return true;
}

/* Each deadline is a multiple of the interval from the start, so none drifts. Returns false once
 * the last interval that was asked for is printed. */
static bool count_intervals(struct stat_run *run, u64 start_ns, int notices)
{
    u64 deadline_ns = start_ns;
    u64 now = start_ns;
    for (u32 intervals = 0; !run->most_intervals || intervals < run->most_intervals; intervals++) {
        while (deadline_ns <= now)
            deadline_ns += run->interval_ms * NS_PER_MS;
        if (!sleep_until(run, deadline_ns, notices))
            return true;
        now = clock_now();
        take_round(run, now - start_ns, false);
        revive_cpus(run);
        if (run->text && run->text->failed)
            break;
    }
    return false;
}

static bool run_once(struct stat_run *run, int notices, struct error *error)
{
    struct target *target = run->target;
    struct counters *counters = &run->counters;
    u64 start_ns = clock_now();
    if (!target->starts_at_exec && !run->delay_ms)
        counters_enable(counters, true);
    if (!workload_release(error))
        return false;
    if (run->output) {
        output_start(run->output);
        output_flush(run->output);
    }
    if (run->delay_ms) {
        bool running = sleep_until(run, start_ns + run->delay_ms * NS_PER_MS, -1);
        start_ns = clock_now();
        if (running) {
            counters_enable(counters, true);
            revive_cpus(run);
        }
    }

    u64 end_ns = run->timeout_ms ? start_ns + run->timeout_ms * NS_PER_MS : NO_DEADLINE;
    if (run->interval_ms && !count_intervals(run, start_ns, notices))
        return true;
    bool timed_out = !run->interval_ms && sleep_until(run, end_ns, notices);
    if (!target->starts_at_exec || !workload_exited())
        counters_enable(counters, false);
    u64 elapsed_ns = clock_now() - start_ns;
    /* A run that was cut short would spoil the mean of the whole ones. */
    if (signals_stop_requested() && counters->table.rounds && counters->table.runs > 1)
        return true;
    if (timed_out)
        workload_terminate();
    /* Its CPU time is known only once it has ended; a program that takes long holds nothing up. */
    workload_await(start_ns + elapsed_ns + NS_PER_SECOND / 2);
    if (target->starts_at_exec)
        workload_add_times(&run->round.user_ns, &run->round.system_ns);
    take_round(run, elapsed_ns + (run->interval_ms ? 0 : run->round.elapsed_ns), true);
    return true;
}

static bool prepare_next(struct stat_run *run, struct error *error)
{
    struct target *target = run->target;
    counters_close(&run->counters);
    workload_finish();
    s32 pid = workload_prepare(target->program, error);
    if (target->starts_at_exec)
        target->threads.threads[0].tid = pid;
    return pid >= 0 && counters_open(&run->counters, error);
}

bool stat_run(struct stat_run *run, struct error *error)
{
    int notices = run->target->system_wide ? open_device_notices() : -1;
    describe_if_due(run);
    for (u32 runs = 1; run_once(run, notices, error); runs++) {
        run->round.runs_before = runs;
        if (signals_stop_requested() || (!run->forever && runs >= run->counters.table.runs) ||
            (run->output && run->output->must_stop) || (run->text && run->text->failed)) {
            print_table(run);
            return true;
        }
        if (!prepare_next(run, error))
            break;
    }
    print_table(run);
    return false;
}
