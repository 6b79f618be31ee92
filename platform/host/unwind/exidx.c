#include "platform/host/unwind/exidx.h"

#include "arch/arm/host.h"
#include "platform/host/base/cursor.h"
#include "platform/host/base/search.h"

enum { ENTRY_SIZE = 8, CANNOT_UNWIND = 1, FINISH = 0xb0, MOST_PROGRAM_BYTES = 4 * 256 };

struct frame {
    struct term sp;
    struct term registers[16];
};

/* An offset of 31 bits from the word's own address. */
static u64 relative_address(u32 word, u64 place)
{
    return (u32)(place + (u64)signed_field(word, 0, 31));
}

static void pop(struct frame *frame, u32 mask)
{
    for (unsigned number = 0; number < 16; number++) {
        if (mask >> number & 1) {
            frame->registers[number] = term_load(frame->sp);
            frame->sp = term_plus(frame->sp, 4);
        }
    }
    if (mask >> ARM_SP & 1)
        frame->sp = frame->registers[ARM_SP];
}

/* How far an operation on no general register moves sp. */
static s64 distance_of(unsigned operation, struct cursor *program)
{
    if (operation < 0x80)
        return ((s64)(operation & 63) * 4 + 4) * (operation & 0x40 ? -1 : 1);
    if (operation == 0xb2)
        return 0x204 + (s64)(u32)cursor_varint(program) * 4;
    if (operation == 0xb3 || operation == 0xc6 || operation == 0xc8 || operation == 0xc9)
        return (cursor_u8(program) & 15) * 8 + (operation == 0xb3 ? 12 : 8);
    if (operation == 0xc7)
        return __builtin_popcount(cursor_u8(program)) * 4;
    if (operation >> 3 == 0xb8 >> 3 || operation >> 3 == 0xc0 >> 3 || operation >> 3 == 0xd0 >> 3)
        return (operation & 7) * 8 + (operation < 0xc0 ? 12 : 8);
    program->failed = true;
    return 0;
}

static bool run_program(struct cursor *program, struct rule *rule)
{
    struct frame frame = {.sp = term_at(ARM_SP, 0)};
    for (unsigned number = 0; number < ARM_PC; number++)
        frame.registers[number] = term_at(number, 0);
    frame.registers[ARM_PC] = term_unknown();
    while (program->left && *program->at != FINISH) {
        unsigned operation = cursor_u8(program);
        if (operation >> 4 == 8) {
            u32 mask = (operation & 15) << 12 | (u32)cursor_u8(program) << 4;
            if (!mask)
                return false; /* refuses to unwind */
            pop(&frame, mask);
        } else if (operation >> 4 == 9) {
            frame.sp = frame.registers[operation & 15];
        } else if (operation >> 4 == 10) {
            pop(&frame, ((2U << (operation & 7)) - 1) << 4 | field(operation, 3, 1) << ARM_LR);
        } else if (operation == 0xb1) {
            pop(&frame, cursor_u8(program) & 15);
        } else {
            frame.sp = term_plus(frame.sp, distance_of(operation, program));
        }
    }
    *rule = rule_at_entry(&arm_architecture, 4);
    rule->sp = frame.sp;
    rule->pc = frame.registers[term_known(frame.registers[ARM_PC]) ? ARM_PC : ARM_LR];
    for (size_t i = 0; i < KEPT_REGISTERS; i++)
        rule->kept[i] = frame.registers[arm_architecture.kept[i]];
    return !program->failed && term_known(rule->sp) && term_known(rule->pc);
}

/* Unpacks the operations, which fill words from the top byte down, and returns how many bytes. */
static size_t read_program(struct cursor *words, u8 *program)
{
    u32 word = cursor_u32(words), more = 0;
    int top = 16;
    if (!(word >> 31)) { /* a language's own routine, whose data starts in the common way */
        word = cursor_u32(words);
        more = word >> 24;
    } else if (word >> 24 != 0x80) {
        words->failed |= word >> 24 > 0x82;
        more = field(word, 16, 8);
        top = 8;
    }
    size_t size = 0;
    for (u32 count = 0; count <= more; count++, top = 24) {
        word = count ? cursor_u32(words) : word;
        for (int shift = top; shift >= 0; shift -= 8)
            program[size++] = (u8)(word >> shift);
    }
    return size;
}

struct entries {
    struct elf_range range;
    bool big_endian;
};

static u64 start_at(const void *items, size_t position)
{
    const struct entries *entries = items;
    size_t offset = position * ENTRY_SIZE;
    u32 start = load_u32(entries->range.bytes + offset, entries->big_endian);
    return relative_address(start, entries->range.address + offset) & ~1ULL;
}

bool exidx_rule(const struct elf *elf, u64 address, struct rule *rule, bool *damaged)
{
    struct elf_range index = elf_segment(elf, SEGMENT_ARM_EXIDX);
    size_t begun = search_count_up_to(&(struct entries){index, elf->big_endian},
                                      index.size / ENTRY_SIZE, start_at, address);
    if (!begun)
        return false;
    size_t offset = begun * ENTRY_SIZE - 4;
    struct elf_range data = {index.bytes + offset, 4, index.address + offset};
    u32 word = load_u32(data.bytes, elf->big_endian);
    if (word == CANNOT_UNWIND)
        return false;
    if (!(word >> 31))
        data = elf_loaded_at(elf, relative_address(word, data.address));
    u8 bytes[MOST_PROGRAM_BYTES];
    struct cursor words = {data.bytes, data.size, elf->big_endian, false};
    struct cursor program = {.at = bytes, .left = read_program(&words, bytes)};
    bool found = !words.failed && run_program(&program, rule);
    *damaged |= words.failed || program.failed;
    return found;
}
