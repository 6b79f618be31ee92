/* pc, s1 (MIPS16's frame pointer), sp, fp and ra. */
static inline struct board_registers cpu_registers(void)
{
    return (struct board_registers){
        .mask = 0xe0020001, .stack_pointer = 29, .program_counter = 0, .no_user_chains = true};
}
