#include "platform/host/files/functions.h"

#include "platform/host/base/memory.h"
#include "platform/host/base/names.h"
#include "platform/host/base/radix.h"
#include "platform/host/base/search.h"
#include "platform/host/base/shortcuts.h"
#include "platform/host/files/elf_symbols.h"
#include "platform/host/files/plt.h"

enum origin { FULL_TABLE, MINI_TABLE, DYNAMIC_TABLE, TABLES, PLT = TABLES, INDIRECT_PLT };

/* Among symbols at one address, perf prefers the highest. */
enum rank { RANK_GLOBAL = 1, RANK_NOT_WEAK = 2, RANK_TYPED = 4, RANK_SIZED = 8 };

enum { RESERVED_SECTIONS = 0xff00, EXTENDED_SECTION = 0xffff, MIPS_COMPRESSED = 0x80 };
enum { INTERNAL = 1, HIDDEN = 2, VISIBILITY = 3 };
enum { DEEPEST_NESTING = 64 };

struct entry {
    u32 start; /* from the index's base */
    u32 size;
    u32 name; /* for INDIRECT_PLT, the start of the function that it leads to */
    u8 origin;
    u8 rank;
    bool compressed;
    bool is_mark : 1;   /* no name: it only says of what kind the bytes from here on are */
    bool outlasted : 1; /* an earlier entry ends later */
};

struct function_index {
    u64 base;
    ARRAY(struct entry) entries; /* by start */
    struct symbol_table tables[TABLES];
    struct elf *mini_debug;
    struct elf_range descriptors; /* PowerPC64 ELFv1 symbols point here, not at code */
    enum origin reading;
    u64 shift; /* of the table being read */
};

/* The end of the code that holds `address`; 0 if the symbol is not in code. */
static u64 end_of_code(const struct elf *elf, u32 section_number, u64 address)
{
    if (section_number < MINIMUM(elf->section_count, (u32)RESERVED_SECTIONS)) {
        const struct elf_section *section = &elf->sections[section_number];
        bool inside = address - section->address < section->size;
        return section->flags & SECTION_EXECUTABLE && inside ? section->address + section->size : 0;
    }
    if (section_number >= RESERVED_SECTIONS && section_number != EXTENDED_SECTION)
        return 0;
    for (u32 i = 0; i < elf->segment_count; i++) {
        const struct elf_segment *segment = &elf->segments[i];
        if (segment->type == SEGMENT_LOAD && segment->flags & SEGMENT_EXECUTABLE &&
            address - segment->address < segment->memory_size)
            return segment->address + segment->memory_size;
    }
    return 0;
}

/* Returns false for a label that is of no use at all. */
static bool judge_label(const struct symbol_table *table, const struct elf_symbol *symbol,
                        struct entry *entry)
{
    u8 visibility = symbol->other & VISIBILITY;
    if (table->elf->machine != ELF_X86_64 && symbol->binding == BINDING_LOCAL) {
        entry->is_mark = symbol_table_name_starts(table, symbol->name, "$");
        if (entry->is_mark)
            entry->compressed = symbol_table_name_starts(table, symbol->name, "$t");
        if (entry->is_mark || symbol_table_name_starts(table, symbol->name, ".L"))
            return entry->is_mark && table->elf->machine == ELF_ARM;
    }
    return visibility != HIDDEN && visibility != INTERNAL;
}

static void add_symbol(void *context, const struct elf_symbol *symbol)
{
    struct function_index *index = context;
    const struct symbol_table *table = &index->tables[index->reading];
    const struct elf *elf = table->elf;
    struct entry entry = {.name = symbol->name, .origin = (u8)index->reading};
    u64 address = symbol->value;
    u32 section = symbol->section;
    if (!section || !symbol->name ||
        (symbol->type > SYMBOL_FUNCTION && symbol->type != SYMBOL_INDIRECT))
        return;
    if (elf->type == ELF_RELOCATABLE && section < elf->section_count)
        address += elf->sections[section].address;
    if (index->descriptors.size >= 8 &&
        address - index->descriptors.address <= index->descriptors.size - 8) {
        address =
            elf_number(elf, index->descriptors.bytes + (address - index->descriptors.address), 8);
        section = EXTENDED_SECTION;
    }
    if (elf->machine == ELF_ARM || elf->machine == ELF_MIPS) {
        entry.compressed = address & 1 || symbol->other & MIPS_COMPRESSED;
        address &= ~1ULL;
    }
    u64 end = end_of_code(elf, section, address);
    if (!end || (address + index->shift - index->base) >> 32 ||
        (symbol->type == SYMBOL_LABEL && !judge_label(table, symbol, &entry)))
        return;
    /* Unnamed functions may follow a dynamic symbol, so one with no size gets none. */
    u64 size = symbol->size || index->reading == DYNAMIC_TABLE ? symbol->size : end - address;
    entry.start = (u32)(address + index->shift - index->base);
    entry.size = (u32)MINIMUM(MINIMUM(size, end - address), ~entry.start);
    entry.rank =
        (u8)((symbol->size ? RANK_SIZED : 0) | (symbol->type != SYMBOL_LABEL ? RANK_TYPED : 0) |
             (symbol->binding != BINDING_WEAK ? RANK_NOT_WEAK : 0) |
             (symbol->binding == BINDING_GLOBAL ? RANK_GLOBAL : 0));
    if (entry.size)
        *ARRAY_PUSH(index->entries) = entry;
}

static void add_plt_entry(void *context, const struct plt_entry *plt)
{
    struct function_index *index = context;
    if (!((plt->start + plt->size - index->base) >> 32))
        *ARRAY_PUSH(index->entries) =
            (struct entry){.start = (u32)(plt->start - index->base),
                           .size = plt->size,
                           .name = plt->name ? plt->name : (u32)(plt->resolver - index->base),
                           .origin = plt->name ? PLT : INDIRECT_PLT,
                           .rank = RANK_SIZED};
}

static u64 start_of(const void *entry)
{
    return ((const struct entry *)entry)->start;
}

/* A radix sort: quick on a hundred thousand symbols, and aliases stay in the file's order. */
static void sort_entries(struct function_index *index)
{
    size_t count = index->entries.count;
    u64 used_bits = 0;
    for (size_t i = 0; i < count; i++)
        used_bits |= index->entries.items[i].start;
    struct entry *spare = memory_resize(NULL, count + 1, sizeof *spare);
    for (int shift = 0; used_bits >> shift; shift += RADIX_BITS) {
        struct entry *entries = index->entries.items;
        radix_pass(entries, spare, count, sizeof *spare, start_of, shift);
        index->entries.items = spare;
        spare = entries;
    }
    index->entries.capacity = count;
    free(spare);
}

/* Keeps the best-ranked symbols of each address, drops marks and the labels inside functions, and
 * ends each symbol that has no size at the next. */
static void settle_entries(struct function_index *index)
{
    struct entry *entries = index->entries.items;
    size_t kept = 0;
    size_t last_kept = 0;
    u32 covered = 0;
    bool thumb = false;
    for (size_t first = 0, after = 0; first < index->entries.count; first = after) {
        u32 start = entries[first].start;
        u8 best = 0;
        for (; after < index->entries.count && entries[after].start == start; after++) {
            thumb = entries[after].is_mark ? entries[after].compressed : thumb;
            best = entries[after].is_mark ? best : MAXIMUM(best, entries[after].rank);
        }
        size_t group = kept;
        for (size_t i = first; i < after && (best & RANK_SIZED || start >= covered); i++) {
            if (entries[i].is_mark || entries[i].rank != best)
                continue;
            entries[i].compressed |= thumb && !(best & RANK_TYPED) && entries[i].origin < TABLES;
            covered = best & RANK_SIZED ? MAXIMUM(covered, start + entries[i].size) : covered;
            entries[kept++] = entries[i];
        }
        for (; kept > group && last_kept < group; last_kept++)
            if (!(entries[last_kept].rank & RANK_SIZED))
                entries[last_kept].size =
                    MINIMUM(entries[last_kept].size, start - entries[last_kept].start);
    }
    index->entries.count = kept;
}

static void mark_outlasted(struct function_index *index)
{
    u64 reach = shortcut_allowed("function_search") ? 0 : ~0ULL;
    for (size_t i = 0; i < index->entries.count; i++) {
        struct entry *entry = &index->entries.items[i];
        u64 end = (u64)entry->start + entry->size;
        entry->outlasted = reach > end;
        reach = MAXIMUM(reach, end);
    }
}

static u64 lowest_code(const struct elf *elf)
{
    u64 lowest = ~0ULL;
    for (u32 i = 0; i < elf->segment_count; i++)
        if (elf->segments[i].type == SEGMENT_LOAD && elf->segments[i].flags & SEGMENT_EXECUTABLE)
            lowest = MINIMUM(lowest, elf->segments[i].address);
    return elf->segment_count ? lowest : 0;
}

static struct elf *open_mini_debug(struct elf *elf)
{
    struct error error;
    char text[sizeof error.message];
    struct elf_range packed = elf_section(elf, ".gnu_debugdata");
    struct elf *mini =
        packed.size ? elf_unpack(elf->path, packed.bytes, packed.size, &error) : NULL;
    if (packed.size && !mini)
        elf->damage = name_intern(
            text_format(text, sizeof text, "cannot read its MiniDebugInfo: %s", error.message));
    return mini;
}

static struct function_index *build_index(const struct binary *binary)
{
    struct function_index *index = memory_new(1, sizeof *index);
    struct symbol_table *tables = index->tables;
    index->base = lowest_code(binary->runtime);
    tables[FULL_TABLE] = elf_full_symbols(binary->debug);
    if (!tables[FULL_TABLE].count)
        tables[FULL_TABLE] = elf_full_symbols(binary->runtime);
    if (!tables[FULL_TABLE].count && (index->mini_debug = open_mini_debug(binary->runtime)))
        tables[MINI_TABLE] = elf_full_symbols(index->mini_debug);
    tables[DYNAMIC_TABLE] = elf_dynamic_symbols(binary->runtime);
    if (binary->runtime->machine == ELF_POWERPC64)
        index->descriptors = binary_loaded_section(binary, ".opd");
    for (index->reading = 0; index->reading < TABLES; index->reading++) {
        const struct symbol_table *table = &tables[index->reading];
        index->shift = table->count ? binary_shift_of(binary, table->elf) : 0;
        symbol_table_each(table, add_symbol, index);
    }
    plt_each(binary, &tables[DYNAMIC_TABLE], add_plt_entry, index);
    sort_entries(index);
    settle_entries(index);
    mark_outlasted(index);
    elf_release_pages(binary->runtime);
    elf_release_pages(binary->debug);
    return index;
}

static u64 start_at(const void *entries, size_t position)
{
    return ((const struct entry *)entries)[position].start;
}

void binary_index(struct binary *binary)
{
    if (!binary->functions)
        binary->functions = build_index(binary);
}

bool binary_function(struct binary *binary, u64 address, struct function *function)
{
    binary_index(binary);
    const struct entry *entries = binary->functions->entries.items;
    u64 wanted = address - binary->functions->base;
    size_t after = search_count_up_to(entries, binary->functions->entries.count, start_at, wanted);
    for (size_t i = after; i-- > 0 && after - i <= DEEPEST_NESTING;) {
        const struct entry *entry = &entries[i];
        if (wanted - entry->start < entry->size) {
            *function = (struct function){binary->functions->base + entry->start,
                                          entry->size,
                                          entry->compressed,
                                          entry->rank & RANK_SIZED,
                                          entry->origin >= PLT,
                                          (u32)i};
            return true;
        }
        if (!entry->outlasted)
            break;
    }
    return false;
}

static const char *plt_name(const char *target)
{
    char *text = memory_printf("%s@plt", target);
    const char *name = name_intern(text);
    free(text);
    return name;
}

static const char *entry_name(const struct function_index *index, const struct entry *entry)
{
    return symbol_table_name(&index->tables[MINIMUM(entry->origin, DYNAMIC_TABLE)], entry->name);
}

static size_t alias_names(const struct function_index *index, size_t last,
                          const char *names[FUNCTION_MOST_NAMES])
{
    const struct entry *entries = index->entries.items;
    size_t first = last;
    while (first && entries[first - 1].start == entries[last].start)
        first--;
    size_t count = 1;
    names[0] = entry_name(index, &entries[first]);
    for (size_t i = first + 1; i <= last && count < FUNCTION_MOST_NAMES; i++) {
        const char *name = entry_name(index, &entries[i]);
        if (name != names[0])
            names[count++] = name;
    }
    return count;
}

static const char *best_name(const char *const names[], size_t count)
{
    const char *best = names[0];
    for (size_t i = 1; i < count; i++)
        best = name_is_better(names[i], best) ? names[i] : best;
    return best;
}

size_t binary_function_names(struct binary *binary, const struct function *function,
                             const char *names[FUNCTION_MOST_NAMES])
{
    const struct function_index *index = binary->functions;
    const struct entry *entry = &index->entries.items[function->number];
    struct function target = *function;
    if (entry->origin == INDIRECT_PLT &&
        (!binary_function(binary, index->base + entry->name, &target) || target.plt)) {
        names[0] = plt_name("");
        return 1;
    }
    size_t count = alias_names(index, target.number, names);
    if (!function->plt)
        return count;
    names[0] = plt_name(best_name(names, count));
    return 1;
}

const char *binary_function_name(struct binary *binary, const struct function *function)
{
    const char *names[FUNCTION_MOST_NAMES];
    return best_name(names, binary_function_names(binary, function, names));
}

bool name_is_better(const char *a, const char *b)
{
    size_t leading_a = strspn(a, "_");
    size_t leading_b = strspn(b, "_");
    if (leading_a != leading_b)
        return leading_a < leading_b;
    if (strlen(a) != strlen(b))
        return strlen(a) > strlen(b);
    return text_after(b, "SyS") || text_after(b, "compat_SyS");
}

void function_index_free(struct function_index *index)
{
    if (!index)
        return;
    elf_close(index->mini_debug);
    free(index->entries.items);
    free(index);
}
