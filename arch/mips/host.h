/* What the decoders of MIPS32 and MIPS16 share. */
#ifndef ARCH_MIPS_HOST_H
#define ARCH_MIPS_HOST_H

#include "arch/host.h"

enum { MIPS_S0 = 16, MIPS_S1, MIPS_T9 = 25, MIPS_SP = 29, MIPS_FP, MIPS_RA };

/* A step's number for a register field. */
static inline u32 mips_register(u32 number)
{
    return number ? number : REGISTER_ZERO;
}

/* A jump or call to a word of the 256 MiB around it. */
static inline void mips_flow_within_region(struct instruction *instruction, enum flow flow,
                                           u64 address, u32 words)
{
    flow_to(instruction, flow, (address + 4) & ~0xfffffffULL, (s64)words * 4);
}

void mips16_decode(const struct code *code, u64 address, struct instruction *instruction);

#endif
