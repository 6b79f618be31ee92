#include "platform/host/unwind/to_return.h"

enum { MOST_INSTRUCTIONS = 8192, MOST_STRAIGHT_INSTRUCTIONS = 32, MOST_STUB_INSTRUCTIONS = 12 };

static bool is_from_stack(const struct architecture *architecture, struct term value)
{
    return value.loaded && (value.base == architecture->sp || value.base == architecture->kept[0] ||
                            value.base == architecture->kept[1]);
}

static bool frame_was_closed(const struct architecture *architecture, const struct path *path)
{
    struct term sp = path->registers[architecture->sp];
    return term_known(sp) && (sp.base != architecture->sp || sp.loaded || sp.offset > 0);
}

static bool callee_returns(const struct listing *listing, u64 callee)
{
    struct walk walk;
    bool returns = false;
    walk_start(&walk, listing, callee);
    for (int count = 0; callee && count < MOST_INSTRUCTIONS && !returns && walk_next(&walk);
         count++)
        returns =
            walk.instruction.flow == FLOW_RETURN &&
            term_is(walk.path.registers[listing->architecture->sp], listing->architecture->sp);
    walk_end(&walk);
    return returns;
}

/* Where calls push their return address. `after` is the state as the function is left. */
static bool leave_by_stack(const struct walk *walk, const struct path *after, struct rule *rule)
{
    const struct listing *listing = walk->listing;
    const struct architecture *architecture = listing->architecture;
    struct term sp = walk->path.registers[architecture->sp];
    /* 32-bit code also raises sp to drop a call's arguments. */
    if (walk->instruction.flow == FLOW_INDIRECT &&
        (listing->code.word_size == 4 || !frame_was_closed(architecture, after)))
        return false;
    /* This is also what running into the next function looks like. */
    for (size_t i = 0; i < after->call_count; i++)
        if (term_equal(sp, after->calls[i].sp) && !callee_returns(listing, after->calls[i].callee))
            return false;
    rule->sp = term_plus(sp, listing->code.word_size);
    return sp.base != architecture->sp || sp.loaded || sp.offset >= 0;
}

static bool leave_by_link(const struct walk *walk, const struct path *after, struct rule *rule)
{
    const struct architecture *architecture = walk->listing->architecture;
    struct term link = after->registers[architecture->link], target = after->registers[REGISTER_PC];
    bool closed = frame_was_closed(architecture, after);
    rule->sp = after->registers[architecture->sp];
    bool returns = walk->instruction.flow == FLOW_RETURN || term_is(target, architecture->link);
    bool tail_call = !returns && (walk->instruction.flow == FLOW_TAIL || (closed && link.loaded));
    bool popped_elsewhere = closed && target.loaded && target.base == rule->sp.base &&
                            target.offset + 4 <= rule->sp.offset;
    if (!returns && !tail_call && !popped_elsewhere)
        return false;
    rule->pc = tail_call ? link : target;
    /* A routine with a link register of its own leaves the usual one live, as a signal does. */
    if (walk->instruction.flow == FLOW_RETURN && !target.loaded &&
        target.base != architecture->link && !term_equal(target, link)) {
        rule->kind = RULE_SIGNAL;
        rule->link = term_known(link) ? link : term_unknown();
    }
    if (rule->pc.loaded)
        return is_from_stack(architecture, rule->pc) && !rule->pc.addend &&
               (rule->pc.base != architecture->sp || rule->pc.offset >= 0);
    return term_known(rule->pc) && !term_constant(rule->pc) && !rule->pc.offset;
}

static bool leave(struct walk *walk, struct rule *rule)
{
    const struct architecture *architecture = walk->listing->architecture;
    struct path after = walk_result(walk);
    *rule = rule_at_entry(architecture, walk->listing->code.word_size);
    for (size_t i = 0; i < KEPT_REGISTERS; i++) {
        struct term value = after.registers[architecture->kept[i]];
        rule->kept[i] = term_known(value) && !term_constant(value) ? value : term_unknown();
    }
    bool left = architecture->link == REGISTER_NONE ? leave_by_stack(walk, &after, rule)
                                                    : leave_by_link(walk, &after, rule);
    return left && !after.unsure && term_known(rule->sp) && !term_constant(rule->sp) &&
           (rule->sp.base != architecture->sp || rule->sp.loaded || rule->sp.offset >= 0);
}

/* What the paths that gave no rule were seen to do. */
struct signs {
    bool calls;
    bool saves_link;
    bool returns;
    bool switches;
    bool stub; /* an indirect jump, almost at once */
};

static void note_signs(const struct walk *walk, struct signs *signs)
{
    const struct path *path = &walk->path;
    unsigned link = walk->listing->architecture->link;
    enum flow flow = walk->instruction.flow;
    /* With what a call left in the link register, it is some other function that leaves. */
    bool own = path->registers[link].base != BASE_SPENT_LINK || walk->instruction.step_count > 1;
    signs->calls |= flow == FLOW_CALL;
    signs->returns |= own && (flow == FLOW_RETURN || flow == FLOW_TAIL);
    signs->switches |= flow == FLOW_INDIRECT;
    signs->stub |=
        flow == FLOW_INDIRECT && !path->call_count && walk->depths.count <= MOST_STUB_INSTRUCTIONS;
    for (size_t i = 0; i < path->save_count; i++)
        signs->saves_link |= term_is(path->saves[i].value, link);
}

static enum way_out way_of(struct signs signs)
{
    if (signs.stub || (!signs.calls && !signs.returns))
        return WAY_FRAMELESS;
    return signs.returns || signs.switches || signs.saves_link ? WAY_UNKNOWN : WAY_NEVER;
}

enum way_out rule_to_return(const struct listing *listing, const struct site *site,
                            struct return_search search, struct rule *rule)
{
    if (search.end && site->address >= search.end)
        return WAY_NEVER;
    struct walk walk;
    walk_start(&walk, listing, site->address);
    walk.roams = true;
    walk.end = search.end;
    if (!site->interrupted)
        path_call(listing->architecture, &walk.path, search.callee);
    struct signs signs = {.calls = !site->interrupted};
    struct rule candidate;
    bool found = false;
    int left = search.straight ? MOST_STRAIGHT_INSTRUCTIONS : MOST_INSTRUCTIONS;
    for (; !found && left && walk_next(&walk); left--) {
        enum flow flow = walk.instruction.flow;
        if (search.straight &&
            (flow == FLOW_BRANCH || flow == FLOW_CALL || walk.instruction.conditional))
            break;
        found = (flow == FLOW_RETURN || flow == FLOW_INDIRECT || flow == FLOW_TAIL) &&
                leave(&walk, &candidate);
        note_signs(&walk, &signs);
    }
    walk_end(&walk);
    if (found)
        *rule = candidate;
    return found ? WAY_FOUND : left ? way_of(signs) : WAY_UNKNOWN;
}
