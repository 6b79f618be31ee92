#include "platform/host/files/elf_excerpt.h"

#include "platform/host/base/memory.h"
#include "platform/host/files/elf_symbols.h"

enum { SECTION_BITS = 1, SECTION_STRINGS = 3, SECTION_CPU_ATTRIBUTES = 0x70000003 };
enum { MICROMIPS_FILE = 0x02000000, MICROMIPS_SYMBOL = 0x80, MIPS16_SYMBOL = 0xf0 };
enum part { NOTHING, CODE, SYMBOLS, NAMES, ATTRIBUTES, PARTS };

/* After the function's name come the marks that tell instruction sets from data. */
static const char names[] = "\0.text\0.symtab\0.strtab\0.attributes\0f\0$a\0$t\0$d\0$x";
static const u8 part_names[PARTS] = {0, 1, 7, 15, 23};
enum { FUNCTION_NAME = 35, FIRST_MARK = 37, MARK_SIZE = 3 };

struct excerpt {
    const struct elf *model;
    const struct function *function;
    struct symbol_table table;
    ARRAY(u8) bytes;
};

static void put(struct excerpt *excerpt, u64 value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *ARRAY_PUSH(excerpt->bytes) =
            (u8)(value >> 8 * (excerpt->model->big_endian ? size - 1 - i : i));
}

static void put_word(struct excerpt *excerpt, u64 value)
{
    put(excerpt, value, excerpt->model->word_size);
}

static void put_bytes(struct excerpt *excerpt, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        put(excerpt, ((const u8 *)bytes)[i], 1);
}

static void put_symbol(struct excerpt *excerpt, const struct elf_symbol *symbol)
{
    size_t narrow = excerpt->model->word_size == 4 ? 4 : 0;
    put(excerpt, symbol->name, 4);
    put(excerpt, symbol->value, narrow);
    put(excerpt, symbol->size, narrow);
    put(excerpt, symbol->type, 1);
    put(excerpt, symbol->other, 1);
    put(excerpt, symbol->name ? CODE : NOTHING, 2);
    put(excerpt, symbol->value, narrow ? 0 : 8);
    put(excerpt, symbol->size, narrow ? 0 : 8);
}

static void copy_mark(void *context, const struct elf_symbol *symbol)
{
    struct excerpt *excerpt = context;
    const struct elf *elf = excerpt->table.elf;
    u64 address = symbol->value;
    if (elf->type == ELF_RELOCATABLE) {
        if (symbol->section >= elf->section_count ||
            !(elf->sections[symbol->section].flags & SECTION_EXECUTABLE))
            return;
        address += elf->sections[symbol->section].address;
    }
    if (address - excerpt->function->start >= excerpt->function->size)
        return;
    for (u32 name = FIRST_MARK; name < sizeof names; name += MARK_SIZE)
        if (symbol_table_name_starts(&excerpt->table, symbol->name, names + name))
            put_symbol(excerpt, &(struct elf_symbol){.name = name, .value = address});
}

static void put_symbols(struct excerpt *excerpt)
{
    const struct function *function = excerpt->function;
    struct elf_symbol symbol = {function->start, function->size, FUNCTION_NAME,
                                .type = SYMBOL_FUNCTION};
    if (function->compressed && excerpt->model->machine == ELF_MIPS)
        symbol.other = excerpt->model->flags & MICROMIPS_FILE ? MICROMIPS_SYMBOL : MIPS16_SYMBOL;
    else
        symbol.value += function->compressed;
    put_symbol(excerpt, &(struct elf_symbol){0});
    put_symbol(excerpt, &symbol);
    symbol_table_each(&excerpt->table, copy_mark, excerpt);
}

static struct elf_range find_code(const struct elf *elf, u64 address)
{
    for (u32 i = 0; i < elf->section_count && elf->type == ELF_RELOCATABLE; i++) {
        struct elf_range code = elf_section_bytes(elf, &elf->sections[i]);
        size_t into = (size_t)(address - code.address);
        if (elf->sections[i].flags & SECTION_EXECUTABLE && into < code.size)
            return (struct elf_range){code.bytes + into, code.size - into, address};
    }
    return elf_loaded_at(elf, address);
}

/* They tell which extensions of the instruction set are in use. */
static struct elf_range find_attributes(const struct elf *elf)
{
    for (u32 i = 0; i < elf->section_count; i++)
        if (elf->sections[i].type == SECTION_CPU_ATTRIBUTES)
            return elf_section_bytes(elf, &elf->sections[i]);
    return (struct elf_range){0};
}

static void put_header(struct excerpt *excerpt, size_t sections_at)
{
    const struct elf *model = excerpt->model;
    u8 identification[16] = {0x7f, 'E', 'L', 'F', model->word_size / 4, 1 + model->big_endian, 1};
    put_bytes(excerpt, identification, sizeof identification);
    put(excerpt, ELF_EXECUTABLE, 2);
    put(excerpt, model->machine, 2);
    put(excerpt, 1, 4);
    put_word(excerpt, 0);
    put_word(excerpt, 0);
    put_word(excerpt, sections_at);
    put(excerpt, model->flags, 4);
    put(excerpt, model->word_size == 8 ? 64 : 52, 2);
    put(excerpt, 0, 4);
    put(excerpt, model->word_size == 8 ? 64 : 40, 2);
    put(excerpt, PARTS, 2);
    put(excerpt, NAMES, 2);
}

static void put_section(struct excerpt *excerpt, enum part part, size_t offset, size_t size)
{
    static const u32 types[PARTS] = {0, SECTION_BITS, SECTION_SYMBOLS, SECTION_STRINGS,
                                     SECTION_CPU_ATTRIBUTES};
    size_t entry_size = part == SYMBOLS ? 8U + 2 * excerpt->model->word_size : 0;
    put(excerpt, part_names[part], 4);
    put(excerpt, size ? types[part] : 0, 4);
    put_word(excerpt, part == CODE ? SECTION_ALLOCATED | SECTION_EXECUTABLE : 0);
    put_word(excerpt, part == CODE ? excerpt->function->start : 0);
    put_word(excerpt, offset);
    put_word(excerpt, size);
    put(excerpt, part == SYMBOLS ? NAMES : 0, 4);
    put(excerpt, part == SYMBOLS ? size / entry_size : 0, 4);
    put_word(excerpt, 0);
    put_word(excerpt, entry_size);
}

bool elf_write_excerpt(FILE *file, const struct binary *binary, const struct function *function)
{
    struct elf_range code = find_code(binary->runtime, function->start);
    struct elf_range attributes = find_attributes(binary->runtime);
    struct excerpt excerpt = {binary->runtime, function, elf_full_symbols(binary->debug), {0}};
    size_t offsets[PARTS] = {0};
    size_t sizes[PARTS] = {0};
    if (code.size < function->size)
        return false;
    put_header(&excerpt, 0);
    for (enum part part = CODE; part < PARTS; part++) {
        offsets[part] = excerpt.bytes.count;
        if (part == SYMBOLS)
            put_symbols(&excerpt);
        else if (part == NAMES)
            put_bytes(&excerpt, names, sizeof names);
        else if (part == CODE)
            put_bytes(&excerpt, code.bytes, (size_t)function->size);
        else
            put_bytes(&excerpt, attributes.bytes, attributes.size);
        sizes[part] = excerpt.bytes.count - offsets[part];
        put(&excerpt, 0, -excerpt.bytes.count % 8);
    }
    size_t sections_at = excerpt.bytes.count;
    for (enum part part = NOTHING; part < PARTS; part++)
        put_section(&excerpt, part, offsets[part], sizes[part]);
    size_t size = excerpt.bytes.count;
    excerpt.bytes.count = 0;
    put_header(&excerpt, sections_at);
    fwrite(excerpt.bytes.items, 1, size, file);
    free(excerpt.bytes.items);
    return true;
}
