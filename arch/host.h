/* What the host's unwinder knows of each architecture: its registers, its signal frames and how to
 * read its instructions. All of it is constant. Registers go by their DWARF numbers. */
#ifndef ARCH_HOST_H
#define ARCH_HOST_H

#include "arch/host_instruction.h"

/* The registers besides sp that a caller's frame may be found from. */
enum { KEPT_REGISTERS = 2 };

struct instruction_set {
    /* `instruction` comes as an empty one of `alignment` bytes, which are within the code. */
    void (*decode)(const struct code *code, u64 address, struct instruction *instruction);
    u8 alignment;
    u8 frame_pointer;
};

/* Where a register is in a sample. Of several entries for one register, the last present wins. */
struct sampled_register {
    u8 perf_number;
    u8 number;
};

/* Where the interrupted registers lie, from sp as a signal handler returns. */
struct signal_frame {
    u16 system_call; /* that the trampoline makes */
    u16 pc;
    u16 sp;
    u16 link;
    u16 kept[KEPT_REGISTERS];
    bool wide; /* each has 64 bits even in a 32-bit task */
};

/* An instruction that may not have run, though the pc is past its start. */
struct trap {
    u8 bytes_back; /* 0 if there is none */
    bool pops;     /* the pc is at its end, and it raises sp */
};

struct architecture {
    const char *const *kernels; /* what uname's machine starts with; ends with NULL */
    u16 elf_machines[2];        /* of 32 and 64-bit files */
    u8 word_size;               /* 0 for either */
    u8 sp;
    u8 link;                 /* REGISTER_NONE where a call pushes its return address */
    u8 kept[KEPT_REGISTERS]; /* REGISTER_NONE where there are fewer */
    u8 cfa_above_sp;         /* how far DWARF's frame address lies above the caller's sp */
    bool saves_in_caller;    /* a function may save its return address in its caller's frame */
    bool
        system_call_hides_kept; /* the kernel does not save them then, so a sample has stale ones */
    bool signs_returns;         /* the top bits of a return address may hold a signature */
    bool chain_skips_link; /* the kernel's frame-pointer walk never looks at the link register */
    bool frame_records;    /* kept[0] may point at its saved value and the return address */
    u16 exit_call[2];      /* the system call that ends a thread, in 32 and 64-bit tasks */
    const struct sampled_register *sampled;      /* ends with REGISTER_NONE */
    const struct signal_frame *signal_frames[2]; /* for 32 and 64-bit tasks; end with zeroes */
    u16 popping_signal_return; /* its trampoline pops a word before it loads this number */
    const struct instruction_set *plain;
    const struct instruction_set *compressed; /* where bit 0 of an address selects it; or NULL */
    u32 helper_page;       /* where the kernel puts frameless routines in every task; or 0 */
    u32 other_compression; /* ELF flags that mean a compressed set which we cannot read */
    /* Where a sampled pc lacks that bit: whether the code there looks compressed. Else NULL. */
    bool (*looks_compressed)(const struct code *code, u64 address);
    /* Where the kernel traps an instruction and then runs it again: whether a pc seen in the kernel
     * may be past one that is yet to move sp. Else NULL. */
    struct trap (*find_trap)(const struct code *code, u64 address, bool compressed);
};

extern const struct architecture i386_architecture, x86_64_architecture, arm_architecture,
    aarch64_architecture, mips_architecture, riscv_architecture, powerpc_architecture,
    s390_architecture;

/* Clears the bit that selects an instruction set, where there is one. */
static inline u64 address_mask(const struct architecture *architecture)
{
    return architecture->compressed ? ~1ULL : ~0ULL;
}

/* For a task of this word size under this kernel; NULL if unknown. */
const struct architecture *architecture_of_task(const char *kernel_machine, unsigned word_size);
/* NULL if unknown. */
const struct architecture *architecture_of_file(unsigned elf_machine);
/* The perf number of sp among the registers of `mask`; -1 if it is not there. */
int architecture_sampled_sp(const struct architecture *architecture, u64 mask);

#endif
