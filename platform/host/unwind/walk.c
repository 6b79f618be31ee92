#include "platform/host/unwind/walk.h"

#include <string.h>

enum { MOST_WAITING_PATHS = 4096, DEPTH_UNKNOWN = 1 };

void listing_decode(const struct listing *listing, u64 address, struct instruction *instruction)
{
    instruction->size = listing->set->alignment;
    instruction->flow = FLOW_NEXT;
    instruction->conditional = false;
    instruction->guards = instruction->step_count = 0;
    instruction->target = 0;
    listing->set->decode(&listing->code, address, instruction);
    if (!code_holds(&listing->code, address, instruction->size)) {
        instruction->flow = FLOW_STOP;
        instruction->conditional = false;
    }
}

static bool is_kept(const struct architecture *architecture, unsigned number)
{
    for (size_t i = 0; i < KEPT_REGISTERS; i++)
        if (architecture->kept[i] == number)
            return number != REGISTER_NONE;
    return false;
}

static struct term read_word(const struct path *path, struct term place)
{
    for (size_t i = 0; i < path->save_count; i++)
        if (term_equal(path->saves[i].place, place))
            return path->saves[i].value;
    return term_load(place);
}

static void write_word(const struct architecture *architecture, struct path *path,
                       struct term place, unsigned from)
{
    struct term value = path->registers[from];
    if (place.base != architecture->sp && !is_kept(architecture, place.base))
        return;
    path->strayed |= value.base == BASE_SPENT_LINK;
    for (size_t i = 0; i < path->save_count; i++) {
        if (term_equal(path->saves[i].place, place)) {
            path->saves[i].value = value;
            return;
        }
    }
    bool matters =
        is_kept(architecture, from) ||
        (term_known(value) && !term_constant(value) &&
         (term_is(value, value.base) || term_equal(value, path->registers[architecture->link])));
    if (matters && path->save_count < MOST_SAVES)
        path->saves[path->save_count++] = (struct save){place, value};
}

static void drop_popped_saves(struct path *path, struct term old_sp, struct term sp)
{
    if (sp.loaded || (old_sp.base == sp.base && old_sp.offset >= sp.offset))
        return;
    u8 count = 0;
    for (size_t i = 0; i < path->save_count; i++)
        if (path->saves[i].place.base != sp.base || path->saves[i].place.offset >= sp.offset)
            path->saves[count++] = path->saves[i];
    path->save_count = count;
}

static struct term result_of(const struct path *path, const struct step *step)
{
    struct term left = path->registers[step->from];
    if (step->kind == STEP_SET || (step->kind == STEP_OR && !step->number))
        return term_plus(left, step->number);
    if (step->kind == STEP_OR)
        return term_constant(left) ? term_at(REGISTER_ZERO, left.offset | step->number)
                                   : term_unknown();
    if (step->kind == STEP_LOAD)
        return read_word(path, term_plus(left, step->number));
    struct term right = path->registers[step->number];
    if (term_constant(right))
        return term_plus(left, step->kind == STEP_ADD ? right.offset : -(s64)right.offset);
    return step->kind == STEP_ADD && term_constant(left) ? term_plus(right, left.offset)
                                                         : term_unknown();
}

static void take_steps(struct walk *walk, struct path *path)
{
    const struct architecture *architecture = walk->listing->architecture;
    struct term *registers = path->registers, old_sp = registers[architecture->sp];
    for (size_t i = 0; i < walk->instruction.step_count; i++) {
        const struct step *step = &walk->instruction.steps[i];
        if (step->kind == STEP_STORE)
            write_word(architecture, path, term_plus(registers[step->to], step->number),
                       step->from);
        else if (step->to != REGISTER_ZERO && step->to != REGISTER_NONE)
            registers[step->to] = result_of(path, step);
    }
    struct term sp = registers[architecture->sp];
    walk->dynamic |= sp.base != old_sp.base || sp.loaded;
    drop_popped_saves(path, old_sp, sp);
}

struct path walk_result(struct walk *walk)
{
    struct path path = walk->path;
    take_steps(walk, &path);
    return path;
}

/* Either way, what it writes is no longer known; but sp is taken to stay, since only an exit that
 * has the same condition follows such a change. */
static void maybe_take_steps(struct walk *walk)
{
    for (size_t i = 0; i < walk->instruction.step_count; i++) {
        const struct step *step = &walk->instruction.steps[i];
        if (step->kind != STEP_STORE && step->to == walk->listing->architecture->sp)
            walk->path.unsure = true;
        else if (step->kind != STEP_STORE && step->to != REGISTER_ZERO)
            walk->path.registers[step->to] = term_unknown();
    }
}

/* Where paths part, a constant may be one of several that meet again later. Those that stay are
 * only the large ones, which compilers load early for a frame's size. */
static void forget_small_constants(struct path *path)
{
    for (size_t number = 0; number < REGISTER_LINK; number++) {
        struct term *value = &path->registers[number];
        if (term_constant(*value) && value->offset > -2048 && value->offset < 2048)
            *value = term_unknown();
    }
}

void path_call(const struct architecture *architecture, struct path *path, u64 callee)
{
    for (unsigned number = 0; number < REGISTER_ZERO; number++)
        if (number != architecture->sp && !is_kept(architecture, number))
            path->registers[number] =
                term_at(number == architecture->link ? BASE_SPENT_LINK : REGISTER_NONE, 0);
    struct term sp = path->registers[architecture->sp];
    while (path->call_count && path->calls[path->call_count - 1].sp.base == sp.base &&
           path->calls[path->call_count - 1].sp.offset <= sp.offset)
        path->call_count--;
    if (path->call_count == MOST_OPEN_CALLS)
        memmove(path->calls, path->calls + 1, --path->call_count * sizeof *path->calls);
    path->calls[path->call_count++] = (struct open_call){sp, callee};
}

static void branch(struct walk *walk)
{
    u64 target = walk->instruction.target;
    if (walk->path.unsure || walk->branches.count == MOST_WAITING_PATHS ||
        (!walk->roams && (target < walk->start || target >= walk->end)))
        return;
    struct path *taken = ARRAY_PUSH(walk->branches);
    *taken = walk->path;
    if (walk->instruction.conditional)
        take_steps(walk, taken);
    taken->address = target;
    taken->guarded = 0;
    taken->jumped = true;
}

/* Runs the current instruction; returns whether this path goes straight on. */
static bool follow(struct walk *walk)
{
    const struct instruction *instruction = &walk->instruction;
    struct path *path = &walk->path;
    enum flow flow = instruction->flow;
    if (!instruction->conditional)
        take_steps(walk, path);
    else if (flow == FLOW_NEXT)
        maybe_take_steps(walk);
    path->guarded =
        instruction->guards ? instruction->guards : (u8)(path->guarded - !!path->guarded);
    if (flow == FLOW_BRANCH || flow == FLOW_JUMP) {
        forget_small_constants(path);
        branch(walk);
    }
    path->address += instruction->size;
    path->jumped = false;
    if (path->strayed || path->address - walk->end < instruction->size)
        return false;
    if (flow == FLOW_CALL) {
        path_call(walk->listing->architecture, path, instruction->target);
        if (walk->after_calls.count < MOST_WAITING_PATHS)
            *ARRAY_PUSH(walk->after_calls) = *path;
        return false;
    }
    return instruction->conditional || flow == FLOW_NEXT || flow == FLOW_BRANCH ||
           flow == FLOW_SYSTEM_CALL;
}

/* What follows a call that never returns belongs to other paths, which must get there first. So
 * calls are passed last, lowest address first: compilers put such calls at a function's end. */
static bool take_waiting_path(struct walk *walk)
{
    if (walk->branches.count) {
        walk->path = walk->branches.items[--walk->branches.count];
        return true;
    }
    if (!walk->after_calls.count)
        return false;
    struct path *paths = walk->after_calls.items, *lowest = paths;
    for (size_t i = 1; i < walk->after_calls.count; i++)
        if (paths[i].address < lowest->address)
            lowest = &paths[i];
    walk->path = *lowest;
    *lowest = paths[--walk->after_calls.count];
    return true;
}

static bool is_first_visit(struct walk *walk)
{
    const struct path *path = &walk->path;
    unsigned sp = walk->listing->architecture->sp;
    struct term value = path->registers[sp];
    u32 depth = value.base == sp && !value.loaded ? (u32)value.offset << 2 | 2 : DEPTH_UNKNOWN;
    u32 *seen = table_slot(&walk->depths, path->address);
    if (*seen) {
        walk->mismatch |= path->jumped && *seen != depth;
        return false;
    }
    *seen = depth;
    return true;
}

bool walk_next(struct walk *walk)
{
    bool onwards = walk->pending ? follow(walk) : true;
    walk->pending = true;
    while (!onwards || !is_first_visit(walk)) {
        if (!take_waiting_path(walk))
            return false;
        onwards = true;
    }
    listing_decode(walk->listing, walk->path.address, &walk->instruction);
    walk->instruction.conditional |= walk->path.guarded;
    walk->path.unsure &= walk->instruction.conditional;
    return true;
}

void walk_start(struct walk *walk, const struct listing *listing, u64 address)
{
    *walk = (struct walk){.listing = listing, .end = ~0ULL, .path.address = address};
    struct term *registers = walk->path.registers;
    for (size_t number = 0; number < REGISTER_COUNT; number++)
        registers[number] = term_unknown();
    for (const struct sampled_register *sampled = listing->architecture->sampled;
         sampled->number != REGISTER_NONE; sampled++)
        registers[sampled->number] = term_at(sampled->number, 0);
    registers[REGISTER_PC] = term_unknown();
    registers[REGISTER_ZERO] = term_at(REGISTER_ZERO, 0);
}

void walk_end(struct walk *walk)
{
    free(walk->branches.items);
    free(walk->after_calls.items);
    table_free(&walk->depths);
}
