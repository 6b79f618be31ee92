/* MIPS, and the MIPS32 and MIPS64 instruction sets up to release 5. */
#include "arch/mips/host.h"

enum opcode {
    SPECIAL,
    REGISTER_IMMEDIATE,
    J,
    JAL,
    BEQ,
    BGTZ = 7,
    ADDIU = 9,
    ORI = 13,
    LUI = 15,
    COP1 = 17,
    BEQL = 20,
    BGTZL = 23,
    DADDIU = 25,
    SPECIAL2 = 28,
    JALX,
    SPECIAL3 = 31,
    LB,
    LW = 35,
    LWU = 39,
    SW = 43,
    LD = 55,
    SD = 63
};

enum function {
    JR = 8,
    JALR,
    SYSCALL = 12,
    BREAK,
    ADDU = 33,
    SUBU = 35,
    OR = 37,
    DADDU = 45,
    DSUBU = 47,
    TGE,
    TNE = 54
};

enum { MICROMIPS_FLAG = 0x02000000 };

static void decode_special(u32 word, struct instruction *instruction)
{
    u32 left = mips_register(field(word, 21, 5)), right = mips_register(field(word, 16, 5));
    u32 to = mips_register(field(word, 11, 5)), function = word & 63;
    if (function == SYSCALL)
        instruction->flow = FLOW_SYSTEM_CALL;
    else if (function == BREAK)
        instruction->flow = FLOW_STOP;
    else if (function == ADDU || function == DADDU || (function == OR && right == REGISTER_ZERO))
        step_sum(instruction, to, left, false, right);
    else if (function == SUBU || function == DSUBU)
        step_sum(instruction, to, left, true, right);
    else if (function < TGE || function > TNE)
        step_forget(instruction, to);
}

/* Any instruction that may lie in a delay slot. */
static void decode_plain(const struct code *code, u32 word, struct instruction *instruction)
{
    u32 from = mips_register(field(word, 21, 5)), to = mips_register(field(word, 16, 5));
    u32 opcode = word >> 26;
    s32 number = signed_field(word, 0, 16);
    if (opcode == SPECIAL)
        decode_special(word, instruction);
    else if (opcode == ADDIU || opcode == DADDIU)
        step_set(instruction, to, from, number);
    else if (opcode == ORI)
        add_step(instruction, STEP_OR, to, from, (s32)field(word, 0, 16));
    else if (opcode == LUI)
        step_constant(instruction, to, word << 16);
    else if (opcode == LD || opcode == SD ||
             (code->word_size == 4 && (opcode == LW || opcode == SW)))
        step_transfer(instruction, opcode == LD || opcode == LW, to, from, number);
    else if (opcode == SPECIAL2 || (opcode == SPECIAL3 && (word & 63) == 32))
        step_forget(instruction, mips_register(field(word, 11, 5)));
    else if ((opcode > BGTZ && opcode < LUI) || (opcode >= SPECIAL3 && opcode <= LWU))
        step_forget(instruction, to);
}

/* Returns whether it is a branch or jump. */
static bool decode_flow(u32 word, u64 address, struct instruction *instruction)
{
    u32 opcode = word >> 26, left = field(word, 21, 5), right = field(word, 16, 5);
    bool compares = (opcode >= BEQ && opcode <= BGTZ) || (opcode >= BEQL && opcode <= BGTZL);
    bool tests = opcode == REGISTER_IMMEDIATE && !(right & 12),
         floats = opcode == COP1 && left == 8;
    s32 distance = signed_field(word, 0, 16) * 4;
    if (opcode == SPECIAL && (word & 62) == JR && !field(word, 11, 5)) {
        flow_through(instruction,
                     left == MIPS_RA   ? FLOW_RETURN
                     : left == MIPS_T9 ? FLOW_TAIL
                                       : FLOW_INDIRECT,
                     left);
    } else if (tests && right >= 16 && distance == 4) {
        step_forget(instruction, MIPS_RA); /* reads the pc */
    } else if (opcode == SPECIAL && (word & 63) == JALR) {
        instruction->flow = FLOW_CALL;
    } else if (tests && right >= 16) {
        flow_to(instruction, FLOW_CALL, address + 4, distance);
    } else if (opcode == J || opcode == JAL || opcode == JALX) {
        mips_flow_within_region(instruction, opcode == J ? FLOW_JUMP : FLOW_CALL, address,
                                field(word, 0, 26));
    } else if (compares || tests || floats) {
        /* A "likely" branch runs its delay slot only when taken. */
        instruction->conditional = compares ? opcode >= BEQL : right & 2;
        bool jumps = instruction->conditional || (opcode == BEQ && left == right);
        flow_to(instruction, jumps ? FLOW_JUMP : FLOW_BRANCH, address + 4, distance);
    } else {
        return false;
    }
    return true;
}

static void decode(const struct code *code, u64 address, struct instruction *instruction)
{
    u32 word = code_read(code, address, 4, code->big_endian);
    if (decode_flow(word, address, instruction)) {
        instruction->size = 8;
        word = code_read(code, address + 4, 4, code->big_endian);
    }
    decode_plain(code, word, instruction);
}

const struct architecture mips_architecture = {
    .kernels = (const char *const[]){"mips", NULL},
    .elf_machines = {8, 8},
    .sp = MIPS_SP,
    .link = MIPS_RA,
    .kept = {MIPS_FP, MIPS_S1},
    .system_call_hides_kept = true,
    .exit_call = {4001, 5058},
    .sampled = (const struct sampled_register[]){{0, REGISTER_PC},
                                                 {17, MIPS_S1},
                                                 {29, MIPS_SP},
                                                 {30, MIPS_FP},
                                                 {31, MIPS_RA},
                                                 {0, REGISTER_NONE}},
    .signal_frames = {(const struct signal_frame[]){{4119, 32, 272, 288, {280, 176}, true},
                                                    {4193, 184, 424, 440, {432, 328}, true},
                                                    {0}},
                      (const struct signal_frame[]){{5211, 768, 424, 440, {432, 328}, false}, {0}}},
    .plain = &(const struct instruction_set){decode, 4, MIPS_FP},
    .compressed = &(const struct instruction_set){mips16_decode, 2, MIPS_S1},
    .other_compression = MICROMIPS_FLAG,
};
