#include "platform/host/unwind/unwind.h"

#include "platform/host/unwind/frame.h"
#include "platform/host/unwind/landmarks.h"
#include "platform/host/unwind/rule_cache.h"

enum { LEAST_ABOVE_FIRST_FRAME = 256 }; /* a program's arguments, or a thread's own data */
enum { COPY_BLOCK = 64 }; /* the kernel may leave out the last before a page that it cannot read */

struct unwinder {
    struct rule_cache cache;
    /* The latest answer of architecture_of_task(). */
    const char *kernel_machine;
    unsigned word_size;
    const struct architecture *architecture;
};

struct unwinder *unwinder_new(struct files *files)
{
    struct unwinder *unwinder = memory_new(1, sizeof *unwinder);
    rule_cache_init(&unwinder->cache, files);
    return unwinder;
}

void unwinder_free(struct unwinder *unwinder)
{
    if (unwinder)
        rule_cache_free(&unwinder->cache);
    free(unwinder);
}

/* Where the capture's description is lost, a file that a register points into tells. */
static const struct architecture *architecture_of_code(struct unwinder *unwinder,
                                                       const struct unwind_job *job)
{
    const struct user_state *user = &job->sample->user;
    for (int i = __builtin_popcountll(user->register_mask); i--;) {
        const struct mapping *mapping = space_find(job->space, user->registers[i]);
        const struct binary *binary =
            mapping ? files_binary(unwinder->cache.files, mapping->dso) : NULL;
        if (binary && binary->runtime->word_size == user->word_size)
            return architecture_of_file(binary->runtime->machine);
    }
    return NULL;
}

static bool start(struct unwinder *unwinder, const struct unwind_job *job, struct frame *frame)
{
    const char *machine = job->capture->properties[PROPERTY_ARCH];
    const struct user_state *user = &job->sample->user;
    if (machine != unwinder->kernel_machine || user->word_size != unwinder->word_size) {
        unwinder->kernel_machine = machine;
        unwinder->word_size = user->word_size;
        unwinder->architecture = architecture_of_task(machine, user->word_size);
    }
    if (!*machine)
        unwinder->architecture = architecture_of_code(unwinder, job);
    return unwinder->architecture && frame_start(frame, unwinder->architecture, user);
}

/* Looks up the frame's pc, and rids it of a signature. That starts above the address, whose width
 * the kernel's configuration sets. */
static struct known_place *find_place(struct unwinder *unwinder, const struct unwind_job *job,
                                      struct frame *frame)
{
    static const u8 address_bits[] = {52, 48, 47, 42, 39, 36};
    u64 *pc = &frame->registers[REGISTER_PC], signed_pc = *pc;
    for (size_t i = 0;; i++) {
        struct known_place *place = rule_cache_find(&unwinder->cache, job->space,
                                                    frame->architecture, *pc, frame->interrupted);
        if (place)
            return place;
        if (!frame->architecture->signs_returns || frame->interrupted ||
            i == LENGTH_OF(address_bits))
            return NULL;
        *pc = signed_pc & ((1ULL << address_bits[i]) - 1);
    }
}

static void add_address(struct unwind_job *job, const struct frame *frame, bool after_call)
{
    u64 address = frame->registers[REGISTER_PC] & address_mask(frame->architecture);
    job->chain[job->depth] = address + (job->depth && !after_call);
    job->depth++;
}

/* Halfway through the return from a signal, the kernel has restored the pc but not yet the rest, so
 * the interrupted function seems to be its own handler. */
static bool is_being_resumed(const struct unwind_job *job, const struct frame *frame)
{
    return job->depth == 2 && frame->interrupted && job->sample->mode == MODE_KERNEL &&
           (frame->registers[REGISTER_PC] & address_mask(frame->architecture)) == job->chain[0];
}

/* Whether no word points to code or further up the copy. The board's filter keeps all that do, so
 * the answer is the same for a whole copy. */
static bool is_blank(const struct unwind_job *job, const struct frame *frame)
{
    const struct user_state *user = frame->user;
    for (u32 i = 0; i < user->word_count; i++) {
        u64 word = user->words[i], up = (word - user->stack_base) & frame->word_mask;
        if (up < user->stack_size
                ? up >= (u64)user->slots[i] * user->word_size && word % 4 == 0
                : space_find(job->space, word - 1) && !space_left_by_exec(job->space, word - 1))
            return false;
    }
    return true;
}

/* There the registers are still those of a program that is gone, and the stack is not yet there or
 * is blank, so the kernel's frames are all that there is. */
static bool is_within_exec(const struct unwind_job *job, const struct frame *frame)
{
    u64 pc = frame->registers[REGISTER_PC];
    return job->sample->mode == MODE_KERNEL &&
           (space_left_by_exec(job->space, pc) ||
            (!space_find(job->space, pc) && is_blank(job, frame)));
}

/* Changes the rule for good, since the new one serves wherever the old one did. */
static bool do_without_frame_pointer(struct known_place *place)
{
    struct rule rule;
    bool found = !place->tried_from_sp && place->module && place->rule.kind == RULE_CALLED &&
                 module_rule_from_sp(place->module, &place->site, &rule);
    place->tried_from_sp = true;
    if (found)
        place->rule = rule;
    return found;
}

static bool never_returns(struct known_place *place)
{
    if (!place->never_returns)
        place->never_returns =
            place->module && module_never_returns(place->module, &place->site) ? 1 : -1;
    return place->never_returns > 0;
}

/* Whether the copy reaches well above the frame, and holds no return address there. */
static bool nothing_lies_above(struct unwinder *unwinder, const struct unwind_job *job,
                               const struct frame *frame)
{
    const struct user_state *user = frame->user;
    u64 offset = frame->registers[BASE_CALLER_SP] - (user->stack_base & frame->word_mask);
    if (offset > user->stack_size || user->stack_size - offset < LEAST_ABOVE_FIRST_FRAME)
        return false;
    struct frame other = *frame;
    other.interrupted = false;
    for (u32 i = user->word_count; i-- && (u64)user->slots[i] * user->word_size >= offset;) {
        other.registers[REGISTER_PC] = user->words[i];
        const struct known_place *place = find_place(unwinder, job, &other);
        if (place && place->rule.kind != RULE_NOT_CALLER)
            return false;
    }
    return true;
}

static enum stack_cut cut_of(struct unwinder *unwinder, const struct unwind_job *job,
                             const struct frame *frame, struct known_place *place,
                             enum frame_step step)
{
    if (place->generated)
        return CUT_NO_MAPPING;
    if (step == STEP_PAST_COPY || !frame->registers[frame->architecture->sp])
        return CUT_COPY_SHORT;
    if (step == STEP_NO_REGISTER)
        return CUT_NO_RULE;
    /* Start-up code may jump to the C library with zero in the link register. */
    if (step != STEP_NO_ADDRESS || frame->architecture->link == REGISTER_NONE ||
        place->rule.kind != RULE_CALLED)
        return CUT_BAD_FRAME;
    bool first =
        (!frame->interrupted && never_returns(place)) || nothing_lies_above(unwinder, job, frame);
    return first ? CUT_NONE : CUT_BAD_FRAME;
}

/* Leaves the frame at the one where the stack ends. */
static enum stack_cut follow_frames(struct unwinder *unwinder, struct unwind_job *job,
                                    struct frame *frame)
{
    for (;;) {
        struct known_place *place = find_place(unwinder, job, frame);
        if (!place && !job->depth)
            add_address(job, frame, false);
        if (!place)
            return CUT_NO_MAPPING;
        /* The new program may have code where the old one's pc was, but no caller in the old. */
        if (space_left_by_exec(job->space, frame->registers[REGISTER_PC]))
            return CUT_NONE;
        enum rule_kind kind = place->rule.kind;
        if (kind == RULE_NOT_CALLER)
            return CUT_BAD_FRAME;
        if (is_being_resumed(job, frame))
            job->depth = 0;
        if (job->depth == job->room)
            return CUT_TOO_DEEP;
        add_address(job, frame, !frame->interrupted && kind != RULE_SIGNAL);
        if (kind == RULE_OUTERMOST)
            return CUT_NONE;
        if (kind == RULE_NO_FILE)
            return CUT_NO_FILE;
        if (kind == RULE_NONE)
            return place->generated ? CUT_NO_MAPPING : CUT_NO_RULE;
        if (job->depth == 1 && place->site.after_system_call &&
            frame->architecture->system_call_hides_kept && job->sample->mode == MODE_KERNEL)
            frame_forget_kept(frame);
        enum frame_step step = frame_step(frame, &place->rule);
        if (step == STEP_NO_REGISTER && do_without_frame_pointer(place))
            step = frame_step(frame, &place->rule);
        if (step != STEPPED)
            return cut_of(unwinder, job, frame, place, step);
    }
}

/* Whether the cut shows that what was assumed of a frame is untrue. */
static bool leads_nowhere(enum stack_cut cut)
{
    return cut == CUT_BAD_FRAME || cut == CUT_NO_MAPPING;
}

/* The function that the call before a stack's word goes to, if that is in `module`; else 0. */
static u64 callee_before(struct unwinder *unwinder, const struct unwind_job *job,
                         struct frame frame, u32 position, const struct module *module)
{
    frame.interrupted = false;
    frame.registers[REGISTER_PC] = frame.user->words[position];
    const struct known_place *place = find_place(unwinder, job, &frame);
    return place && place->module == module ? module_callee(module, &place->site) : 0;
}

/* Whether the stack's word at `position`, and none above it, follows a call of the frame's own
 * function. */
static bool is_sole_call(struct unwinder *unwinder, const struct unwind_job *job,
                         struct frame *frame, u32 position)
{
    struct module *module = find_place(unwinder, job, frame)->module;
    u64 callee = callee_before(unwinder, job, *frame, position, module);
    struct known_place *place = find_place(unwinder, job, frame);
    if (!callee || (callee != place->entry && !module_is_entered_at(module, &place->site, callee)))
        return false;
    place->entry = callee;
    while (++position < frame->user->word_count)
        if (callee_before(unwinder, job, *frame, position, module) == callee)
            return false;
    return true;
}

/* For a frame of varying size whose frame pointer a system call hid. Its return address is among
 * the words above it, but so are stale ones and those of its callers. So only the lowest that leads
 * anywhere is considered, and it must be the one call of this very function. */
static enum stack_cut search_for_caller(struct unwinder *unwinder, struct unwind_job *job,
                                        struct frame *frame)
{
    struct rule rule = find_place(unwinder, job, frame)->rule;
    u32 depth = job->depth;
    if (rule.kind != RULE_CALLED || frame->registers[rule.sp.base])
        return CUT_NO_RULE;
    for (u32 i = 0; i < frame->user->word_count; i++) {
        struct frame caller = *frame;
        job->depth = depth;
        if (!frame_assume_return(&caller, &rule, i) || frame_step(&caller, &rule) != STEPPED)
            continue;
        enum stack_cut cut = follow_frames(unwinder, job, &caller);
        if (leads_nowhere(cut))
            continue;
        if (is_sole_call(unwinder, job, frame, i))
            return cut;
        break;
    }
    job->depth = depth;
    return CUT_NO_RULE;
}

static enum stack_cut follow_stack(struct unwinder *unwinder, struct unwind_job *job,
                                   struct frame frame)
{
    job->depth = 0;
    enum stack_cut cut = follow_frames(unwinder, job, &frame);
    return cut == CUT_NO_RULE && frame.architecture->system_call_hides_kept
               ? search_for_caller(unwinder, job, &frame)
               : cut;
}

/* In the kernel, the instruction before the pc may have trapped and not yet moved sp. The case with
 * the smaller frame goes first: if untrue, it takes saved registers for a return address and leads
 * nowhere, whereas the other could skip a caller unnoticed. */
static enum stack_cut follow_maybe_trapped(struct unwinder *unwinder, struct unwind_job *job,
                                           struct frame frame)
{
    const struct known_place *place = find_place(unwinder, job, &frame);
    struct trap trap =
        place && place->module ? module_trap(place->module, &place->site) : (struct trap){0};
    if (trap.bytes_back && (!trap.pops || leads_nowhere(follow_stack(unwinder, job, frame)))) {
        struct frame trapped = frame;
        trapped.registers[REGISTER_PC] -= trap.bytes_back;
        enum stack_cut cut = follow_stack(unwinder, job, trapped);
        if (!leads_nowhere(cut))
            return cut;
    }
    return follow_stack(unwinder, job, frame);
}

/* A new thread starts at its parent's pc, but on a stack where it has no caller to be found. The
 * link register is its parent's too, and names a caller whose frame is not there. */
static bool is_new_thread(struct unwinder *unwinder, const struct unwind_job *job,
                          struct frame *first, enum stack_cut cut)
{
    struct listing listing;
    bool copied_to_top =
        (0 - first->user->stack_base - first->user->stack_size) % SMALLEST_PAGE < COPY_BLOCK;
    bool no_frame = cut == CUT_BAD_FRAME || (cut == CUT_COPY_SHORT && copied_to_top);
    const struct known_place *place =
        job->depth == 1 || (job->depth == 2 && no_frame) ? find_place(unwinder, job, first) : NULL;
    return place && place->module && module_listing(place->module, &place->site, &listing) &&
           follows_clone(&listing, place->site.address);
}

enum stack_cut unwind_stack(struct unwinder *unwinder, struct unwind_job *job)
{
    struct frame first;
    job->depth = 0;
    if (!start(unwinder, job, &first))
        return CUT_NO_REGISTERS;
    if (is_within_exec(job, &first))
        return CUT_NONE;
    enum stack_cut cut = job->sample->mode == MODE_KERNEL
                             ? follow_maybe_trapped(unwinder, job, first)
                             : follow_stack(unwinder, job, first);
    if (cut == CUT_NONE || !is_new_thread(unwinder, job, &first, cut))
        return cut;
    job->depth = 1;
    return CUT_NONE;
}

/* Moves to the caller that the kernel's walk leaves out, if there is one: that of a function whose
 * return address is still only in the link register. */
static bool step_to_skipped_caller(struct unwinder *unwinder, const struct unwind_job *job,
                                   struct frame *frame)
{
    const struct architecture *architecture = frame->architecture;
    const struct known_place *place =
        architecture->chain_skips_link ? find_place(unwinder, job, frame) : NULL;
    if (!place || place->rule.kind != RULE_CALLED || !term_is(place->rule.pc, architecture->link))
        return false;
    frame->registers[REGISTER_PC] = frame->registers[architecture->link];
    frame->interrupted = false;
    place = find_place(unwinder, job, frame);
    return place && place->rule.kind != RULE_NOT_CALLER;
}

void unwind_mend_chain(struct unwinder *unwinder, struct unwind_job *job)
{
    const struct sample *sample = job->sample;
    struct frame frame;
    bool started = start(unwinder, job, &frame);
    u64 mask = started ? address_mask(frame.architecture) : ~0ULL;
    job->depth = 0;
    if (started && sample->depth == sample->kernel_depth)
        add_address(job, &frame, false);
    for (u32 i = sample->kernel_depth; i < sample->depth && job->depth < job->room; i++) {
        job->chain[job->depth++] = sample->chain[i] & mask;
        if (job->depth == 1 && job->room > 1 && started &&
            step_to_skipped_caller(unwinder, job, &frame))
            add_address(job, &frame, true);
    }
}
