/* One sample. Its arrays belong to whoever produced it. */
#ifndef CORE_SAMPLE_H
#define CORE_SAMPLE_H

#include "core/types.h"

#define UNKNOWN_ID 0xffffffffU /* a pid, tid or CPU that was not recorded */

enum {
    SAMPLE_MOST_FRAMES = 1024,
    SAMPLE_MOST_REGISTERS = 64,
    SAMPLE_MOST_STACK_BYTES = 65536,
    SAMPLE_MOST_STACK_WORDS = SAMPLE_MOST_STACK_BYTES / 4,
    SAMPLE_MOST_RAW_BYTES = 8192
};

/* As in the kernel's record header. */
enum cpu_mode {
    MODE_UNKNOWN,
    MODE_KERNEL,
    MODE_USER,
    MODE_HYPERVISOR,
    MODE_GUEST_KERNEL,
    MODE_GUEST_USER
};

/* Why a call stack stops before the thread's start. */
enum stack_cut {
    CUT_NONE,
    CUT_NO_FILE,      /* no file that matches the mapping was found */
    CUT_NO_RULE,      /* neither a table nor the code says where the caller is */
    CUT_COPY_SHORT,   /* the stack is deeper than the copy */
    CUT_NO_MAPPING,   /* an address lies in no known file: JIT code, or a lost mapping record */
    CUT_BAD_FRAME,    /* the rule led to a value that cannot be a caller */
    CUT_NO_REGISTERS, /* the kernel gave none, or the architecture is unknown */
    CUT_TOO_DEEP,     /* more than SAMPLE_MOST_FRAMES */
    CUT_KINDS
};

/* The user side's registers and stack, as values: no byte order is left in them. */
struct user_state {
    u8 word_size;         /* 4 or 8; 0 if the sample has no user state */
    u64 register_mask;    /* which are present, by the kernel's perf register numbers */
    const u64 *registers; /* one for each bit, lowest first */
    u64 stack_base;       /* the stack pointer: the address of slot 0 */
    u32 stack_size;       /* bytes that the kernel copied */
    u32 word_count;       /* words kept; a stream keeps no zeroes, which are as unknown ones */
    const u16 *slots;     /* ascending; word i lay at stack_base + slots[i] * word_size */
    const u64 *words;
};

struct sample {
    u64 ip;
    u64 period;
    u32 pid;
    u32 tid;
    u32 cpu;
    u16 event; /* index in the description */
    u8 mode;   /* enum cpu_mode */
    u8 cut;    /* enum stack_cut, for a chain that was already unwound */
    /* The kernel's call chain without its context marks: `kernel_depth` kernel addresses and then
     * the user's, each part innermost first and led by the interrupted address. */
    u32 depth;
    u32 kernel_depth;
    const u64 *chain;
    struct user_state user;
    u32 raw_size; /* tracepoint data, in the board's byte order */
    const u8 *raw;
};

#endif
