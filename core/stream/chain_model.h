/* The model of call chains. Each frame predicts its caller; once a frame is also in the thread's
 * previous chain, the rest can be taken from there. */
#ifndef CORE_STREAM_CHAIN_MODEL_H
#define CORE_STREAM_CHAIN_MODEL_H

#include "core/sample.h"
#include "core/stream/dictionary.h"

enum { CHAIN_THREADS = 16, CHAIN_KEPT_FRAMES = 127, CHAIN_CONTEXT_BITS = 14 };

/* The outer frames of a chain, outermost first. */
struct kept_chain {
    u32 depth;
    u64 frames[CHAIN_KEPT_FRAMES];
};

/* The last two callers seen in a context, as dictionary slots. */
struct successors {
    unsigned latest : 13;
    unsigned earlier : 13;
    unsigned streak : 2; /* times that `latest` came again */
    unsigned joins : 2;  /* whether the last two chains could be joined here */
    unsigned check : 2;
};

/* Starts as zeroes. */
struct chain_model {
    struct probability starts_at_ip[2][2], is_empty[2][2], ends[2], joins[4][3][4];
    struct probability is_guess[2][4][4][4][2];
    struct number_model occurrence;
    struct kept_chain kept[CHAIN_THREADS + 1]; /* the last is the kernel's */
    struct successors contexts[1 << CHAIN_CONTEXT_BITS];
};

/* When reading, the chain is put in `room`, of SAMPLE_MOST_FRAMES + 1 entries. */
void code_chain(struct coder *coder, struct chain_model *model, struct dictionary *addresses,
                struct sample *sample, u64 *room);

#endif
