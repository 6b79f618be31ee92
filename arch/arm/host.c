/* 32-bit ARM, and the ARM instruction set. */
#include "arch/arm/host.h"

enum { ALWAYS = 14, MOVE_PC_TO_LR = 0x01a0e00f };
#define SYSTEM_CALL 0xef000000U
#define VPUSH 0xed2d0a00U
#define VPOP 0xecbd0a00U
enum operation { SUBTRACT = 2, ADD = 4, MOVE = 13, MOVE_NOT = 15 };

void arm_transfer(struct instruction *instruction, bool load, u32 first, u32 second,
                  struct arm_address address)
{
    s32 offset = address.before ? address.offset : 0;
    u32 base = arm_register(address.base);
    if (second != REGISTER_NONE && second != base)
        step_transfer(instruction, load, second, base, offset + 4);
    step_transfer(instruction, load, arm_register(first), base, offset);
    if (second == base)
        step_transfer(instruction, load, second, base, offset + 4);
    if (address.write_back)
        step_set(instruction, base, base, address.offset);
    if (load && first == ARM_PC) /* stubs load through ip, and veneers from beside themselves */
        instruction->flow = base == ARM_SP                          ? FLOW_RETURN
                            : base == ARM_IP || base == REGISTER_PC ? FLOW_TAIL
                                                                    : FLOW_INDIRECT;
}

void arm_transfer_block(u32 word, struct instruction *instruction)
{
    u32 base = field(word, 16, 4), list = field(word, 0, 16);
    bool load = field(word, 20, 1), up = field(word, 23, 1), before = field(word, 24, 1);
    s32 size = 4 * __builtin_popcount(list);
    s32 first = (up ? 0 : -size) + (up == before ? 4 : 0);
    if (load && list >> ARM_PC) {
        step_transfer(instruction, true, REGISTER_PC, base, first + size - 4);
        instruction->flow = FLOW_RETURN;
    }
    step_transfer_many(instruction, load, field(list, 0, ARM_PC), base, first, 4);
    if (field(word, 21, 1))
        step_set(instruction, base, base, up ? size : -size);
}

void arm_coprocessor(u32 word, struct instruction *instruction)
{
    u32 base = field(word, 16, 4), value = field(word, 12, 4);
    s32 size = (s32)field(word, 0, 8) * 4;
    if ((word & 0x0e200000) == 0x0c200000)
        step_set(instruction, base, base, field(word, 23, 1) ? size : -size);
    else if ((word & 0x0f100010) == 0x0e100010 || (word & 0x0ff00000) == 0x0c500000)
        step_forget(instruction, value);
}

void arm_exchange(u32 holder, struct instruction *instruction)
{
    flow_through(instruction,
                 holder == ARM_LR   ? FLOW_RETURN
                 : holder == ARM_PC ? FLOW_TAIL
                                    : FLOW_INDIRECT,
                 arm_register(holder));
}

static void decode_arithmetic(u32 word, struct instruction *instruction)
{
    u32 to = field(word, 12, 4), left = arm_register(field(word, 16, 4));
    u32 right = arm_register(word & 15), operation = field(word, 21, 4);
    u32 rotation = field(word, 8, 4) * 2, byte = word & 255;
    u32 number = byte >> rotation | byte << (-rotation & 31);
    bool immediate = field(word, 25, 1), plain = !immediate && !field(word, 4, 8);
    bool sum = operation == ADD || operation == SUBTRACT;
    if (operation >> 2 == 2)
        return; /* a comparison */
    if (to == ARM_PC && operation == MOVE && plain)
        arm_exchange(word & 15, instruction);
    else if (to == ARM_PC)
        flow_through(instruction, FLOW_INDIRECT, REGISTER_NONE);
    else if (immediate && sum)
        step_set(instruction, to, left, (s32)(operation == ADD ? number : 0 - number));
    else if (immediate && (operation == MOVE || operation == MOVE_NOT))
        step_constant(instruction, to, operation == MOVE ? number : ~number);
    else if (plain && sum)
        step_sum(instruction, to, left, operation == SUBTRACT, right);
    else if (plain && operation == MOVE)
        step_set(instruction, to, right, 0);
    else
        step_forget(instruction, to);
}

static struct arm_address address_of(u32 word, u32 distance)
{
    return (struct arm_address){field(word, 16, 4),
                                field(word, 23, 1) ? (s32)distance : -(s32)distance,
                                field(word, 24, 1), !field(word, 24, 1) || field(word, 21, 1)};
}

/* Multiplications, and loads and stores of halves and pairs. */
static void decode_extra(u32 word, struct instruction *instruction)
{
    u32 value = field(word, 12, 4), kind = field(word, 5, 2);
    bool load = field(word, 20, 1), immediate = field(word, 22, 1);
    struct arm_address address = address_of(word, field(word, 8, 4) << 4 | (word & 15));
    if (kind == 0) {
        step_forget(instruction, field(word, 24, 1) ? value : field(word, 16, 4));
    } else if (kind >= 2 && !load && immediate && value < ARM_LR) {
        arm_transfer(instruction, kind == 2, value, value + 1, address);
    } else {
        if (load || kind == 2)
            step_forget(instruction, value);
        if (address.write_back)
            step_forget(instruction, address.base);
    }
}

static void decode_data(u32 word, struct instruction *instruction)
{
    u32 to = field(word, 12, 4), half = field(word, 16, 4) << 12 | field(word, 0, 12);
    if ((word & 0x0ffffff0) == 0x012fff10)
        arm_exchange(word & 15, instruction);
    else if ((word & 0x0ffffff0) == 0x012fff30)
        instruction->flow = FLOW_CALL;
    else if (field(word, 20, 8) == 0x30)
        step_constant(instruction, to, half);
    else if (field(word, 20, 8) == 0x34)
        add_step(instruction, STEP_OR, to, to, (s32)(half << 16));
    else if ((word & 0x02000090) == 0x90)
        decode_extra(word, instruction);
    else
        decode_arithmetic(word, instruction);
}

static void decode_single(const struct code *code, u64 at, u32 word,
                          struct instruction *instruction)
{
    u32 value = field(word, 12, 4);
    bool load = field(word, 20, 1), indexed = field(word, 25, 1), byte = field(word, 22, 1);
    struct arm_address address = address_of(word, field(word, 0, 12));
    if ((word & 0x0ff000f0) == 0x07f000f0) {
        instruction->flow = FLOW_STOP;
    } else if (indexed && field(word, 4, 1)) { /* media instructions */
        step_forget(instruction, field(word, 23, 2) == 2 ? address.base : value);
    } else if (indexed && load && value == ARM_PC) {
        flow_through(instruction, FLOW_INDIRECT, REGISTER_NONE);
    } else if (indexed || byte) {
        if (load)
            step_forget(instruction, value);
        if (address.write_back)
            step_forget(instruction, address.base);
    } else if (load && address.base == ARM_PC && value != ARM_PC) {
        step_constant(instruction, value,
                      code_read(code, at + 8 + (u64)address.offset, 4, code->big_endian));
    } else {
        arm_transfer(instruction, load, value, REGISTER_NONE, address);
    }
}

static void decode_word(const struct code *code, u64 address, struct instruction *instruction)
{
    u32 word = code_read(code, address, 4, false), kind = field(word, 25, 3);
    instruction->conditional = word >> 28 < ALWAYS;
    if (word >> 28 > ALWAYS)
        instruction->flow = kind == 5 ? FLOW_CALL : FLOW_NEXT;
    else if (kind < 2)
        decode_data(word, instruction);
    else if (kind < 4)
        decode_single(code, address, word, instruction);
    else if (kind == 4)
        arm_transfer_block(word, instruction);
    else if (kind == 5)
        flow_to(instruction, field(word, 24, 1) ? FLOW_CALL : FLOW_JUMP, address + 8,
                signed_field(word, 0, 24) * 4);
    else if (field(word, 24, 4) == 15)
        instruction->flow = FLOW_SYSTEM_CALL;
    else
        arm_coprocessor(word, instruction);
}

static void decode(const struct code *code, u64 address, struct instruction *instruction)
{
    /* Before blx, a call through a register was this and a jump. */
    if (field(code_read(code, address, 4, false), 0, 28) == MOVE_PC_TO_LR) {
        instruction->size = 8;
        instruction->flow = FLOW_CALL;
    } else {
        decode_word(code, address, instruction);
    }
}

/* Most ARM instructions are unconditional, which shows in their top four bits. Thumb's vector and
 * floating-point instructions can look the same when read out of step, so those count for half. */
static bool looks_like_thumb(const struct code *code, u64 address)
{
    int unconditional = 0;
    if (address & 2)
        return true;
    /* A system call, as in a short stretch of assembly among Thumb code. */
    if (code_read(code, address, 4, false) == SYSTEM_CALL ||
        code_read(code, address - 4, 4, false) == SYSTEM_CALL)
        return false;
    for (u64 at = address - 32; at != address + 32; at += 4) {
        u32 top = code_read(code, at, 4, false) >> 24;
        unconditional += top >= 0xe0 && top <= 0xe5
                             ? 2
                             : (top >= 0xe8 && top <= 0xee) || (top >= 0xf2 && top <= 0xf5);
    }
    return unconditional < 12;
}

static u32 vector_operation_at(const struct code *code, u64 address, bool thumb)
{
    u32 word = code_read(code, address, 4, false);
    return (thumb ? word << 16 | word >> 16 : word) & 0xffbf0e00;
}

/* A task's first floating-point instruction after a switch traps, and may be vpush or vpop. In
 * Thumb code the pc passes it a half at a time. */
static struct trap find_trap(const struct code *code, u64 address, bool thumb)
{
    for (u8 back = thumb ? 2 : 4; back <= 4; back += 2) {
        u32 operation = vector_operation_at(code, address - back, thumb);
        if (operation == VPUSH || operation == VPOP)
            return (struct trap){back, operation == VPOP && back == 4};
    }
    return (struct trap){0};
}

/* During a system call, r7 has its number, and Thumb code keeps the frame pointer in another low
 * register. An arm64 kernel gives a 32-bit task's lr, sp and pc under its own numbers. */
const struct architecture arm_architecture = {
    .kernels = (const char *const[]){"arm", "aarch64", NULL},
    .elf_machines = {40, 40},
    .word_size = 4,
    .sp = ARM_SP,
    .link = ARM_LR,
    .kept = {11, 7},
    .chain_skips_link = true,
    .exit_call = {1},
    .sampled = (const struct sampled_register[]){{2, 2},
                                                 {3, 3},
                                                 {4, 4},
                                                 {5, 5},
                                                 {6, 6},
                                                 {7, 7},
                                                 {11, 11},
                                                 {12, ARM_IP},
                                                 {13, ARM_SP},
                                                 {14, ARM_LR},
                                                 {15, REGISTER_PC},
                                                 {30, ARM_LR},
                                                 {31, ARM_SP},
                                                 {32, REGISTER_PC},
                                                 {0, REGISTER_NONE}},
    .signal_frames = {(const struct signal_frame[]){
        {119, 92, 84, 88, {76, 60}, false}, {173, 220, 212, 216, {204, 188}, false}, {0}}},
    .plain = &(const struct instruction_set){decode, 4, 11},
    .compressed = &(const struct instruction_set){thumb_decode, 2, 7},
    .helper_page = 0xffff0000,
    .looks_compressed = looks_like_thumb,
    .find_trap = find_trap,
};
