/* PowerPC, of both widths. */
#include "arch/host.h"

enum { SP = 1, BASE_POINTER = 30, FP, LINK_SPR = 8 << 5, BRANCH_ALWAYS = 0x14 };

enum opcode {
    PREFIX = 1,
    MULLI = 7,
    SUBFIC,
    ADDIC = 12,
    ADDI = 14,
    ADDIS,
    BC,
    SC,
    B,
    BRANCH_REGISTER,
    RLWIMI,
    ORI = 24,
    EXTENDED = 31,
    LWZ,
    LBZU = 35,
    STW,
    STWU,
    LHZ = 40,
    LHAU = 43,
    LMW = 46,
    STMW,
    LD = 58,
    STD = 62
};

enum extended {
    TRAP = 4,
    BCLR = 16,
    LDX = 21,
    LWZX = 23,
    AND = 28,
    SUBF = 40,
    NEG = 104,
    STDUX = 181,
    STWUX = 183,
    ADD = 266,
    MFSPR = 339,
    OR = 444,
    MTSPR = 467,
    BCCTR = 528
};

/* Whether the instruction copies the link register, but not to r0 as a prologue does. */
static bool takes_link(u32 word)
{
    return (word & 0xfc1fffff) == 0x7c0802a6 && field(word, 21, 5);
}

static void decode_flow(const struct code *code, u32 word, u64 address,
                        struct instruction *instruction)
{
    u32 opcode = word >> 26, extended = field(word, 1, 10);
    bool links = word & 1, always = (field(word, 21, 5) & BRANCH_ALWAYS) == BRANCH_ALWAYS;
    s32 distance = signed_field(word, 2, opcode == B ? 24 : 14) * 4;
    if (opcode == SC) {
        instruction->flow = FLOW_SYSTEM_CALL;
    } else if (opcode == BRANCH_REGISTER && extended != BCLR && extended != BCCTR) {
        return; /* on the condition register */
    } else if (links &&
               ((opcode == BC && always) ||
                (opcode == B &&
                 takes_link(code_read(code, address + (u64)distance, 4, code->big_endian)) &&
                 (u32)distance <= 8))) {
        step_forget(instruction, REGISTER_LINK); /* reads the pc */
        flow_to(instruction, FLOW_JUMP, address, distance);
    } else if (links) {
        instruction->flow = FLOW_CALL;
    } else if (opcode == BRANCH_REGISTER) {
        instruction->conditional = !always;
        if (extended == BCLR)
            flow_through(instruction, FLOW_RETURN, REGISTER_LINK);
        else
            flow_through(instruction, FLOW_INDIRECT, REGISTER_NONE);
    } else {
        flow_to(instruction, opcode == B || always ? FLOW_JUMP : FLOW_BRANCH, address, distance);
    }
}

static void decode_extended(u32 word, struct instruction *instruction)
{
    u32 first = field(word, 21, 5), second = field(word, 16, 5), third = field(word, 11, 5);
    u32 extended = field(word, 1, 10);
    bool link = field(word, 11, 10) == LINK_SPR;
    if (extended == MFSPR)
        step_set(instruction, first, link ? REGISTER_LINK : REGISTER_NONE, 0);
    else if (extended == MTSPR && link)
        step_set(instruction, REGISTER_LINK, first, 0);
    else if (extended == OR || extended == AND)
        step_set(instruction, second, first == third ? first : REGISTER_NONE, 0);
    else if (extended == ADD || extended == SUBF)
        step_sum(instruction, first, third, extended == SUBF, second);
    else if (extended == STWUX || extended == STDUX)
        step_sum(instruction, second, second, false, third);
    else if (extended == NEG || extended == LDX || extended == LWZX)
        step_forget(instruction, first);
    else if (extended == TRAP && first == 31)
        instruction->flow = FLOW_STOP;
}

static void decode_memory(const struct code *code, u32 word, struct instruction *instruction)
{
    u32 opcode = word >> 26, value = field(word, 21, 5), base = field(word, 16, 5);
    bool wide = opcode == LD || opcode == STD, load = opcode == LD || opcode < STW;
    s32 offset = signed_field(wide ? word & ~3U : word, 0, 16);
    if (opcode == LMW || opcode == STMW) {
        step_transfer_many(instruction, opcode == LMW, ~0U << value, base, offset, 4);
    } else if (code->word_size == 8 ? wide && !(word & 2) : (opcode & ~5U) == LWZ) {
        step_transfer(instruction, load, value, base ? base : REGISTER_NONE, offset);
        if ((wide ? word : opcode) & 1)
            step_set(instruction, base, base, offset);
    } else if (load || (opcode >= LHZ && opcode <= LHAU)) {
        step_forget(instruction, value);
    }
}

static void decode(const struct code *code, u64 address, struct instruction *instruction)
{
    u32 word = code_read(code, address, 4, code->big_endian), opcode = word >> 26;
    u32 first = field(word, 21, 5), second = field(word, 16, 5);
    if (opcode == 0)
        instruction->flow = FLOW_STOP;
    else if (opcode == PREFIX)
        instruction->size = 8;
    else if (opcode == ADDI || opcode == ADDIS)
        step_set(instruction, first, second ? second : REGISTER_ZERO,
                 opcode == ADDI ? signed_field(word, 0, 16) : (s32)(word << 16));
    else if (opcode >= BC && opcode <= BRANCH_REGISTER)
        decode_flow(code, word, address, instruction);
    else if (opcode == ORI)
        add_step(instruction, STEP_OR, second, first, (s32)field(word, 0, 16));
    else if (opcode == EXTENDED)
        decode_extended(word, instruction);
    else if (opcode >= LWZ)
        decode_memory(code, word, instruction);
    else if (opcode >= RLWIMI)
        step_forget(instruction, second);
    else if (opcode == MULLI || opcode == SUBFIC || opcode >= ADDIC)
        step_forget(instruction, first);
}

/* A return address passes through r0 or r12, and an epilogue may hold the frame in r11. */
const struct architecture powerpc_architecture = {
    .kernels = (const char *const[]){"ppc", "powerpc", NULL},
    .elf_machines = {20, 21},
    .sp = SP,
    .link = REGISTER_LINK,
    .kept = {FP, BASE_POINTER},
    .saves_in_caller = true,
    .exit_call = {1, 1},
    .sampled = (const struct sampled_register[]){{0, 0},
                                                 {1, SP},
                                                 {11, 11},
                                                 {12, 12},
                                                 {30, BASE_POINTER},
                                                 {31, FP},
                                                 {32, REGISTER_PC},
                                                 {36, REGISTER_LINK},
                                                 {0, REGISTER_NONE}},
    .signal_frames = {(const struct signal_frame[]){{119, 224, 100, 240, {220, 216}, false},
                                                    {172, 528, 404, 544, {524, 520}, false},
                                                    {0}},
                      (const struct signal_frame[]){{172, 616, 368, 648, {608, 600}, false}, {0}}},
    .plain = &(const struct instruction_set){decode, 4, FP},
};
