/* Samples, and the records that give them their names, as the kernel would have written them. */
#include "platform/host/output/perf/writer.h"

enum { ROUND_BYTES = 256 << 10, PROT_READ_AND_EXEC = 1 | PERF_PROT_EXEC, MAP_IS_PRIVATE = 2 };

/* Before the first sample the id block is zeroes, which read the same with and without a CPU; perf
 * takes records with no time in the order that they come. */
static void end_with_id(struct perf_writer *writer, u64 pid, u64 tid, u64 cpu)
{
    byte_array *bytes = &writer->pending;
    perf_pad(writer);
    if (writer->started) {
        put_u32(bytes, pid);
        put_u32(bytes, tid);
        put_u64(bytes, writer->time);
        if (writer->has_cpu)
            put_u64(bytes, (u32)cpu == UNKNOWN_ID ? 0 : cpu);
        put_u64(bytes, perf_event_id(0));
    } else {
        put_zeroes(bytes, 4 * sizeof(u64));
    }
    perf_end(writer);
    if (writer->started && bytes->count >= ROUND_BYTES)
        perf_flush(writer);
}

static void write_comm(struct perf_writer *writer, const struct record *record)
{
    const struct comm_record *comm = &record->as.comm;
    perf_begin(writer, PERF_RECORD_COMM, comm->exec ? PERF_RECORD_MISC_COMM_EXEC : 0);
    put_u32(&writer->pending, comm->pid);
    put_u32(&writer->pending, comm->tid);
    put_string(&writer->pending, record->text);
    end_with_id(writer, comm->pid, comm->tid, 0);
}

static void write_task(struct perf_writer *writer, const struct record *record)
{
    const struct task_record *task = &record->as.task;
    perf_begin(writer, record->kind == RECORD_FORK ? PERF_RECORD_FORK : PERF_RECORD_EXIT,
               task->parent_pid == UNKNOWN_ID ? PERF_RECORD_MISC_FORK_EXEC : 0);
    put_u32(&writer->pending, task->pid);
    put_u32(&writer->pending, task->parent_pid);
    put_u32(&writer->pending, task->tid);
    put_u32(&writer->pending, task->parent_tid);
    put_u64(&writer->pending, record->time);
    end_with_id(writer, task->pid, task->tid, 0);
}

/* For a kernel with no build-id perf would use the host's own symbols, so it gets a false one. */
static void put_build_id(byte_array *bytes, const struct record *record, bool stand_in)
{
    static const u8 unknown[] = "no build-id";
    u32 size = stand_in ? sizeof unknown : MINIMUM(record->data_size, PERF_BUILD_ID_SIZE);
    put_u32(bytes, size);
    put_bytes(bytes, stand_in ? unknown : record->data, size);
    put_zeroes(bytes, PERF_BUILD_ID_SIZE - size);
}

static void put_map_name(byte_array *bytes, const struct record *record)
{
    bool bare_module = record->as.map.kind == MAP_OF_MODULE && !strchr("/[", record->text[0]);
    if (record->as.map.kind == MAP_OF_KERNEL)
        put_bytes(bytes, PERF_KERNEL_NAME, strlen(PERF_KERNEL_NAME));
    put_bytes(bytes, "[", bare_module);
    put_bytes(bytes, record->text, strlen(record->text));
    put_string(bytes, bare_module ? "]" : "");
}

static void write_map(struct perf_writer *writer, const struct record *record)
{
    const struct map_record *map = &record->as.map;
    byte_array *bytes = &writer->pending;
    bool kernel = map->kind == MAP_OF_KERNEL;
    bool identified = map->identity == IDENTITY_BUILD_ID;
    u64 pid = map->kind == MAP_OF_PROCESS ? map->pid : UNKNOWN_ID;
    perf_begin(writer, PERF_RECORD_MMAP2,
               (map->kind == MAP_OF_PROCESS ? MODE_USER : MODE_KERNEL) |
                   (identified || kernel ? PERF_RECORD_MISC_MMAP_BUILD_ID : 0));
    put_u32(bytes, pid);
    put_u32(bytes, pid);
    put_u64(bytes, map->start);
    put_u64(bytes, kernel && !map->size ? ~map->start : map->size);
    put_u64(bytes, kernel && *record->text ? map->start : map->offset);
    if (identified || kernel)
        put_build_id(bytes, record, !identified);
    else
        put_zeroes(bytes, 4 + PERF_BUILD_ID_SIZE);
    put_u32(bytes, PROT_READ_AND_EXEC);
    put_u32(bytes, MAP_IS_PRIVATE);
    put_map_name(bytes, record);
    end_with_id(writer, pid, pid, 0);
    writer->has_kernel |= kernel;
}

static void write_lost(struct perf_writer *writer, const struct lost_record *lost)
{
    bool in_hardware = lost->cause == LOST_IN_HARDWARE;
    perf_begin(writer, in_hardware ? PERF_RECORD_LOST_SAMPLES : PERF_RECORD_LOST, 0);
    if (!in_hardware)
        put_u64(&writer->pending, perf_event_id(0));
    put_u64(&writer->pending, lost->count);
    end_with_id(writer, 0, 0, lost->cpu);
}

static void write_throttle(struct perf_writer *writer, const struct record *record)
{
    const struct throttle_record *throttle = &record->as.throttle;
    perf_begin(writer, throttle->ended ? PERF_RECORD_UNTHROTTLE : PERF_RECORD_THROTTLE, 0);
    put_u64(&writer->pending, record->time);
    put_u64(&writer->pending, perf_event_id(throttle->event));
    put_u64(&writer->pending, perf_event_id(throttle->event));
    end_with_id(writer, 0, 0, throttle->cpu);
}

void perf_write_record(struct perf_writer *writer, const struct capture *capture,
                       const struct record *record)
{
    /* perf sorts by time, and must keep our order. */
    writer->time = MAXIMUM(writer->time, record->time);
    if (capture->machine.content == CONTENT_COUNTS)
        perf_write_count_record(writer, record);
    else if (record->kind == RECORD_COMM)
        write_comm(writer, record);
    else if (record->kind == RECORD_FORK || record->kind == RECORD_EXIT)
        write_task(writer, record);
    else if (record->kind == RECORD_MAP)
        write_map(writer, record);
    else if (record->kind == RECORD_LOST)
        write_lost(writer, &record->as.lost);
    else if (record->kind == RECORD_THROTTLE)
        write_throttle(writer, record);
}

/* As perf's own unwinder does, an unwound return address is moved back into its call. */
static void put_chain(byte_array *bytes, const struct sample *sample, bool unwound)
{
    bool guest = sample->mode >= MODE_GUEST_KERNEL;
    u32 user_depth = sample->depth - sample->kernel_depth;
    put_u64(bytes, sample->depth + !!sample->kernel_depth + !!user_depth);
    if (sample->kernel_depth)
        put_u64(bytes, guest ? PERF_CONTEXT_GUEST_KERNEL : PERF_CONTEXT_KERNEL);
    for (u32 i = 0; i < sample->kernel_depth; i++)
        put_u64(bytes, sample->chain[i]);
    if (user_depth)
        put_u64(bytes, guest ? PERF_CONTEXT_GUEST_USER : PERF_CONTEXT_USER);
    for (u32 i = 0; i < user_depth; i++)
        put_u64(bytes, sample->chain[sample->kernel_depth + i] - (unwound && i));
}

void perf_write_sample(struct perf_writer *writer, const struct profile_sample *sample)
{
    const struct event *event = &writer->profile->events.items[sample->event];
    const struct sample *recorded = sample->recorded;
    byte_array *bytes = &writer->pending;
    if (!writer->has_kernel && recorded->kernel_depth)
        write_map(writer, &(struct record){.text = "", .as.map.kind = MAP_OF_KERNEL});
    if (!writer->started)
        writer->has_cpu = sample->cpu != UNKNOWN_ID;
    if (!writer->started || bytes->count >= ROUND_BYTES)
        perf_flush(writer);
    u64 type = perf_sample_type(writer, event);
    writer->time = MAXIMUM(writer->time, sample->time);
    perf_begin(writer, PERF_RECORD_SAMPLE, recorded->mode);
    put_u64(bytes, perf_event_id(sample->event));
    put_u64(bytes, recorded->ip);
    put_u32(bytes, sample->pid);
    put_u32(bytes, sample->tid);
    put_u64(bytes, sample->time);
    if (type & PERF_SAMPLE_CPU)
        put_u64(bytes, sample->cpu);
    put_u64(bytes, sample->period);
    if (type & PERF_SAMPLE_CALLCHAIN)
        put_chain(bytes, recorded, event->as.flags & (EVENT_STACKS | EVENT_UNWOUND));
    if (type & PERF_SAMPLE_RAW) {
        put_u32(bytes, (recorded->raw_size + 3) / 8 * 8 + 4);
        put_bytes(bytes, recorded->raw, recorded->raw_size);
    }
    perf_end(writer);
}
