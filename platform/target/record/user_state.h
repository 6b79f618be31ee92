/* Reduces a sample's registers and stack copy to what an unwinder needs: words that point into code
 * or up the stack. Nothing else leaves the board. The module owns the arrays of the last result. */
#ifndef RECORD_USER_STATE_H
#define RECORD_USER_STATE_H

#include "arch/board.h"
#include "core/sample.h"
#include "platform/target/record/mappings.h"

/* As the kernel wrote them. */
struct user_copy {
    u8 word_size;
    const u64 *registers; /* one for each bit of the layout's mask */
    const void *stack;    /* aligned to 8 bytes */
    u32 stack_size;
};

/* The mappings that the kept words point into enter the stream. */
void user_state_filter(struct user_state *state, const struct user_copy *copy,
                       const struct board_registers *layout, const struct code_mappings *code);

#endif
