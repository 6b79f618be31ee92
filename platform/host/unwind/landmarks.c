#include "platform/host/unwind/landmarks.h"

enum {
    LONGEST_CALL = 8,
    LONGEST_TRAMPOLINE = 12,
    MOST_BEFORE_SYSTEM_CALL = 5,
    MOST_START_INSTRUCTIONS = 64,
    MOST_CLONE_BYTES = 96,
    MOST_BEFORE_THREAD_CALL = 32
};

static bool follows(const struct listing *listing, u64 address, enum flow flow, u64 *target)
{
    struct instruction instruction;
    for (unsigned size = listing->set->alignment; size <= LONGEST_CALL;
         size += listing->set->alignment) {
        listing_decode(listing, address - size, &instruction);
        *target = instruction.target;
        if (instruction.flow == flow && instruction.size == size)
            return true;
    }
    return false;
}

bool follows_call(const struct listing *listing, u64 address, u64 *callee)
{
    return follows(listing, address, FLOW_CALL, callee);
}

bool follows_system_call(const struct listing *listing, u64 address)
{
    u64 unused;
    return follows(listing, address, FLOW_SYSTEM_CALL, &unused);
}

bool opens_frame(const struct architecture *architecture, const struct instruction *instruction)
{
    for (size_t i = 0; i < instruction->step_count && instruction->flow <= FLOW_JUMP; i++) {
        const struct step *step = &instruction->steps[i];
        bool lowers_sp = step->kind == STEP_SET && step->to == architecture->sp &&
                         step->from == architecture->sp && step->number < 0;
        bool saves_link =
            step->from == architecture->link && step->from != REGISTER_NONE &&
            (step->kind == STEP_STORE ? step->to == architecture->sp : step->from == REGISTER_LINK);
        if (lowers_sp || saves_link)
            return true;
    }
    return false;
}

/* A system call that a few straight instructions lead to. */
struct system_call {

    s32 numbers[MOST_BEFORE_SYSTEM_CALL]; /* the constants loaded, of which its own is one */
    size_t count;
    u64 loaded_at; /* the instruction that loads the last of them */
};

/* One of its instructions must start or end at `via`. */
static bool find_system_call(const struct listing *listing, u64 address, u64 via,
                             struct system_call *call)
{

    struct instruction instruction;
    *call = (struct system_call){0};
    bool passed = address == via;
    for (int count = 0; count < MOST_BEFORE_SYSTEM_CALL; count++) {
        listing_decode(listing, address, &instruction);
        address += instruction.size;
        passed |= address == via;
        if (instruction.step_count) {
            const struct step *step = &instruction.steps[instruction.step_count - 1];
            if (step->kind <= STEP_OR && step->from == REGISTER_ZERO) {
                call->numbers[call->count++] = step->number;
                call->loaded_at = address - instruction.size;
            }
        }
        if (instruction.flow != FLOW_NEXT)
            break;
    }
    return passed && instruction.flow == FLOW_SYSTEM_CALL;
}

static const struct signal_frame *find_signal_frame(const struct listing *listing,
                                                    const struct system_call *call)
{
    const struct signal_frame *frame =
        listing->architecture->signal_frames[listing->code.word_size / 8];
    for (; frame && frame->system_call && call->count == 1; frame++)
        if (call->numbers[0] == frame->system_call)
            return frame;
    return NULL;
}

static struct rule rule_of_frame(const struct listing *listing, const struct signal_frame *frame,
                                 s32 popped)
{
    const struct architecture *architecture = listing->architecture;
    struct term start =
        term_at(architecture->sp, (frame->wide && listing->code.big_endian ? 4 : 0) - popped);
    struct rule rule = {.kind = RULE_SIGNAL,
                        .sp = term_load(term_plus(start, frame->sp)),
                        .pc = term_load(term_plus(start, frame->pc)),
                        .link = term_load(term_plus(start, frame->link))};
    for (size_t i = 0; i < KEPT_REGISTERS; i++)
        rule.kept[i] = term_load(term_plus(start, frame->kept[i]));
    return rule;
}

bool signal_rule(const struct listing *listing, const struct site *site, struct rule *rule)
{
    /* Where one trampoline ends and the next starts, a sample is most likely in the system call. */
    for (int back = site->interrupted ? LONGEST_TRAMPOLINE : 0; back >= 0;
         back -= listing->set->alignment) {
        struct system_call call;
        if (!find_system_call(listing, site->address - (u64)back, site->address, &call))
            continue;
        const struct signal_frame *frame = find_signal_frame(listing, &call);
        if (frame) {
            bool popped = site->address >= call.loaded_at &&
                          frame->system_call == listing->architecture->popping_signal_return;
            *rule = rule_of_frame(listing, frame, popped ? listing->code.word_size : 0);
            return true;
        }
    }
    return false;
}

bool starts_program(const struct listing *listing, const struct site *site, u64 entry)
{
    struct instruction instruction;
    bool called = false;
    u64 at = entry;
    for (int count = 0; at != site->address; count++) {
        listing_decode(listing, at, &instruction);
        bool jumps = instruction.flow == FLOW_JUMP && !instruction.conditional;
        bool leaves = instruction.flow > FLOW_CALL && !instruction.conditional;
        if (count == MOST_START_INSTRUCTIONS || leaves ||
            (called && (jumps || opens_frame(listing->architecture, &instruction))))
            return false;
        called |= instruction.flow == FLOW_CALL;
        at = jumps ? instruction.target : at + instruction.size;
    }
    return called != site->interrupted;
}

bool starts_thread(const struct listing *listing, const struct site *site)
{
    struct system_call call;
    bool exits = false;
    if (site->interrupted || !find_system_call(listing, site->address, site->address, &call))
        return false;
    for (size_t i = 0; i < call.count; i++)
        exits |= call.numbers[i] == listing->architecture->exit_call[listing->code.word_size / 8];
    /* musl's i386 code makes the number by arithmetic, and so shows none. */
    if (!exits && call.count)
        return false;
    for (unsigned back = 0; back < MOST_CLONE_BYTES; back += listing->set->alignment)
        if (follows_system_call(listing, site->address - back))
            return true;
    return false;
}

bool follows_clone(const struct listing *listing, u64 address)
{
    u64 callee;
    if (!follows_system_call(listing, address))
        return false;
    for (unsigned on = 0; on < MOST_BEFORE_THREAD_CALL; on += listing->set->alignment)
        if (follows_call(listing, address + on, &callee) &&
            starts_thread(listing, &(struct site){.address = address + on}))
            return true;
    return false;
}
