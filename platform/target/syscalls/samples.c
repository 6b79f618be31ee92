/* From the kernel's records to the tally. */
#include <string.h>

#include "core/ring_records.h"
#include "platform/target/files.h"
#include "platform/target/syscalls/tracer.h"

enum { LARGEST_ERRNO = 4095 };
/* The kernel's number -1. */
#define NO_SYSCALL (~0U)

struct syscall_sample {
    struct perf_event_header header;
    u32 pid;
    u32 tid;
    u64 time;
    u32 raw_size;
    u8 raw[]; /* then, if asked for, the ABI word */
};

static void name_thread(struct tracer *tracer, u32 tid, const char *name)
{
    struct thread_name named = {.tid = tid};
    text_copy(named.name, sizeof named.name, name);
    tracer->names[tid % TRACER_NAMED_THREADS] = named;
}

const char *tracer_thread_name(struct tracer *tracer, u32 tid)
{
    struct thread_name *known = &tracer->names[tid % TRACER_NAMED_THREADS];
    if (known->tid != tid)
        file_read(known->name, sizeof known->name, "/proc/%u/comm", tid);
    known->tid = tid;
    return known->name;
}

static u32 syscall_of(struct tracer *tracer, u32 number, unsigned word_size)
{
    u32 at = number % TRACER_CACHED_NUMBERS;
    if (tracer->numbers[at].number != number || tracer->numbers[at].word_size != word_size) {
        int position = board_syscall_find(number, word_size);
        tracer->numbers[at].number = number;
        tracer->numbers[at].word_size = word_size;
        tracer->numbers[at].syscall = position < 0 ? number | SYSCALL_UNNAMED : (u32)position;
    }
    return tracer->numbers[at].syscall;
}

static s64 field_of(const struct syscall_sample *sample, const struct trace_field *field)
{
    return trace_field_value(field, sample->raw, sample->raw_size);
}

/* Which syscall an exit ends. Exec and sigreturn leave under another number than they came with. */
static u32 syscall_ended(const struct tracer *tracer, const struct open_call *call, u32 at_exit,
                         s64 result)
{
    /* The workload's first exec, or one that has taken over its process's first thread. */
    if (tracer->before_exec || (at_exit == SYSCALL_EXECVE && !result))
        return SYSCALL_EXECVE;
    /* A new child returns 0 from a call that it never made. */
    if (!call)
        return result ? at_exit : NO_SYSCALL;
    bool may_be_stale =
        tracer->has_dropped && call->syscall != SYSCALL_EXECVE && at_exit != NO_SYSCALL;
    return may_be_stale ? at_exit : call->syscall;
}

/* As strace does, we count a call when it returns. */
static void take_exit(struct tracer *tracer, const struct syscall_sample *sample, u32 thread,
                      u32 at_exit, s64 result)
{
    const struct open_call *call = call_tally_leave(&tracer->tally, thread);
    u32 syscall = syscall_ended(tracer, call, at_exit, result);
    u64 duration = 0;
    if (syscall == NO_SYSCALL)
        return;
    if (call && call->syscall == syscall && sample->time > call->since_ns)
        duration = sample->time - call->since_ns;
    tracer->before_exec = false;

    /* A thread in another pid namespace has no id in ours. */
    u32 tid = !tracer->per_thread ? 0 : sample->tid ? sample->tid : UNKNOWN_ID;
    if (call_tally_add(&tracer->tally, tid, syscall, result < 0 && result >= -LARGEST_ERRNO,
                       duration) &&
        tid)
        tracer_thread_name(tracer, tid);
}

static void take_sample(struct tracer *tracer, const struct syscall_sample *sample)
{
    unsigned word_size = sizeof(long);
    tracer->accounted++;
    if (sample->pid == tracer->own_pid)
        return;
    if (tracer->has_word_sizes)
        word_size =
            *(const u64 *)(sample->raw + sample->raw_size) == PERF_SAMPLE_REGS_ABI_32 ? 4 : 8;
    u32 thread = (u32)field_of(sample, &tracer->thread_field);
    u32 syscall = syscall_of(tracer, (u32)field_of(sample, &tracer->number_field), word_size);

    if ((u16)field_of(sample, &tracer->type_field) == tracer->exit_type) {
        s64 result = field_of(sample, &tracer->result_field);
        take_exit(tracer, sample, thread, syscall, word_size == 4 ? (s32)result : result);
    } else if (syscall != SYSCALL_EXIT && syscall != SYSCALL_EXIT_GROUP) {
        call_tally_enter(&tracer->tally, thread, syscall, sample->time);
    }
}

void tracer_read(struct tracer *tracer)
{
    rings_begin(&tracer->rings);
    for (const struct perf_event_header *record;
         (record = ring_merge_next(&tracer->rings.merge));) {
        if (record->type == PERF_RECORD_SAMPLE) {
            take_sample(tracer, (const void *)record);
        } else if (record->type == PERF_RECORD_LOST) {
            const struct lost_body *lost = (const void *)(record + 1);
            tracer->tally.dropped += lost->count;
            tracer->accounted += lost->count;
            tracer->has_dropped = true;
        } else if (record->type == PERF_RECORD_COMM) {
            const struct comm_body *comm = (const void *)(record + 1);
            name_thread(tracer, comm->ids.tid, comm->name);
        } else if (record->type == PERF_RECORD_FORK) {
            const struct fork_body *fork = (const void *)(record + 1);
            name_thread(tracer, fork->tid, tracer_thread_name(tracer, fork->parent_tid));
        }
    }
}
