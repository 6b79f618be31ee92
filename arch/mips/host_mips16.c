/* The MIPS16e instruction set, for 32-bit code. */
#include "arch/mips/host.h"

enum opcode {
    ADDIU_SP,
    ADDIU_PC,
    B,
    JAL,
    BEQZ,
    BNEZ,
    SHIFT,
    ADDIU_3 = 8,
    ADDIU_8,
    I8 = 12,
    LI,
    LB = 16,
    LH,
    LW_SP,
    LW,
    LBU,
    LHU,
    LW_PC,
    SW_SP = 26,
    SW,
    RRR,
    RR,
    EXTEND,
    I64
};

/* An instruction's last half, and the prefix that widens its number, or 0. */
struct halves {
    u32 half;
    u32 prefix;
    u64 next; /* the address after them */
};

static u32 register_at(u32 half, unsigned lowest)
{
    u32 number = field(half, lowest, 3);
    return number < 2 ? MIPS_S0 + number : number;
}

static s32 number_of(struct halves in, s32 unextended)
{
    u32 bits = field(in.prefix, 0, 5) << 11 | (in.prefix & 0x7e0) | field(in.half, 0, 5);
    return in.prefix ? signed_field(bits, 0, 16) : unextended;
}

static void decode_save_restore(struct halves in, struct instruction *instruction)
{
    bool save = field(in.half, 7, 1);
    s32 size = (s32)(field(in.prefix, 4, 4) << 4 | (in.half & 15)) * 8;
    size = size || in.prefix ? size : 128;
    u32 extra = field(in.prefix, 8, 3);
    u32 mask = field(in.half, 6, 1) << MIPS_RA | field(in.half, 5, 1) << MIPS_S0 |
               field(in.half, 4, 1) << MIPS_S1 | (u32)(extra == 7) << MIPS_FP |
               ((1U << MINIMUM(extra, 6)) - 1) << (MIPS_S1 + 1);
    step_transfer_many(instruction, !save, mask, MIPS_SP,
                       (save ? 0 : size) - 4 * __builtin_popcount(mask), 4);
    step_set(instruction, MIPS_SP, MIPS_SP, save ? -size : size);
}

static void decode_i8(struct halves in, struct instruction *instruction)
{
    u32 half = in.half, function = field(half, 8, 3);
    if (function < 2)
        flow_to(instruction, FLOW_BRANCH, in.next, number_of(in, signed_field(half, 0, 8)) * 2);
    else if (function == 2)
        step_transfer(instruction, false, MIPS_RA, MIPS_SP, number_of(in, (s32)(half & 255) * 4));
    else if (function == 3)
        step_set(instruction, MIPS_SP, MIPS_SP, number_of(in, signed_field(half, 0, 8) * 8));
    else if (function == 4)
        decode_save_restore(in, instruction);
    else if (function == 5)
        step_set(instruction, mips_register(field(half, 3, 2) << 3 | field(half, 5, 3)),
                 register_at(half, 0), 0);
    else
        step_set(instruction, register_at(half, 5), mips_register(half & 31), 0);
}

static void decode_two_registers(u32 half, struct instruction *instruction)
{
    u32 function = half & 31;
    if (function == 1 || function == 5)
        instruction->flow = FLOW_STOP;
    else if (function == 4 || function == 6 || function == 7) /* shifts */
        step_forget(instruction, register_at(half, 5));
    else if (function > 10 && function < 24) /* below are comparisons, above multiplications */
        step_forget(instruction, register_at(half, 8));
}

static void decode_plain(const struct code *code, u64 address, struct halves in,
                         struct instruction *instruction)
{
    u32 half = in.half, opcode = half >> 11, x = register_at(half, 8), y = register_at(half, 5);
    s32 words = number_of(in, (s32)(half & 255) * 4),
        byte = number_of(in, signed_field(half, 0, 8));
    u32 split = field(in.prefix, 0, 4) << 11 | (in.prefix & 0x7f0) | (half & 15);
    if (opcode == ADDIU_SP)
        step_set(instruction, x, MIPS_SP, words);
    else if (opcode == B)
        flow_to(instruction, FLOW_JUMP, in.next, number_of(in, signed_field(half, 0, 11)) * 2);
    else if (opcode == BEQZ || opcode == BNEZ)
        flow_to(instruction, FLOW_BRANCH, in.next, byte * 2);
    else if (opcode == ADDIU_3)
        step_set(instruction, y, x, signed_field(split, 0, in.prefix ? 15 : 4));
    else if (opcode == ADDIU_8)
        step_set(instruction, x, x, byte);
    else if (opcode == I8)
        decode_i8(in, instruction);
    else if (opcode == LI)
        step_constant(instruction, x, (u32)number_of(in, (s32)(half & 255)) & 0xffff);
    else if (opcode == LW_SP || opcode == SW_SP)
        step_transfer(instruction, opcode == LW_SP, x, MIPS_SP, words);
    else if (opcode == LW || opcode == SW)
        step_transfer(instruction, opcode == LW, y, x, number_of(in, (s32)(half & 31) * 4));
    else if (opcode == LW_PC)
        step_constant(instruction, x,
                      code_read(code, (address & ~3ULL) + (u64)words, 4, code->big_endian));
    else if (opcode == RRR)
        step_sum(instruction, register_at(half, 2), x, half & 2, y);
    else if (opcode == RR)
        decode_two_registers(half, instruction);
    else if (opcode == ADDIU_PC || opcode == SHIFT)
        step_forget(instruction, x);
    else if (opcode >= LB && opcode <= LHU)
        step_forget(instruction, y);
    else if (opcode == I64)
        instruction->flow = FLOW_STOP;
}

void mips16_decode(const struct code *code, u64 address, struct instruction *instruction)
{
    u32 first = code_read(code, address, 2, code->big_endian);
    struct halves in = {0};
    if (first >> 11 == EXTEND) {
        in.prefix = first;
        instruction->size = 4;
    } else if (first >> 11 == JAL) {
        u32 words = field(first, 0, 5) << 21 | field(first, 5, 5) << 16 |
                    code_read(code, address + 2, 2, code->big_endian);
        mips_flow_within_region(instruction, FLOW_CALL, address, words);
        instruction->size = 6;
    } else if (first >> 11 == RR && !(first & 31)) {
        if (field(first, 6, 1))
            instruction->flow = FLOW_CALL;
        else if (field(first, 5, 1))
            flow_through(instruction, FLOW_RETURN, MIPS_RA);
        else
            flow_through(instruction, FLOW_INDIRECT, register_at(first, 8));
        if (field(first, 7, 1))
            return; /* no delay slot */
        instruction->size = 4;
    }
    in.next = address + instruction->size;
    in.half = code_read(code, in.next - 2, 2, code->big_endian);
    decode_plain(code, address, in, instruction);
}
