#include "platform/host/unwind/from_entry.h"

#include "platform/host/unwind/landmarks.h"

enum {
    MOST_FUNCTION_BYTES = 1 << 20,
    MOST_RULES = 0xffff,
    /* For the search for a prologue. */
    MOST_BYTES_BACK = 32768,
    BYTES_AHEAD = 4096,
    MOST_CANDIDATES = 32,
    CALL_ALIGNMENT = 16
};

/* Where the value that a register had at the entry is now. Memory comes before registers, which may
 * differ on other paths to the same place. */
static struct term locate(const struct listing *listing, const struct path *path, unsigned number,
                          s32 caller_sp)
{
    const struct architecture *architecture = listing->architecture;
    struct term sp = path->registers[architecture->sp];
    if (number == REGISTER_NONE)
        return term_unknown();
    for (size_t i = 0; i < path->save_count; i++) {
        struct term place = path->saves[i].place;
        bool in_copy = sp.base != place.base || place.offset >= sp.offset;
        if (term_is(path->saves[i].value, number) && place.base == architecture->sp && in_copy)
            return term_load(term_at(BASE_CALLER_SP, (s64)place.offset - caller_sp));
    }
    if (term_is(path->registers[number], number))
        return term_at(number, 0);
    for (const struct sampled_register *sampled = architecture->sampled;
         sampled->number != REGISTER_NONE; sampled++)
        if (term_is(path->registers[sampled->number], number))
            return term_at(sampled->number, 0);
    return term_unknown();
}

static bool is_on_stack(const struct listing *listing, struct term value)
{
    return value.base == listing->architecture->sp && !value.loaded;
}

/* The register that the frame is found from; REGISTER_NONE if there is none. */
static unsigned frame_base(const struct listing *listing, const struct path *path, bool dynamic)
{
    const struct architecture *architecture = listing->architecture;
    unsigned pointer = listing->set->frame_pointer;
    if (dynamic && is_on_stack(listing, path->registers[pointer]))
        return pointer;
    if (is_on_stack(listing, path->registers[architecture->sp]))
        return architecture->sp;
    for (size_t i = 0; i < KEPT_REGISTERS; i++)
        if (is_on_stack(listing, path->registers[architecture->kept[i]]))
            return architecture->kept[i];
    for (const struct sampled_register *sampled = architecture->sampled;
         sampled->number != REGISTER_NONE; sampled++)
        if (is_on_stack(listing, path->registers[sampled->number]))
            return sampled->number;
    return REGISTER_NONE;
}

static struct rule rule_of(const struct listing *listing, const struct path *path, bool dynamic)
{
    const struct architecture *architecture = listing->architecture;
    struct rule rule = rule_at_entry(architecture, listing->code.word_size);
    s32 caller_sp = rule.sp.offset;
    unsigned base = frame_base(listing, path, dynamic);
    rule.sp = term_at(base, (s64)caller_sp - path->registers[base].offset);
    if (architecture->link != REGISTER_NONE)
        rule.pc = locate(listing, path, architecture->link, caller_sp);
    for (size_t i = 0; i < KEPT_REGISTERS; i++)
        rule.kept[i] = locate(listing, path, architecture->kept[i], caller_sp);
    if (!term_known(rule.sp) || !term_known(rule.pc))
        rule.kind = RULE_NONE;
    return rule;
}

static void add_row(struct function_rules *function, const struct walk *walk,
                    const struct rule *rule)
{
    size_t count = function->rules.count;
    if (!count || !rule_equal(&function->rules.items[count - 1], rule))
        *ARRAY_PUSH(function->rules) = *rule;
    u64 offset = walk->path.address - function->start;
    u64 end = MINIMUM(offset + walk->instruction.size, function->size);
    for (u64 at = offset; at < end; at += function->alignment)
        if (at == offset || !function->rows[at / function->alignment])
            function->rows[at / function->alignment] = (u16)function->rules.count;
}

/* Whether the current instruction could not be part of a function that starts with the walk. */
static bool contradicts(struct walk *walk, const struct rule *rule)
{
    const struct listing *listing = walk->listing;
    unsigned sp = listing->architecture->sp;
    if (is_on_stack(listing, walk->path.registers[sp]) && walk->path.registers[sp].offset > 0)
        return true;
    if (walk->instruction.flow != FLOW_RETURN || walk->path.unsure || rule->kind == RULE_NONE)
        return false;
    struct path after = walk_result(walk);
    struct term left = after.registers[sp];
    unsigned link = listing->architecture->link;
    /* The return may be the next function's, after a call that never comes back. */
    if (after.registers[REGISTER_PC].base == BASE_SPENT_LINK)
        return false;
    for (size_t i = 0; i < after.call_count && link == REGISTER_NONE; i++)
        if (term_equal(after.calls[i].sp, walk->path.registers[sp]))
            return false;
    if (link != REGISTER_NONE && !term_is(after.registers[REGISTER_PC], link))
        return true;
    return is_on_stack(listing, left) &&
           left.offset != rule_at_entry(listing->architecture, listing->code.word_size).sp.offset;
}

/* A jump through a register that holds the return address is none. */
static bool may_be_switch(struct walk *walk)
{
    unsigned link = walk->listing->architecture->link;
    return walk->instruction.flow == FLOW_INDIRECT &&
           (link == REGISTER_NONE || !term_is(walk_result(walk).registers[REGISTER_PC], link));
}

enum outcome { SOUND, DYNAMIC, UNSOUND };

static enum outcome analyse(struct function_rules *function, const struct listing *listing,
                            bool dynamic)
{
    struct walk walk;
    walk_start(&walk, listing, function->start);
    walk.start = function->start;
    walk.end = function->start + function->size;
    bool sound = true, has_pointer = false;
    while (sound && walk_next(&walk)) {
        struct rule rule = rule_of(listing, &walk.path, dynamic);
        bool from_sp = rule.sp.base == listing->architecture->sp;
        has_pointer |= rule.kind != RULE_NONE && !from_sp;
        add_row(function, &walk, &rule);
        if (may_be_switch(&walk) && rule.kind != RULE_NONE &&
            rule.sp.offset >= function->at_switch.sp.offset)
            function->at_switch = rule;
        u64 *lowest = from_sp && rule.sp.offset % CALL_ALIGNMENT ? &function->misaligned_call
                                                                 : &function->aligned_call;
        if (walk.instruction.flow == FLOW_CALL && walk.path.address < *lowest - 1)
            *lowest = walk.path.address + 1;
        function->returns |= walk.instruction.flow == FLOW_RETURN && term_known(rule.pc);
        sound = !contradicts(&walk, &rule) && function->rules.count < MOST_RULES;
    }
    walk_end(&walk);
    if (!dynamic && (walk.dynamic || walk.mismatch))
        return DYNAMIC;
    return sound && (has_pointer || !walk.mismatch) ? SOUND : UNSOUND;
}

static void start_over(struct function_rules *function)
{
    function_rules_free(function);
    *function =
        (struct function_rules){function->start, function->size, function->alignment, .rows = NULL};
}

void function_rules_build(struct function_rules *function, const struct listing *listing, u64 start,
                          u64 size)
{
    *function = (struct function_rules){start, size, listing->set->alignment, .rows = NULL};
    if (size > MOST_FUNCTION_BYTES)
        return;
    /* A frame pointer is trusted only where it is needed: elsewhere it may be any pointer. */
    enum outcome outcome = DYNAMIC;
    for (int pass = 0; outcome == DYNAMIC; pass++) {
        function->rows = memory_new((size_t)size / function->alignment + 1, sizeof *function->rows);
        outcome = analyse(function, listing, pass);
        if (outcome != SOUND)
            start_over(function);
    }
}

const struct rule *function_rules_at(const struct function_rules *function, u64 address)
{
    u64 offset = address - function->start;
    u16 row = function->rows && offset < function->size
                  ? function->rows[offset / function->alignment]
                  : 0;
    return row ? &function->rules.items[row - 1] : NULL;
}

void function_rules_free(struct function_rules *function)
{
    free(function->rows);
    free(function->rules.items);
}

bool entry_leads_to(const struct listing *listing, u64 entry, const struct site *site)
{
    u64 address = site_inside(site);
    struct function_rules function;
    if (address - entry > MOST_BYTES_BACK)
        return false;
    function_rules_build(&function, listing, entry, address - entry + BYTES_AHEAD);
    bool reached = function_rules_at(&function, address);
    function_rules_free(&function);
    return reached;
}

/* Finds the first instruction that opens a frame in each stretch of straight code up to `address`,
 * keeps the latest in a ring, and returns how many there were. */
static size_t find_candidates(const struct listing *listing, u64 address, u64 *ring)
{
    u64 back = MINIMUM(address - listing->code.address, MOST_BYTES_BACK);
    u64 constant_at = address;
    size_t count = 0;
    bool opened = false;
    struct instruction instruction;
    for (u64 at = (address - back) & ~3ULL; at <= address; at += instruction.size) {
        listing_decode(listing, at, &instruction);
        const struct step *step = instruction.step_count ? instruction.steps : NULL;
        if (step && step->kind == STEP_SET && step->from == REGISTER_ZERO)
            constant_at = at;
        /* A large frame's size is loaded first. */
        bool large = step && step->kind == STEP_SUBTRACT && step->to == listing->architecture->sp;
        /* What is pushed after sp was realigned would pass for the start of a function. */
        bool realigns = step && step->kind == STEP_SET && step->to == listing->architecture->sp &&
                        step->from == REGISTER_NONE;
        if (!opened && (large || realigns || opens_frame(listing->architecture, &instruction))) {
            ring[count++ % MOST_CANDIDATES] = large ? constant_at : at;
            opened = true;
        }
        if (instruction.flow > FLOW_BRANCH && instruction.flow != FLOW_SYSTEM_CALL &&
            !instruction.conditional)
            opened = false;
    }
    return count;
}

/* A start in the middle of a function shows itself: the return address is neither saved nor
 * returned to or, where calls push it, the stack is out of alignment. */
static bool is_believable(const struct listing *listing, const struct function_rules *function,
                          const struct rule *rule, u64 address)
{
    if (rule->kind == RULE_NONE)
        return false;
    if (listing->architecture->link != REGISTER_NONE)
        return rule->pc.loaded || function->returns;
    return function->aligned_call - 1 < MAXIMUM(address + 1, function->misaligned_call - 1);
}

u64 rule_from_prologue(const struct listing *listing, const struct site *site, struct rule *rule)
{
    u64 ring[MOST_CANDIDATES], address = site_inside(site);
    size_t count = find_candidates(listing, address, ring);
    bool passed_function = false;
    for (size_t back = 1; back <= MINIMUM(count, MOST_CANDIDATES); back++) {
        u64 start = ring[(count - back) % MOST_CANDIDATES];
        struct function_rules function;
        function_rules_build(&function, listing, start, address - start + BYTES_AHEAD);
        const struct rule *reached = function_rules_at(&function, address);
        *rule = reached ? *reached : function.at_switch;
        bool found =
            (reached || !passed_function) && is_believable(listing, &function, rule, address);
        for (size_t i = 0; i < function.rules.count; i++)
            passed_function |= is_believable(listing, &function, &function.rules.items[i], address);
        function_rules_free(&function);
        if (found)
            return start;
    }
    return 0;
}
