#include "arch/aarch64/board_shared.h"

static inline struct board_registers cpu_registers(void)
{
    return aarch64_registers();
}

/* XPACLRI knows the kernel's address width, and does nothing on a CPU that cannot sign. */
static inline u64 without_signature(u64 word)
{
    __asm__("mov x30, %0\n\thint #7\n\tmov %0, x30" : "+r"(word) : : "x30");
    return word;
}
#define CPU_WITHOUT_SIGNATURE without_signature
