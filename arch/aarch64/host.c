/* 64-bit ARM. */
#include "arch/host.h"

enum { FP = 29, LR = 30, SP = 31, MOST_OUTLINED_INSTRUCTIONS = 11 };

/* For the fields in which 31 is not sp. */
static u32 or_zero(u32 number)
{
    return number == SP ? REGISTER_ZERO : number;
}

static void decode_flow(u32 word, u64 address, struct instruction *instruction)
{
    u32 holder = field(word, 5, 5), kind = field(word, 21, 3);
    if ((word & 0x7c000000) == 0x14000000)
        flow_to(instruction, word >> 31 ? FLOW_CALL : FLOW_JUMP, address,
                signed_field(word, 0, 26) * 4);
    else if (word >> 24 == 0x54 || (word & 0x7e000000) == 0x34000000)
        flow_to(instruction, FLOW_BRANCH, address, signed_field(word, 5, 19) * 4);
    else if ((word & 0x7e000000) == 0x36000000)
        flow_to(instruction, FLOW_BRANCH, address, signed_field(word, 5, 14) * 4);
    else if (word >> 24 == 0xd4)
        instruction->flow = (word & 0xe0001f) == 1 ? FLOW_SYSTEM_CALL : FLOW_STOP;
    else if (word >> 24 == 0xd5)
        step_forget(instruction, field(word, 21, 1) ? or_zero(word & 31) : REGISTER_ZERO);
    else if (kind == 1)
        instruction->flow = FLOW_CALL;
    else if (kind == 2) /* 31 in the forms that authenticate lr */
        flow_through(instruction, FLOW_RETURN, holder == 31 ? LR : holder);
    else /* stubs and tail calls go through x16 and x17 */
        flow_through(instruction, holder >> 1 == 8 ? FLOW_TAIL : FLOW_INDIRECT, or_zero(holder));
}

static void decode_immediate(u32 word, struct instruction *instruction)
{
    u32 to = word & 31, kind = field(word, 23, 3), operation = field(word, 29, 2);
    bool may_be_sp = (kind == 2 && !(operation & 1)) || (kind == 4 && operation != 3);
    to = may_be_sp ? to : or_zero(to);
    if (kind == 2 && word >> 31) {
        s32 number = (s32)(field(word, 10, 12) << (field(word, 22, 1) * 12));
        step_set(instruction, to, field(word, 5, 5), operation & 2 ? -number : number);
    } else if (kind == 5 && !field(word, 22, 1)) {
        u32 number = field(word, 5, 16) << (field(word, 21, 1) * 16);
        if (operation == 3)
            add_step(instruction, STEP_OR, to, to, (s32)number);
        else
            step_constant(instruction, to, operation ? number : ~number);
    } else {
        step_forget(instruction, to);
    }
}

static void decode_registers(u32 word, struct instruction *instruction)
{
    u32 to = word & 31, left = field(word, 5, 5), right = or_zero(field(word, 16, 5));
    if ((word & 0xffe0ffe0) == 0xaa0003e0)
        step_set(instruction, or_zero(to), right, 0);
    else if ((word & 0xbfe0fc00) == 0x8b206000)
        step_sum(instruction, to, left, field(word, 30, 1), right);
    else if ((word & 0x3fe00000) == 0x0b200000)
        step_forget(instruction, to);
    else if ((word & 0x1fe00000) != 0x1a400000) /* conditional comparisons write no register */
        step_forget(instruction, or_zero(to));
}

static void decode_pair(u32 word, struct instruction *instruction)
{
    u32 base = field(word, 5, 5), mode = field(word, 23, 2);
    bool vector = field(word, 26, 1), load = field(word, 22, 1);
    s32 offset = signed_field(word, 15, 7) * (4 << (vector ? word >> 30 : word >> 31));
    for (u32 i = 0; i < 2 && !vector; i++) {
        u32 value = or_zero(field(word, i * 10, 5));
        if (word >> 31)
            step_transfer(instruction, load, value, base, (mode == 1 ? 0 : offset) + (s32)i * 8);
        else if (load)
            step_forget(instruction, value);
    }
    if (mode & 1)
        step_set(instruction, base, base, offset);
}

static void decode_single(u32 word, struct instruction *instruction)
{
    u32 value = or_zero(word & 31), base = field(word, 5, 5), operation = field(word, 22, 2);
    bool scaled = field(word, 24, 1), indexed = !scaled && field(word, 21, 1);
    u32 mode = scaled || indexed ? 0 : field(word, 10, 2);
    s32 offset = scaled ? (s32)field(word, 10, 12) * 8 : signed_field(word, 12, 9);
    bool general = !field(word, 26, 1), doubleword = word >> 30 == 3;
    if (general && doubleword && operation < 2 && !indexed)
        step_transfer(instruction, operation, value, base, mode == 1 ? 0 : offset);
    else if (general && operation && !(doubleword && operation == 2)) /* but for a prefetch */
        step_forget(instruction, value);
    if (mode & 1)
        step_set(instruction, base, base, offset);
}

static void decode_one(const struct code *code, u64 address, struct instruction *instruction)
{
    u32 word = code_read(code, address, 4, false);
    if (word >> 16 == 0)
        instruction->flow = FLOW_STOP;
    else if (field(word, 26, 3) == 5)
        decode_flow(word, address, instruction);
    else if (field(word, 26, 3) == 4)
        decode_immediate(word, instruction);
    else if (field(word, 25, 3) == 5)
        decode_registers(word, instruction);
    else if ((word & 0x3a000000) == 0x28000000)
        decode_pair(word, instruction);
    else if ((word & 0x3a000000) == 0x38000000)
        decode_single(word, instruction);
    else if ((word & 0xffa0f800) == 0x04205000) /* adds a multiple of the vector length */
        step_forget(instruction, word & 31);
}

/* clang's -Oz moves common sequences into routines of their own, even those that set sp or the
 * frame pointer for their caller. So a call to a short, straight routine takes on its steps. */
static void decode(const struct code *code, u64 address, struct instruction *instruction)
{
    decode_one(code, address, instruction);
    if (instruction->flow != FLOW_CALL || !instruction->target)
        return;
    step_forget(instruction, LR);
    bool has_frame = false;
    for (u64 count = 0; count < MOST_OUTLINED_INSTRUCTIONS; count++) {
        struct instruction part = {.size = 4};
        decode_one(code, instruction->target + count * 4, &part);
        if (part.flow == FLOW_RETURN || (part.flow == FLOW_JUMP && !has_frame))
            return;
        if (part.flow != FLOW_NEXT)
            break;
        for (size_t i = 0; i < part.step_count; i++) {
            has_frame |= part.steps[i].to == SP && part.steps[i].from == SP;
            instruction->steps[instruction->step_count++] = part.steps[i];
        }
    }
    instruction->step_count = 0;
}

const struct architecture aarch64_architecture = {
    .kernels = (const char *const[]){"aarch64", "arm", NULL},
    .elf_machines = {183, 183},
    .word_size = 8,
    .sp = SP,
    .link = LR,
    .kept = {FP, REGISTER_NONE},
    .signs_returns = true,
    .chain_skips_link = true,
    .frame_records = true,
    .exit_call = {[1] = 93},
    .sampled =
        (const struct sampled_register[]){
            {29, FP}, {30, LR}, {31, SP}, {32, REGISTER_PC}, {0, REGISTER_NONE}},
    .signal_frames = {[1] = (const struct signal_frame[]){{139, 568, 560, 552, {544}, false}, {0}}},
    .plain = &(const struct instruction_set){decode, 4, FP},
};
