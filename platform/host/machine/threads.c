#include "platform/host/machine/threads.h"

#include "core/text.h"
#include "platform/host/base/names.h"

enum { ENDED_LONG_AGO = THREADS_KEPT_AFTER_EXIT + 1 };

static void leave_space(struct thread *thread)
{
    if (thread->space && !--thread->space->users) {
        space_reset(thread->space, NULL);
        free(thread->space);
    }
}

static struct thread *find(const struct threads *threads, u32 tid)
{
    u32 number = table_get(&threads->by_tid, tid);
    return number ? threads->all.items[number - 1] : NULL;
}

/* A new thread, in place of any that had its tid. */
static struct thread *start(struct threads *threads, u32 pid, u32 tid)
{
    struct address_space *space = NULL;
    if (pid != tid) {
        struct thread *leader = find(threads, pid);
        space = (leader ? leader : start(threads, pid, pid))->space;
    } else {
        space = memory_new(1, sizeof *space);
        space_reset(space, NULL);
    }
    space->users++;

    u32 *number = table_slot(&threads->by_tid, tid);
    if (!*number) {
        *ARRAY_PUSH(threads->all) = memory_new(1, sizeof(struct thread));
        *number = (u32)threads->all.count;
    }
    struct thread *thread = threads->all.items[*number - 1];
    char name[16];
    leave_space(thread);
    *thread = (struct thread){.pid = pid, .tid = tid};
    thread->comm = name_intern(tid ? text_format(name, sizeof name, ":%d", (s32)tid) : "swapper");
    thread->space = space;
    return thread;
}

struct thread *threads_get(struct threads *threads, u32 pid, u32 tid)
{
    struct thread *thread = threads->latest;
    if (!thread || thread->tid != tid)
        thread = find(threads, tid);
    /* The kernel gives -1 for the pid of a thread that is all but gone. */
    if (!thread || (thread->pid != pid && pid != UNKNOWN_ID && tid != UNKNOWN_ID))
        thread = start(threads, pid, tid);
    return threads->latest = thread;
}

void threads_fork(struct threads *threads, const struct task_record *fork)
{
    const struct thread *parent = find(threads, (u32)fork->parent_tid);
    struct thread *child = start(threads, (u32)fork->pid, (u32)fork->tid);
    if (!parent || parent == child)
        return;
    if (parent->comm[0] != ':')
        child->comm = parent->comm;
    if (child->pid == child->tid && parent->pid == fork->parent_pid)
        space_reset(child->space, parent->space);
}

static void forget(struct threads *threads, struct thread *thread)
{
    u32 number = table_get(&threads->by_tid, thread->tid);
    struct thread *last = threads->all.items[--threads->all.count];
    threads->all.items[number - 1] = last;
    *table_slot(&threads->by_tid, last->tid) = number;
    table_remove(&threads->by_tid, thread->tid);
    threads->latest = NULL;
    leave_space(thread);
    free(thread);
}

/* A main thread that ended before the others holds their space, and goes with the last of them. */
static void retire(struct threads *threads, struct thread *thread)
{
    struct thread *leader = find(threads, thread->pid);
    thread->ended_at = ENDED_LONG_AGO;
    if (thread != leader)
        forget(threads, thread);
    if (leader && leader->ended_at == ENDED_LONG_AGO && leader->space->users == 1)
        forget(threads, leader);
}

void threads_exit(struct threads *threads, u32 tid)
{
    u32 at = threads->next_ended++ % THREADS_KEPT_AFTER_EXIT;
    struct thread *oldest = find(threads, threads->ended[at]);
    if (oldest && oldest->ended_at == at + 1)
        retire(threads, oldest);
    struct thread *thread = find(threads, tid);
    threads->ended[at] = tid;
    if (thread)
        thread->ended_at = at + 1;
}

void threads_free(struct threads *threads)
{
    for (size_t i = 0; i < threads->all.count; i++) {
        leave_space(threads->all.items[i]);
        free(threads->all.items[i]);
    }
    free(threads->all.items);
    table_free(&threads->by_tid);
}
