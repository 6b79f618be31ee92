#include "platform/target/record/tasks.h"

#include <string.h>

#include "platform/target/emit.h"
#include "platform/target/files.h"
#include "platform/target/record/busiest.h"
#include "platform/target/record/proc_maps.h"

static struct task tasks[TASKS_MOST];
static u32 entries;    /* those ever used */
static u16 hints[256]; /* where a tid with this remainder was found last */
static u32 uses;       /* counts in twos, so as never to be 0 */

/* The tasks that one operation has in hand were used this recently. */
enum { IN_HAND = 4 };
/* An ended process that has gone unused for this long will not be sampled again. */
enum { LONG_UNUSED = 1024 };

struct task *tasks_find(u32 tid)
{
    u16 *hint = &hints[tid % LENGTH_OF(hints)];
    if (tasks[*hint].tid == tid && tasks[*hint].last_use)
        return &tasks[*hint];
    for (u32 i = 0; i < entries; i++) {
        if (tasks[i].tid == tid && tasks[i].last_use) {
            *hint = (u16)i;
            return &tasks[i];
        }
    }
    return NULL;
}

static void tell_name(struct task *task, bool exec, u8 *told)
{
    if (*task->name || (exec && !task->partial)) {
        emit_fields(task->pid, task->tid, exec);
        emit(RECORD_COMM, task->name, *told);
    }
    if (*told == UNTOLD || task->name_told != UNTOLD)
        task->name_told = TOLD;
    *told = TOLD;
}

static void tell(struct task *task)
{
    struct task *process = task->tid == task->pid ? task : tasks_find(task->pid);
    if (process && process->start_told != TOLD)
        tell_name(process, true, &process->start_told);
    /* A process goes by the name of its first thread, which may never be sampled. */
    if (process && process->name_told != TOLD)
        tell_name(process, false, &process->name_told);
    if (task->name_told != TOLD)
        tell_name(task, false, &task->name_told);
}

static void hand_over_samples(struct task *task)
{
    if (task->samples)
        busiest_add(task->name, task->samples);
    task->samples = 0;
}

static void forget(struct task *task)
{
    hand_over_samples(task);
    mappings_drop(task->tid);
    *task = (struct task){0};
}

/* Empties the entry that will be missed least, and returns it; NULL if all are in hand. */
static struct task *evict(bool needs_mappings)
{
    struct task *victim = NULL;
    u32 victim_rank = 0;
    for (struct task *task = tasks; task < tasks + entries; task++) {
        u32 age = (uses - task->last_use) / 2;
        u32 rank = age | (u32)task->exited << 31;
        if (age >= IN_HAND && rank > victim_rank && (task->has_mappings || !needs_mappings)) {
            victim = task;
            victim_rank = rank;
        }
    }
    if (victim) {
        /* It may be gone from /proc by the time that its next sample is read. */
        if (!victim->exited) {
            tell(victim);
            mappings_tell_all(victim->tid);
        }
        forget(victim);
    }
    return victim;
}

/* Taking the place of an ended process keeps the tables short, and so quick, through a build. */
static struct task *free_entry(void)
{
    for (struct task *task = tasks; task < tasks + entries; task++) {
        if (task->exited && task->lone && uses - task->last_use > 2 * LONG_UNUSED)
            forget(task);
        if (!task->last_use)
            return task;
    }
    return entries < TASKS_MOST ? &tasks[entries++] : evict(false);
}

static struct task *entry_for(u32 pid, u32 tid)
{
    struct task *task = tasks_find(tid);
    if (task && task->pid != pid)
        forget(task);
    if (!task)
        task = free_entry();
    /* Unless it turns out to be new, the host may know a process from before its eviction. */
    if (!task->last_use)
        *task = (struct task){.tid = tid, .pid = pid, .start_told = TOLD};
    task->last_use = uses = (uses + 2) | 1;
    return task;
}

static void set_name(struct task *task, const char *name)
{
    char cut[THREAD_NAME_SIZE] = {0};
    for (unsigned i = 0; i < sizeof cut - 1 && name[i]; i++)
        cut[i] = name[i];
    if (!bytes_compare(cut, task->name, sizeof cut))
        return;
    hand_over_samples(task);
    memcpy(task->name, cut, sizeof cut);
    task->name_told = UNTOLD;
}

static void add_mapping(struct task *process, const struct new_mapping *mapping)
{
    while (!mappings_add(process->pid, mapping)) {
        if (evict(true))
            continue;
        tell(process);
        mappings_condense(process->pid);
        process->partial = true;
        if (!mappings_add(process->pid, mapping))
            return;
    }
    process->has_mappings = true;
}

/* Reads all mappings, or only the one that holds `address`. False if there were none. */
static bool read_mappings(struct task *process, u32 tid, u64 address)
{
    struct file_reader reader;
    struct new_mapping mapping;
    bool any = false;
    reader_open(&reader, "/proc/%u/maps", tid);
    for (char *line; (line = reader_line(&reader)); any = true)
        if (proc_maps_parse(line, &mapping) && (!address || address - mapping.start < mapping.size))
            add_mapping(process, &mapping);
    return any;
}

static void read_name(struct task *task)
{
    char name[2 * THREAD_NAME_SIZE];
    if (!task->tid)
        set_name(task, "swapper");
    else if (file_read(name, sizeof name, "/proc/%u/comm", task->tid) > 0)
        set_name(task, name);
    task->known = true;
}

/* `tid` is a live thread, as the first may not be. */
static struct task *get_process(u32 pid, u32 tid)
{
    struct task *process = entry_for(pid, pid);
    if (!process->known) {
        process->partial = false;
        read_name(process);
        if (!read_mappings(process, tid, 0))
            process->partial = true;
    }
    return process;
}

struct task *tasks_get(u32 pid, u32 tid)
{
    struct task *process = get_process(pid, tid);
    struct task *task = tid == pid ? process : entry_for(pid, tid);
    if (!task->known) {
        read_name(task);
        /* A first thread that has exited shows no mappings. */
        if (!process->has_mappings) {
            process->known = false;
            get_process(pid, tid);
        }
    }
    return task;
}

static struct task *start_afresh(u32 pid, u32 tid)
{
    struct task *task = tasks_find(tid);
    if (task)
        forget(task);
    task = entry_for(pid, tid);
    task->known = true;
    task->lone = pid == tid;
    task->start_told = UNTOLD;
    return task;
}

/* False if the child may not have got them all. */
static bool inherit_mappings(struct task *child, const struct task *parent)
{
    while (!mappings_copy(child->pid, parent->pid))
        if (!evict(true))
            return false;
    child->has_mappings = parent->has_mappings;
    return !parent->partial;
}

void tasks_fork(u32 pid, u32 tid, u32 parent_pid, u32 parent_tid)
{
    /* Tasks outside our pid namespace all have the number 0. */
    if (tid == parent_tid || tid == parent_pid)
        return;
    struct task *parent_thread = tasks_get(parent_pid, parent_tid);
    struct task *parent = entry_for(parent_pid, parent_pid);
    struct task *task = start_afresh(pid, tid);
    parent->lone &= pid == tid;
    set_name(task, parent_thread->name);
    if ((pid != tid || inherit_mappings(task, parent)) && *task->name)
        return;
    /* What the table cannot pass on to the child, the host can. */
    tell(parent_thread);
    mappings_tell_all(parent_pid);
    emitter.draft.as.task.parent_tid = parent_tid;
    emit_numbers(RECORD_FORK, pid, tid, parent_pid);
    task->start_told = task->name_told = TOLD;
    task->known = false;
}

void tasks_rename(u32 pid, u32 tid, const char *name, bool exec)
{
    struct task *task = exec ? start_afresh(pid, tid) : tasks_get(pid, tid);
    set_name(task, name);
}

void tasks_map(u32 pid, u32 tid, const struct new_mapping *mapping)
{
    add_mapping(get_process(pid, tid), mapping);
}

/* The entry stays: the kernel samples a thread for a while after it has reported its exit. */
void tasks_exit(u32 pid, u32 tid)
{
    struct task *task = tasks_find(tid);
    if (task)
        task->exited = task->known = true;
    if (!task || task->name_told != UNTOLD || (pid == tid && task->start_told != UNTOLD))
        emit_numbers(RECORD_EXIT, pid, tid, 0);
}

void tasks_records_lost(void)
{
    for (u32 i = 0; i < entries; i++)
        tasks[i].known = tasks[i].lone = false;
}

struct code_mappings tasks_sampled(u32 pid, u32 tid, u64 user_ip)
{
    struct task *task = tasks_get(pid, tid);
    struct task *process = tid == pid ? task : tasks_find(pid);
    struct code_mappings mappings = mappings_of(pid);
    /* The host drops a process some time after the last thread that it knows has exited. */
    if (process->exited && !task->exited && !process->outlived) {
        process->outlived = true;
        for (struct code_mapping *mapping = mappings.first; mapping < mappings.end; mapping++)
            mapping->told = UNTOLD;
    }
    bool exit_untold = task->exited && task->name_told == UNTOLD;
    tell(task);
    if (exit_untold)
        emit_numbers(RECORD_EXIT, pid, tid, 0);
    if (++process->samples == ~0U)
        hand_over_samples(process);
    /* The kernel reports neither mremap nor its own gate page. */
    if (user_ip && !mappings_touch(&mappings, user_ip) && !process->searched) {
        process->searched = true;
        read_mappings(process, tid, user_ip);
        mappings = mappings_of(pid);
        mappings_touch(&mappings, user_ip);
    }
    return mappings;
}

void tasks_each_second(void)
{
    for (struct task *task = tasks; task < tasks + entries; task++) {
        task->searched = false;
        /* /proc may have been mounted since. */
        task->known &= *task->name != '\0';
    }
}

void tasks_restart(bool new_piece)
{
    for (struct task *task = tasks; task < tasks + entries; task++) {
        task->name_told = told_after_restart(task->name_told, new_piece);
        task->start_told = told_after_restart(task->start_told, new_piece);
        task->known &= !task->partial;
    }
    mappings_restart(new_piece);
}

void tasks_finish(void)
{
    for (u32 i = 0; i < entries; i++)
        hand_over_samples(&tasks[i]);
}
