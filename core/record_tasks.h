/* The fields of the records that give samples their names and context. See record.h. */
#ifndef CORE_RECORD_TASKS_H
#define CORE_RECORD_TASKS_H

#include "core/types.h"

/* The text is the thread's name. */
struct comm_record {
    u64 pid;
    u64 tid;
    u64 exec; /* the process's mappings are gone */
};

struct task_record {
    u64 pid;
    u64 tid;
    u64 parent_pid;
    u64 parent_tid;
};

enum map_kind {
    MAP_OF_PROCESS,
    /* Text: the symbol that `start` is the address of, such as "_text". Size 0 if unknown. */
    MAP_OF_KERNEL,
    MAP_OF_MODULE /* text: its name or path */
};

enum identity_kind { IDENTITY_NONE, IDENTITY_BUILD_ID, IDENTITY_FINGERPRINT };
enum { IDENTITY_MOST_BYTES = 32 };

/* An executable mapping, which replaces whatever it overlaps. The text is the path as the kernel
 * gives it ("[vdso]", "//anon"); the data is the file's identity. */
struct map_record {
    u64 pid;
    u64 start;
    u64 size;
    u64 offset;
    u64 kind;     /* enum map_kind */
    u64 identity; /* enum identity_kind */
    u64 file;     /* if not 0, symbol records with this number name its code */
};

/* The text is the name. It may come before or after the samples that it names. */
struct symbol_record {
    u64 file;  /* 0 for the kernel and its modules */
    u64 start; /* an address in the kernel, an offset in a file */
    u64 size;
};

/* The data is a part of the vDSO's image. */
struct vdso_record {
    u64 word_size; /* of the processes that map it */
    u64 offset;
};

enum switch_kind { SWITCH_IN, SWITCH_BLOCKED, SWITCH_PREEMPTED, SWITCH_WOKEN };

struct switch_record {
    u64 tid;
    u64 kind; /* enum switch_kind */
    u64 cpu;
};

enum lost_cause { LOST_IN_RING, LOST_IN_HARDWARE, LOST_ON_LINK };

struct lost_record {
    u64 cause; /* enum lost_cause */
    u64 cpu;
    u64 count;
};

struct throttle_record {
    u64 event;
    u64 cpu;
    u64 ended;
};

#endif
