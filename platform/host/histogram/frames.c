#include "platform/host/histogram/frames.h"

#include "platform/host/base/names.h"

static u32 add_frame(struct frames *frames, const struct frame *frame)
{
    u32 number = keyset_add(&frames->all, frame);
    u32 without_line = number;
    if (frame->line) {
        struct frame whole = {.function = frame->function, .dso = frame->dso};
        without_line = add_frame(frames, &whole);
    }
    frames_get(frames, number)->dso = frame->dso;
    frames_get(frames, number)->without_line = without_line;
    return number;
}

static void start(struct frames *frames)
{
    frames->all.key_size = offsetof(struct frame, dso);
    frames->all.item_size = sizeof(struct frame);
    add_frame(frames, &(struct frame){.function.name = name_intern("[cut short]")});
    if (frames->detail != DETAIL_DSO) {
        keyset_reserve(&frames->all, frames->stacks->locations.count);
        table_reserve(&frames->all.by_hash, frames->stacks->locations.count / 2);
    }
    frames->list_of_location = memory_cleared(frames->stacks->locations.count + 1, sizeof(u32));
    *ARRAY_PUSH(frames->lists) = 0;
}

/* Static functions and overloads share names. The first in each file goes by its name alone. */
static u64 namesake_address(struct frames *frames, const struct symbol *symbol)
{
    u32 *first =
        table_slot(&frames->namesakes, (u64)symbol->dso->number << 32 | name_number(symbol->name));
    if (!*first)
        *first = symbol->number;
    return *first == symbol->number ? 0 : symbol->start + 1;
}

static const char *intern_and_free(char *text)
{
    const char *name = name_intern(text);
    free(text);
    return name;
}

static const char *line_of(const struct source_frame *source)
{
    return intern_and_free(memory_printf("%s:%u", source->file, source->line));
}

/* What perf shows in place of a line where there is no debug information. */
static const char *offset_of(const struct place *place, const struct symbol *symbol)
{
    return intern_and_free(
        symbol ? memory_printf("%s+%llu", symbol->name, place->offset - symbol->start)
               : memory_printf("%s[%llx]", place->dso->name, place->offset));
}

static void list_frames(struct frames *frames, u32 number)
{
    const struct location *location = &frames->stacks->locations.items[number];
    const struct place *place = &location->place;
    struct frame frame = {.function = {.kernel = location->kernel, .dso_name = place->dso->name},
                          .dso = place->dso};
    const struct symbol *symbol = NULL;
    const struct source_frame *source = NULL;
    size_t depth = 0;
    bool lines = frames->detail == DETAIL_LINE;

    if (frames->detail != DETAIL_DSO) {
        symbol = symbols_at(frames->symbols, number);
        if (symbol)
            frame.function.name = frames->mangled ? name_printable(symbol->linked) : symbol->name;
        frame.function.address = symbol ? namesake_address(frames, symbol) : place->offset;
        if (lines || frames->inlined)
            depth = symbols_source(frames->symbols, number, &source);
    }
    if (!frames->inlined)
        depth = MINIMUM(depth, 1);
    if (lines)
        frame.line = depth ? line_of(&source[depth - 1]) : offset_of(place, symbol);
    *ARRAY_PUSH(frames->lists) = add_frame(frames, &frame);

    frame.function.inlined = true;
    frame.function.address = 0;
    while (depth-- > 1) {
        const struct source_frame *inlined = &source[depth - 1];
        frame.function.name = inlined->function;
        frame.line = lines ? line_of(inlined) : NULL;
        if (inlined->function)
            *ARRAY_PUSH(frames->lists) = add_frame(frames, &frame);
    }
    *ARRAY_PUSH(frames->lists) = 0;
}

const u32 *frames_at(struct frames *frames, u32 location)
{
    if (!frames->list_of_location)
        start(frames);
    if (!frames->list_of_location[location]) {
        frames->list_of_location[location] = (u32)frames->lists.count;
        list_frames(frames, location);
    }
    return &frames->lists.items[frames->list_of_location[location]];
}

void frames_end(struct frames *frames)
{
    keyset_drop_index(&frames->all);
    table_free(&frames->namesakes);
    free(frames->list_of_location);
    free(frames->lists.items);
}

void frames_free(struct frames *frames)
{
    keyset_free(&frames->all);
}
