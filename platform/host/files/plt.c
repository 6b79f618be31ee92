#include "platform/host/files/plt.h"

#include "platform/host/base/memory.h"

enum { THUMB_TO_ARM = 0x4778, THUMB_STUB_SIZE = 4 };

/* A table is taken to have a layout only if that accounts for its size exactly. */
static const struct layout {
    u16 machine;
    u8 header;
    u8 entry;
    u8 trailer; /* the lazy resolver of TLS descriptors, if they are used */
} layouts[] = {
    {ELF_X86_64, 16, 16, 16},  {ELF_X86_64, 0, 16, 0},    {ELF_X86_64, 0, 8, 0},
    {ELF_386, 16, 16, 0},      {ELF_386, 0, 16, 0},       {ELF_386, 0, 8, 0},
    {ELF_AARCH64, 32, 16, 32}, {ELF_AARCH64, 32, 24, 32}, {ELF_AARCH64, 0, 16, 0},
    {ELF_ARM, 20, 12, 44},     {ELF_ARM, 20, 16, 44},     {ELF_ARM, 32, 16, 0},
    {ELF_MIPS, 32, 16, 0},     {ELF_RISCV, 32, 16, 0},    {ELF_S390, 32, 32, 0},
};

/* What a word of the global offset table is to hold. */
struct slot {
    u64 address;
    u64 addend;
    u32 name;
};

struct reading {
    const struct binary *binary;
    const struct symbol_table *dynamic;
    void (*visit)(void *context, const struct plt_entry *entry);
    void *context;
    ARRAY(struct slot) slots; /* by address */
    bool has_descriptors;
};

static int compare_slots(const void *a, const void *b)
{
    return COMPARE(((const struct slot *)a)->address, ((const struct slot *)b)->address);
}

/* TLS descriptors share the table of relocations, but have no entries. */
static bool is_descriptor(const struct elf *elf, u64 info)
{
    static const u16 types[][2] = {
        {ELF_X86_64, 36}, {ELF_386, 41}, {ELF_AARCH64, 1031}, {ELF_ARM, 13}};
    for (size_t i = 0; i < LENGTH_OF(types); i++)
        if (types[i][0] == elf->machine)
            return types[i][1] == (elf->word_size == 4 ? (u8)info : (u32)info);
    return false;
}

/* Takes the relocations of the addresses from `lowest` to `highest`. */
static void read_slots(struct reading *reading, struct elf_range table, bool addends, u64 lowest,
                       u64 highest)
{
    const struct elf *elf = reading->binary->runtime;
    size_t word = elf->word_size;
    size_t size = (2U + addends) * word;
    u8 entries[2048 * 24];
    bool sorted = true;
    reading->slots.count = 0;
    for (size_t at = 0; at + size <= table.size; at += size) {
        if (at % sizeof entries == 0)
            elf_copy(elf, table.bytes + at, entries, MINIMUM(sizeof entries, table.size - at));
        const u8 *entry = entries + at % sizeof entries;
        u64 address = elf_number(elf, entry, word);
        if (address < lowest || address > highest)
            continue;
        u64 info = elf_number(elf, entry + word, word);
        u64 index = word == 4 ? info >> 8 : elf->machine == ELF_MIPS ? 0 : info >> 32;
        if (is_descriptor(elf, info)) {
            reading->has_descriptors = true;
            continue;
        }
        struct slot *slot = ARRAY_PUSH(reading->slots);
        *slot = (struct slot){address, addends ? elf_number(elf, entry + 2 * word, word) : 0,
                              symbol_table_at(reading->dynamic, index).name};
        sorted &= slot == reading->slots.items || slot[-1].address <= address;
    }
    if (!sorted)
        ARRAY_SORT(reading->slots, compare_slots);
}

static void visit_entry(const struct reading *reading, u64 start, u32 size, const struct slot *slot)
{
    if (slot->name || slot->addend)
        reading->visit(reading->context,
                       &(struct plt_entry){start, size, slot->name, slot->addend});
}

/* Entries come in the order of their slots; returns where they end. GNU ld leads an ARM entry with
 * a stub if Thumb code jumps to it. */
static u64 walk_entries(const struct reading *reading, struct elf_range code,
                        const struct layout *layout, bool visiting)
{
    u64 at = layout->header;
    for (size_t i = 0; i < reading->slots.count; i++) {
        u32 size = layout->entry;
        if (layout->machine == ELF_ARM && at + 2 <= code.size &&
            load_u16(code.bytes + at, false) == THUMB_TO_ARM)
            size += THUMB_STUB_SIZE;
        if (visiting)
            visit_entry(reading, code.address + at, size, &reading->slots.items[i]);
        at += size;
    }
    return at;
}

static void read_table(const struct reading *reading, const char *name)
{
    struct elf_range code = binary_loaded_section(reading->binary, name);
    for (size_t i = 0; i < LENGTH_OF(layouts) && code.size; i++) {
        const struct layout *layout = &layouts[i];
        if (layout->machine != reading->binary->runtime->machine)
            continue;
        u64 end = walk_entries(reading, code, layout, false);
        if (end == code.size || (reading->has_descriptors && end + layout->trailer == code.size)) {
            walk_entries(reading, code, layout, true);
            return;
        }
    }
}

/* An x86-64 entry is a jump through its slot, perhaps after endbr64 and a bnd prefix. 0 if not. */
static u64 slot_jumped_through(struct elf_range code, size_t entry, u32 size)
{
    size_t jump = entry + (size == 16 ? 4 : 0);
    jump += code.bytes[jump] == 0xf2;
    s64 distance = (s32)load_u32(code.bytes + jump + 2, false);
    return load_u16(code.bytes + jump, true) == 0xff25 ? code.address + jump + 6 + (u64)distance
                                                       : 0;
}

/* x86-64 keeps functions whose address is taken in a table apart, in no order. Their relocations
 * are a few among all those of the data. */
static void read_unordered_table(struct reading *reading)
{
    struct elf_range code = binary_loaded_section(reading->binary, ".plt.got");
    if (!code.size || reading->binary->runtime->machine != ELF_X86_64)
        return;
    u32 size = code.bytes[0] == 0xf3 ? 16 : 8;
    u64 lowest = ~0ULL, highest = 0;
    for (size_t at = 0; at + size <= code.size; at += size) {
        lowest = MINIMUM(lowest, slot_jumped_through(code, at, size));
        highest = MAXIMUM(highest, slot_jumped_through(code, at, size));
    }
    read_slots(reading, binary_loaded_section(reading->binary, ".rela.dyn"), true, lowest, highest);
    for (size_t at = 0; at + size <= code.size && reading->slots.count; at += size) {
        struct slot wanted = {.address = slot_jumped_through(code, at, size)};
        const struct slot *slot = bsearch(&wanted, reading->slots.items, reading->slots.count,
                                          sizeof wanted, compare_slots);
        if (slot && slot->name)
            visit_entry(reading, code.address + at, size, slot);
    }
}

void plt_each(const struct binary *binary, const struct symbol_table *dynamic,
              void (*visit)(void *context, const struct plt_entry *entry), void *context)
{
    struct reading reading = {binary, dynamic, visit, context, {0}, false};
    struct elf_range table = binary_loaded_section(binary, ".rela.plt");
    read_slots(&reading, table.size ? table : binary_loaded_section(binary, ".rel.plt"),
               table.size > 0, 0, ~0ULL);
    read_table(&reading, ".plt");
    read_table(&reading, ".plt.sec");
    read_unordered_table(&reading);
    free(reading.slots.items);
}
