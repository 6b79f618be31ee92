/* x29, lr, sp and pc, with the frame pointers of 32-bit tasks: r7 and r11. */
#define AARCH64_REGISTERS                                                                          \
    {                                                                                              \
        .mask = 0x1e0000880, .stack_pointer = 31, .program_counter = 32                            \
    }
