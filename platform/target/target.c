#include "platform/target/target.h"

#include <string.h>

#include "platform/target/clock.h"
#include "platform/target/cpus.h"
#include "platform/target/files.h"
#include "platform/target/output/output.h"
#include "platform/target/signals.h"
#include "platform/target/workload.h"

enum { OPTION_ALL, OPTION_CPU, OPTION_PID, OPTION_TID, OPTION_NO_INHERIT };
enum { LARGEST_ID = 1 << 30 };

/* Takes the next id of a list such as "12,34". 0 at the end, and at anything that is no id. */
static s32 next_id(const char **list)
{
    u32 id;
    const char *end = *list ? text_decimal(*list, &id) : NULL;
    if (!end || !id || id > LARGEST_ID)
        return 0;
    *list = end + (*end == ',');
    return (s32)id;
}

static bool set_option(void *settings, unsigned index, const char *value, struct error *error)
{
    struct target *target = settings;
    const char **list = index == OPTION_CPU   ? &target->cpu_list
                        : index == OPTION_PID ? &target->pid_list
                                              : &target->tid_list;
    if (index == OPTION_NO_INHERIT) {
        target->no_inherit = true;
    } else if (index == OPTION_ALL) {
        target->system_wide = true;
    } else if (*list) {
        return error_set(error, "give one list, with commas");
    } else if (index == OPTION_CPU) {
        target->system_wide = true;
        *list = value;
        if (!cpumap_parse(&target->cpus, value))
            return error_set(error, "give CPUs below %d, such as 0,2-3", PERFLET_MOST_CPUS);
    } else {
        target->attached = true;
        *list = value;
        do {
            if (!next_id(&value))
                return error_set(error, "give ids such as 12,34");
        } while (*value);
    }
    return !(target->system_wide && target->attached) ||
           error_set(error, "-p and -t conflict with -a and -C");
}

const struct option_group target_options = {"-a, --all-cpus\tevery CPU\n"
                                            "-C, --cpu=LIST\tthese CPUs\n"
                                            "-p, --pid=LIST\trunning processes\n"
                                            "-t, --tid=LIST\trunning threads\n"
                                            "-i, --no-inherit\tleave out new children\n",
                                            set_option};

/* What /proc/ID/status says of a thread. */
struct status {
    char text[2048];
};

/* What follows the label, or "". The kernel escapes a newline in the name. */
static const char *status_field(const struct status *status, const char *label)
{
    const char *rest = text_past(status->text, label);
    return rest ? rest : "";
}

static void status_read(struct status *status, s32 tid)
{
    file_read(status->text, sizeof status->text, "/proc/%d/status", tid);
}

static bool add_thread(struct target *target, s32 tid, struct error *error)
{
    struct status status;
    char name[THREAD_NAME_SIZE + 1];
    if (threadmap_find(&target->threads, tid) >= 0)
        return true;
    status_read(&status, tid);
    const char *process = status_field(&status, "\nTgid:\t");
    s32 pid = next_id(&process);
    file_read(name, sizeof name, "/proc/%d/comm", tid);
    return threadmap_add(&target->threads, pid ? pid : tid, tid, name) ||
           error_set(error, "more than %d threads; choose some with -t, or use -a",
                     PERFLET_MOST_THREADS);
}

static bool add_process(struct target *target, s32 pid, struct error *error)
{
    struct file_reader tasks;
    if (!reader_open(&tasks, "/proc/%d/task", pid))
        return target->every_thread ||
               error_set(error, "cannot list the threads of %d; mount /proc, or use -t", pid);
    for (const char *name; (name = reader_name(&tasks));)
        if (!add_thread(target, next_id(&name), error))
            return false;
    return true;
}

static bool add_listed(struct target *target, const char *list, bool processes, struct error *error)
{
    for (s32 id; (id = next_id(&list));) {
        if (!task_exists(id))
            return error_set(error, "no %s %d is running", processes ? "process" : "thread", id);
        if (!(processes ? add_process : add_thread)(target, id, error))
            return false;
    }
    return true;
}

static bool add_every_thread(struct target *target, struct error *error)
{
    struct file_reader processes;
    reader_open(&processes, "/proc");
    for (const char *name; (name = reader_name(&processes));) {
        s32 pid = next_id(&name);
        if (pid && !add_process(target, pid, error))
            return false;
    }
    return target->threads.count || error_set(error, "cannot list threads; mount /proc");
}

static bool choose_cpus(struct target *target, struct error *error)
{
    struct cpumap online;
    if (!cpus_online(target->cpu_list ? &online : &target->cpus))
        return error_set(error, "more than %d CPUs; rebuild with a larger PERFLET_MOST_CPUS",
                         PERFLET_MOST_CPUS);
    for (u32 i = 0; target->cpu_list && i < target->cpus.count; i++)
        if (cpumap_find(&online, target->cpus.cpus[i]) < 0)
            return error_set(error, "-C %s: CPU %d is offline or absent", target->cpu_list,
                             target->cpus.cpus[i]);
    return true;
}

bool target_resolve(struct target *target, char **program, struct error *error)
{
    target->program = *program ? program : NULL;
    target->attached |= target->every_thread;
    target->system_wide = !target->attached && (target->system_wide || !*program);
    target->starts_at_exec = !target->attached && !target->system_wide;
    if (!choose_cpus(target, error) || !add_listed(target, target->pid_list, true, error) ||
        !add_listed(target, target->tid_list, false, error) ||
        (target->every_thread && !add_every_thread(target, error)))
        return false;

    signals_catch();
    s32 pid = *program ? workload_prepare(program, error) : 0;
    if (pid < 0)
        return false;
    if (*program && target->starts_at_exec) {
        const char *slash = strrchr(*program, '/');
        threadmap_add(&target->threads, pid, pid, slash ? slash + 1 : *program);
    } else if (target->system_wide) {
        threadmap_add(&target->threads, THREAD_ANY, THREAD_ANY, "");
    }
    return true;
}

/* A zombie has ended, but a process outlives its first thread while it has others. */
static bool any_running(const char *list, bool processes)
{
    for (s32 id; (id = next_id(&list));) {
        struct status status;
        status_read(&status, id);
        const char *threads = status_field(&status, "\nThreads:\t");
        if (*status_field(&status, "\nState:\t") == 'Z' ? processes && next_id(&threads) > 1
                                                        : task_exists(id))
            return true;
    }
    return false;
}

static bool wait_for(struct target *target, struct pollfd *fds, unsigned count, u64 deadline_ns)
{
    /* Nothing announces the end of a process that is not our child. */
    bool watching = !target->program && (target->pid_list || target->tid_list);
    if (signals_stop_requested() || (target->program && workload_exited()))
        return false;
    u64 now = clock_now();
    u64 timeout = deadline_ns > now ? deadline_ns - now : 0;
    signals_wait(fds, count, (u32)MINIMUM(timeout, watching ? NS_PER_SECOND : ~0U));
    if (watching && (now = clock_now()) - target->checked_ns >= NS_PER_SECOND / 10) {
        target->checked_ns = now;
        if (!any_running(target->pid_list, true) && !any_running(target->tid_list, false))
            return false;
    }
    return !signals_stop_requested() && !(target->program && workload_exited());
}

bool target_wait(struct target *target, struct output *output, struct pollfd *fds, unsigned count,
                 u64 deadline_ns)
{
    struct pollfd *link = &fds[count];
    *link = output ? output->waiting : (struct pollfd){.fd = -1};
    if ((output && output->must_stop) || !wait_for(target, fds, count + 1, deadline_ns))
        return false;
    if (output && link->revents)
        output_send(output);
    return true;
}
