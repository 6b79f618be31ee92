/* The model of what a sample has beyond its head: chain, user state and tracepoint data. */
#ifndef CORE_STREAM_BODY_MODEL_H
#define CORE_STREAM_BODY_MODEL_H

#include "core/stream/chain_model.h"
#include "core/stream/stack_model.h"

enum { BODY_EVENTS = 4, BODY_KEPT_RAW_BYTES = 128 };

/* What an event's last sample had. */
struct body_history {
    u32 shape;
    u8 raw[BODY_KEPT_RAW_BYTES];
    struct probability same_byte[BODY_KEPT_RAW_BYTES];
};

struct body_model {
    /* The large parts are cleared when first needed, so that a flat capture never touches them. */
    bool chains_ready, stacks_ready;
    struct body_history events[BODY_EVENTS];
    struct probability same_shape, raw_byte[256];
    struct number_model shape;
    struct dictionary addresses;
    struct chain_model chains;
    struct stack_model stacks;
};

/* Where a reader puts a sample's arrays. */
struct body_room {
    u64 chain[SAMPLE_MOST_FRAMES + 1];
    struct stack_room stack;
    u8 raw[SAMPLE_MOST_RAW_BYTES];
};

void body_model_reset(struct body_model *model);
/* The head is already known. A writer has no room. */
void code_body(struct coder *coder, struct body_model *model, struct sample *sample,
               struct body_room *room);

#endif
