/* An instruction of any architecture, reduced to what bears on stack frames: where control goes,
 * and how whole words move among registers and memory. A decoder may leave out a write whose result
 * no compiler uses for a frame. A branch and its delay slot are one instruction. */
#ifndef ARCH_HOST_INSTRUCTION_H
#define ARCH_HOST_INSTRUCTION_H

#include "core/types.h"

/* Numbers below these are the general registers. */
enum {
    REGISTER_LINK = 32, /* where it is not a general register */
    REGISTER_PC,
    REGISTER_SPARE, /* for a decoder's use within one instruction */
    REGISTER_ZERO,  /* reads as 0, and ignores writes */
    REGISTER_NONE,  /* reads as unknown */
    REGISTER_COUNT
};

/* A loaded segment. */
struct code {
    const u8 *bytes;
    size_t size;
    u64 address;
    u8 word_size;
    bool big_endian;
};

enum flow {
    FLOW_NEXT,
    FLOW_BRANCH, /* to the target or onwards, after the steps either way */
    FLOW_JUMP,
    FLOW_CALL,     /* the steps leave out what happens to the return address */
    FLOW_RETURN,   /* to REGISTER_PC, as the steps leave it */
    FLOW_INDIRECT, /* likewise: a switch, a tail call or an unusual return */
    FLOW_TAIL,     /* to some other function */
    FLOW_SYSTEM_CALL,
    FLOW_STOP /* a trap, or no instruction */
};

enum step_kind {
    STEP_SET,      /* to = from + number */
    STEP_OR,       /* to = from | number */
    STEP_ADD,      /* to = from + the register `number` */
    STEP_SUBTRACT, /* to = from - the register `number` */
    STEP_LOAD,     /* to = the word at from + number */
    STEP_STORE     /* the word at to + number = from */
};

struct step {
    u8 kind;
    u8 to;
    u8 from;
    s32 number;
};

struct instruction {
    u8 size;
    u8 flow;
    bool conditional; /* the steps and the flow happen together, or not at all */
    u8 guards;        /* makes this many following instructions conditional */
    u8 step_count;
    u64 target; /* of a branch or jump; of a call, if the decoder gives it; else 0 */
    struct step steps[36];
};

static inline bool code_holds(const struct code *code, u64 address, size_t size)
{
    return address - code->address <= code->size && size <= code->size - (address - code->address);
}

/* Up to 4 bytes; 0 outside the code. */
static inline u32 code_read(const struct code *code, u64 address, unsigned size, bool big_endian)
{
    u32 value = 0;
    if (code_holds(code, address, size))
        for (unsigned i = 0; i < size; i++)
            value =
                value << 8 | code->bytes[address - code->address + (big_endian ? i : size - 1 - i)];
    return value;
}

/* `width` bits of `word`, from bit `lowest` up. */
static inline u32 field(u32 word, unsigned lowest, unsigned width)
{
    return word >> lowest & ((1U << width) - 1);
}

static inline s32 signed_field(u32 word, unsigned lowest, unsigned width)
{
    u32 sign = 1U << (width - 1);
    return (s32)((field(word, lowest, width) ^ sign) - sign);
}

static inline void add_step(struct instruction *instruction, enum step_kind kind, u32 to, u32 from,
                            s32 number)
{
    instruction->steps[instruction->step_count++] =
        (struct step){(u8)kind, (u8)to, (u8)from, number};
}

static inline void step_set(struct instruction *instruction, u32 to, u32 from, s32 plus)
{
    add_step(instruction, STEP_SET, to, from, plus);
}

static inline void step_constant(struct instruction *instruction, u32 to, u32 value)
{
    step_set(instruction, to, REGISTER_ZERO, (s32)value);
}

static inline void step_forget(struct instruction *instruction, u32 to)
{
    step_set(instruction, to, REGISTER_NONE, 0);
}

static inline void step_sum(struct instruction *instruction, u32 to, u32 left, bool minus,
                            u32 right)
{
    add_step(instruction, minus ? STEP_SUBTRACT : STEP_ADD, to, left, (s32)right);
}

/* Loads or stores the register `value`. */
static inline void step_transfer(struct instruction *instruction, bool load, u32 value, u32 base,
                                 s32 offset)
{
    if (load)
        add_step(instruction, STEP_LOAD, value, base, offset);
    else
        add_step(instruction, STEP_STORE, base, value, offset);
}

/* The same for the registers of `mask`, lowest first, in consecutive words. */
void step_transfer_many(struct instruction *instruction, bool load, u32 mask, u32 base, s32 offset,
                        unsigned word_size);

static inline void flow_to(struct instruction *instruction, enum flow flow, u64 from, s64 distance)
{
    instruction->flow = (u8)flow;
    instruction->target = from + (u64)distance;
}

static inline void flow_through(struct instruction *instruction, enum flow flow, u32 holder)
{
    instruction->flow = (u8)flow;
    step_set(instruction, REGISTER_PC, holder, 0);
}

#endif
