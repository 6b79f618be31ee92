#include "platform/target/description.h"

#include <sys/utsname.h>

#include "arch/board.h"
#include "platform/target/clock.h"
#include "platform/target/cpus.h"
#include "platform/target/emit.h"
#include "platform/target/events/tracepoints.h"

static u8 told; /* enum told: of the description under way */

void description_add(enum record_kind kind, const char *text, const void *data, size_t size)
{
    u64 time = emitter.draft.time;
    emitter.draft.time = 0;
    emitter.draft.data = data;
    emitter.draft.data_size = (u32)size;
    emit(kind, text, told);
    emitter.draft.time = time;
}

void description_property(enum property key, const char *value)
{
    emitter.draft.as.property.key = key;
    description_add(RECORD_PROPERTY, value, NULL, 0);
}

void description_machine(enum capture_content content, u32 recording, u32 piece)
{
    struct machine_record *machine = &emitter.draft.as.machine;
    emit_fields(content, sizeof(long), __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    machine->page_size = board_page_size();
    machine->monotonic_ns = clock_now();
    machine->wall_ns = clock_wall();
    machine->recording = recording;
    machine->piece = piece;
    description_add(RECORD_MACHINE, NULL, NULL, 0);

    struct utsname names;
    uname(&names);
    description_property(PROPERTY_ARCH, names.machine);
    description_property(PROPERTY_KERNEL, names.release);
    description_property(PROPERTY_HOSTNAME, names.nodename);
    description_property(PROPERTY_WRITER, "perflet " PERFLET_VERSION);
}

void description_cpus(void)
{
    struct cpumap online;
    cpus_online(&online);
    const struct topology *topology = cpus_topology(&online);
    for (s32 cpu = 0; cpu < PERFLET_MOST_CPUS; cpu++) {
        if (topology->places[cpu].known) {
            topology_describe(topology, cpu, &emitter.draft.as.cpu);
            description_add(RECORD_CPU, NULL, NULL, 0);
        }
    }
}

void description_command(struct text *text, char **program)
{
    for (; program && *program; program++)
        text_printf(text, program[1] ? "%s " : "%s", *program);
}

void description_begin(struct output *output, const struct target *target,
                       enum capture_content content)
{
    char command[RECORD_MOST_TEXT];
    struct text text = {.buffer = command, .capacity = sizeof command};
    told = output->described_keys ? TOLD_BEFORE_KEY : UNTOLD;
    output->described_keys = output->stream.keys;
    description_machine(content, output->recording, output->piece);
    description_command(&text, target->program);
    if (text.length)
        description_property(PROPERTY_COMMAND, command);
    description_cpus();
}

void description_event(const struct event_spec *event, u32 index, u32 flags, u32 period)
{
    struct record *draft = &emitter.draft;
    emit_fields(index, MINIMUM(event->leader, index), event->type);
    draft->as.event.config = event->config[0];
    draft->as.event.flags = flags | event_exclusions(event);
    draft->as.event.period = period;
    description_add(RECORD_EVENT, event->name, NULL, 0);

    if (event->denominator) {
        draft->as.event_unit =
            (struct event_unit_record){index, event->numerator, event->denominator};
        description_add(RECORD_EVENT_UNIT, event->unit, NULL, 0);
    } else if (event->type == PERF_TYPE_TRACEPOINT) {
        char format[RECORD_MOST_DATA];
        tracepoint_format(event, format, sizeof format);
        draft->as.trace_format.event = index;
        description_add(RECORD_TRACE_FORMAT, NULL, format, text_length(format));
    }
}

void description_end(const struct target *target)
{
    u8 bytes[MAXIMUM((int)CPUMAP_MOST_ENCODED, (int)THREADMAP_MOST_ENCODED)];
    description_add(RECORD_CPU_MAP, NULL, bytes, cpumap_encode(&target->cpus, bytes));
    description_add(RECORD_THREAD_MAP, NULL, bytes, threadmap_encode(&target->threads, bytes));
    description_add(RECORD_DESCRIPTION_END, NULL, NULL, 0);
    told = UNTOLD;
}
