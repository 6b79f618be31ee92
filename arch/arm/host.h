/* What the decoders of ARM's two instruction sets share. */
#ifndef ARCH_ARM_HOST_H
#define ARCH_ARM_HOST_H

#include "arch/host.h"

enum { ARM_IP = 12, ARM_SP, ARM_LR, ARM_PC };

/* How a load or store finds its address. */
struct arm_address {
    u32 base;
    s32 offset;
    bool before;     /* the offset applies to the access */
    bool write_back; /* and to the base afterwards */
};

/* A step's number for a register field. */
static inline u32 arm_register(u32 number)
{
    return number == ARM_PC ? REGISTER_PC : number;
}

/* Moves one word, or two if `second` is not REGISTER_NONE. */
void arm_transfer(struct instruction *instruction, bool load, u32 first, u32 second,
                  struct arm_address address);
/* These take ARM's encoding, which 32-bit Thumb shares. */
void arm_transfer_block(u32 word, struct instruction *instruction);
void arm_coprocessor(u32 word, struct instruction *instruction);
void arm_exchange(u32 holder, struct instruction *instruction);

void thumb_decode(const struct code *code, u64 address, struct instruction *instruction);

#endif
