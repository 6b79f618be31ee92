/* A CPU without a folder counts and samples, but copies no stacks. */
static inline struct board_registers cpu_registers(void)
{
    return (struct board_registers){0};
}
