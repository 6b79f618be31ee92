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

void mips16_decode(const struct code *code, u64 address, struct instruction *instruction);

#endif
