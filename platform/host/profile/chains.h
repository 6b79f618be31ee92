/* From a recorded sample to an interned stack: completes its chain, unwinding if it must, and looks
 * up only the frames that differ from the thread's last chain. */
#ifndef HOST_CHAINS_H
#define HOST_CHAINS_H

#include "platform/host/profile/stacks.h"
#include "platform/host/unwind/unwind.h"

struct chains;

/* `stacks` outlives it. */
struct chains *chains_new(struct stacks *stacks, struct files *files);
/* Points the sample at its whole chain, led by the sampled address and valid until the next call.
 * Returns whether that took a stack copy. */
bool chains_complete(struct chains *chains, const struct capture *capture,
                     const struct thread *thread, struct sample *sample);
/* The stack of a sample whose chain is complete. */
u32 chains_intern(struct chains *chains, const struct capture *capture,
                  const struct machine *machine, const struct thread *thread,
                  const struct sample *sample);
/* The number of the dso that the last such stack ends in. */
u32 chains_sampled_dso(const struct chains *chains);
/* After the stacks were renumbered. */
void chains_forget(struct chains *chains);
void chains_free(struct chains *chains);

#endif
