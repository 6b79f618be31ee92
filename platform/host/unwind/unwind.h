/* Turns a sample's registers and stack copy into its user call chain. The unwinder owns what it
 * learns about each file; it allocates only on meeting an address for the first time.
 *
 * Chains are innermost first, free of mode and signature bits. The first address is the interrupted
 * one. Every later one is to be looked up one byte back, as a return address is: those that follow
 * no call (a signal trampoline, the instruction that the signal interrupted) are given plus one. */
#ifndef HOST_UNWIND_H
#define HOST_UNWIND_H

#include "platform/host/machine/machine.h"

struct files;
struct unwinder;

/* What to unwind. The sample's `user.word_size` is not 0. */
struct unwind_job {
    const struct capture *capture;
    const struct address_space *space;
    const struct sample *sample;
    u64 *chain; /* receives the user addresses */
    u32 room;   /* at least 1 */
    u32 depth;  /* set to how many; 0 if even the interrupted address is unknown */
};

struct unwinder *unwinder_new(struct files *files);
void unwinder_free(struct unwinder *unwinder);

/* For a sample with a stack copy. */
enum stack_cut unwind_stack(struct unwinder *unwinder, struct unwind_job *job);
/* For a sample with registers and the kernel's frame-pointer chain, but no stack copy: gives that
 * chain's user part, with the caller of a function that had not linked its frame put back. */
void unwind_mend_chain(struct unwinder *unwinder, struct unwind_job *job);

/* Phrases for a message, with no capital or full stop. Not for CUT_NONE. */
const char *unwind_cut_reason(enum stack_cut cut);
const char *unwind_cut_remedy(enum stack_cut cut);

#endif
