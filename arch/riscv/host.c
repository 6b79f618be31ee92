/* RISC-V, of both widths, with compressed instructions. */
#include "arch/host.h"

enum { RA = 1, SP = 2, T0 = 5, T1, S0 = 8, MOST_SHARED_INSTRUCTIONS = 24 };

enum opcode {
    LOAD = 0x03,
    IMMEDIATE = 0x13,
    AUIPC = 0x17,
    IMMEDIATE_32 = 0x1b,
    STORE = 0x23,
    ATOMIC = 0x2f,
    REGISTERS = 0x33,
    LUI = 0x37,
    REGISTERS_32 = 0x3b,
    BRANCH = 0x63,
    JALR = 0x67,
    JAL = 0x6f,
    SYSTEM = 0x73
};

static u32 register_at(u32 word, unsigned lowest)
{
    return field(word, lowest, 5) ? field(word, lowest, 5) : REGISTER_ZERO;
}

/* Gathers a number: `places` says, in hexadecimal, where each bit of `word` goes from `top` down,
 * with a space for one that is not part of it. */
static u32 gather(u32 word, unsigned top, const char *places)
{
    u32 number = 0;
    for (; *places; places++, top--)
        if (*places != ' ')
            number |= field(word, top, 1) << (*places <= '9' ? *places - '0' : *places - 'a' + 10);
    return number;
}

/* Tail calls go through t1, and the procedure linkage table links into it. */
static void jump_through(u32 link, u32 holder, struct instruction *instruction)
{
    if (link == RA)
        instruction->flow = FLOW_CALL;
    else if (link == T1 || holder == T1)
        instruction->flow = FLOW_TAIL;
    else
        flow_through(instruction, holder == RA || holder == T0 ? FLOW_RETURN : FLOW_INDIRECT,
                     holder);
}

static void decode_long_flow(u32 word, u64 address, struct instruction *instruction)
{
    u32 opcode = word & 127, link = register_at(word, 7);
    u32 far = (word >> 31) << 20 | (word & 0xff000) | gather(word, 30, "a987654321b");
    if (opcode == BRANCH)
        flow_to(instruction, FLOW_BRANCH, address,
                signed_field(gather(word, 31, "ca98765") | gather(word, 11, "4321b"), 0, 13));
    else if (opcode == JALR)
        jump_through(link, register_at(word, 15), instruction);
    else if (opcode == JAL && link != T0)
        flow_to(instruction, link == RA ? FLOW_CALL : FLOW_JUMP, address, signed_field(far, 0, 21));
    else if (opcode == JAL)
        flow_to(instruction, FLOW_STOP, address, signed_field(far, 0, 21)); /* see decode() */
    else if (word == SYSTEM)
        instruction->flow = FLOW_SYSTEM_CALL;
    else if (opcode == SYSTEM && field(word, 12, 3))
        step_forget(instruction, link);
    else
        instruction->flow = FLOW_STOP;
}

static void decode_long(const struct code *code, u32 word, struct instruction *instruction)
{
    u32 opcode = word & 127, function = field(word, 12, 3);
    u32 to = register_at(word, 7), left = register_at(word, 15), right = register_at(word, 20);
    bool whole = 1U << function == code->word_size;
    if (opcode == LOAD && whole)
        step_transfer(instruction, true, to, left, signed_field(word, 20, 12));
    else if (opcode == STORE && whole)
        step_transfer(instruction, false, right, left,
                      signed_field(word, 25, 7) * 32 + (s32)field(word, 7, 5));
    else if ((opcode == IMMEDIATE || opcode == IMMEDIATE_32) && function == 0)
        step_set(instruction, to, left, signed_field(word, 20, 12));
    else if (opcode == REGISTERS && !(word & 0xbe007000))
        step_sum(instruction, to, left, field(word, 30, 1), right);
    else if (opcode == LUI)
        step_constant(instruction, to, word & 0xfffff000);
    else if (opcode == LOAD || opcode == IMMEDIATE || opcode == AUIPC || opcode == IMMEDIATE_32 ||
             opcode == ATOMIC || opcode == REGISTERS || opcode == REGISTERS_32)
        step_forget(instruction, to);
}

/* Quadrant 0. */
static void decode_short_memory(const struct code *code, u32 half, struct instruction *instruction)
{
    u32 function = half >> 13, value = S0 + field(half, 2, 3);
    bool wide = code->word_size == 8;
    if (half == 0)
        instruction->flow = FLOW_STOP;
    else if (function == 0)
        step_set(instruction, value, SP, (s32)gather(half, 12, "54987623"));
    else if ((function & 3) == (wide ? 3 : 2))
        step_transfer(instruction, function < 4, value, S0 + field(half, 7, 3),
                      (s32)gather(half, 12, wide ? "543   76" : "543   26"));
    else if (function == 2)
        step_forget(instruction, value);
}

/* Quadrant 1. */
static void decode_short_immediate(const struct code *code, u32 half, u64 address,
                                   struct instruction *instruction)
{
    u32 function = half >> 13, to = register_at(half, 7);
    s32 number = signed_field(gather(half, 12, "5     43210"), 0, 6);
    if (function == 1 && code->word_size == 4)
        instruction->flow = FLOW_CALL;
    else if (function < 3)
        step_set(instruction, to, function == 2 ? REGISTER_ZERO : to, number);
    else if (function == 3 && to == SP)
        step_set(instruction, SP, SP, signed_field(gather(half, 12, "9     46875"), 0, 10));
    else if (function == 3)
        step_constant(instruction, to, (u32)number << 12);
    else if (function == 4)
        step_forget(instruction, S0 + field(half, 7, 3));
    else if (function == 5)
        flow_to(instruction, FLOW_JUMP, address,
                signed_field(gather(half, 12, "b498a673215"), 0, 12));
    else
        flow_to(instruction, FLOW_BRANCH, address,
                signed_field(gather(half, 12, "843   76215"), 0, 9));
}

/* Quadrant 2. */
static void decode_short_registers(const struct code *code, u32 half,
                                   struct instruction *instruction)
{
    u32 function = half >> 13, to = register_at(half, 7), from = register_at(half, 2);
    bool wide = code->word_size == 8, second_form = field(half, 12, 1);
    if (function == (wide ? 3 : 2))
        step_transfer(instruction, true, to, SP,
                      (s32)gather(half, 12, wide ? "5     43876" : "5     43276"));
    else if (function == (wide ? 7 : 6))
        step_transfer(instruction, false, from, SP,
                      (s32)gather(half, 12, wide ? "543876" : "543276"));
    else if (function == 0 || function == 2)
        step_forget(instruction, to);
    else if (function == 4 && from != REGISTER_ZERO)
        step_sum(instruction, to, second_form ? to : REGISTER_ZERO, false, from);
    else if (function == 4 && to == REGISTER_ZERO)
        instruction->flow = FLOW_STOP;
    else if (function == 4)
        jump_through(second_form ? RA : REGISTER_ZERO, to, instruction);
}

static void decode_one(const struct code *code, u64 address, struct instruction *instruction)
{
    u32 half = code_read(code, address, 2, false);
    if ((half & 3) == 0) {
        decode_short_memory(code, half, instruction);
    } else if ((half & 3) == 1) {
        decode_short_immediate(code, half, address, instruction);
    } else if ((half & 3) == 2) {
        decode_short_registers(code, half, instruction);
    } else {
        u32 word = code_read(code, address, 4, false);
        instruction->size = 4;
        if (field(word, 5, 2) == 3)
            decode_long_flow(word, address, instruction);
        else
            decode_long(code, word, instruction);
    }
}

/* A call that links into t0 runs a shared prologue or a sequence that the compiler outlined: in
 * effect one long instruction of the caller's. */
static void decode(const struct code *code, u64 address, struct instruction *instruction)
{
    decode_one(code, address, instruction);
    u64 at = instruction->flow == FLOW_STOP ? instruction->target : 0;
    for (int count = 0; at && count < MOST_SHARED_INSTRUCTIONS; count++) {
        struct instruction part = {.size = 2};
        decode_one(code, at, &part);
        if (part.flow == FLOW_RETURN)
            instruction->flow = FLOW_NEXT;
        else if (part.step_count)
            instruction->steps[instruction->step_count++] = part.steps[0];
        at = part.flow == FLOW_NEXT ? at + part.size : part.flow == FLOW_JUMP ? part.target : 0;
    }
}

const struct architecture riscv_architecture = {
    .kernels = (const char *const[]){"riscv", NULL},
    .elf_machines = {243, 243},
    .sp = SP,
    .link = RA,
    .kept = {S0, REGISTER_NONE},
    .exit_call = {93, 93},
    .sampled =
        (const struct sampled_register[]){
            {0, REGISTER_PC}, {1, RA}, {2, SP}, {5, T0}, {8, S0}, {0, REGISTER_NONE}},
    .signal_frames = {(const struct signal_frame[]){{139, 288, 296, 292, {320}, false}, {0}},
                      (const struct signal_frame[]){{139, 304, 320, 312, {368}, false}, {0}}},
    .plain = &(const struct instruction_set){decode, 2, S0},
};
