/* pc, ra, sp, t0 (the second link register) and s0. */
static inline struct board_registers cpu_registers(void)
{
    return (struct board_registers){.mask = 0x127, .stack_pointer = 2, .program_counter = 0};
}
