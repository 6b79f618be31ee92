/* The board as it was at the current record: its threads, their names and their mappings. */
#ifndef HOST_MACHINE_H
#define HOST_MACHINE_H

#include "platform/host/machine/threads.h"

struct machine;

struct machine *machine_new(struct dso_set *dsos, const struct capture *capture);
void machine_apply(struct machine *machine, const struct record *record);
/* Valid until the next machine_apply(). A thread never heard of is named ":TID". */
const struct thread *machine_thread(struct machine *machine, u32 pid, u32 tid);
/* The dso is never NULL: an address in no mapping is in one of kind DSO_UNKNOWN, as is
 * every user address if there is no thread. */
struct place machine_kernel_place(const struct machine *machine, u64 address);
struct place machine_user_place(const struct machine *machine, const struct thread *thread,
                                u64 address);
/* Changes when a kernel address may have come to mean something else. */
u32 machine_kernel_version(const struct machine *machine);
/* Those alive, and the last few that ended. */
size_t machine_threads_held(const struct machine *machine);
void machine_free(struct machine *machine);

#endif
