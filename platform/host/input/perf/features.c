/* Features, from a file's sections or a pipe's records, become the description. Most are kept until
 * the first sample or count, since in a pipe they may come before the events that they describe. */
#include "platform/host/base/names.h"
#include "platform/host/input/perf/reader.h"

const char *perf_text(struct cursor *cursor, u64 size)
{
    struct cursor field = cursor_part(cursor, size);
    const char *text = (const char *)field.at;
    return field.left ? name_intern_length(text, strnlen(text, field.left)) : name_intern("");
}

const char *perf_string(struct cursor *cursor)
{
    return perf_text(cursor, cursor_u32(cursor));
}

static void check(struct perf_reader *reader, u64 id, const struct cursor *content)
{
    if (content->failed && reader->is_pipe)
        perf_fail(reader, "feature record %llu is malformed: its content does not fit its size",
                  id);
    else if (content->failed)
        perf_missing(reader, "feature section %llu of its description is malformed", id);
}

static void add_property(struct perf_reader *reader, enum property key, const char *value)
{
    struct record record = {.kind = RECORD_PROPERTY, .text = value, .as.property = {key}};
    if (*value)
        order_add(reader->order, &record);
}

static void read_hostname(struct perf_reader *reader, struct cursor *content)
{
    add_property(reader, PROPERTY_HOSTNAME, perf_string(content));
}

static void read_release(struct perf_reader *reader, struct cursor *content)
{
    add_property(reader, PROPERTY_KERNEL, perf_string(content));
}

static void read_version(struct perf_reader *reader, struct cursor *content)
{
    reader->version = perf_string(content);
}

static void read_arch(struct perf_reader *reader, struct cursor *content)
{
    reader->arch = perf_string(content);
}

static void read_cpu_count(struct perf_reader *reader, struct cursor *content)
{
    reader->cpu_count = cursor_u32(content);
}

/* The recorder's whole command line, of which the workload is known only after a "--". */
static void read_command(struct perf_reader *reader, struct cursor *content)
{
    char buffer[RECORD_MOST_TEXT] = "";
    struct text line = {.buffer = buffer, .capacity = sizeof buffer};
    bool in_workload = false;
    u32 left = cursor_u32(content);
    if (left == content->left) { /* hiperf writes one string, not a list */
        add_property(reader, PROPERTY_COMMAND, perf_text(content, left));
        return;
    }
    for (; left && !content->failed; left--) {
        const char *word = perf_string(content);
        if (!in_workload && !strcmp(word, "--")) {
            in_workload = true;
            buffer[line.length = 0] = 0;
        } else {
            text_printf(&line, "%s%s", line.length ? " " : "", word);
        }
    }
    add_property(reader, PROPERTY_COMMAND, buffer);
}

static void read_event_names(struct perf_reader *reader, struct cursor *content)
{
    u32 count = cursor_u32(content);
    u32 attr_size = cursor_u32(content);
    for (u32 i = 0; i < count && !content->failed; i++) {
        cursor_take(content, attr_size, 1);
        u32 id_count = cursor_u32(content);
        const char *name = perf_string(content);
        struct cursor ids = cursor_part(content, id_count * (u64)sizeof(u64));
        u32 number = id_count ? table_get(&reader->event_by_id, cursor_u64(&ids)) : 0;
        u32 index = number ? number - 1 : i;
        if (!content->failed && index < reader->events.count)
            reader->events.items[index].name = name;
    }
}

static void skip_strings(struct cursor *content)
{
    for (u32 left = cursor_u32(content); left && !content->failed; left--)
        cursor_take(content, cursor_u32(content), 1);
}

/* It grew twice: by each CPU's core and socket, then by its die. */
static void read_topology(struct perf_reader *reader, struct cursor *content)
{
    skip_strings(content);
    skip_strings(content);
    if (content->left / 8 < reader->cpu_count)
        return;
    struct cursor places = cursor_part(content, reader->cpu_count * 8ULL);
    struct cursor dies = *content;
    skip_strings(&dies);
    for (u32 cpu = 0; cpu < MINIMUM(reader->cpu_count, PERFLET_MOST_CPUS); cpu++) {
        struct record record = {.kind = RECORD_CPU, .as.cpu.cpu = cpu};
        record.as.cpu.core = (s32)cursor_u32(&places);
        record.as.cpu.socket = (s32)cursor_u32(&places);
        record.as.cpu.die = (s32)cursor_u32(&dies);
        order_add(reader->order, &record);
    }
}

static void read_groups(struct perf_reader *reader, struct cursor *content)
{
    u32 next = 0;
    for (u32 left = cursor_u32(content); left && !content->failed; left--) {
        perf_string(content);
        u32 leader = cursor_u32(content);
        u64 end = (u64)leader + cursor_u32(content);
        for (next = MAXIMUM(next, leader); next < MINIMUM(end, reader->events.count); next++)
            reader->events.items[next].leader = leader;
    }
}

static void read_compression(struct perf_reader *reader, struct cursor *content)
{
    cursor_take(content, 4, sizeof(u32)); /* version, method, level and ratio */
    reader->ring_size = cursor_u32(content);
}

static void read_clock(struct perf_reader *reader, struct cursor *content)
{
    cursor_take(content, 2, sizeof(u32)); /* version and clock */
    reader->machine.wall_ns = cursor_u64(content);
    reader->machine.monotonic_ns = cursor_u64(content);
}

static void read_build_ids(struct perf_reader *reader, struct cursor *content)
{
    while (content->left) {
        cursor_u32(content);
        u16 misc = cursor_u16(content);
        struct cursor body =
            cursor_part(content, cursor_u16(content) - (u64)PERF_RECORD_HEADER_SIZE);
        perf_read_build_id(reader, misc, &body);
        content->failed |= body.failed;
    }
}

static void (*const feature_readers[])(struct perf_reader *, struct cursor *) = {
    [FEATURE_TRACING_DATA] = perf_read_tracing_data,
    [FEATURE_BUILD_ID] = read_build_ids,
    [FEATURE_HOSTNAME] = read_hostname,
    [FEATURE_RELEASE] = read_release,
    [FEATURE_VERSION] = read_version,
    [FEATURE_ARCH] = read_arch,
    [FEATURE_CPU_COUNT] = read_cpu_count,
    [FEATURE_COMMAND] = read_command,
    [FEATURE_EVENT_NAMES] = read_event_names,
    [FEATURE_TOPOLOGY] = read_topology,
    [FEATURE_GROUPS] = read_groups,
    [FEATURE_COMPRESSED] = read_compression,
    [FEATURE_CLOCK] = read_clock};

bool perf_feature_is_used(u64 id)
{
    if (id < LENGTH_OF(feature_readers))
        return feature_readers[id] != NULL;
    return id == FEATURE_SIMPLEPERF_FILES || id == FEATURE_SIMPLEPERF_META ||
           id == FEATURE_SIMPLEPERF_FILES2 || id == FEATURE_HIPERF_FILES;
}

/* An empty one says nothing; in a pipe it marks the last, whose id depends on the writer. */
void perf_keep_feature(struct perf_reader *reader, u64 id, struct cursor content)
{
    reader->has_counts |= id == FEATURE_STAT && !reader->is_pipe;
    if (!content.left || !perf_feature_is_used(id))
        return;
    free((void *)reader->features[id].at);
    content.at = memory_copy(content.at, content.left);
    reader->features[id] = content;
}

/* For a file that lacks its features: the registers that perf asks for tell some CPUs apart. */
static const char *arch_from_registers(const struct perf_reader *reader)
{
    const u64 arm_vector_length = 1ULL << 46;
    switch (reader->events.items[0].attr.sample_regs_user & ~arm_vector_length) {
    case 0xff0fff:
        return "x86_64";
    case 0x1ffffffff:
        return "aarch64";
    case 0xffffffff:
        return "riscv64";
    default:
        return "";
    }
}

static void add_writer(struct perf_reader *reader)
{
    char writer[128];
    const char *simpleperf = perf_simpleperf_meta(reader, "simpleperf_version");
    if (*simpleperf)
        text_format(writer, sizeof writer, "simpleperf %s", simpleperf);
    else if (reader->version && *reader->version)
        text_format(writer, sizeof writer, "perf %s", reader->version);
    else
        return;
    add_property(reader, PROPERTY_WRITER, writer);
}

static void describe_machine(struct perf_reader *reader)
{
    const char *arch = reader->arch && *reader->arch ? reader->arch : arch_from_registers(reader);
    bool wide = reader->wide_addresses || strstr(arch, "64") || !strcmp(arch, "s390x");
    struct record record = {.kind = RECORD_MACHINE, .as.machine = reader->machine};
    record.as.machine.content = reader->has_counts ? CONTENT_COUNTS : CONTENT_SAMPLES;
    record.as.machine.word_size = wide ? 8 : 4;
    record.as.machine.big_endian =
        reader->trace_formats.count ? reader->machine.big_endian : reader->big_endian;
    order_add(reader->order, &record);
    add_property(reader, PROPERTY_ARCH, arch);
    add_writer(reader);
    reader->arch = arch;
}

void perf_describe(struct perf_reader *reader)
{
    if (reader->described)
        return;
    reader->described = true;
    for (u32 id = 0; id < LENGTH_OF(feature_readers); id++) {
        struct cursor content = reader->features[id];
        if (content.left && feature_readers[id])
            feature_readers[id](reader, &content);
        check(reader, id, &content);
    }
    if (!reader->events.count) {
        perf_fail(reader, "it describes no events, so it is cut short or damaged");
        return;
    }
    describe_machine(reader);
    for (u32 i = 0; i < reader->events.count; i++)
        perf_describe_event(reader, i);
    perf_describe_counts(reader);
    order_add(reader->order, &(struct record){.kind = RECORD_DESCRIPTION_END});
}
