#include <sys/utsname.h>

#include "arch/aarch64/board_shared.h"

/* r7, r11, r12, sp, lr and pc, unless the kernel is 64-bit: "aarch64", or "armv8l" under linux32.
 */
static inline struct board_registers cpu_registers(void)
{
    struct utsname names;
    uname(&names);
    if (names.machine[1] == 'a' || names.machine[4] == '8')
        return aarch64_registers();
    return (struct board_registers){
        .mask = 0xf8fc, .leaf_mask = 0xc000, .stack_pointer = 13, .program_counter = 15};
}

/* For 64-bit tasks, whose addresses have at most 48 bits unless they ask for more. */
#define CPU_WITHOUT_SIGNATURE(word) ((word)&0xffffffffffffULL)

/* An ARMv5 binary may run on a later, multi-core CPU; the kernel's helper suits each. */
#if __ARM_ARCH < 7
#define CPU_BARRIER ((void (*)(void))0xffff0fa0)
#endif
