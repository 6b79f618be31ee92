/* The board's threads and the address spaces that they share. Those that ended long ago are
 * forgotten, so memory follows what is alive. All zeroes is an empty set. */
#ifndef HOST_THREADS_H
#define HOST_THREADS_H

#include "platform/host/machine/space.h"

struct thread {
    u32 pid;
    u32 tid;
    const char *comm; /* printable */
    struct address_space *space;
    u32 ended_at; /* its place in `ended`, plus one, or beyond; 0 while it lives */
};

/* A thread is still sampled in the kernel for a moment after its exit is recorded. */
enum { THREADS_KEPT_AFTER_EXIT = 1024 };

struct threads {
    ARRAY(struct thread *) all;
    struct table by_tid;
    u32 ended[THREADS_KEPT_AFTER_EXIT];
    u32 next_ended;
    struct thread *latest;
};

/* Adds the thread if it is new. A process's space is held by the thread whose tid is its pid. */
struct thread *threads_get(struct threads *threads, u32 pid, u32 tid);
void threads_fork(struct threads *threads, const struct task_record *fork);
void threads_exit(struct threads *threads, u32 tid);
void threads_free(struct threads *threads);

#endif
