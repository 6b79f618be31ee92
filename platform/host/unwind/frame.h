/* Applies rules to a sample's registers and stack copy, which stay the sample's. */
#ifndef HOST_UNWIND_FRAME_H
#define HOST_UNWIND_FRAME_H

#include "core/sample.h"
#include "platform/host/unwind/rule.h"

struct frame {
    const struct architecture *architecture;
    const struct user_state *user;
    u64 word_mask;
    u64 registers[BASE_CALLER_SP + 1]; /* 0 if unknown, as in a sample */
    u32 position;                      /* among the stack's words, near the latest one read */
    bool interrupted;
};

enum frame_step {
    STEPPED,
    STEP_PAST_COPY,
    STEP_NO_REGISTER, /* the rule needs one that is not known */
    STEP_NO_ADDRESS,  /* the return address is zero, or was dropped for being no address */
    STEP_BACKWARDS    /* the caller's frame would not lie above this one */
};

/* The sampled frame; false if the sample lacks its pc. */
bool frame_start(struct frame *frame, const struct architecture *architecture,
                 const struct user_state *user);
void frame_forget_kept(struct frame *frame);
/* Gives the register that the rule starts from the value that makes the stack's word at `position`
 * the return address. False if that cannot be. */
bool frame_assume_return(struct frame *frame, const struct rule *rule, u32 position);
/* Makes the frame its caller's. */
enum frame_step frame_step(struct frame *frame, const struct rule *rule);

#endif
