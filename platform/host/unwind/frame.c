#include "platform/host/unwind/frame.h"

#include <string.h>

bool frame_start(struct frame *frame, const struct architecture *architecture,
                 const struct user_state *user)
{
    *frame = (struct frame){architecture, user, user->word_size == 8 ? ~0ULL : 0xffffffff,
                            .interrupted = true};
    for (const struct sampled_register *sampled = architecture->sampled;
         sampled->number != REGISTER_NONE; sampled++) {
        u64 bit = 1ULL << sampled->perf_number;
        if (user->register_mask & bit)
            frame->registers[sampled->number] =
                user->registers[__builtin_popcountll(user->register_mask & (bit - 1))] &
                frame->word_mask;
    }
    return frame->registers[REGISTER_PC];
}

void frame_forget_kept(struct frame *frame)
{
    for (size_t i = 0; i < KEPT_REGISTERS; i++)
        frame->registers[frame->architecture->kept[i]] = 0;
}

bool frame_assume_return(struct frame *frame, const struct rule *rule, u32 position)
{
    const struct user_state *user = frame->user;
    bool from_caller_sp = rule->pc.base == BASE_CALLER_SP;
    s64 distance = (s64)rule->pc.offset + (from_caller_sp ? rule->sp.offset : 0);
    u64 slot = user->stack_base + (u64)user->slots[position] * user->word_size;
    u64 base = (slot - (u64)distance) & frame->word_mask;
    if (rule->sp.loaded || !rule->pc.loaded ||
        (!from_caller_sp && rule->pc.base != rule->sp.base) ||
        base < frame->registers[frame->architecture->sp])
        return false;
    frame->registers[rule->sp.base] = base;
    return true;
}

static u64 place_of(const struct frame *frame, struct term term)
{
    u64 base = frame->registers[term.base];
    return base ? (base + (u64)term.offset) & frame->word_mask : 0;
}

/* Frames lie in order, so a search from the latest word is short; a whole copy needs none. */
static inline u64 read_word(struct frame *frame, u64 address)
{
    const struct user_state *user = frame->user;
    u64 offset = address - (user->stack_base & frame->word_mask);
    if (offset >= user->stack_size || offset & (user->word_size - 1U) || !user->word_count)
        return 0;
    u64 slot = offset >> (user->word_size == 8 ? 3 : 2);
    u32 at = slot < user->word_count && user->slots[slot] == slot ? (u32)slot : frame->position;
    while (at + 1 < user->word_count && user->slots[at] < slot)
        at++;
    while (at && user->slots[at] > slot)
        at--;
    frame->position = at;
    return user->slots[at] == slot ? user->words[at] : 0;
}

static inline u64 value_of(struct frame *frame, struct term term)
{
    u64 place = place_of(frame, term);
    if (!term.loaded || !place)
        return place;
    u64 word = read_word(frame, place);
    return word ? (word + (u64)term.addend) & frame->word_mask : 0;
}

static enum frame_step why_unknown(const struct frame *frame, struct term term)
{
    const struct user_state *user = frame->user;
    u64 place = place_of(frame, term);
    if (!place)
        return term.base == frame->architecture->link ? STEP_NO_ADDRESS : STEP_NO_REGISTER;
    u64 offset = place - (user->stack_base & frame->word_mask);
    return offset >= user->stack_size || offset + user->word_size > user->stack_size
               ? STEP_PAST_COPY
               : STEP_NO_ADDRESS;
}

enum frame_step frame_step(struct frame *frame, const struct rule *rule)
{
    const struct architecture *architecture = frame->architecture;
    u64 *registers = frame->registers, old_sp = registers[architecture->sp];
    bool signal = rule->kind == RULE_SIGNAL;
    registers[BASE_CALLER_SP] = 0;
    u64 sp = registers[BASE_CALLER_SP] = value_of(frame, rule->sp);
    /* A handler may run on a stack of its own, and then the interrupted sp is not in the sample. */
    if (!sp && !signal)
        return why_unknown(frame, rule->sp) == STEP_PAST_COPY ? STEP_PAST_COPY : STEP_NO_REGISTER;
    if (!signal && (sp < old_sp || (sp == old_sp && !frame->interrupted)))
        return STEP_BACKWARDS;
    u64 pc = value_of(frame, rule->pc), kept[KEPT_REGISTERS];
    if (!pc)
        return why_unknown(frame, rule->pc);
    u64 link = signal ? value_of(frame, rule->link) : 0;
    for (size_t i = 0; i < KEPT_REGISTERS; i++) {
        /* Tables go on naming the slot of a register that an epilogue has already popped. */
        u64 place = rule->kept[i].loaded && frame->interrupted ? place_of(frame, rule->kept[i]) : 0;
        kept[i] = place && place < old_sp ? registers[architecture->kept[i]]
                                          : value_of(frame, rule->kept[i]);
    }
    if (frame->interrupted)
        memset(registers, 0, sizeof frame->registers);
    for (size_t i = 0; i < KEPT_REGISTERS; i++)
        registers[architecture->kept[i]] = kept[i];
    registers[architecture->link] = link;
    registers[architecture->sp] = sp;
    registers[REGISTER_PC] = pc;
    registers[REGISTER_NONE] = 0;
    frame->interrupted = signal;
    return STEPPED;
}
