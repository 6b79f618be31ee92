#include "platform/host/symbols/symbols.h"

#include "arch/host.h"
#include "platform/host/base/names.h"
#include "platform/host/base/parallel.h"
#include "platform/host/symbols/lines.h"

/* A location's symbol; if it has none, how many the capture had carried for its dso by then. */
struct answer {
    u32 symbol;
    u32 carried;
};

struct frame_span {
    u32 first;
    u32 count;
};

/* One of the spellings that a new symbol may be shown by. */
struct alias {
    struct symbol *symbol;
    const char *name;
};

struct symbols {
    struct files *files;
    const struct stacks *stacks;
    ARRAY(struct symbol *) all;
    struct table by_start;
    ARRAY(struct answer) answers;   /* by location */
    ARRAY(struct frame_span) spans; /* by location */
    ARRAY(struct alias) aliases;
    size_t prepared; /* locations whose files are indexed */
    struct demangler demangler;
    struct lines lines;
};

struct symbols *symbols_new(struct files *files, const struct stacks *stacks)
{
    struct symbols *symbols = memory_new(1, sizeof *symbols);
    symbols->files = files;
    symbols->stacks = stacks;
    symbols->demangler.files = files;
    symbols->lines.demangler = &symbols->demangler;
    return symbols;
}

/* Where bit 0 of a return address selects an instruction set, the call ends a byte earlier still.
 */
static u64 offset_inside(const struct location *location)
{
    u64 offset = location->place.offset;
    if (location->is_return && offset & 1) {
        const struct architecture *narrow =
            architecture_of_task(location->place.dso->capture->properties[PROPERTY_ARCH], 4);
        offset &= narrow ? address_mask(narrow) : ~0ULL;
    }
    return offset - location->is_return;
}

/* A new one has no name yet. */
static struct symbol *symbol_for(struct symbols *symbols, const struct dso *dso, u64 start,
                                 u64 size)
{
    for (u64 key = hash_mix(hash_mix(dso->number, start), size);; key++) {
        u32 *number = table_slot(&symbols->by_start, key);
        if (!*number) {
            *number = (u32)symbols->all.count + 1;
            struct symbol new = {.dso = dso, .start = start, .size = size, .number = *number};
            *ARRAY_PUSH(symbols->all) = memory_copy(&new, sizeof new);
        }
        struct symbol *symbol = symbols->all.items[*number - 1];
        if (symbol->dso == dso && symbol->start == start && symbol->size == size)
            return symbol;
    }
}

static void add_alias(struct symbols *symbols, struct symbol *symbol, const char *name)
{
    symbol->linked = name;
    demangler_want(&symbols->demangler, name);
    *ARRAY_PUSH(symbols->aliases) = (struct alias){symbol, name};
}

/* perf chooses among aliases by their demangled names. */
static void name_new_symbols(struct symbols *symbols)
{
    for (size_t i = 0; i < symbols->aliases.count; i++) {
        const struct alias *alias = &symbols->aliases.items[i];
        const char *name = demangler_get(&symbols->demangler, alias->name);
        if (!alias->symbol->name || name_is_better(name, alias->symbol->name)) {
            alias->symbol->name = name;
            alias->symbol->linked = alias->name;
        }
    }
    symbols->aliases.count = 0;
}

static struct symbol *find_in_binary(struct symbols *symbols, const struct dso *dso, u64 offset)
{
    struct binary *binary = files_binary(symbols->files, dso);
    struct function function;
    u64 address;
    if (!binary || !binary_address(binary, offset, &address) ||
        !binary_function(binary, address, &function))
        return NULL;
    struct symbol *symbol =
        symbol_for(symbols, dso, offset - (address - function.start), function.size);
    const char *names[FUNCTION_MOST_NAMES];
    size_t count = symbol->linked ? 0 : binary_function_names(binary, &function, names);
    for (size_t i = 0; i < count; i++)
        add_alias(symbols, symbol, names[i]);
    return symbol;
}

static u32 count_carried(const struct dso *dso)
{
    return (u32)(dso_symbol_holder(dso)->symbols.count + dso->image.count);
}

static struct answer look_up(struct symbols *symbols, const struct location *location)
{
    const struct dso *dso = location->place.dso;
    if (!dso)
        return (struct answer){0};
    u64 offset = offset_inside(location);
    struct carried_symbol listed;
    struct symbol *symbol;
    if (files_listed_symbol(symbols->files, dso, offset, &listed)) {
        symbol = symbol_for(symbols, dso, listed.start, listed.size);
        if (!symbol->linked)
            add_alias(symbols, symbol, listed.name);
    } else if (!(symbol = find_in_binary(symbols, dso, offset))) {
        files_note_unnamed(symbols->files, dso);
    }
    return (struct answer){symbol ? symbol->number : 0, count_carried(dso)};
}

static bool is_outdated(const struct symbols *symbols, size_t location)
{
    const struct answer *answer = &symbols->answers.items[location];
    const struct dso *dso = symbols->stacks->locations.items[location].place.dso;
    return !answer->symbol && dso && answer->carried != count_carried(dso);
}

static void index_binary(void *binaries, size_t number)
{
    binary_index(((struct binary **)binaries)[number]);
}

/* Only files, as only their names cannot come later in the capture. */
void symbols_prepare(struct symbols *symbols)
{
    ARRAY(struct binary *) binaries = {0};
    ARRAY(bool) seen = {0};
    while (symbols->prepared < symbols->stacks->locations.count) {
        const struct dso *dso = symbols->stacks->locations.items[symbols->prepared++].place.dso;
        if (!dso || dso->kind != DSO_FILE || dso->self_contained)
            continue;
        while (seen.count <= dso->number)
            *ARRAY_PUSH(seen) = false;
        struct binary *binary = seen.items[dso->number] ? NULL : files_binary(symbols->files, dso);
        seen.items[dso->number] = true;
        if (binary && !binary->functions)
            *ARRAY_PUSH(binaries) = binary;
    }
    parallel_run(index_binary, binaries.items, binaries.count);
    free(binaries.items);
    free(seen.items);
}

const struct symbol *symbols_at(struct symbols *symbols, u32 location)
{
    const struct location *locations = symbols->stacks->locations.items;
    if (location >= symbols->answers.count) {
        symbols_prepare(symbols);
        ARRAY_RESERVE(symbols->answers, symbols->stacks->locations.count);
        for (size_t i = symbols->answers.count; i < symbols->stacks->locations.count; i++)
            symbols->answers.items[symbols->answers.count++] = look_up(symbols, &locations[i]);
    } else if (is_outdated(symbols, location)) {
        symbols->answers.items[location] = look_up(symbols, &locations[location]);
    }
    name_new_symbols(symbols);
    u32 number = symbols->answers.items[location].symbol;
    return number ? symbols->all.items[number - 1] : NULL;
}

static void find_new_lines(struct symbols *symbols)
{
    ARRAY(struct line_query) queries = {0};
    for (size_t i = symbols->spans.count; i < symbols->stacks->locations.count; i++) {
        const struct location *location = &symbols->stacks->locations.items[i];
        const struct dso *dso = location->place.dso;
        struct line_query query = {dso ? files_binary(symbols->files, dso) : NULL, 0, (u32)i, 0, 0};
        if (query.binary && binary_address(query.binary, offset_inside(location), &query.address))
            *ARRAY_PUSH(queries) = query;
        *ARRAY_PUSH(symbols->spans) = (struct frame_span){0};
    }
    lines_find(&symbols->lines, queries.items, queries.count);
    for (size_t i = 0; i < queries.count; i++) {
        const struct line_query *query = &queries.items[i];
        symbols->spans.items[query->location] = (struct frame_span){query->first, query->count};
    }
    free(queries.items);
}

size_t symbols_source(struct symbols *symbols, u32 location, const struct source_frame **frames)
{
    if (location >= symbols->spans.count)
        find_new_lines(symbols);
    const struct frame_span *span = &symbols->spans.items[location];
    *frames = span->count ? symbols->lines.frames.items + span->first : NULL;
    return span->count;
}

void symbols_forget_locations(struct symbols *symbols)
{
    symbols->answers.count = symbols->prepared = 0;
    symbols->spans.count = 0;
    symbols->lines.frames.count = 0;
}

void symbols_free(struct symbols *symbols)
{
    if (!symbols)
        return;
    for (size_t i = 0; i < symbols->all.count; i++)
        free(symbols->all.items[i]);
    free(symbols->all.items);
    table_free(&symbols->by_start);
    free(symbols->answers.items);
    free(symbols->spans.items);
    free(symbols->aliases.items);
    lines_free(&symbols->lines);
    demangler_free(&symbols->demangler);
    free(symbols);
}
