/* The description of a perf.data file: event attributes and features. */
#include "platform/host/output/perf/writer.h"

static const struct capture *capture_of(const struct perf_writer *writer)
{
    return writer->profile->captures.items[0];
}

static bool has_counts(const struct perf_writer *writer)
{
    return capture_of(writer)->machine.content == CONTENT_COUNTS;
}

static bool is_tracepoint(const struct event *event)
{
    return event->as.type == PERF_TYPE_TRACEPOINT && event->trace_format &&
           !(event->as.flags & EVENT_OFF_CPU);
}

u64 perf_sample_type(const struct perf_writer *writer, const struct event *event)
{
    if (has_counts(writer))
        return PERF_SAMPLE_IDENTIFIER;
    return PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME |
           PERF_SAMPLE_PERIOD | (writer->has_cpu ? PERF_SAMPLE_CPU : 0U) |
           (event->as.flags & (EVENT_CHAINS | EVENT_STACKS | EVENT_UNWOUND) ? PERF_SAMPLE_CALLCHAIN
                                                                            : 0U) |
           (is_tracepoint(event) ? PERF_SAMPLE_RAW : 0U);
}

/* The first and smallest size, since perf refuses an attribute that is larger than its own. */
void perf_put_attr(const struct perf_writer *writer, byte_array *bytes, const struct event *event)
{
    u64 flags = event->as.flags;
    bool counts = has_counts(writer);
    /* perf refuses a tracepoint that has no format. */
    bool stand_in =
        flags & EVENT_OFF_CPU || (event->as.type == PERF_TYPE_TRACEPOINT && !is_tracepoint(event));
    put_u32(bytes, stand_in ? PERF_TYPE_SOFTWARE : event->as.type);
    put_u32(bytes, PERF_ATTR_SIZE_VER0);
    put_u64(bytes, stand_in ? PERF_COUNT_SW_BPF_OUTPUT : event->as.config);
    put_u64(bytes, event->as.period);
    put_u64(bytes, perf_sample_type(writer, event));
    put_u64(bytes, counts ? PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING : 0);
    put_u64(bytes, (counts ? 0U
                           : ATTR_SAMPLE_ID_ALL | ATTR_MMAP | ATTR_MMAP2 | ATTR_COMM |
                                 ATTR_COMM_EXEC | ATTR_TASK) |
                       (flags & EVENT_FREQUENCY ? ATTR_FREQ : 0U) |
                       (flags & EVENT_EXCLUDE_USER ? ATTR_EXCLUDE_USER : 0U) |
                       (flags & EVENT_EXCLUDE_KERNEL ? ATTR_EXCLUDE_KERNEL : 0U) |
                       (flags & EVENT_EXCLUDE_HYPERVISOR ? ATTR_EXCLUDE_HV : 0U));
    put_zeroes(bytes, 2 * sizeof(u64));
}

static bool put_sized_string(byte_array *bytes, const char *string)
{
    size_t length = strlen(string);
    size_t size = length / 8 * 8 + 8;
    put_u32(bytes, size);
    put_bytes(bytes, string, length);
    put_zeroes(bytes, size - length);
    return true;
}

static bool put_property(const struct perf_writer *writer, byte_array *bytes, enum property key)
{
    const char *value = capture_of(writer)->properties[key];
    return *value && put_sized_string(bytes, value);
}

static void put_file(byte_array *bytes, const char *text, bool big_endian)
{
    size_t size = strlen(text);
    put_u64(bytes, big_endian ? __builtin_bswap64(size) : size);
    put_bytes(bytes, text, size);
}

/* perf learns the size of the kernel's long from the layout of a trace page. */
static void put_trace_headers(byte_array *bytes, const struct machine_record *machine)
{
    char page[256];
    u32 page_size = machine->page_size ? (u32)machine->page_size : 4096;
    u32 word = machine->word_size == 4 ? 4 : 8;
    text_format(page, sizeof page,
                "\tfield: u64 timestamp;\toffset:0;\tsize:8;\tsigned:0;\n"
                "\tfield: local_t commit;\toffset:8;\tsize:%u;\tsigned:1;\n"
                "\tfield: char data;\toffset:%u;\tsize:%u;\tsigned:1;\n",
                word, 8 + word, page_size - 8 - word);
    put_string(bytes, PERF_TRACING_MAGIC "0.5");
    put_bytes(bytes, (u8[]){machine->big_endian != 0, (u8)word}, 2);
    put_u32(bytes, machine->big_endian ? __builtin_bswap32(page_size) : page_size);
    put_string(bytes, "header_page");
    put_file(bytes, page, machine->big_endian);
    put_string(bytes, "header_event");
    put_u64(bytes, 0);
}

/* In the board's byte order, as the samples' data is. Each tracepoint is a system of its own. */
static bool put_tracing_data(const struct perf_writer *writer, byte_array *bytes)
{
    const struct profile *profile = writer->profile;
    bool big = capture_of(writer)->machine.big_endian;
    u32 count = 0;
    for (size_t i = 0; i < profile->events.count; i++)
        count += is_tracepoint(&profile->events.items[i]);
    if (!count)
        return false;
    put_trace_headers(bytes, &capture_of(writer)->machine);
    put_u32(bytes, 0); /* ftrace's own events */
    put_u32(bytes, big ? __builtin_bswap32(count) : count);
    for (size_t i = 0; i < profile->events.count; i++) {
        const struct event *event = &profile->events.items[i];
        if (!is_tracepoint(event))
            continue;
        put_bytes(bytes, event->name, strcspn(event->name, ":"));
        put_zeroes(bytes, 1);
        put_u32(bytes, big ? __builtin_bswap32(1) : 1);
        put_file(bytes, event->trace_format, big);
    }
    put_u64(bytes, 0); /* the sizes of kallsyms and of the printk formats */
    return true;
}

static bool put_build_ids(const struct perf_writer *writer, byte_array *bytes)
{
    enum { FIXED_PART = PERF_RECORD_HEADER_SIZE + 4 + 24 };
    const struct dso_set *dsos = &writer->profile->dsos;
    size_t start = bytes->count;
    for (size_t i = 0; i < dsos->all.count; i++) {
        const struct dso *dso = dsos->all.items[i];
        bool kernel = dso->kind == DSO_KERNEL || dso->kind == DSO_MODULE;
        const char *path = dso->kind == DSO_MODULE && dso->path[0] != '/' ? dso->name : dso->path;
        size_t length = strlen(path);
        u32 size = MINIMUM(dso->identity_size, PERF_BUILD_ID_SIZE);
        if (dso->identity_kind != IDENTITY_BUILD_ID)
            continue;
        put_u32(bytes, 0);
        put_u16(bytes, PERF_MISC_BUILD_ID_SIZE | (kernel ? MODE_KERNEL : MODE_USER));
        put_u16(bytes, FIXED_PART + length / 8 * 8 + 8);
        put_u32(bytes, UNKNOWN_ID);
        put_bytes(bytes, dso->identity, size);
        put_zeroes(bytes, PERF_BUILD_ID_SIZE - size);
        put_u32(bytes, size);
        put_bytes(bytes, path, length);
        put_zeroes(bytes, 8 - length % 8);
    }
    return bytes->count > start;
}

static bool put_event_names(const struct perf_writer *writer, byte_array *bytes)
{
    put_u32(bytes, writer->profile->events.count);
    put_u32(bytes, PERF_ATTR_SIZE_VER0);
    for (size_t i = 0; i < writer->profile->events.count; i++) {
        const struct event *event = &writer->profile->events.items[i];
        perf_put_attr(writer, bytes, event);
        put_u32(bytes, 1);
        put_sized_string(bytes, event->name);
        put_u64(bytes, perf_event_id(i));
    }
    return true;
}

static u32 cpu_count(const struct perf_writer *writer)
{
    const struct capture *capture = capture_of(writer);
    u64 count = 0;
    for (size_t i = 0; i < capture->cpus.count; i++)
        count = MAXIMUM(count, capture->cpus.items[i].cpu + 1);
    if (count && writer->cpus.count)
        count = MAXIMUM(count, (u64)(writer->cpus.cpus[writer->cpus.count - 1] + 1));
    return (u32)MINIMUM(count, PERFLET_MOST_CPUS);
}

static bool put_cpu_count(const struct perf_writer *writer, byte_array *bytes)
{
    if (!cpu_count(writer))
        return false;
    put_u32(bytes, cpu_count(writer));
    put_u32(bytes, capture_of(writer)->cpus.count);
    return true;
}

/* The lists of siblings are left empty: perf aggregates by the numbers. */
static bool put_topology(const struct perf_writer *writer, byte_array *bytes)
{
    const struct capture *capture = capture_of(writer);
    size_t count = cpu_count(writer);
    if (!count)
        return false;
    put_u64(bytes, 0);
    u8 *places = memset(bytes_extend(bytes, count * 12 + 4), 0xff, count * 12 + 4);
    u8 *dies = places + count * 8 + 4;
    store_number(dies - 4, 0, 4);
    for (size_t i = 0; i < capture->cpus.count; i++) {
        const struct cpu_record *cpu = &capture->cpus.items[i];
        if (cpu->cpu >= count)
            continue;
        store_number(places + cpu->cpu * 8, (u64)cpu->core, 4);
        store_number(places + cpu->cpu * 8 + 4, (u64)cpu->socket, 4);
        store_number(dies + cpu->cpu * 4, (u64)cpu->die, 4);
    }
    return true;
}

static bool put_groups(const struct perf_writer *writer, byte_array *bytes)
{
    const struct profile *profile = writer->profile;
    size_t count_at = bytes->count;
    u32 count = 0;
    put_u32(bytes, 0);
    for (size_t leader = 0, end; leader < profile->events.count; leader = end) {
        for (end = leader + 1;
             end < profile->events.count && profile->events.items[end].as.leader == leader;)
            end++;
        if (end - leader == 1)
            continue;
        put_sized_string(bytes, "{anon_group}");
        put_u32(bytes, leader);
        put_u32(bytes, end - leader);
        count++;
    }
    store_number(bytes->items + count_at, count, 4);
    bytes->count = count ? bytes->count : count_at;
    return count;
}

static bool put_command(const struct perf_writer *writer, byte_array *bytes)
{
    put_u32(bytes, 1);
    return put_sized_string(bytes, capture_of(writer)->properties[PROPERTY_COMMAND]);
}

static bool put_clock(const struct perf_writer *writer, byte_array *bytes)
{
    enum { VERSION = 1, MONOTONIC = 1 };
    const struct machine_record *machine = &capture_of(writer)->machine;
    if (!machine->wall_ns)
        return false;
    put_u32(bytes, VERSION);
    put_u32(bytes, MONOTONIC);
    put_u64(bytes, machine->wall_ns);
    put_u64(bytes, machine->monotonic_ns);
    return true;
}

bool perf_put_feature(const struct perf_writer *writer, byte_array *bytes, u32 id)
{
    switch (id) {
    case FEATURE_TRACING_DATA:
        return put_tracing_data(writer, bytes);
    case FEATURE_BUILD_ID:
        return put_build_ids(writer, bytes);
    case FEATURE_HOSTNAME: /* always: a big-endian perf finds its way in the bitmap by this one */
        return put_sized_string(bytes, capture_of(writer)->properties[PROPERTY_HOSTNAME]);
    case FEATURE_RELEASE:
        return put_property(writer, bytes, PROPERTY_KERNEL);
    case FEATURE_VERSION:
        return put_sized_string(bytes, "perflet-" PERFLET_VERSION);
    case FEATURE_ARCH:
        return put_property(writer, bytes, PROPERTY_ARCH);
    case FEATURE_CPU_COUNT:
        return put_cpu_count(writer, bytes);
    case FEATURE_COMMAND:
        return put_command(writer, bytes);
    case FEATURE_EVENT_NAMES:
        return put_event_names(writer, bytes);
    case FEATURE_TOPOLOGY:
        return put_topology(writer, bytes);
    case FEATURE_GROUPS:
        return put_groups(writer, bytes);
    case FEATURE_STAT:
        return has_counts(writer) && !writer->is_pipe;
    case FEATURE_CLOCK:
        return put_clock(writer, bytes);
    default:
        return false;
    }
}
