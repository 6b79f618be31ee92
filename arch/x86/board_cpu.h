/* bx, di, bp, sp and ip, which both widths number alike. */
static inline struct board_registers cpu_registers(void)
{
    return (struct board_registers){.mask = 0x1e2, .stack_pointer = 7, .program_counter = 8};
}
