/* The Thumb instruction set, with Thumb-2. A 32-bit instruction has its first half on top. */
#include "arch/arm/host.h"

enum { PUSH = 0x092d0000, POP = 0x08bd0000 };
enum operation { OR = 2, OR_NOT = 3, ADD = 8, SUBTRACT = 13 };

static void load_literal(const struct code *code, u64 address, s32 offset, u32 to,
                         struct instruction *instruction)
{
    step_constant(instruction, to,
                  code_read(code, (address & ~3ULL) + 4 + (u64)offset, 4, code->big_endian));
}

static void decode_low_arithmetic(u32 half, struct instruction *instruction)
{
    u32 to = half & 7, from = field(half, 3, 3), third = field(half, 6, 3);
    u32 named = field(half, 8, 3), byte = half & 255, operation = field(half, 6, 4);
    bool minus = field(half, 9, 1);
    if (half >> 6 == 0)
        step_set(instruction, to, from, 0);
    else if (half >> 10 == 6)
        step_sum(instruction, to, from, minus, third);
    else if (half >> 10 == 7)
        step_set(instruction, to, from, minus ? -(s32)third : (s32)third);
    else if (half >> 11 == 4)
        step_constant(instruction, named, byte);
    else if (half >> 12 == 3)
        step_set(instruction, named, named, half >> 11 == 7 ? -(s32)byte : (s32)byte);
    else if (half >> 13 == 0 || (half >> 14 && operation != 8 && operation >> 1 != 5))
        step_forget(instruction, to);
}

static void decode_high_registers(u32 half, struct instruction *instruction)
{
    u32 to = (half & 7) | field(half, 7, 1) << 3, from = field(half, 3, 4);
    u32 operation = field(half, 8, 2);
    if (operation == 3 && field(half, 7, 1))
        instruction->flow = FLOW_CALL;
    else if (operation == 3 || (operation == 2 && to == ARM_PC))
        arm_exchange(from, instruction);
    else if (operation == 2)
        step_set(instruction, to, arm_register(from), 0);
    else if (operation == 0 && to == ARM_PC)
        flow_through(instruction, FLOW_INDIRECT, REGISTER_NONE);
    else if (operation == 0)
        step_sum(instruction, to, to, false, arm_register(from));
}

static void decode_miscellaneous(u32 half, u64 address, struct instruction *instruction)
{
    u32 kind = field(half, 8, 4), list = half & 255;
    s32 size = (s32)field(half, 0, 7) * 4;
    if (kind == 0)
        step_set(instruction, ARM_SP, ARM_SP, field(half, 7, 1) ? -size : size);
    else if ((kind & 5) == 1)
        flow_to(instruction, FLOW_BRANCH, address + 4,
                (field(half, 9, 1) << 5 | field(half, 3, 5)) * 2);
    else if (kind >> 1 == 2)
        arm_transfer_block(PUSH | (kind & 1) << ARM_LR | list, instruction);
    else if (kind >> 1 == 6)
        arm_transfer_block(POP | (kind & 1) << ARM_PC | list, instruction);
    else if (kind == 2 || kind == 10)
        step_forget(instruction, half & 7);
    else if (kind == 14)
        instruction->flow = FLOW_STOP;
    else if (kind == 15 && half & 15)
        instruction->guards = (u8)(4 - __builtin_ctz(half & 15));
}

/* As ARM's LDMIA or STMIA. The base is written back unless it is loaded. */
static void decode_short_block(u32 half, struct instruction *instruction)
{
    u32 load = field(half, 11, 1), base = field(half, 8, 3);
    u32 written_back = (load & half >> base) ^ 1;
    arm_transfer_block(1U << 23 | written_back << 21 | load << 20 | base << 16 | (half & 255),
                       instruction);
}

static void decode_short(const struct code *code, u64 address, u32 half,
                         struct instruction *instruction)
{
    u32 named = field(half, 8, 3), group = half >> 12;
    s32 words = (s32)(half & 255) * 4;
    bool load = field(half, 11, 1);
    if (half < 0x4400)
        decode_low_arithmetic(half, instruction);
    else if (half < 0x4800)
        decode_high_registers(half, instruction);
    else if (group == 4)
        load_literal(code, address, words, named, instruction);
    else if (group == 6)
        step_transfer(instruction, load, half & 7, field(half, 3, 3), (s32)field(half, 6, 5) * 4);
    else if (group < 9)
        step_forget(instruction, load || half >> 9 == 0x2b ? half & 7 : REGISTER_ZERO);
    else if (group == 9)
        step_transfer(instruction, load, named, ARM_SP, words);
    else if (group == 10)
        step_set(instruction, named, load ? ARM_SP : REGISTER_NONE, words);
    else if (group == 11)
        decode_miscellaneous(half, address, instruction);
    else if (group == 12)
        decode_short_block(half, instruction);
    else if (half >> 9 == 0x6f)
        instruction->flow = half >> 8 == 0xdf ? FLOW_SYSTEM_CALL : FLOW_STOP;
    else if (group == 13)
        flow_to(instruction, FLOW_BRANCH, address + 4, signed_field(half, 0, 8) * 2);
    else
        flow_to(instruction, FLOW_JUMP, address + 4, signed_field(half, 0, 11) * 2);
}

static void decode_long_flow(u32 word, u64 address, struct instruction *instruction)
{
    u32 sign = field(word, 26, 1), first = field(word, 13, 1), second = field(word, 11, 1);
    if (field(word, 14, 1)) {
        instruction->flow = FLOW_CALL;
    } else if (field(word, 12, 1)) {
        u32 halves = sign << 23 | (u32)(first == sign) << 22 | (u32)(second == sign) << 21 |
                     field(word, 16, 10) << 11 | field(word, 0, 11);
        flow_to(instruction, FLOW_JUMP, address + 4, signed_field(halves, 0, 24) * 2);
    } else if (field(word, 23, 3) != 7) {
        u32 halves =
            sign << 19 | second << 18 | first << 17 | field(word, 16, 6) << 11 | field(word, 0, 11);
        flow_to(instruction, FLOW_BRANCH, address + 4, signed_field(halves, 0, 20) * 2);
    } else if (word >> 20 == 0xf7f) {
        instruction->flow = FLOW_STOP;
    }
}

static u32 expand_immediate(u32 bits)
{
    static const u32 repeats[] = {1, 0x00010001, 0x01000100, 0x01010101};
    u32 rotation = bits >> 7, byte = 0x80 | (bits & 0x7f);
    return bits >> 10 ? byte << (32 - rotation) : (bits & 255) * repeats[bits >> 8];
}

static void decode_long_immediate(u32 word, struct instruction *instruction)
{
    u32 to = field(word, 8, 4), from = field(word, 16, 4), operation = field(word, 21, 4);
    u32 bits = field(word, 26, 1) << 11 | field(word, 12, 3) << 8 | (word & 255);
    bool plain = field(word, 25, 1);
    u32 number = plain ? bits : expand_immediate(bits);
    if (operation == (plain ? 0 : ADD))
        step_set(instruction, to, arm_register(from), (s32)number);
    else if (operation == (plain ? 5 : SUBTRACT))
        step_set(instruction, to, arm_register(from), (s32)(0 - number));
    else if (plain && operation == 2)
        step_constant(instruction, to, from << 12 | bits);
    else if (plain && operation == 6)
        add_step(instruction, STEP_OR, to, to, (s32)(from << 28 | bits << 16));
    else if (!plain && from == ARM_PC && (operation == OR || operation == OR_NOT))
        step_constant(instruction, to, operation == OR ? number : ~number);
    else
        step_forget(instruction, to);
}

static void decode_long_registers(u32 word, struct instruction *instruction)
{
    u32 to = field(word, 8, 4), left = field(word, 16, 4), operation = field(word, 21, 4);
    bool plain = !(word & 0x70f0);
    if (plain && (operation == ADD || operation == SUBTRACT))
        step_sum(instruction, to, left, operation == SUBTRACT, word & 15);
    else if (plain && operation == OR && left == ARM_PC)
        step_set(instruction, to, word & 15, 0);
    else
        step_forget(instruction, to);
}

/* Pairs, exclusive access and table branches. */
static void decode_long_pair(u32 word, struct instruction *instruction)
{
    s32 size = (s32)(word & 255) * 4;
    struct arm_address address = {field(word, 16, 4), field(word, 23, 1) ? size : -size,
                                  field(word, 24, 1), field(word, 21, 1)};
    bool load = field(word, 20, 1);
    if (address.before || address.write_back)
        arm_transfer(instruction, load, field(word, 12, 4), field(word, 8, 4), address);
    else if ((word & 0xfff0ffe0) == 0xe8d0f000)
        flow_through(instruction, FLOW_INDIRECT, REGISTER_NONE);
    else
        step_forget(instruction, field(word, load ? 12 : 8, 4));
}

static void decode_long_single(const struct code *code, u64 at, u32 word,
                               struct instruction *instruction)
{
    u32 value = field(word, 12, 4);
    bool load = field(word, 20, 1), whole = field(word, 21, 2) == 2, far = field(word, 23, 1);
    struct arm_address address = {field(word, 16, 4), (s32)field(word, 0, 12), true, false};
    if (address.base == ARM_PC && load && whole && value != ARM_PC) {
        load_literal(code, at, far ? address.offset : -address.offset, value, instruction);
        return;
    }
    if (!far && address.base != ARM_PC && field(word, 11, 1)) {
        s32 size = (s32)(word & 255);
        address = (struct arm_address){address.base, field(word, 9, 1) ? size : -size,
                                       field(word, 10, 1), field(word, 8, 1)};
    } else if (!far && address.base != ARM_PC) {
        address.base = REGISTER_NONE; /* indexed by a register */
    }
    if (whole)
        arm_transfer(instruction, load, value, REGISTER_NONE, address);
    else if (load)
        step_forget(instruction, value);
    if (!whole && address.write_back)
        step_set(instruction, address.base, address.base, address.offset);
}

static void decode_long(const struct code *code, u64 address, u32 word,
                        struct instruction *instruction)
{
    u32 group = word >> 25;
    if (group == 0xe8 >> 1 && field(word, 22, 1))
        decode_long_pair(word, instruction);
    else if (group == 0xe8 >> 1)
        arm_transfer_block(word, instruction);
    else if (group == 0xea >> 1)
        decode_long_registers(word, instruction);
    else if (group >> 1 == 0xec >> 2 && word >> 24 != 0xef)
        arm_coprocessor(word, instruction);
    else if (group >> 2 == 0xf0 >> 3 && field(word, 15, 1))
        decode_long_flow(word, address, instruction);
    else if (group >> 2 == 0xf0 >> 3)
        decode_long_immediate(word, instruction);
    else if (group == 0xf8 >> 1 && (word & 0x01100000) != 0x01000000) /* but for vectors */
        decode_long_single(code, address, word, instruction);
    else if (group == 0xfa >> 1)
        step_forget(instruction, field(word, 8, 4));
}

void thumb_decode(const struct code *code, u64 address, struct instruction *instruction)
{
    u32 half = code_read(code, address, 2, false);
    if (half < 0xe800) {
        decode_short(code, address, half, instruction);
    } else {
        instruction->size = 4;
        decode_long(code, address, half << 16 | code_read(code, address + 2, 2, false),
                    instruction);
    }
}
