/* The kernel's perf event interface, under the kernel's names. It is declared here so that an old
 * toolchain builds a binary that uses a new kernel, and so that the host needs no Linux header.
 * tests/peers/abi.sh holds every PERF_ name and structure against the system's header. */
#ifndef CORE_ABI_H
#define CORE_ABI_H

#include "core/types.h"

enum {
    PERF_TYPE_HARDWARE,
    PERF_TYPE_SOFTWARE,
    PERF_TYPE_TRACEPOINT,
    PERF_TYPE_HW_CACHE,
    PERF_TYPE_RAW,
    PERF_TYPE_BREAKPOINT
};

/* Above this bit, a hardware or cache event's config may name one PMU's type. */
enum { PERF_PMU_TYPE_SHIFT = 32 };

enum {
    PERF_COUNT_HW_CPU_CYCLES,
    PERF_COUNT_HW_INSTRUCTIONS,
    PERF_COUNT_HW_CACHE_REFERENCES,
    PERF_COUNT_HW_CACHE_MISSES,
    PERF_COUNT_HW_BRANCH_INSTRUCTIONS,
    PERF_COUNT_HW_BRANCH_MISSES,
    PERF_COUNT_HW_BUS_CYCLES,
    PERF_COUNT_HW_STALLED_CYCLES_FRONTEND,
    PERF_COUNT_HW_STALLED_CYCLES_BACKEND,
    PERF_COUNT_HW_REF_CPU_CYCLES
};

/* A cache event's config is cache | operation << 8 | result << 16. */
enum {
    PERF_COUNT_HW_CACHE_L1D,
    PERF_COUNT_HW_CACHE_L1I,
    PERF_COUNT_HW_CACHE_LL,
    PERF_COUNT_HW_CACHE_DTLB,
    PERF_COUNT_HW_CACHE_ITLB,
    PERF_COUNT_HW_CACHE_BPU,
    PERF_COUNT_HW_CACHE_NODE
};
enum { PERF_COUNT_HW_CACHE_OP_READ, PERF_COUNT_HW_CACHE_OP_WRITE, PERF_COUNT_HW_CACHE_OP_PREFETCH };
enum { PERF_COUNT_HW_CACHE_RESULT_ACCESS, PERF_COUNT_HW_CACHE_RESULT_MISS };

enum {
    PERF_COUNT_SW_CPU_CLOCK,
    PERF_COUNT_SW_TASK_CLOCK,
    PERF_COUNT_SW_PAGE_FAULTS,
    PERF_COUNT_SW_CONTEXT_SWITCHES,
    PERF_COUNT_SW_CPU_MIGRATIONS,
    PERF_COUNT_SW_PAGE_FAULTS_MIN,
    PERF_COUNT_SW_PAGE_FAULTS_MAJ,
    PERF_COUNT_SW_ALIGNMENT_FAULTS,
    PERF_COUNT_SW_EMULATION_FAULTS,
    PERF_COUNT_SW_DUMMY,
    PERF_COUNT_SW_BPF_OUTPUT,
    PERF_COUNT_SW_CGROUP_SWITCHES
};

enum {
    PERF_SAMPLE_IP = 1 << 0,
    PERF_SAMPLE_TID = 1 << 1,
    PERF_SAMPLE_TIME = 1 << 2,
    PERF_SAMPLE_ADDR = 1 << 3,
    PERF_SAMPLE_READ = 1 << 4,
    PERF_SAMPLE_CALLCHAIN = 1 << 5,
    PERF_SAMPLE_ID = 1 << 6,
    PERF_SAMPLE_CPU = 1 << 7,
    PERF_SAMPLE_PERIOD = 1 << 8,
    PERF_SAMPLE_STREAM_ID = 1 << 9,
    PERF_SAMPLE_RAW = 1 << 10,
    PERF_SAMPLE_BRANCH_STACK = 1 << 11,
    PERF_SAMPLE_REGS_USER = 1 << 12,
    PERF_SAMPLE_STACK_USER = 1 << 13,
    PERF_SAMPLE_WEIGHT = 1 << 14,
    PERF_SAMPLE_DATA_SRC = 1 << 15,
    PERF_SAMPLE_IDENTIFIER = 1 << 16,
    PERF_SAMPLE_TRANSACTION = 1 << 17,
    PERF_SAMPLE_REGS_INTR = 1 << 18,
    PERF_SAMPLE_PHYS_ADDR = 1 << 19,
    PERF_SAMPLE_AUX = 1 << 20,
    PERF_SAMPLE_CGROUP = 1 << 21,
    PERF_SAMPLE_DATA_PAGE_SIZE = 1 << 22,
    PERF_SAMPLE_CODE_PAGE_SIZE = 1 << 23,
    PERF_SAMPLE_WEIGHT_STRUCT = 1 << 24
};

/* The bits of branch_sample_type that change a sample's layout. */
enum { PERF_SAMPLE_BRANCH_HW_INDEX = 1 << 17, PERF_SAMPLE_BRANCH_COUNTERS = 1 << 19 };

enum { PERF_SAMPLE_REGS_ABI_NONE, PERF_SAMPLE_REGS_ABI_32, PERF_SAMPLE_REGS_ABI_64 };

enum {
    PERF_FORMAT_TOTAL_TIME_ENABLED = 1 << 0,
    PERF_FORMAT_TOTAL_TIME_RUNNING = 1 << 1,
    PERF_FORMAT_ID = 1 << 2,
    PERF_FORMAT_GROUP = 1 << 3,
    PERF_FORMAT_LOST = 1 << 4
};

/* The kernel's bit-fields, as a little-endian compiler lays them out. */
enum {
    ATTR_DISABLED = 1 << 0,
    ATTR_INHERIT = 1 << 1,
    ATTR_PINNED = 1 << 2,
    ATTR_EXCLUSIVE = 1 << 3,
    ATTR_EXCLUDE_USER = 1 << 4,
    ATTR_EXCLUDE_KERNEL = 1 << 5,
    ATTR_EXCLUDE_HV = 1 << 6,
    ATTR_EXCLUDE_IDLE = 1 << 7,
    ATTR_MMAP = 1 << 8,
    ATTR_COMM = 1 << 9,
    ATTR_FREQ = 1 << 10,
    ATTR_ENABLE_ON_EXEC = 1 << 12,
    ATTR_TASK = 1 << 13,
    ATTR_PRECISE_IP = 3 << 15,
    ATTR_SAMPLE_ID_ALL = 1 << 18,
    ATTR_EXCLUDE_HOST = 1 << 19,
    ATTR_EXCLUDE_GUEST = 1 << 20,
    ATTR_EXCLUDE_CALLCHAIN_KERNEL = 1 << 21,
    ATTR_EXCLUDE_CALLCHAIN_USER = 1 << 22,
    ATTR_MMAP2 = 1 << 23,
    ATTR_COMM_EXEC = 1 << 24,
    ATTR_USE_CLOCKID = 1 << 25,
    ATTR_CONTEXT_SWITCH = 1 << 26,
    ATTR_WRITE_BACKWARD = 1 << 27
};
#define ATTR_BUILD_ID (1ULL << 34)
enum { PRECISE_IP_SHIFT = 15 };

/* Converts between ATTR_ bits and the word that a big-endian machine holds, either way. */
static inline u64 attr_flags_mirrored(u64 flags)
{
    u64 mirrored = 0;
    if ((flags >> PRECISE_IP_SHIFT ^ flags >> (PRECISE_IP_SHIFT + 1)) & 1)
        flags ^= ATTR_PRECISE_IP;
    if ((flags >> (62 - PRECISE_IP_SHIFT) ^ flags >> (63 - PRECISE_IP_SHIFT)) & 1)
        flags ^= 3ULL << (62 - PRECISE_IP_SHIFT);
    for (unsigned bit = 0; bit < 64; bit++, flags >>= 1)
        mirrored = mirrored << 1 | (flags & 1);
    return mirrored;
}

enum { PERF_ATTR_SIZE_VER0 = 64, PERF_ATTR_SIZE_VER5 = 112 };

struct perf_event_attr {
    u32 type;
    u32 size;
    u64 config;
    u64 sample_period; /* a rate in Hz with ATTR_FREQ */
    u64 sample_type;
    u64 read_format;
    u64 flags;            /* ATTR_ bits; board_event_open() puts them in the CPU's order */
    u32 wakeup_watermark; /* 0 wakes a reader at half a ring */
    u32 bp_type;
    u64 config1;
    u64 config2;
    u64 branch_sample_type;
    u64 sample_regs_user;
    u32 sample_stack_user;
    s32 clockid;
    u64 sample_regs_intr;
    u32 aux_watermark;
    u16 sample_max_stack;
    u16 reserved;
};

enum { PERF_FLAG_PID_CGROUP = 1 << 2 };
enum { PERF_IOC_FLAG_GROUP = 1 };

/* The first page of a ring. */
struct perf_event_mmap_page {
    u8 reserved[1024];
    u64 data_head; /* wraps at 2^32 on a 32-bit kernel */
    u64 data_tail;
};

struct perf_event_header {
    u32 type;
    u16 misc;
    u16 size;
};

enum {
    PERF_RECORD_MMAP = 1,
    PERF_RECORD_LOST,
    PERF_RECORD_COMM,
    PERF_RECORD_EXIT,
    PERF_RECORD_THROTTLE,
    PERF_RECORD_UNTHROTTLE,
    PERF_RECORD_FORK,
    PERF_RECORD_READ,
    PERF_RECORD_SAMPLE,
    PERF_RECORD_MMAP2,
    PERF_RECORD_AUX,
    PERF_RECORD_ITRACE_START,
    PERF_RECORD_LOST_SAMPLES,
    PERF_RECORD_SWITCH,
    PERF_RECORD_SWITCH_CPU_WIDE,
    PERF_RECORD_NAMESPACES,
    PERF_RECORD_KSYMBOL,
    PERF_RECORD_BPF_EVENT,
    PERF_RECORD_CGROUP,
    PERF_RECORD_TEXT_POKE,
    PERF_RECORD_AUX_OUTPUT_HW_ID
};

enum {
    PERF_RECORD_MISC_CPUMODE_MASK = 7, /* enum cpu_mode */
    PERF_RECORD_MISC_MMAP_DATA = 1 << 13,
    PERF_RECORD_MISC_COMM_EXEC = 1 << 13,
    PERF_RECORD_MISC_FORK_EXEC = 1 << 13,
    PERF_RECORD_MISC_SWITCH_OUT = 1 << 13,
    PERF_RECORD_MISC_SWITCH_OUT_PREEMPT = 1 << 14,
    PERF_RECORD_MISC_MMAP_BUILD_ID = 1 << 14
};

/* Marks in a call chain; every entry from PERF_CONTEXT_MAX up is one. */
#define PERF_CONTEXT_HV (0ULL - 32)
#define PERF_CONTEXT_KERNEL (0ULL - 128)
#define PERF_CONTEXT_USER (0ULL - 512)
#define PERF_CONTEXT_GUEST (0ULL - 2048)
#define PERF_CONTEXT_GUEST_KERNEL (0ULL - 2176)
#define PERF_CONTEXT_GUEST_USER (0ULL - 2560)
#define PERF_CONTEXT_MAX (0ULL - 4095)

#endif
