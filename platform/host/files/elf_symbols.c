#include "platform/host/files/elf_symbols.h"

#include "platform/host/base/names.h"

enum { TAG_HASH = 4, TAG_NAMES = 5, TAG_SYMBOLS = 6, TAG_GNU_HASH = 0x6ffffef5 };
enum { SHORT_NAME = 256, LONGEST_NAME = 16384, ENTRIES_AT_ONCE = 2048, LARGEST_ENTRY = 24 };

static size_t entry_size(const struct elf *elf)
{
    return elf->word_size == 8 ? LARGEST_ENTRY : 16;
}

static struct symbol_table table_in_section(const struct elf *elf, u32 type)
{
    for (u32 i = 0; i < elf->section_count; i++) {
        const struct elf_section *section = &elf->sections[i];
        if (section->type != type || section->link >= elf->section_count)
            continue;
        struct elf_range entries = elf_section_bytes(elf, section);
        return (struct symbol_table){elf, entries,
                                     elf_section_bytes(elf, &elf->sections[section->link]),
                                     entries.size / entry_size(elf)};
    }
    return (struct symbol_table){0};
}

struct symbol_table elf_full_symbols(const struct elf *elf)
{
    return table_in_section(elf, SECTION_SYMBOLS);
}

static struct elf_range dynamic_range(const struct elf *elf, u64 tag)
{
    u64 address = elf_dynamic(elf, tag);
    return address ? elf_loaded_at(elf, address) : (struct elf_range){0};
}

/* Only the hash tables tell where the symbols end: GNU's by the end of its last chain. */
static u64 count_dynamic_symbols(const struct elf *elf)
{
    struct elf_range hash = dynamic_range(elf, TAG_GNU_HASH);
    if (!hash.size) {
        hash = dynamic_range(elf, TAG_HASH);
        size_t width = elf->machine == ELF_S390 ? elf->word_size : 4;
        return hash.size >= 2 * width ? elf_number(elf, hash.bytes + width, width) : 0;
    }
    struct cursor cursor = {hash.bytes, hash.size, elf->big_endian, false};
    u32 buckets = cursor_u32(&cursor);
    u32 first_hashed = cursor_u32(&cursor);
    u32 filter_words = cursor_u32(&cursor);
    cursor_u32(&cursor);
    cursor_take(&cursor, filter_words, elf->word_size);
    u64 last = 0;
    for (; buckets && !cursor.failed; buckets--) {
        u32 start = cursor_u32(&cursor);
        last = MAXIMUM(last, start);
    }
    if (last < first_hashed)
        return first_hashed;
    cursor_take(&cursor, last - first_hashed, 4);
    while (!(cursor_u32(&cursor) & 1) && !cursor.failed)
        last++;
    return last + 1;
}

struct symbol_table elf_dynamic_symbols(const struct elf *elf)
{
    if (elf->section_count)
        return table_in_section(elf, SECTION_DYNAMIC_SYMBOLS);
    struct elf_range entries = dynamic_range(elf, TAG_SYMBOLS);
    u64 count = count_dynamic_symbols(elf);
    return (struct symbol_table){elf, entries, dynamic_range(elf, TAG_NAMES),
                                 (size_t)MINIMUM(count, entries.size / entry_size(elf))};
}

static inline struct elf_symbol parse_symbol(const struct elf *elf, const u8 *entry)
{
    bool wide = elf->word_size == 8;
    const u8 *kind = entry + (wide ? 4 : 12);
    return (struct elf_symbol){
        .value = wide ? elf_number(elf, entry + 8, 8) : elf_number(elf, entry + 4, 4),
        .size = wide ? elf_number(elf, entry + 16, 8) : elf_number(elf, entry + 8, 4),
        .name = load_u32(entry, elf->big_endian),
        .section = load_u16(kind + 2, elf->big_endian),
        .type = kind[0] & 15,
        .binding = kind[0] >> 4,
        .other = kind[1]};
}

struct elf_symbol symbol_table_at(const struct symbol_table *table, u64 index)
{
    if (index >= table->count)
        return (struct elf_symbol){0};
    return parse_symbol(table->elf, table->entries.bytes + index * entry_size(table->elf));
}

void symbol_table_each(const struct symbol_table *table,
                       void (*visit)(void *context, const struct elf_symbol *symbol), void *context)
{
    u8 entries[ENTRIES_AT_ONCE * LARGEST_ENTRY];
    for (size_t done = 0; done < table->count; done += ENTRIES_AT_ONCE) {
        size_t size = entry_size(table->elf);
        size_t count = MINIMUM(table->count - done, (size_t)ENTRIES_AT_ONCE);
        elf_copy(table->elf, table->entries.bytes + done * size, entries, count * size);
        for (size_t i = 0; i < count; i++) {
            struct elf_symbol symbol = parse_symbol(table->elf, entries + i * size);
            visit(context, &symbol);
        }
    }
}

/* Returns the length of what it copied, up to a NUL. */
static size_t copy_name(const struct symbol_table *table, u32 name, char *text, size_t most)
{
    size_t size = MINIMUM(table->names.size - name, most);
    elf_copy(table->elf, table->names.bytes + name, text, size);
    return strnlen(text, size);
}

const char *symbol_table_name(const struct symbol_table *table, u32 name)
{
    char text[LONGEST_NAME];
    if (name >= table->names.size)
        return name_intern("");
    size_t length = copy_name(table, name, text, SHORT_NAME);
    if (length == SHORT_NAME)
        length = copy_name(table, name, text, sizeof text);
    return name_intern_length(text, length);
}

static bool name_has_bytes(const struct symbol_table *table, u32 name, const char *bytes,
                           size_t size)
{
    return name < table->names.size && size <= table->names.size - name &&
           !memcmp(table->names.bytes + name, bytes, size);
}

bool symbol_table_name_starts(const struct symbol_table *table, u32 name, const char *prefix)
{
    return name_has_bytes(table, name, prefix, strlen(prefix));
}

u64 symbol_table_value(const struct symbol_table *table, const char *name)
{
    size_t size = strlen(name) + 1;
    for (size_t i = table->count; i--;) {
        struct elf_symbol symbol = symbol_table_at(table, i);
        if (symbol.section && name_has_bytes(table, symbol.name, name, size))
            return symbol.value;
    }
    return 0;
}
