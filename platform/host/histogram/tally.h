/* The first step to any summary, and the only one taken for each sample: adding its weight to a row
 * for its stack and context. Memory follows the distinct rows, not the samples. */
#ifndef HOST_TALLY_H
#define HOST_TALLY_H

#include "platform/host/histogram/fields.h"
#include "platform/host/histogram/keyset.h"
#include "platform/host/profile/profile.h"

struct weight {
    u64 period;
    u64 samples;
};

/* All about a sample but its stack. What the tally was not asked to keep is zero. */
struct context {
    u64 time; /* rounded down to the quantum */
    u32 event;
    u32 cut; /* whether the stack stops short */
    u32 pid; /* kept for FIELD_TID too, as are `comm` and `capture` for either */
    u32 tid;
    u32 cpu;
    s32 socket;
    const char *comm;
    const struct capture *capture;
    const char *process; /* the main thread's name, with the pid; no part of the key */
};

struct tally_row {
    u32 context;
    u32 stack;
    struct weight weight;
};

/* Starts as all zeroes but for the first three members. */
struct tally {
    struct profile *profile;
    u32 fields;  /* which of FIELD_COMM to FIELD_TIME to keep; other bits are ignored */
    u64 quantum; /* ns, for FIELD_TIME */
    struct keyset contexts;
    ARRAY(struct tally_row) rows;
    /* Rows are numbered from 1 here. Most stacks have one, which needs no hashing. */
    ARRAY(u32) first_rows;
    struct table further_rows;
    u32 latest_context;
};

/* Returns the position of the sample's row. */
u32 tally_add(struct tally *tally, const struct profile_sample *sample, struct weight weight);
/* After the last sample: gives back the memory that only adding needs. */
void tally_end(struct tally *tally);
/* Multiplies every weight by `factor` and drops the rows left with fewer than `least_samples`. */
void tally_decay(struct tally *tally, double factor, u64 least_samples);
/* Has the profile forget the stacks that no row uses, which renumbers its locations. */
void tally_drop_stacks(struct tally *tally);
/* Leaves an empty one. */
void tally_free(struct tally *tally);

static inline const struct context *tally_context(const struct tally *tally, size_t number)
{
    return keyset_item(&tally->contexts, number);
}

static inline void weight_add(struct weight *sum, struct weight more)
{
    sum->period += more.period;
    sum->samples += more.samples;
}

static inline struct weight weight_less(struct weight whole, struct weight part)
{
    return (struct weight){whole.period - part.period, whole.samples - part.samples};
}

static inline struct weight weight_of(const struct profile_sample *sample)
{
    return (struct weight){sample->period, 1};
}

#endif
