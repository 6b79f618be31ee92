/* Writes the records back in their order, with call chains in place of stack copies and with the
 * names of all the functions that those reach, so that the result needs no other file. */
#include "core/stream/writer.h"
#include "platform/common/message.h"
#include "platform/host/commands/export.h"
#include "platform/host/symbols/symbols.h"

struct conversion {
    struct session *session;
    FILE *output;
    struct stream_writer *writer;
    const struct capture *capture; /* of the last record */
    bool end_is_due;               /* held back, so that the symbols go before it */
    u64 time;
    /* A part is a capture or a piece of one, and carries its own symbols. */
    u32 part;
    ARRAY(u32) stack_parts; /* by stack: the last part that had it */
    struct table reached;   /* the locations in this part */
};

static bool write_bytes(void *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) == size;
}

static void put(struct conversion *conversion, struct record record)
{
    /* Each part is a stream of its own, as the format asks. */
    if (!conversion->writer || (record.kind == RECORD_MACHINE && !record.repeat)) {
        if (conversion->writer)
            stream_flush(conversion->writer);
        else
            conversion->writer = memory_new(1, sizeof *conversion->writer);
        stream_writer_start(conversion->writer, (u32)hash_bytes(&record.as, sizeof record.as),
                            write_bytes, conversion->output);
    }
    record.repeat &= record.kind == RECORD_MACHINE;
    conversion->time = record.time;
    stream_write(conversion->writer, &record);
}

static u64 file_number(const struct dso *dso)
{
    return dso->kind == DSO_KERNEL || dso->kind == DSO_MODULE ? 0 : dso->number + 1ULL;
}

/* By address, so that a symbol inside another comes later and wins. */
static int compare_symbols(const void *left, const void *right)
{
    const struct symbol *a = *(const struct symbol *const *)left;
    const struct symbol *b = *(const struct symbol *const *)right;
    if (file_number(a->dso) != file_number(b->dso))
        return COMPARE(file_number(a->dso), file_number(b->dso));
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a->number, b->number);
}

static void put_symbols(struct conversion *conversion)
{
    ARRAY(const struct symbol *) symbols = {0};
    for (size_t i = 0; i < conversion->reached.capacity; i++) {
        u32 location = conversion->reached.entries[i].value;
        const struct symbol *symbol =
            location ? symbols_at(conversion->session->symbols, location) : NULL;
        if (symbol)
            *ARRAY_PUSH(symbols) = symbol;
    }
    ARRAY_SORT(symbols, compare_symbols);
    for (size_t i = 0; i < symbols.count; i++) {
        const struct symbol *symbol = symbols.items[i];
        if (!i || symbol != symbols.items[i - 1])
            put(conversion, (struct record){.kind = RECORD_SYMBOL,
                                            .time = conversion->time,
                                            .text = symbol->name,
                                            .as.symbol = {file_number(symbol->dso), symbol->start,
                                                          symbol->size}});
    }
    free(symbols.items);
    table_free(&conversion->reached);
}

/* What was incomplete stays marked so. */
static void end_part(struct conversion *conversion)
{
    put_symbols(conversion);
    if (conversion->end_is_due)
        put(conversion, (struct record){.kind = RECORD_END, .time = conversion->time});
    conversion->end_is_due = false;
    conversion->part++;
}

static u64 file_of_map(struct conversion *conversion, const struct map_record *map)
{
    struct machine *machine = profile_machine(&conversion->session->profile);
    if (map->kind != MAP_OF_PROCESS)
        return 1;
    if (!map->size)
        return 0;
    const struct thread *thread = machine_thread(machine, (u32)map->pid, (u32)map->pid);
    return file_number(machine_user_place(machine, thread, map->start).dso);
}

/* A capture that has lost its start needs a machine record to part it from the one before. */
static void follow_capture(struct conversion *conversion, const struct capture *capture)
{
    if (conversion->capture && capture != conversion->capture) {
        end_part(conversion);
        put(conversion, (struct record){.kind = RECORD_MACHINE});
    }
    conversion->capture = capture;
}

static void convert_record(void *context, const struct capture *capture, const struct record *given)
{
    struct conversion *conversion = context;
    struct record record = *given;
    if (record.kind == RECORD_MACHINE && !record.repeat) {
        end_part(conversion);
        conversion->capture = capture;
    }
    follow_capture(conversion, capture);
    if (record.kind == RECORD_END) {
        conversion->end_is_due = true;
        conversion->time = record.time;
        return;
    }
    if (record.kind == RECORD_MAP)
        record.as.map.file = file_of_map(conversion, &record.as.map);
    if (record.kind == RECORD_EVENT && record.as.event.flags & EVENT_STACKS)
        record.as.event.flags =
            (record.as.event.flags & ~(u64)EVENT_STACKS) | EVENT_CHAINS | EVENT_UNWOUND;
    if (record.kind != RECORD_SYMBOL && record.kind != RECORD_VDSO &&
        record.data_size <= RECORD_MOST_DATA)
        put(conversion, record);
}

static void note_locations(struct conversion *conversion, u32 stack)
{
    const struct stacks *stacks = &conversion->session->profile.stacks;
    while (conversion->stack_parts.count < stacks->nodes.count)
        *ARRAY_PUSH(conversion->stack_parts) = 0;
    for (; stack && conversion->stack_parts.items[stack] != conversion->part;
         stack = stacks->nodes.items[stack].callers) {
        u32 location = stacks->nodes.items[stack].location;
        conversion->stack_parts.items[stack] = conversion->part;
        *table_slot(&conversion->reached, location) = location;
    }
}

static void convert_sample(void *context, const struct profile_sample *given)
{
    struct sample sample = *given->recorded;
    sample.user = (struct user_state){0};
    if (sample.depth == 1)
        sample.depth = sample.kernel_depth = 0;
    follow_capture(context, given->capture);
    note_locations(context, given->stack);
    put(context, (struct record){.kind = RECORD_SAMPLE, .time = given->time, .as.sample = &sample});
}

bool export_perflet(const struct export_job *job)
{
    struct session *session = job->session;
    struct conversion conversion = {.session = session, .output = job->output, .part = 1};
    struct profile_sample sample;
    if (session->event) {
        message("--event is for --format folded, html and pprof; a capture is converted whole");
        return false;
    }
    session->options.callers = true;
    session->options.on_record = convert_record;
    session->options.on_sample = convert_sample;
    session->options.context = &conversion;
    bool opened = session_open(session);
    while (opened && !ferror(job->output) && session_next(session, &sample))
        continue;
    if (opened && conversion.writer) {
        conversion.end_is_due &= conversion.capture->complete;
        end_part(&conversion);
        stream_flush(conversion.writer);
    }
    free(conversion.writer);
    free(conversion.stack_parts.items);
    table_free(&conversion.reached);
    return opened;
}
