/* The kernel's records of tasks, switches, losses and throttling. */
#include "platform/host/input/perf/reader.h"

enum { MISC_FILTERED_BY_BPF = 1 << 15, RECORD_CALLCHAIN_DEFERRED = 22 };

static void take_comm(struct raw_record *raw, struct record *record)
{
    record->kind = RECORD_COMM;
    record->as.comm.pid = cursor_u32(&raw->body);
    record->as.comm.tid = cursor_u32(&raw->body);
    record->as.comm.exec = !!(raw->misc & PERF_RECORD_MISC_COMM_EXEC);
    record->text = cursor_string(&raw->body);
}

static void take_task(struct raw_record *raw, struct record *record)
{
    struct task_record *task = &record->as.task;
    record->kind = raw->type == PERF_RECORD_FORK ? RECORD_FORK : RECORD_EXIT;
    task->pid = cursor_u32(&raw->body);
    task->parent_pid = cursor_u32(&raw->body);
    task->tid = cursor_u32(&raw->body);
    task->parent_tid = cursor_u32(&raw->body);
    /* perf made it up for a process that was already running, and shares nothing with its parent.
     */
    if (raw->misc & PERF_RECORD_MISC_FORK_EXEC && task->pid != task->parent_pid)
        task->parent_pid = task->parent_tid = UNKNOWN_ID;
}

static void take_switch(const struct raw_record *raw, const struct sample_id *id,
                        struct record *record)
{
    enum switch_kind kind = SWITCH_IN;
    if (raw->misc & PERF_RECORD_MISC_SWITCH_OUT)
        kind = raw->misc & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT ? SWITCH_PREEMPTED : SWITCH_BLOCKED;
    record->kind = RECORD_SWITCH;
    record->as.context_switch = (struct switch_record){id->tid, kind, id->cpu};
}

static void take_throttle(const struct perf_reader *reader, struct raw_record *raw, u32 cpu,
                          struct record *record)
{
    record->kind = RECORD_THROTTLE;
    record->time = cursor_u64(&raw->body);
    const struct perf_event *event = perf_event_of(reader, cursor_u64(&raw->body));
    record->as.throttle = (struct throttle_record){event ? (u64)(event - reader->events.items) : 0,
                                                   cpu, raw->type == PERF_RECORD_UNTHROTTLE};
}

/* With no time, it is a counter's own total, which perf reads at the end. */
static bool take_lost_samples(struct perf_reader *reader, struct raw_record *raw,
                              const struct sample_id *id, struct record *record)
{
    u64 count = cursor_u64(&raw->body);
    if (raw->misc & MISC_FILTERED_BY_BPF)
        return false;
    if (!id->time && id->event->attr.read_format & PERF_FORMAT_LOST) {
        reader->lost_by_counters += count;
        return false;
    }
    record->kind = RECORD_LOST;
    record->as.lost = (struct lost_record){LOST_IN_HARDWARE, id->cpu, count};
    return true;
}

/* False if there is nothing more to add. */
static bool take(struct perf_reader *reader, struct raw_record *raw, const struct sample_id *id,
                 struct record *record)
{
    switch (raw->type) {
    case PERF_RECORD_MMAP:
    case PERF_RECORD_MMAP2:
        perf_read_mapping(reader, raw, id->time);
        return false;
    case PERF_RECORD_KSYMBOL:
        perf_read_kernel_symbol(reader, &raw->body, id->time);
        return false;
    case PERF_RECORD_COMM:
        take_comm(raw, record);
        return true;
    case PERF_RECORD_FORK:
    case PERF_RECORD_EXIT:
        take_task(raw, record);
        return true;
    case PERF_RECORD_SWITCH:
    case PERF_RECORD_SWITCH_CPU_WIDE:
        take_switch(raw, id, record);
        return true;
    case PERF_RECORD_THROTTLE:
    case PERF_RECORD_UNTHROTTLE:
        take_throttle(reader, raw, id->cpu, record);
        return true;
    case PERF_RECORD_LOST:
        cursor_u64(&raw->body);
        record->kind = RECORD_LOST;
        record->as.lost = (struct lost_record){LOST_IN_RING, id->cpu, cursor_u64(&raw->body)};
        reader->lost_in_rings += record->as.lost.count;
        return true;
    case PERF_RECORD_LOST_SAMPLES:
        return take_lost_samples(reader, raw, id, record);
    default:
        if (raw->type > RECORD_CALLCHAIN_DEFERRED)
            perf_skipped(reader, "records of unknown kinds");
        return false;
    }
}

/* As in perf, a thread's first name also serves for its samples before that: old versions did not
 * name the workload until its exec was nearly done. */
static void name_from_the_start(struct perf_reader *reader, const struct record *record)
{
    bool is_comm = record->kind == RECORD_COMM;
    u32 *named =
        table_slot(&reader->named_threads, is_comm ? record->as.comm.tid : record->as.task.tid);
    if (!*named && is_comm && record->time > reader->last_time) {
        struct record earlier = *record;
        earlier.time = reader->last_time;
        earlier.repeat = true;
        earlier.as.comm.exec = false;
        order_add(reader->order, &earlier);
    }
    *named = true;
}

void perf_read_task_record(struct perf_reader *reader, struct raw_record *raw)
{
    struct sample_id id = perf_read_sample_id(reader, &raw->body);
    struct record record = {.time = id.time};
    if (!take(reader, raw, &id, &record) || raw->body.failed)
        return;
    if (record.kind == RECORD_COMM || record.kind == RECORD_FORK)
        name_from_the_start(reader, &record);
    order_add(reader->order, &record);
}
