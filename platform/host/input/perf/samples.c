/* The kernel's sample records, and the id block that ends its other records. */
#include "arch/host.h"
#include "platform/host/input/perf/reader.h"

enum { BRANCH_SIZE = 24 };
#define CONTEXT_USER_DEFERRED (0ULL - 640)

static u32 count_bits(u64 bits)
{
    return (u32)__builtin_popcountll(bits);
}

static u64 take_if(struct cursor *body, u64 present)
{
    return present ? cursor_u64(body) : 0;
}

/* All events of a file have their id in the same place. */
static struct perf_event *event_of_sample(const struct perf_reader *reader, struct cursor body)
{
    u64 type = reader->events.items[0].attr.sample_type;
    u64 before_id = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR;
    if (reader->events.count == 1 || !(type & (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_ID)))
        return reader->events.items;
    if (!(type & PERF_SAMPLE_IDENTIFIER))
        cursor_take(&body, count_bits(type & before_id), sizeof(u64));
    return perf_event_of(reader, cursor_u64(&body));
}

struct sample_id perf_read_sample_id(const struct perf_reader *reader, const struct cursor *body)
{
    struct sample_id id = {.event = reader->events.items, .tid = UNKNOWN_ID, .cpu = UNKNOWN_ID};
    if (!(id.event->attr.flags & ATTR_SAMPLE_ID_ALL) || body->left < sizeof(u64))
        return id;
    if (id.event->attr.sample_type & PERF_SAMPLE_IDENTIFIER) {
        u64 last = load_u64(body->at + body->left - sizeof(u64), body->big_endian);
        id.event = perf_event_of(reader, last) ? perf_event_of(reader, last) : id.event;
    }
    u64 type = id.event->attr.sample_type;
    u64 ids = type & (PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID);
    u64 others = PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER;
    size_t size = count_bits(ids | (type & others)) * sizeof(u64);
    if (size > body->left)
        return id;
    struct cursor block = {body->at + body->left - size, size, body->big_endian, false};
    if (type & PERF_SAMPLE_TID) {
        cursor_u32(&block);
        id.tid = cursor_u32(&block);
    }
    id.time = take_if(&block, type & PERF_SAMPLE_TIME);
    id.time = id.time == ~0ULL ? 0 : id.time;
    cursor_take(&block, count_bits(ids), sizeof(u64));
    if (type & PERF_SAMPLE_CPU)
        id.cpu = cursor_u32(&block);
    return id;
}

/* Returns the time. */
static u64 take_head(struct cursor *body, const struct perf_event_attr *attr, struct sample *sample)
{
    u64 type = attr->sample_type;
    take_if(body, type & PERF_SAMPLE_IDENTIFIER);
    sample->ip = take_if(body, type & PERF_SAMPLE_IP);
    sample->pid = type & PERF_SAMPLE_TID ? cursor_u32(body) : UNKNOWN_ID;
    sample->tid = type & PERF_SAMPLE_TID ? cursor_u32(body) : UNKNOWN_ID;
    u64 time = take_if(body, type & PERF_SAMPLE_TIME);
    take_if(body, type & PERF_SAMPLE_ADDR);
    take_if(body, type & PERF_SAMPLE_ID);
    take_if(body, type & PERF_SAMPLE_STREAM_ID);
    sample->cpu = UNKNOWN_ID;
    if (type & PERF_SAMPLE_CPU) {
        sample->cpu = cursor_u32(body);
        cursor_u32(body);
    }
    sample->period = type & PERF_SAMPLE_PERIOD ? cursor_u64(body) : attr->sample_period;
    return time;
}

/* Returns a cursor on the counters' values, each followed by its other fields. */
static struct cursor take_readings(struct cursor *body, u64 format, u32 *words_each)
{
    u32 times =
        count_bits(format & (PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING));
    u64 count = 1;
    *words_each = 1 + count_bits(format & (PERF_FORMAT_ID | PERF_FORMAT_LOST));
    if (format & PERF_FORMAT_GROUP) {
        count = cursor_u64(body);
        cursor_take(body, times, sizeof(u64));
    } else {
        *words_each += times;
    }
    return cursor_part(body, MINIMUM(count, 0x10000) * *words_each * sizeof(u64));
}

static void take_chain(struct perf_reader *reader, struct cursor *body, struct sample *sample)
{
    u64 count = cursor_u64(body);
    const u8 *entries = cursor_take(body, count, sizeof(u64));
    bool in_user = sample->mode == MODE_USER || sample->mode == MODE_GUEST_USER;
    u32 depth = 0;
    u32 kernel_depth = 0;
    for (size_t i = 0; entries && i < count; i++) {
        u64 entry = load_u64(entries + i * sizeof(u64), body->big_endian);
        if (entry == CONTEXT_USER_DEFERRED) {
            perf_skipped(reader, "deferred user call chains");
            break;
        }
        if (entry >= PERF_CONTEXT_MAX) {
            in_user = entry == PERF_CONTEXT_USER || entry == PERF_CONTEXT_GUEST_USER;
        } else if (depth == SAMPLE_MOST_FRAMES) {
            sample->cut = CUT_TOO_DEEP;
        } else if (in_user || kernel_depth == depth) {
            reader->chain[depth++] = entry;
            kernel_depth += !in_user;
        }
    }
    sample->chain = reader->chain;
    sample->depth = depth;
    sample->kernel_depth = kernel_depth;
}

static void skip_branches(struct cursor *body, const struct perf_event_attr *attr)
{
    u64 count = cursor_u64(body);
    take_if(body, attr->branch_sample_type & PERF_SAMPLE_BRANCH_HW_INDEX);
    cursor_take(body, count, BRANCH_SIZE);
    if (attr->branch_sample_type & PERF_SAMPLE_BRANCH_COUNTERS)
        cursor_take(body, count, sizeof(u64));
}

/* 0 if the architecture is unknown. */
static u64 stack_pointer(const char *arch, const struct user_state *user)
{
    const struct architecture *architecture = architecture_of_task(arch, user->word_size);
    int sp = architecture ? architecture_sampled_sp(architecture, user->register_mask) : -1;
    return sp < 0 ? 0 : user->registers[count_bits(user->register_mask & ((1ULL << sp) - 1))];
}

static void take_registers(struct perf_reader *reader, struct cursor *body, u64 mask,
                           struct user_state *user)
{
    u64 abi = cursor_u64(body) & (PERF_SAMPLE_REGS_ABI_32 | PERF_SAMPLE_REGS_ABI_64);
    if (abi == PERF_SAMPLE_REGS_ABI_NONE)
        return;
    bool narrow = abi == PERF_SAMPLE_REGS_ABI_32;
    for (u32 i = 0; i < count_bits(mask); i++)
        reader->registers[i] = cursor_u64(body) & (narrow ? 0xffffffff : ~0ULL);
    user->word_size = narrow ? 4 : 8;
    user->register_mask = mask;
    user->registers = reader->registers;
    user->stack_base = stack_pointer(reader->arch, user);
}

static void take_stack(struct perf_reader *reader, struct cursor *body, struct user_state *user)
{
    u64 size = cursor_u64(body);
    const u8 *bytes = cursor_take(body, size, 1);
    u64 valid = take_if(body, size);
    if (!user->word_size || body->failed)
        return;
    user->stack_size = (u32)MINIMUM(size, valid);
    u32 count = user->word_count = user->stack_size / user->word_size;
    bool as_they_are = user->word_size == 8 && (size_t)bytes % sizeof(u64) == 0 &&
                       body->big_endian == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    for (size_t i = 0; !as_they_are && i < count; i++)
        reader->words[i] = user->word_size == 8 ? load_u64(bytes + 8 * i, body->big_endian)
                                                : load_u32(bytes + 4 * i, body->big_endian);
    for (; reader->numbered_slots < count; reader->numbered_slots++)
        reader->slots[reader->numbered_slots] = (u16)reader->numbered_slots;
    user->words = as_they_are ? (const u64 *)(const void *)bytes : reader->words;
    user->slots = reader->slots;
}

/* The fields after the stack are not needed, and the record's size steps over them. */
static void take_details(struct perf_reader *reader, struct cursor *body,
                         const struct perf_event_attr *attr, struct sample *sample)
{
    if (attr->sample_type & PERF_SAMPLE_CALLCHAIN)
        take_chain(reader, body, sample);
    if (attr->sample_type & PERF_SAMPLE_RAW) {
        struct cursor raw = cursor_part(body, cursor_u32(body));
        sample->raw = raw.at;
        if (attr->type == PERF_TYPE_TRACEPOINT)
            sample->raw_size = (u32)MINIMUM(raw.left, SAMPLE_MOST_RAW_BYTES);
    }
    if (!(attr->sample_type & PERF_SAMPLE_REGS_USER) ||
        !(attr->sample_type & PERF_SAMPLE_STACK_USER))
        return;
    if (attr->sample_type & PERF_SAMPLE_BRANCH_STACK)
        skip_branches(body, attr);
    take_registers(reader, body, attr->sample_regs_user, &sample->user);
    take_stack(reader, body, &sample->user);
}

static void add_sample(struct perf_reader *reader, const struct record *record)
{
    if (reader->detail != STREAM_SUMMARIES) {
        order_add(reader->order, record);
        return;
    }
    reader->events.items[record->as.sample->event].summed_samples++;
    if (!reader->summed_samples++ || record->time < reader->earliest_summed)
        reader->earliest_summed = record->time;
    reader->latest_summed = MAXIMUM(reader->latest_summed, record->time);
}

void perf_add_summaries(struct perf_reader *reader)
{
    struct record record = {.kind = RECORD_SUMMARY, .time = reader->latest_summed};
    for (size_t i = 0; i < reader->events.count; i++) {
        record.as.summary = (struct summary_record){i, reader->events.items[i].summed_samples,
                                                    record.time - reader->earliest_summed};
        if (record.as.summary.samples)
            order_add(reader->order, &record);
    }
}

/* A sample that read counters stands for each that has moved, with the growth as its period. */
static void add_for_readings(struct perf_reader *reader, const struct record *record,
                             struct sample *sample, struct cursor readings, u32 words_each)
{
    const struct perf_event_attr *attr = &reader->events.items[sample->event].attr;
    u32 id_at = words_each - 1 - !!(attr->read_format & PERF_FORMAT_LOST);
    u64 thread = attr->flags & ATTR_INHERIT ? sample->tid : 0;
    while (readings.left) {
        const u8 *words = cursor_take(&readings, words_each, sizeof(u64));
        u64 value = load_u64(words, readings.big_endian);
        u64 id = load_u64(words + id_at * sizeof(u64), readings.big_endian);
        const struct perf_event *event = perf_event_of(reader, id);
        u32 *number = table_slot(&reader->reading_by_counter, id ^ thread << 32);
        if (!*number) {
            *ARRAY_PUSH(reader->readings) = 0;
            *number = (u32)reader->readings.count;
        }
        sample->period = value - reader->readings.items[*number - 1];
        reader->readings.items[*number - 1] = value;
        if (event && sample->period) {
            sample->event = (u16)(event - reader->events.items);
            add_sample(reader, record);
        }
    }
}

void perf_read_sample(struct perf_reader *reader, struct raw_record *raw)
{
    struct cursor *body = &raw->body;
    const struct perf_event *event = event_of_sample(reader, *body);
    if (!reader->described)
        perf_describe(reader);
    body->failed = !event;
    if (!event || reader->detail == STREAM_NAMES)
        return;
    const struct perf_event_attr *attr = &event->attr;
    u8 mode = raw->misc & PERF_RECORD_MISC_CPUMODE_MASK;
    /* By parts: clearing all of it would take as long as the rest of this. */
    struct sample sample;
    sample.event = (u16)(event - reader->events.items);
    sample.mode = mode <= MODE_GUEST_USER ? mode : MODE_UNKNOWN;
    sample.depth = sample.kernel_depth = sample.raw_size = sample.cut = 0;
    sample.chain = NULL;
    sample.raw = NULL;
    sample.user = (struct user_state){0};
    struct record record;
    struct cursor readings = {0};
    u32 words_each = 0;
    record.kind = RECORD_SAMPLE;
    record.repeat = false;
    record.as.sample = &sample;
    record.time = take_head(body, attr, &sample);
    if (attr->sample_type & PERF_SAMPLE_READ)
        readings = take_readings(body, attr->read_format, &words_each);
    if (reader->detail & STREAM_BODIES)
        take_details(reader, body, attr, &sample);
    if (body->failed)
        return;
    if (words_each && attr->read_format & PERF_FORMAT_ID)
        add_for_readings(reader, &record, &sample, readings, words_each);
    else
        add_sample(reader, &record);
}
