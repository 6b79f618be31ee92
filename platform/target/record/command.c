/* perflet record: the loop that empties the rings, and what happens before and after it. */
#include "platform/common/message.h"
#include "platform/target/clock.h"
#include "platform/target/emit.h"
#include "platform/target/events/explain.h"
#include "platform/target/files.h"
#include "platform/target/record/busiest.h"
#include "platform/target/record/identify.h"
#include "platform/target/record/kernel_symbols.h"
#include "platform/target/record/tasks.h"
#include "platform/target/record/translate.h"
#include "platform/target/workload.h"

extern const struct command record_command;

enum { EARLY_SILENCE_CHECKS = 20, EARLY_CHECK_NS = NS_PER_SECOND / EARLY_SILENCE_CHECKS };

static struct target target;
static struct output output;
static struct sampler sampler;
static struct translator translator;

/* Only while the events are disabled, or records still in the rings would lose their times. */
static void advance_to_now(void)
{
    if (sampler.has_clock)
        emit_advance(clock_now());
}

static void end_piece(void)
{
    translate_dropped(&translator);
    kernel_symbols_finish();
}

static u32 id_named(const char *name)
{
    u32 id = 0;
    text_decimal(name, &id);
    return id;
}

/* Now rather than at their first samples, by which time they may be gone. */
static void read_running_tasks(void)
{
    struct file_reader processes;
    struct file_reader threads;
    if (!explain_has_proc())
        message("running processes will have no names: %s", explanation(CAUSE_NO_PROC));
    for (u32 i = 0; target.attached && i < target.threads.count; i++)
        tasks_get((u32)target.threads.threads[i].pid, (u32)target.threads.threads[i].tid);
    if (target.attached)
        return;
    reader_open(&processes, "/proc");
    for (const char *name; (name = reader_name(&processes));) {
        u32 pid = id_named(name);
        if (!pid)
            continue;
        reader_open(&threads, "/proc/%u/task", pid);
        while ((name = reader_name(&threads)))
            tasks_get(pid, id_named(name));
        translate_rings(&translator);
    }
}

static void each_second(void)
{
    translate_dropped(&translator);
    output_flush(&output);
    tasks_each_second();
    kernel_symbols_each_second();
    sampler_check_silence(&sampler, true);
    if (sampler_check_cpus(&sampler))
        tasks_records_lost();
}

static void record_until_stopped(void)
{
    u64 now = clock_now();
    u64 next_second = now + NS_PER_SECOND;
    u64 resume = now + sampler.settings.delay_ms * NS_PER_MS;
    /* A short program should not be over before a silent CPU is noticed. */
    u32 early_checks = sampler.standing_by && !target.attached ? EARLY_SILENCE_CHECKS : 0;
    for (;;) {
        u64 deadline = early_checks ? MINIMUM(now + EARLY_CHECK_NS, next_second) : next_second;
        if (translator.paused)
            deadline = MINIMUM(deadline, resume);
        if (!target_wait(&target, &output, sampler.rings.polls, sampler.rings.count,
                         kernel_symbols_step() ? 0 : deadline))
            return;
        translate_rings(&translator);
        now = clock_now();
        translator.paused = now < resume;
        if (now >= next_second) {
            each_second();
            next_second = clock_now() + NS_PER_SECOND;
        }
        if (early_checks) {
            early_checks--;
            sampler_check_silence(&sampler, true);
        }
        if (output_piece_due(&output)) {
            end_piece();
            output_next_piece(&output);
            translate_restate(&translator);
        }
    }
}

static void print_summary(void)
{
    /* An interrupt that comes late puts a few samples in the kernel even when it is excluded. */
    if (kernel_symbols_trouble() && !(sampler.events.events[0].flags & ATTR_EXCLUDE_KERNEL))
        message("kernel addresses have no names: %s", kernel_symbols_trouble());
    if (translator.throttled)
        message("the kernel throttled sampling; lower the rate");
    message("%llu samples, %llu lost%s, %llu bytes in %s", translator.samples, translator.lost,
            translator.lost ? " (lower the rate, or see -m and -r)" : "", output.bytes,
            output.path);
    tasks_finish();
    busiest_print(translator.samples);
}

static bool take_priority(struct error *error)
{
    int priority = (int)sampler.settings.priority;
    return !priority || rings_take_priority(priority) ||
           error_set(error, "-r %d: not permitted; run as root, or raise ulimit -r", priority);
}

static bool start(struct error *error)
{
    if (!sampler_open(&sampler, output.armor, error) || !take_priority(error))
        return false;
    identify_start();
    advance_to_now();
    translator.paused = sampler.settings.delay_ms;
    translate_start(&translator);
    /* The kernel starts sampling a little before it reports the exec. */
    const struct threadmap_entry *first = target.threads.threads;
    if (target.starts_at_exec)
        tasks_rename((u32)first->pid, (u32)first->pid, first->name, true);
    else
        sampler_control(&sampler, CONTROL_ENABLE);
    if (!workload_release(error))
        return false;
    output_start(&output);
    output_flush(&output);
    if (!target.starts_at_exec)
        read_running_tasks();
    return true;
}

static int run(char **arguments)
{
    void *const settings[] = {&sampler.events, &sampler.settings, &target, &output, &output};
    char **program = options_parse(&record_command, settings, arguments);
    struct error error;
    sampler.places.target = &target;
    translator.sampler = &sampler;
    translator.output = &output;
    if (!output_open(&output, &error) || !target_resolve(&target, program, &error) ||
        !start(&error))
        return message_failure(&error);

    record_until_stopped();
    sampler_control(&sampler, CONTROL_DISABLE);
    translate_rest(&translator);
    advance_to_now();
    sampler_check_silence(&sampler, false);
    end_piece();
    bool whole = output_close(&output, &error);
    if (!whole)
        message_failure(&error);
    if (!sampler.settings.quiet)
        print_summary();
    int status = workload_finish();
    return whole ? status : STATUS_FAILED;
}

const struct command record_command = {
    "record",
    "[-- PROGRAM...]",
    "sample a program, processes or CPUs",
    OPERANDS_PROGRAM,
    run,
    {&event_options, &record_options, &target_options, &output_options, &output_piece_options}};
