/* pc, ra, sp and s0. */
static inline struct board_registers cpu_registers(void)
{
    return (struct board_registers){.mask = 0x107, .stack_pointer = 2, .program_counter = 0};
}
