/* The pipeline that every command reads samples through: inputs, machine model, unwinding and
 * interned stacks. It prints nothing; what went wrong is kept for the command. */
#ifndef HOST_PROFILE_H
#define HOST_PROFILE_H

#include "platform/host/input/input.h"
#include "platform/host/machine/machine.h"
#include "platform/host/profile/stacks.h"

struct files;
struct profile_sample;

struct profile_options {
    const char *const *paths; /* read one after another; a folder stands for the files in it */
    size_t path_count;
    struct files *files; /* where the unwinder finds binaries */
    bool callers;        /* without it a stack is only its sampled location, which is quicker */
    bool untimed;        /* samples' times, and so the captures' spans, may be 0: quicker again */
    bool count_only;     /* samples may be counted in their events and captures without coming */
    /* Have all carried symbols in their dsos before the first sample, for output that names samples
     * as it goes. A pipe is then read to its end first. */
    bool symbols_first;
    /* If set, sees every record but the samples, in order, after the machine model has. */
    void (*on_record)(void *context, const struct capture *capture, const struct record *record);
    /* If set, sees every sample in its place among those: before off-CPU ones become waits. */
    void (*on_sample)(void *context, const struct profile_sample *sample);
    source_waiter *wait; /* for a live view; it may read the profile but not change it */
    void *context;
};

struct profile_sample {
    u32 event; /* position in profile.events */
    u32 stack; /* never 0; its location is the sampled one */
    u32 dso;   /* that location's, by number */
    u32 pid;
    u32 tid;
    u32 cpu;
    enum stack_cut cut;
    u64 time;
    u64 period;
    const char *comm; /* printable */
    const struct capture *capture;
    /* As recorded, but with the chain that `stack` was made from: unwound, and led by the sampled
     * address. Valid until the next sample. */
    const struct sample *recorded;
};

struct profile {
    ARRAY(struct capture *) captures; /* those opened so far */
    /* Of all captures, merged by name; `as.index` and `as.leader` are positions here. Off-CPU
     * samples come as the events "off-cpu" (blocked) and "runnable", with periods in ns. */
    ARRAY(struct event) events;
    struct dso_set dsos;
    struct stacks stacks;
    u64 unwound;            /* samples with stack copies */
    u64 cuts[CUT_KINDS];    /* how those ended */
    ARRAY(char *) warnings; /* for the command to print */
    bool failed;
    struct error error;
    struct profile_reader *reader;
};

/* Reads the first input's description, so that its events are known. On failure `error` says why.
 * Either way, profile_close() follows. */
bool profile_open(struct profile *profile, const struct profile_options *options);
/* False at the end, or with `failed` set. */
bool profile_next(struct profile *profile, struct profile_sample *sample);
/* The model of the capture being read. */
struct machine *profile_machine(struct profile *profile);
/* The name that the process's main thread has now. */
const char *profile_process_name(struct profile *profile, u32 pid);
/* For a live view, to keep memory flat: renumbers stacks and locations so that only `stacks`, which
 * it rewrites, remain. Anything else keyed by their numbers must be dropped. */
void profile_keep_stacks(struct profile *profile, u32 *stacks, size_t count);
void profile_close(struct profile *profile);

#endif
