/* 64-bit s390. */
#include "arch/host.h"

enum { FP = 11, LINK = 14, SP = 15, FIRST_FLOAT = 16, ALWAYS = 15, SAVED_SP_AT = 120 };

/* Each with the bits that extend it. */
enum opcode {
    BCR = 0x07,
    SVC = 0x0a,
    BASR = 0x0d,
    LA = 0x41,
    BC = 0x47,
    BAS = 0x4d,
    BRXH = 0x84,
    BRXLE,
    BRC = 0xa74,
    BRAS,
    BRCT,
    BRCTG,
    LGHI = 0xa79,
    AGHI = 0xa7b,
    LARL = 0xc00,
    LGFI,
    BRCL = 0xc04,
    BRASL,
    AGFI = 0xc28,
    LDGR = 0xb3c1,
    LGDR = 0xb3cd,
    LGR = 0xb904,
    AGR = 0xb908,
    SGR,
    SGRK = 0xb9e9,
    LG = 0xe304,
    STG = 0xe324,
    LAY = 0xe371,
    LMG = 0xeb04,
    STMG = 0xeb24,
    AGHIK = 0xecd9
};

struct parts {
    u32 opcode;
    u32 head; /* the first four bytes */
    u32 tail; /* the two after them */
    u32 first;
    u32 second;
};

static u32 opcode_of(u32 head, u32 tail)
{
    u32 byte = head >> 24;
    if (byte == 0xa7 || byte == 0xc0 || byte == 0xc2)
        return byte << 4 | field(head, 16, 4);
    if (byte == 0xb3 || byte == 0xb9)
        return head >> 16;
    return byte == 0xe3 || byte == 0xeb || byte == 0xec ? byte << 8 | (tail & 255) : byte;
}

static bool compares_and_branches(u32 opcode)
{
    u32 low = opcode & 255;
    return opcode >> 8 == 0xec && (low >> 1 == 0x44 >> 1 || low >> 1 == 0x64 >> 1 ||
                                   low >> 1 == 0x76 >> 1 || low >> 2 == 0x7c >> 2);
}

/* Returns whether the instruction is one that changes the flow. */
static bool decode_flow(const struct parts *in, u64 address, struct instruction *instruction)
{
    u32 opcode = in->opcode;
    s64 distance = 2LL * (opcode >> 4 == 0xc0 ? (s32)(in->head << 16 | in->tail)
                                              : signed_field(in->head, 0, 16));
    if ((opcode == BRC || opcode == BRCL) && distance == 2) {
        instruction->flow = in->first == ALWAYS ? FLOW_STOP : FLOW_NEXT; /* a trap */
    } else if ((opcode == BRC || opcode == BRCL) && in->first) {
        flow_to(instruction, in->first == ALWAYS ? FLOW_JUMP : FLOW_BRANCH, address, distance);
    } else if (opcode == BRCT || opcode == BRCTG || opcode == BRXH || opcode == BRXLE ||
               compares_and_branches(opcode)) {
        flow_to(instruction, FLOW_BRANCH, address, distance);
    } else if (in->first == LINK && (opcode == BRAS || opcode == BRASL || opcode == BAS ||
                                     (opcode == BASR && in->second))) {
        instruction->flow = FLOW_CALL;
    } else if (opcode == BRAS) { /* over a literal pool */
        flow_to(instruction, FLOW_JUMP, address, distance);
    } else if (in->first && (opcode == BC || (opcode == BCR && in->second))) {
        u32 holder = opcode == BCR ? in->second : REGISTER_NONE;
        instruction->conditional = in->first != ALWAYS;
        flow_through(instruction, holder == LINK ? FLOW_RETURN : FLOW_INDIRECT, holder);
    } else if (opcode == SVC) {
        step_constant(instruction, 1, field(in->head, 16, 8));
        instruction->flow = FLOW_SYSTEM_CALL;
    } else if (opcode == 0) {
        instruction->flow = FLOW_STOP;
    } else {
        return false;
    }
    return true;
}

/* A saved sp points down the stack, so the board drops it; but its own place gives it away. */
static void restore(u32 first, u32 base, s32 offset, struct instruction *instruction)
{
    step_set(instruction, REGISTER_SPARE, base, offset + (s32)(SP - first) * 8 - SAVED_SP_AT);
    step_transfer_many(instruction, true, (1U << SP) - (1U << first), base, offset, 8);
    step_set(instruction, SP, REGISTER_SPARE, 0);
}

static void decode_data(const struct parts *in, struct instruction *instruction)
{
    u32 opcode = in->opcode, first = in->first, second = in->second;
    u32 base = field(in->head, 12, 4) ? field(in->head, 12, 4) : REGISTER_ZERO;
    u32 to = field(in->head, 4, 4), from = in->head & 15; /* of the forms with only registers */
    u32 unindexed = second ? REGISTER_NONE : base, wide = in->head << 16 | in->tail;
    s32 near = (s32)field(in->head, 0, 12), far = signed_field(in->tail, 8, 8) * 4096 + near;
    s32 number = signed_field(in->head, 0, 16);
    if (opcode == LA || opcode == LAY)
        step_set(instruction, first, unindexed, opcode == LA ? near : far);
    else if (opcode == LG || opcode == STG)
        step_transfer(instruction, opcode == LG, first, unindexed, far);
    else if (opcode == LMG && second == SP)
        restore(first, base, far, instruction);
    else if ((opcode == LMG || opcode == STMG) && first <= second)
        step_transfer_many(instruction, opcode == LMG, (2U << second) - (1U << first), base, far,
                           8);
    else if (opcode == LGHI || opcode == LGFI)
        step_constant(instruction, first, opcode == LGHI ? (u32)number : wide);
    else if (opcode == AGHI || opcode == AGFI || opcode == AGHIK)
        step_set(instruction, first, opcode == AGHIK ? second : first,
                 opcode == AGFI ? (s32)wide : number);
    else if (opcode == LGR || opcode == LDGR || opcode == LGDR) /* leaves save into f0 and up */
        step_set(instruction, to + (opcode == LDGR ? FIRST_FLOAT : 0),
                 from + (opcode == LGDR ? FIRST_FLOAT : 0), 0);
    else if (opcode == AGR || opcode == SGR)
        step_sum(instruction, to, to, opcode == SGR, from);
    else if (opcode == SGRK)
        step_sum(instruction, to, from, true, field(in->head, 12, 4));
    else if (opcode == LARL)
        step_forget(instruction, first);
}

static void decode(const struct code *code, u64 address, struct instruction *instruction)
{
    struct parts in = {.head = code_read(code, address, 2, true) << 16 |
                               code_read(code, address + 2, 2, true),
                       .tail = code_read(code, address + 4, 2, true)};
    in.opcode = opcode_of(in.head, in.tail);
    in.first = field(in.head, 20, 4);
    in.second = field(in.head, 16, 4);
    instruction->size = (u8)(((in.head >> 30) + 3) & 6);
    if (!decode_flow(&in, address, instruction))
        decode_data(&in, instruction);
}

const struct architecture s390_architecture = {
    .kernels = (const char *const[]){"s390", NULL},
    .elf_machines = {22, 22},
    .word_size = 8,
    .sp = SP,
    .link = LINK,
    .kept = {FP, REGISTER_NONE},
    .cfa_above_sp = 160,
    .saves_in_caller = true,
    .exit_call = {[1] = 1},
    .sampled =
        (const struct sampled_register[]){
            {11, FP}, {14, LINK}, {15, SP}, {33, REGISTER_PC}, {0, REGISTER_NONE}},
    .signal_frames = {[1] = (const struct signal_frame[]){{119, 184, 312, 304, {280}, false},
                                                          {173, 344, 472, 464, {440}, false},
                                                          {0}}},
    .plain = &(const struct instruction_set){decode, 2, FP},
};
