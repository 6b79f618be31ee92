#include "arch/board.h"

/* From the CPU's folder: defines cpu_registers(), and may override what follows. */
#include "board_cpu.h"

#ifndef CPU_BARRIER
#define CPU_BARRIER __sync_synchronize
#endif
#ifndef CPU_WITHOUT_SIGNATURE
#define CPU_WITHOUT_SIGNATURE(word) (word)
#endif
#ifndef CPU_EVENT_NAMES
#define CPU_EVENT_NAMES ""
#endif

void board_barrier(void)
{
    CPU_BARRIER();
}

struct board_registers board_registers(void)
{
    return cpu_registers();
}

u64 board_address(u64 word, unsigned word_size)
{
    return word_size == 4 ? (u32)word : CPU_WITHOUT_SIGNATURE(word);
}

const char *board_event_names(void)
{
    return CPU_EVENT_NAMES;
}
