/* What follows the header in the kernel's records of tasks, mappings and losses. */
#ifndef CORE_RING_RECORDS_H
#define CORE_RING_RECORDS_H

#include "core/types.h"

struct task_ids {
    u32 pid;
    u32 tid;
};

struct comm_body {
    struct task_ids ids;
    char name[];
};

/* Also of an exit. */
struct fork_body {
    u32 pid;
    u32 parent_pid;
    u32 tid;
    u32 parent_tid;
};

struct mmap_body {
    struct task_ids ids;
    u64 start;
    u64 size;
    u64 offset;
    /* From here on MMAP2 only; MMAP has its path here. */
    u64 device;
    u64 inode;
    u64 generation;
    u64 protection;
    char path[];
};

struct lost_body {
    u64 id;
    u64 count;
};

#endif
