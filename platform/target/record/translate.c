#include "platform/target/record/translate.h"

#include <unistd.h>

#include "core/ring_records.h"
#include "platform/target/description.h"
#include "platform/target/emit.h"
#include "platform/target/record/kernel_symbols.h"
#include "platform/target/record/tasks.h"
#include "platform/target/record/user_state.h"

struct sample_start {
    u64 ip;
    struct task_ids ids;
    u64 time;
    u64 rest[];
};

void translate_restate(struct translator *translator)
{
    const struct sampler *sampler = translator->sampler;
    bool new_piece = !translator->output->described_keys;
    description_begin(translator->output, sampler->places.target, CONTENT_SAMPLES);
    sampler_describe(sampler);
    description_end(sampler->places.target);
    tasks_restart(new_piece);
    kernel_symbols_restart(new_piece);
}

void translate_start(struct translator *translator)
{
    const struct sampler *sampler = translator->sampler;
    if (sampler->sampled[sampler->described].role == ROLE_WAKE_UPS)
        event_field(&sampler->events.events[sampler->described], "pid", &translator->woken_tid);
    translator->own_pid = (u32)getpid();
    translate_restate(translator);
}

static void note_lost(struct translator *translator, enum lost_cause cause, u32 cpu, u32 count)
{
    if (translator->paused || !count)
        return;
    translator->lost += count;
    emit_numbers(RECORD_LOST, cause, cpu, count);
}

void translate_dropped(struct translator *translator)
{
    note_lost(translator, LOST_ON_LINK, 0, translator->dropped);
    translator->dropped = 0;
}

/* Takes out the marks, and any part that is a guest's or the hypervisor's. */
static const u64 *read_chain(struct sample *sample, const u64 *field)
{
    static u64 chain[SAMPLE_MOST_FRAMES];
    const u64 *end = field + 1 + (u32)*field;
    u32 context = 0;
    sample->chain = chain;
    while (++field < end && sample->depth < SAMPLE_MOST_FRAMES) {
        if (*field >= PERF_CONTEXT_MAX) {
            context = (u32)*field;
        } else if (context == (u32)PERF_CONTEXT_KERNEL || context == (u32)PERF_CONTEXT_USER) {
            chain[sample->depth++] = *field;
            sample->kernel_depth += context == (u32)PERF_CONTEXT_KERNEL;
        }
    }
    return end;
}

/* Reads the fields after the id. */
static void read_fields(const struct sampler *sampler, u32 type, const u64 *field,
                        struct sample *sample, struct user_copy *copy)
{
    if (type & PERF_SAMPLE_PERIOD)
        sample->period = *field++;
    if (type & PERF_SAMPLE_CALLCHAIN)
        field = read_chain(sample, field);
    if (type & PERF_SAMPLE_RAW) {
        const u32 *size = (const u32 *)field;
        sample->raw = (const u8 *)(size + 1);
        sample->raw_size = MINIMUM(*size, SAMPLE_MOST_RAW_BYTES);
        field += (*size + sizeof *size) / sizeof *field;
    }
    if (!(type & PERF_SAMPLE_REGS_USER) || *field == PERF_SAMPLE_REGS_ABI_NONE)
        return;
    copy->word_size = *field++ == PERF_SAMPLE_REGS_ABI_32 ? 4 : 8;
    copy->registers = field;
    for (u64 mask = sampler->registers.mask; mask; mask &= mask - 1)
        field++;
    if (type & PERF_SAMPLE_STACK_USER && *field) {
        copy->stack = field + 1;
        copy->stack_size = (u32)field[1 + (u32)*field / sizeof *field];
    }
}

/* Puts in the stream all that names the sample's addresses. */
static void name_sample(const struct sampler *sampler, struct sample *sample,
                        const struct user_copy *copy)
{
    struct code_mappings code = {NULL, NULL};
    if (sample->tid != UNKNOWN_ID && sample->pid != UNKNOWN_ID)
        code = tasks_sampled(sample->pid, sample->tid, sample->mode == MODE_USER ? sample->ip : 0);
    if (sample->mode == MODE_KERNEL)
        kernel_symbols_touch(sample->ip);
    for (u32 i = 0; i < sample->depth; i++) {
        bool is_return = i && i != sample->kernel_depth;
        if (i < sample->kernel_depth)
            kernel_symbols_touch(sample->chain[i] - is_return);
        else
            mappings_touch(&code, sample->chain[i] - is_return);
    }
    /* On ARM this one follows no call, and is the first byte of its function. */
    if (sample->kernel_depth)
        kernel_symbols_touch(sample->chain[sample->kernel_depth - 1]);
    if (copy->word_size)
        user_state_filter(&sample->user, copy, &sampler->registers, &code);
}

static void take_wake_up(const struct translator *translator, const struct sample *sample)
{
    u32 tid = (u32)trace_field_value(&translator->woken_tid, sample->raw, sample->raw_size);
    const struct task *task = tasks_find(tid);
    if (task && task->away)
        emit_numbers(RECORD_SWITCH, tid, SWITCH_WOKEN, sample->cpu);
}

/* The idle task waits for nothing, and a thread's last switch is no wait. */
static bool starts_a_wait(const struct translator *translator, const struct sample *sample)
{
    return sample->tid && sample->tid != UNKNOWN_ID && sample->pid != UNKNOWN_ID &&
           sample->pid != translator->own_pid && !tasks_get(sample->pid, sample->tid)->exited;
}

static void take_sample(struct translator *translator, const struct perf_event_header *header,
                        u32 cpu)
{
    struct sampler *sampler = translator->sampler;
    const struct sample_start *start = (const void *)(header + 1);
    bool has_id = sampler->rings.merge.other_time_from_end > sizeof(u64);
    u8 index = has_id ? rings_tag(&sampler->rings, start->rest[0]) : 0;
    if (index >= sampler->events.count)
        return;
    const struct sampled_event *event = &sampler->sampled[index];
    sampler->has_samples[cpu] |= !index;
    if (translator->paused || (!index && sampler->spare_samples))
        return;

    struct user_copy copy = {0};
    struct sample sample = {.ip = start->ip,
                            .period = event->period,
                            .pid = start->ids.pid,
                            .tid = start->ids.tid,
                            .cpu = cpu,
                            .event = event->role == ROLE_SPARE ? 0 : index,
                            .mode = (u8)(header->misc & PERF_RECORD_MISC_CPUMODE_MASK)};
    read_fields(sampler, event->sample_type, start->rest + has_id, &sample, &copy);
    if (event->role == ROLE_WAKE_UPS) {
        take_wake_up(translator, &sample);
    } else if (event->role == ROLE_OFF_CPU && !starts_a_wait(translator, &sample)) {
        return;
    } else if (translator->output->congested) {
        translator->dropped++;
    } else {
        name_sample(sampler, &sample, &copy);
        emit_sample(&sample);
        translator->samples++;
        if (event->role == ROLE_OFF_CPU)
            tasks_find(sample.tid)->away = true;
    }
}

static void take_switch(const struct translator *translator, const struct perf_event_header *header,
                        u32 cpu)
{
    u32 time_at = header->size - translator->sampler->rings.merge.other_time_from_end;
    const struct task_ids *ids = (const struct task_ids *)((const u8 *)header + time_at) - 1;
    struct task *task = tasks_find(ids->tid);
    /* A thread that is not in the table may have been evicted while away. */
    if (task ? !task->away : !ids->tid || ids->tid == UNKNOWN_ID || ids->pid == translator->own_pid)
        return;
    if (!(header->misc & PERF_RECORD_MISC_SWITCH_OUT)) {
        emit_numbers(RECORD_SWITCH, ids->tid, SWITCH_IN, cpu);
        if (task)
            task->away = false;
    } else if (header->misc & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT) {
        emit_numbers(RECORD_SWITCH, ids->tid, SWITCH_PREEMPTED, cpu);
    }
}

static void take_mapping(const struct mmap_body *body, bool has_inode)
{
    tasks_map(body->ids.pid, body->ids.tid,
              &(struct new_mapping){body->start, body->size, body->offset,
                                    has_inode ? (u32)body->inode : 0,
                                    has_inode ? body->path : (const char *)&body->device});
}

static void take_throttle(struct translator *translator, const u64 *body, bool ended, u32 cpu)
{
    u8 index = rings_tag(&translator->sampler->rings, body[1]);
    if (translator->paused)
        return;
    translator->throttled = true;
    emit_numbers(RECORD_THROTTLE, index < translator->sampler->described ? index : 0, cpu, ended);
}

static void take_record(struct translator *translator, const struct perf_event_header *header)
{
    u32 cpu = rings_cpu(&translator->sampler->rings);
    const void *body = header + 1;
    const u64 *numbers = body;
    const struct comm_body *comm = body;
    const struct lost_body *lost = body;
    const struct fork_body *task = body;
    switch (header->type) {
    case PERF_RECORD_SAMPLE:
        take_sample(translator, header, cpu);
        break;
    case PERF_RECORD_MMAP:
    case PERF_RECORD_MMAP2:
        take_mapping(body, header->type == PERF_RECORD_MMAP2);
        break;
    case PERF_RECORD_COMM:
        tasks_rename(comm->ids.pid, comm->ids.tid, comm->name,
                     header->misc & PERF_RECORD_MISC_COMM_EXEC);
        break;
    case PERF_RECORD_FORK:
        tasks_fork(task->pid, task->tid, task->parent_pid, task->parent_tid);
        break;
    case PERF_RECORD_EXIT:
        tasks_exit(task->pid, task->tid);
        break;
    case PERF_RECORD_LOST:
        translator->lost_in_rings += (u32)lost->count;
        note_lost(translator, LOST_IN_RING, cpu, (u32)lost->count);
        tasks_records_lost();
        break;
    case PERF_RECORD_LOST_SAMPLES:
        note_lost(translator, LOST_IN_HARDWARE, cpu, (u32)numbers[0]);
        break;
    case PERF_RECORD_THROTTLE:
    case PERF_RECORD_UNTHROTTLE:
        take_throttle(translator, numbers, header->type == PERF_RECORD_UNTHROTTLE, cpu);
        break;
    case PERF_RECORD_SWITCH:
    case PERF_RECORD_SWITCH_CPU_WIDE:
        take_switch(translator, header, cpu);
        break;
    default:
        break;
    }
}

void translate_rings(struct translator *translator)
{
    struct rings *rings = &translator->sampler->rings;
    rings_begin(rings);
    for (const struct perf_event_header *header; (header = ring_merge_next(&rings->merge));) {
        emit_advance(rings->merge.time);
        if (description_is_due(translator->output))
            translate_restate(translator);
        take_record(translator, header);
    }
}

void translate_rest(struct translator *translator)
{
    translate_rings(translator);
    rings_add_up(&translator->sampler->rings);
    u32 lost = translator->sampler->rings.lost;
    u32 unreported = lost - translator->lost_in_rings;
    if (lost && (s32)unreported > 0)
        note_lost(translator, LOST_IN_RING, 0, unreported);
}
