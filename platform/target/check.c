/* perflet check: tries each thing that the other commands need, and explains what fails. */
#include <sys/syscall.h>
#include <unistd.h>

#include "arch/board.h"
#include "platform/common/message.h"
#include "platform/target/cpus.h"
#include "platform/target/events/explain.h"
#include "platform/target/events/trial.h"
#include "platform/target/files.h"
#include "platform/target/syscalls/tracer.h"

struct checker {
    bool all_work;
    struct error error;
    struct event_list list;
};

static bool report(struct checker *checker, const char *what, bool works)
{
    print_to(STDOUT_FILENO, works ? "%-18s ok\n" : "%-18s no: %s\n", what, checker->error.message);
    checker->all_work &= works;
    return works;
}

static bool choose(struct checker *checker, const char *name)
{
    checker->list.count = 0;
    return events_add(&checker->list, name, &checker->error);
}

static bool opens(struct checker *checker, const char *name, int pid, int cpu)
{
    struct perf_event_attr attr = {0};
    return choose(checker, name) && event_opens(&checker->list, pid, cpu, &attr, &checker->error);
}

/* Interrupts can be miswired for some CPUs only. */
static bool samples_on_each_cpu(struct checker *checker, const struct cpumap *cpus)
{
    enum { WORD_BITS = 8 * sizeof(long) };
    for (u32 i = 0; i < cpus->count; i++) {
        unsigned long mask[PERFLET_MOST_CPUS / WORD_BITS + 1] = {0};
        struct error reason;
        u32 cpu = (u32)cpus->cpus[i];
        mask[cpu / WORD_BITS] = 1UL << cpu % WORD_BITS;
        syscall(SYS_sched_setaffinity, 0L, sizeof mask, mask);
        if (choose(checker, "cycles") && !event_interrupts(&checker->list, 0, &reason))
            return error_set(&checker->error, "CPU %u: %s", cpu, reason.message);
    }
    return true;
}

/* Samples user space with these fields, which start at sample[1]. */
static bool samples(struct checker *checker, u32 fields, u64 sample[TRIAL_WORDS])
{
    struct perf_event_attr attr = {.sample_type = fields,
                                   .sample_regs_user = 1ULL << board_registers().stack_pointer,
                                   .sample_stack_user = sizeof(u64)};
    return choose(checker, "cpu-clock:u") &&
           trial_sample(&checker->list, 0, &attr, sample, &checker->error) &&
           (attr.sample_type == fields || explain(&checker->error, CAUSE_NO_STACK_COPIES));
}

static void check_samples(struct checker *checker)
{
    enum { CHAIN_LENGTH = 1, BYTES_COPIED = 5 };
    u64 sample[TRIAL_WORDS];
    if (!report(checker, "sampling", samples(checker, PERF_SAMPLE_IP, sample)))
        return;
    /* A chain has a context mark, and then at least the address itself. */
    report(checker, "call chains",
           samples(checker, PERF_SAMPLE_CALLCHAIN, sample) &&
               (sample[CHAIN_LENGTH] > 1 || explain(&checker->error, CAUSE_NO_USER_CHAINS)));
    report(checker, "stack copies",
           samples(checker, PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER, sample) &&
               ((board_registers().mask && sample[BYTES_COPIED]) ||
                explain(&checker->error, CAUSE_NO_STACK_COPIES)));
}

static bool has_kernel_symbols(struct error *error)
{
    struct file_reader symbols;
    u64 address = 0;
    if (!reader_open(&symbols, "/proc/kallsyms"))
        return explain(error, explain_has_proc() ? CAUSE_NO_KALLSYMS : CAUSE_NO_PROC);
    /* Per-CPU symbols come first, and may truly be at 0. */
    for (const char *line; !address && (line = reader_line(&symbols));)
        text_number(line, 16, &address);
    reader_close(&symbols);
    return address || explain(error, CAUSE_HIDDEN_KALLSYMS);
}

static bool traces(struct checker *checker)
{
    struct perf_event_attr attr = {.sample_period = 1, .sample_type = PERF_SAMPLE_RAW};
    checker->list.count = 0;
    return tracer_find_events(&checker->list, &checker->error) &&
           event_opens(&checker->list, 0, -1, &attr, &checker->error);
}

extern const struct command check_command;

static int run_check(char **arguments)
{
    static struct checker checker;
    struct cpumap cpus;
    options_parse(&check_command, NULL, arguments);
    cpus_online(&cpus);
    checker.all_work = true;
    bool counts = report(&checker, "counting", opens(&checker, "task-clock", 0, -1));
    if (counts) {
        report(&checker, "the kernel's side", opens(&checker, "task-clock:k", 0, -1));
        report(&checker, "whole CPUs", opens(&checker, "cpu-clock", -1, *cpus.cpus));
        check_samples(&checker);
        if (report(&checker, "hardware counting", opens(&checker, "cycles", 0, -1)))
            report(&checker, "hardware sampling", samples_on_each_cpu(&checker, &cpus));
    }
    report(&checker, "kernel symbols", has_kernel_symbols(&checker.error));
    report(&checker, "tracepoints", traces(&checker));
    return checker.all_work ? STATUS_OK : STATUS_FAILED;
}

const struct command check_command = {.name = "check",
                                      .operands_help = "",
                                      .summary = "say what works, and what to mend",
                                      .run = run_check};
