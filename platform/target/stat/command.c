/* `stat` and `stat record`: their options, and the order in which a measurement is set up. */
#include <string.h>

#include "platform/common/message.h"
#include "platform/common/table_options.h"
#include "platform/target/clock.h"
#include "platform/target/cpus.h"
#include "platform/target/description.h"
#include "platform/target/stat/run.h"
#include "platform/target/stat/started.h"
#include "platform/target/table_text.h"
#include "platform/target/workload.h"

enum { SHORTEST_MS = 10, LONGEST_MS = 0x7fffffff };

struct stat_settings {
    unsigned detail;
    const char *path; /* of the table */
    bool append;
    bool repeated;
    bool no_events;
    u32 cgroups_given;
    struct stat_run run;
};

/* Each name goes to the next event that has none yet; an empty one leaves it unconfined. */
static bool take_cgroups(struct stat_settings *settings, char *names, struct error *error)
{
    struct counters *counters = &settings->run.counters;
    u32 given = settings->cgroups_given + 1;
    for (const char *at = names; *at; at++)
        given += *at == ',';
    if (given > counters->list->count)
        return error_set(error, "give an event with -e before each cgroup");
    while (settings->cgroups_given < given) {
        size_t length = strcspn(names, ",");
        counters->described[settings->cgroups_given++].cgroup = length ? names : NULL;
        names[length] = '\0';
        names += length + 1;
    }
    return true;
}

enum { DETAILED, INTERVAL, INTERVAL_COUNT, TIMEOUT, DELAY, REPEAT, CGROUP };

static bool set_count_option(void *context, unsigned index, const char *value, struct error *error)
{
    struct stat_settings *settings = context;
    struct stat_run *run = &settings->run;
    switch (index) {
    case DETAILED:
        settings->detail++;
        return true;
    case INTERVAL:
        return option_number(value, SHORTEST_MS, LONGEST_MS, &run->interval_ms, error);
    case INTERVAL_COUNT:
        return option_number(value, 1, LONGEST_MS, &run->most_intervals, error);
    case TIMEOUT:
        return option_number(value, SHORTEST_MS, LONGEST_MS, &run->timeout_ms, error);
    case DELAY:
        return option_number(value, 0, LONGEST_MS, &run->delay_ms, error);
    case REPEAT:
        settings->repeated = true;
        return option_number(value, 0, SPREAD_MOST_VALUES, &run->counters.table.runs, error);
    case CGROUP:
        return take_cgroups(settings, (char *)value, error);
    default:
        return true;
    }
}

static const struct option_group count_options = {
    "-d, --detailed\tadd cache events; up to three times\n"
    "-I, --interval-print=MS\tprint at intervals\n"
    "--interval-count=N\tstop after N of them\n"
    "--timeout=MS\tstop, and end the program\n"
    "-D, --delay=MS\twait before counting\n"
    "-r, --repeat=N\taverage N runs; 0 runs for ever\n"
    "-G, --cgroup=LIST\tkeep earlier events to these cgroups\n"
    "-B, --big-num\n"
    "--no-big-num\n",
    set_count_option};

enum { OUTPUT, APPEND, NO_EVENTS };

static bool set_table_option(void *context, unsigned index, const char *value, struct error *error)
{
    struct stat_settings *settings = context;
    (void)error;
    if (index == OUTPUT)
        settings->path = value;
    else if (index == APPEND)
        settings->append = true;
    else
        settings->no_events = true;
    return true;
}

/* Those that `stat record` lacks. */
static const struct option_group table_options = {"-o, --output=FILE\tprint there\n"
                                                  "--append\tadd to that file\n"
                                                  "-n, --null\tcount no default events\n",
                                                  set_table_option};

static bool only_for_cpus(const struct event_list *list)
{
    u32 i = 0;
    while (i < list->count && list->events[i].cpus_only)
        i++;
    return i && i == list->count;
}

/* Settles what is measured. Returns what is wrong with the options, if anything. */
static const char *settle(struct stat_settings *settings, bool has_program)
{
    struct stat_run *run = &settings->run;
    struct target *target = run->target;
    struct stat_table *table = &run->counters.table;
    bool per_thread = table->aggregation == AGGREGATE_THREAD;
    target->system_wide |= !target->attached && (!has_program || only_for_cpus(run->counters.list));
    target->every_thread = table->hide_zeroes = per_thread && target->system_wide;
    table->intervals = run->interval_ms;
    run->forever = settings->repeated && !table->runs;
    bool repeats = run->forever || table->runs > 1;

    if (per_thread && (target->cpu_list || !(target->system_wide || target->attached)))
        return "--per-thread needs -p, -t or -a";
    if (!per_thread && table->aggregation != AGGREGATE_ALL && !target->system_wide)
        return "-A and --per-socket, -die, -cluster and -core need -a or -C";
    if (settings->cgroups_given && (per_thread || !target->system_wide))
        return "-G needs -a or -C, without --per-thread";
    if (run->most_intervals && !run->interval_ms)
        return "--interval-count needs -I";
    if (run->interval_ms && (run->timeout_ms || repeats))
        return "-I conflicts with --timeout and -r";
    return repeats && !has_program ? "-r needs a program" : NULL;
}

static bool add_default_events(struct stat_settings *settings, struct error *error)
{
    static const char *const details[] = {
        "L1-dcache-loads,L1-dcache-load-misses,LLC-loads,LLC-load-misses",
        ("L1-icache-loads,L1-icache-load-misses,dTLB-loads,dTLB-load-misses,iTLB-loads,"
         "iTLB-load-misses"),
        "L1-dcache-prefetches,L1-dcache-prefetch-misses"};
    struct counters *counters = &settings->run.counters;
    struct event_list *list = counters->list;
    if (!list->count && !settings->no_events &&
        !(events_add(list, settings->run.target->system_wide ? "cpu-clock" : "task-clock", error) &&
          events_add(list,
                     "context-switches,cpu-migrations,page-faults,cycles,instructions,branches,"
                     "branch-misses",
                     error)))
        return false;
    for (unsigned i = 0; i < settings->detail && i < LENGTH_OF(details); i++)
        if (!events_add(list, details[i], error))
            return false;
    /* A single cgroup is for every event. */
    for (u32 i = 1; settings->cgroups_given == 1 && i < list->count; i++)
        counters->described[i].cgroup = counters->described[0].cgroup;
    return true;
}

static void write_title(struct stat_settings *settings)
{
    static char title[RECORD_MOST_TEXT];
    const struct target *target = settings->run.target;
    struct text text = {.buffer = title, .capacity = sizeof title - 1};
    if (target->pid_list || target->tid_list)
        text_printf(&text, "%s id '%s", target->pid_list ? "process" : "thread",
                    target->pid_list ? target->pid_list : target->tid_list);
    else
        text_printf(&text,
                    target->cpu_list         ? "'CPU(s) %s"
                    : target->starts_at_exec ? "'"
                                             : "'system wide",
                    target->cpu_list);
    if (target->starts_at_exec)
        description_command(&text, target->program);
    text.capacity++;
    text_put(&text, '\'');
    settings->run.counters.table.title = title;
}

static bool open_counters(struct stat_run *run, struct error *error)
{
    struct target *target = run->target;
    struct counters *counters = &run->counters;
    if (target->system_wide) {
        /* Room is kept for CPUs that come online later. */
        struct cpumap online;
        cpus_online(&online);
        counters->table.topology = cpus_topology(&online);
        if (!target->cpu_list)
            cpus_present(&target->cpus);
    } else {
        target->cpus.count = 0;
        cpumap_add(&target->cpus, CPU_ANY);
        counters->flags = target->no_inherit ? 0 : ATTR_INHERIT;
        if (target->starts_at_exec && !run->delay_ms)
            counters->flags |= ATTR_ENABLE_ON_EXEC;
    }
    return counters_start(counters, target, error) && counters_open(counters, error);
}

static bool open_table(struct stat_settings *settings, struct error *error)
{
    struct text *text = settings->run.text =
        table_text_open(settings->path, settings->append, error);
    if (text && settings->path && strcmp(settings->path, "-") != 0 &&
        !settings->run.counters.table.layout.json)
        started_print(text, (u32)(clock_wall() / NS_PER_SECOND));
    return text;
}

/* `output` is NULL unless recording. */
static int measure(const struct command *command, char **arguments, struct output *output)
{
    static struct stat_settings all_settings;
    static struct target target;
    static struct event_list list;
    struct stat_settings *settings = &all_settings;
    struct stat_run *run = &settings->run;
    struct stat_table *table = &run->counters.table;
    run->target = &target;
    run->counters.list = &list;
    void *const groups[] = {run->counters.list, run->target,
                            settings,           &table->aggregation,
                            &table->layout,     output ? (void *)output : settings};
    char **program = options_parse(command, groups, arguments);
    const char *conflict = settle(settings, *program != NULL);
    if (conflict) {
        message("%s", conflict);
        return STATUS_WRONG_CALL;
    }

    struct error error;
    run->output = output;
    if (!add_default_events(settings, &error) || (output && !output_open(output, &error)) ||
        !target_resolve(run->target, program, &error) || !open_counters(run, &error) ||
        !open_table(settings, &error))
        return message_failure(&error);
    write_title(settings);
    /* Whoever reads the stream prints the table. */
    if (output && !strcmp(output->path, "-"))
        run->text = NULL;

    bool succeeded = stat_run(run, &error);
    if (output && succeeded)
        succeeded = output_close(output, &error);
    succeeded = succeeded && table_text_written(&error);
    if (!succeeded)
        message_failure(&error);
    int status = workload_finish();
    return succeeded ? status : STATUS_FAILED;
}

extern const struct command stat_command;
extern const struct command stat_record_command;

static int run_stat(char **arguments)
{
    return measure(&stat_command, arguments, NULL);
}

static int run_stat_record(char **arguments)
{
    static struct output output;
    return measure(&stat_record_command, arguments, &output);
}

const struct command stat_command = {"stat",
                                     "[PROGRAM [ARGUMENT]...]",
                                     "count events",
                                     OPERANDS_PROGRAM,
                                     run_stat,
                                     {&event_options, &target_options, &count_options,
                                      &aggregation_options, &layout_options, &table_options}};

const struct command stat_record_command = {"stat record",
                                            "[PROGRAM [ARGUMENT]...]",
                                            "count events into a capture",
                                            OPERANDS_PROGRAM,
                                            run_stat_record,
                                            {&event_options, &target_options, &count_options,
                                             &aggregation_options, &layout_options,
                                             &output_options}};
