#include "platform/host/output/script_text.h"

#include "core/fields.h"
#include "platform/host/base/names.h"
#include "platform/host/output/line.h"

enum {
    FLUSH_BYTES = 64 << 10,
    LEAST_FRAME_BYTES = 512 << 10,
    MOST_TRACE_TEXT = 32 << 10,
    FIELDS_OF_FRAME = SCRIPT_OF_CODE | SCRIPT_SRCLINE | SCRIPT_CALLERS | SCRIPT_UNWOUND
};

static void put_id(byte_array *bytes, u32 id, size_t width)
{
    if (id == UNKNOWN_ID)
        put_aligned(bytes, "-1", 2, width, ' ');
    else
        put_number(bytes, id, 10, width, ' ');
}

static void put_thread(byte_array *line, const struct profile_sample *sample, u32 fields)
{
    if (fields & SCRIPT_COMM) {
        put_aligned(line, sample->comm, strlen(sample->comm), fields & SCRIPT_CALLERS ? 0 : 16,
                    ' ');
        put(line, " ");
    }
    if (!(fields & (SCRIPT_PID | SCRIPT_TID)))
        return;
    put_id(line, fields & SCRIPT_PID ? sample->pid : sample->tid, 5);
    if (fields & SCRIPT_PID && fields & SCRIPT_TID) {
        put(line, "/");
        size_t start = line->count;
        put_id(line, sample->tid, 0);
        put_aligned(line, "", 0, 5 - MINIMUM(5, line->count - start), ' ');
    }
    put(line, " ");
}

static void put_head(struct script_text *text, const struct script_sample *held, u32 fields)
{
    static const char modes[][8] = {"      ", "K     ", "U     ", "H     ", "G     ", "g     "};
    const struct profile_sample *sample = &held->sample;
    byte_array *line = &text->line;
    put_thread(line, sample, fields);
    if (fields & SCRIPT_CPU && sample->cpu != UNKNOWN_ID) {
        put(line, "[");
        put_number(line, sample->cpu, 10, 3, '0');
        put(line, "] ");
    }
    if (fields & SCRIPT_MISC)
        put(line, modes[held->mode < LENGTH_OF(modes) ? held->mode : MODE_UNKNOWN]);
    if (fields & SCRIPT_TIME) {
        u64 fraction = sample->time % 1000000000;
        put_number(line, sample->time / 1000000000, 10, 5, ' ');
        put(line, ".");
        put_number(line, text->nanoseconds ? fraction : fraction / 1000, 10,
                   text->nanoseconds ? 9 : 6, '0');
        put(line, ": ");
    }
    if (fields & SCRIPT_PERIOD) {
        put_number(line, sample->period, 10, 10, ' ');
        put(line, " ");
    }
    if (fields & SCRIPT_EVENT) {
        const char *name = text->profile->events.items[sample->event].name;
        put_aligned(line, name, strlen(name), text->event_width, ' ');
        put(line, ": ");
    }
}

static void put_trace(struct script_text *text, const struct script_sample *held, const u8 *raw)
{
    const struct machine_record *machine = &held->sample.capture->machine;
    struct trace_data data = {raw, held->raw_size, (u32)machine->word_size, machine->big_endian};
    char buffer[MOST_TRACE_TEXT];
    struct text out = {.buffer = buffer, .capacity = sizeof buffer};
    buffer[0] = 0;
    trace_print(&text->tracepoints.items[held->sample.event], &data, &out);
    row_clean_name(&(struct row){0}, buffer);
    put(&text->line, buffer);
}

static void put_source(struct script_text *text, const struct place *place,
                       const struct source_frame *source)
{
    byte_array *bytes = &text->frames;
    put(bytes, "\n  ");
    if (source) {
        put(bytes, text->whole_paths ? source->path : source->file);
        put(bytes, ":");
        put_number(bytes, source->line, 10, 0, ' ');
    } else {
        put(bytes, place->dso->name);
        put(bytes, "[");
        put_number(bytes, place->offset, 16, 0, ' ');
        put(bytes, "]");
    }
}

static const char *path_of(struct script_text *text, const struct dso *dso)
{
    while (text->paths.count <= dso->number)
        *ARRAY_PUSH(text->paths) = NULL;
    const char **path = &text->paths.items[dso->number];
    return *path = *path ? *path : name_printable(dso->path);
}

/* One line of a stack; or, for a sample without one, what follows its address. */
static void put_frame(struct script_text *text, u32 number, u32 fields,
                      const struct source_frame *source, bool inlined)
{
    const struct location *location = &text->profile->stacks.locations.items[number];
    const struct symbol *symbol = fields & SCRIPT_SYM ? symbols_at(text->symbols, number) : NULL;
    struct place place = location->place;
    byte_array *bytes = &text->frames;
    place.offset -= fields & SCRIPT_UNWOUND && location->is_return && !location->kernel;
    if (fields & SCRIPT_CALLERS) {
        put(bytes, "\t");
        put_number(bytes, place.offset, 16, 16, ' ');
    }
    if (fields & SCRIPT_SYM) {
        const char *name = !symbol         ? NULL
                           : text->mangled ? name_printable(symbol->linked)
                                           : symbol->name;
        name = inlined ? source->function : name;
        put(bytes, " ");
        put(bytes, name ? name : "[unknown]");
    }
    if (fields & SCRIPT_SYMOFF && symbol) {
        put(bytes, "+0x");
        put_number(bytes, place.offset - symbol->start, 16, 0, ' ');
    }
    if (fields & SCRIPT_DSO && !inlined) {
        put(bytes, " (");
        put(bytes, path_of(text, place.dso));
        put(bytes, ")");
    }
    if (fields & SCRIPT_SRCLINE && place.dso->kind != DSO_UNKNOWN)
        put_source(text, &place, source);
    put(bytes, inlined ? " (inlined)" : "");
    put(bytes, fields & SCRIPT_CALLERS ? "\n" : "");
}

static void make_span(struct script_text *text, u32 location, u32 fields, struct script_span *span)
{
    const struct source_frame *sources = NULL;
    bool inlines = text->inlined && fields & SCRIPT_CALLERS;
    size_t count =
        inlines || fields & SCRIPT_SRCLINE ? symbols_source(text->symbols, location, &sources) : 0;
    size_t shown = inlines ? MAXIMUM(count, 1) : 1;
    ARRAY_RESERVE(text->frames, 1);
    span->at = (u32)text->frames.count;
    for (size_t i = 0; i < shown; i++)
        put_frame(text, location, fields, count ? &sources[i] : NULL, i + 1 < shown);
    span->size = (u32)(text->frames.count - span->at);
    span->fields = fields;
}

/* Only the text for the first set of fields is kept; most captures have one. */
static void put_location(struct script_text *text, u32 location, u32 fields)
{
    struct script_span *span = &text->spans.items[location];
    if (!text->keeps_frames || (span->fields && span->fields != fields)) {
        struct script_span passing;
        make_span(text, location, fields, &passing);
        put_bytes(&text->line, text->frames.items + passing.at, passing.size);
        text->frames.count = passing.at;
        return;
    }
    if (!span->fields)
        make_span(text, location, fields, span);
    put_bytes(&text->line, text->frames.items + span->at, span->size);
}

static void put_stack(struct script_text *text, const struct profile_sample *sample, u32 fields)
{
    const struct stack *nodes = text->profile->stacks.nodes.items;
    u32 left = text->most_frames;
    put(&text->line, "\n");
    for (u32 stack = sample->stack; stack && left; stack = nodes[stack].callers, left--)
        put_location(text, nodes[stack].location, fields);
    if (sample->cut == CUT_NONE || !left)
        return;
    put(&text->line, "\tffffffffffffffff");
    put(&text->line, fields & SCRIPT_SYM ? " [cut short]" : "");
    put(&text->line, fields & SCRIPT_DSO ? " ([unknown])\n" : "\n");
}

/* The busy locations soon have their text again. The room grows with the spans, so that clearing
 * them stays cheap. */
static void forget_frames_if_full(struct script_text *text)
{
    size_t size = text->spans.count * sizeof *text->spans.items;
    if (text->frames.count > MAXIMUM(size, LEAST_FRAME_BYTES)) {
        memset(text->spans.items, 0, size);
        text->frames.count = 0;
    }
}

static void catch_up(struct script_text *text)
{
    const struct profile *profile = text->profile;
    while (text->spans.count < profile->stacks.locations.count)
        *ARRAY_PUSH(text->spans) = (struct script_span){0};
    while (text->tracepoints.count < profile->events.count) {
        const struct event *event = &profile->events.items[text->tracepoints.count];
        trace_printer_start(ARRAY_PUSH(text->tracepoints),
                            event->trace_format ? event->trace_format : "");
        text->event_width = MAXIMUM(text->event_width, strlen(event->name));
    }
}

void script_print(struct script_text *text, const struct script_sample *held, u32 fields,
                  const u8 *raw)
{
    const struct profile_sample *sample = &held->sample;
    catch_up(text);
    forget_frames_if_full(text);
    put_head(text, held, fields);
    if (fields & SCRIPT_TRACE && held->raw_size)
        put_trace(text, held, raw);
    if (fields & SCRIPT_CALLERS) {
        put_stack(text, sample, fields & FIELDS_OF_FRAME);
    } else if (fields & SCRIPT_IP) {
        put(&text->line, " ");
        put_number(&text->line, held->ip, 16, 16, ' ');
        put_location(text, text->profile->stacks.nodes.items[sample->stack].location,
                     fields & FIELDS_OF_FRAME);
    }
    put(&text->line, "\n");
    if (text->line.count >= FLUSH_BYTES)
        script_flush(text);
}

bool script_flush(struct script_text *text)
{
    if (text->line.count)
        fwrite(text->line.items, 1, text->line.count, text->out);
    text->line.count = 0;
    return !ferror(text->out);
}

void script_text_free(struct script_text *text)
{
    for (size_t i = 0; i < text->tracepoints.count; i++)
        trace_printer_free(&text->tracepoints.items[i]);
    free(text->tracepoints.items);
    free(text->spans.items);
    free(text->paths.items);
    free(text->frames.items);
    free(text->line.items);
}
