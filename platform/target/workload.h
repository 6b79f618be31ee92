/* The program that a command starts: forked early and held, so that events can be opened on it
 * before its exec. There is one at a time, and the module keeps its state. Without a program,
 * releasing and finishing do nothing and succeed. */
#ifndef TARGET_WORKLOAD_H
#define TARGET_WORKLOAD_H

#include "core/text.h"

/* Checks that the program exists, forks, and returns the pid, or -1. target_resolve calls it. */
s32 workload_prepare(char **program, struct error *error);
/* Lets it exec, and returns once it has. */
bool workload_release(struct error *error);
/* Whether it has ended; does not wait. */
bool workload_exited(void);
/* Asks it to end, with SIGTERM; its dying of that then counts as success. */
void workload_terminate(void);
/* Waits for its end until the deadline on clock_now(), passing on any request to stop. */
void workload_await(u64 deadline_ns);
/* Awaits its end, and returns its exit status (128 plus the signal that killed it). */
int workload_finish(void);
/* Adds its CPU time, with its children's, if it has ended. */
void workload_add_times(u64 *user_ns, u64 *system_ns);

#endif
