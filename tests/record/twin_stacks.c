/* Linked in place of the stack filter, it makes a recorder that writes each sample twice: filtered,
 * and then with all its registers and its whole stack copy. */
#define user_state_filter filter_as_shipped
#include "platform/target/record/user_state.c" /* NOLINT(bugprone-suspicious-include) */
#undef user_state_filter

#include "platform/target/emit.h"

void user_state_filter(struct user_state *state, const struct user_copy *copy,
                       const struct board_registers *layout, const struct code_mappings *code);

void user_state_filter(struct user_state *state, const struct user_copy *copy,
                       const struct board_registers *layout, const struct code_mappings *code)
{
    struct sample *sample = (void *)((char *)state - offsetof(struct sample, user));
    filter_as_shipped(state, copy, layout, code);
    emit_sample(sample);

    state->register_mask = layout->mask;
    state->registers = copy->registers;
    state->word_count = 0;
    for (u32 slot = 0; slot < copy->stack_size / copy->word_size; slot++) {
        slots[state->word_count] = (u16)slot;
        words[state->word_count] = copy->word_size == 8 ? ((const u64 *)copy->stack)[slot]
                                                        : ((const u32 *)copy->stack)[slot];
        state->word_count += words[state->word_count] != 0;
    }
}
