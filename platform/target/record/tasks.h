/* The threads and processes that the recorder follows, in a fixed table that the module owns.
 *
 * Most never get a sample, so the stream hears of one only when it does. One that the table has no
 * room for is told in full and forgotten; one that it does not know is read from /proc. */
#ifndef RECORD_TASKS_H
#define RECORD_TASKS_H

#include "core/threadmap.h"
#include "platform/target/record/mappings.h"

enum { TASKS_MOST = 1024 };

struct task {
    u32 tid;
    u32 pid;
    u32 last_use; /* 0 in an empty entry */
    char name[THREAD_NAME_SIZE];
    u8 name_told; /* enum told */
    bool known;   /* no record of it has been missed */
    bool exited;
    bool away; /* the stream has it as off the CPU */
    /* Of a process, in its first thread's entry. */
    u8 start_told; /* enum told: that it starts with no mappings */
    bool has_mappings;
    bool lone;     /* it is sure to have had no other thread */
    bool outlived; /* another thread was sampled after the first had exited */
    bool partial;  /* the host may know mappings that the table does not */
    bool searched; /* /proc was asked lately about an address in no mapping */
    u32 samples;
};

/* NULL if it is not in the table. */
struct task *tasks_find(u32 tid);
/* The thread, read from /proc with its process if need be. Valid until another is named. */
struct task *tasks_get(u32 pid, u32 tid);

/* What the kernel reports. */
void tasks_fork(u32 pid, u32 tid, u32 parent_pid, u32 parent_tid);
void tasks_rename(u32 pid, u32 tid, const char *name, bool exec);
void tasks_map(u32 pid, u32 tid, const struct new_mapping *mapping);
void tasks_exit(u32 pid, u32 tid);
void tasks_records_lost(void);

/* Counts a sample and puts the names that it needs in the stream. `user_ip` is its address if that
 * is in user space, else 0. Gives the process's mappings. */
struct code_mappings tasks_sampled(u32 pid, u32 tid, u64 user_ip);

void tasks_each_second(void);
void tasks_restart(bool new_piece);
/* Hands the counts of samples that it still holds to busiest_add. */
void tasks_finish(void);

#endif
