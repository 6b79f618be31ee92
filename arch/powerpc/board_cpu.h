/* r0 (the link register's way to the stack), r1, r11, r12, r30, r31, nip and link. */
static inline struct board_registers cpu_registers(void)
{
    return (struct board_registers){
        .mask = 0x11c0001803, .stack_pointer = 1, .program_counter = 32};
}
