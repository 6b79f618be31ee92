/* r11, r14, r15 and pc. */
static inline struct board_registers cpu_registers(void)
{
    return (struct board_registers){
        .mask = 0x20000c800, .stack_pointer = 15, .program_counter = 33, .no_user_chains = true};
}
