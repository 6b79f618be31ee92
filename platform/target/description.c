#include "platform/target/description.h"

#include <sys/utsname.h>
#include <time.h>

#include "arch/board.h"
#include "platform/target/cpus.h"
#include "platform/target/signals.h"

void description_property(struct stream_writer *writer, enum property key, const char *value)
{
    struct record record = {.kind = RECORD_PROPERTY, .text = value, .as.property = {key}};
    stream_write(writer, &record);
}

void description_machine(struct stream_writer *writer, enum capture_content content, u32 recording,
                         u32 piece)
{
    struct record record = {.kind = RECORD_MACHINE};
    struct machine_record *machine = &record.as.machine;
    machine->content = content;
    machine->word_size = sizeof(long);
    machine->big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    machine->page_size = board_page_size();
    machine->monotonic_ns = clock_now();
    machine->wall_ns = clock_read(CLOCK_REALTIME);
    machine->recording = recording;
    machine->piece = piece;
    stream_write(writer, &record);

    struct utsname names;
    uname(&names);
    description_property(writer, PROPERTY_ARCH, names.machine);
    description_property(writer, PROPERTY_KERNEL, names.release);
    description_property(writer, PROPERTY_HOSTNAME, names.nodename);
    description_property(writer, PROPERTY_WRITER, "perflet " PERFLET_VERSION);
}

void description_cpus(struct stream_writer *writer)
{
    struct cpumap online;
    cpus_online(&online);
    const struct topology *topology = cpus_topology(&online);
    for (s32 cpu = 0; cpu < PERFLET_MOST_CPUS; cpu++) {
        if (topology->places[cpu].known) {
            struct record record = {.kind = RECORD_CPU};
            topology_describe(topology, cpu, &record.as.cpu);
            stream_write(writer, &record);
        }
    }
}

void description_command(struct text *text, char **program)
{
    for (; program && *program; program++)
        text_printf(text, program[1] ? "%s " : "%s", *program);
}

static void describe_program(struct stream_writer *writer, char **program)
{
    char command[RECORD_MOST_TEXT];
    struct text text = {.buffer = command, .capacity = sizeof command};
    description_command(&text, program);
    if (text.length)
        description_property(writer, PROPERTY_COMMAND, command);
}

void description_begin(struct output *output, const struct target *target,
                       enum capture_content content)
{
    description_machine(&output->stream, content, output->recording, output->piece);
    describe_program(&output->stream, target->program);
    description_cpus(&output->stream);
}

static bool write_record(void *writer, const struct record *record)
{
    return stream_write(writer, record);
}

void description_counted_event(struct stream_writer *writer, const struct event_list *list,
                               u32 index, u32 flags, const char *cgroup)
{
    event_describe(list, index, flags, 0, write_record, writer);
    if (cgroup) {
        struct record record = {.kind = RECORD_EVENT_UNIT, .as.event_unit = {.event = index}};
        record.data = (const u8 *)cgroup;
        record.data_size = (u32)text_length(cgroup);
        stream_write(writer, &record);
    }
}

void description_end(struct stream_writer *writer, const struct target *target)
{
    u8 bytes[MAXIMUM((int)CPUMAP_MOST_ENCODED, (int)THREADMAP_MOST_ENCODED)];
    struct record record = {.kind = RECORD_CPU_MAP, .data = bytes};
    record.data_size = cpumap_encode(&target->cpus, bytes);
    stream_write(writer, &record);
    record.kind = RECORD_THREAD_MAP;
    record.data_size = threadmap_encode(&target->threads, bytes);
    stream_write(writer, &record);
    record.kind = RECORD_DESCRIPTION_END;
    record.data_size = 0;
    stream_write(writer, &record);
}
