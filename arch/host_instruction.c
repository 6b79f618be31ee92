#include "arch/host_instruction.h"

void step_transfer_many(struct instruction *instruction, bool load, u32 mask, u32 base, s32 offset,
                        unsigned word_size)
{
    s32 offset_of_base = 0;
    for (u32 number = 0; number < 32; number++) {
        if (!(mask >> number & 1))
            continue;
        if (number == base)
            offset_of_base = offset;
        else
            step_transfer(instruction, load, number, base, offset);
        offset += (s32)word_size;
    }
    /* Last, since a load changes where the others would come from. */
    if (base < 32 && mask >> base & 1)
        step_transfer(instruction, load, base, base, offset_of_base);
}
