#include "platform/host/histogram/call_tree.h"

/* The node that a stack became, when it was last put under `base`. */
struct placed_stack {
    u32 base;
    u32 node;
};

struct builder {
    struct call_tree *tree;
    const struct stack *stacks;
    u32 most_frames;
    struct placed_stack *placed;
    /* Most nodes are their caller's first callee, or their frame's first node under this root. */
    u32 root;
    ARRAY(u32) first_nodes;
    struct table other_nodes; /* by caller and frame */
    ARRAY(u32) path;
};

static u32 add_node(struct call_tree *tree, u32 caller, u32 frame)
{
    *ARRAY_PUSH(tree->nodes) = (struct call_node){.caller = caller, .frame = frame};
    return (u32)tree->nodes.count - 1;
}

/* The first callee stays first. */
static u32 add_callee(struct call_tree *tree, u32 caller, u32 frame)
{
    u32 callee = add_node(tree, caller, frame);
    struct call_node *nodes = tree->nodes.items;
    u32 *link = &nodes[caller].first_callee;
    if (*link)
        link = &nodes[*link].next;
    nodes[callee].next = *link;
    return *link = callee;
}

static u32 callee_of(struct builder *builder, u32 caller, u32 frame)
{
    struct call_tree *tree = builder->tree;
    u32 first = tree->nodes.items[caller].first_callee;
    if (first && tree->nodes.items[first].frame == frame)
        return first;
    while (builder->first_nodes.count <= frame)
        *ARRAY_PUSH(builder->first_nodes) = 0;
    u32 *known = &builder->first_nodes.items[frame];
    if (*known < builder->root)
        *known = 0;
    else if (!first)
        known = &first;
    else if (tree->nodes.items[*known].caller != caller)
        known = table_slot(&builder->other_nodes, (u64)caller << 32 | frame);
    if (!*known)
        *known = add_callee(tree, caller, frame);
    return *known;
}

/* With a limit on frames, where a stack starts depends on where it ends, so none is remembered. */
static u32 place_stack(struct builder *builder, u32 base, u32 stack)
{
    size_t most = builder->most_frames ? builder->most_frames : (size_t)-1;
    builder->path.count = 0;
    for (; stack && builder->placed[stack].base != base && builder->path.count < most;
         stack = builder->stacks[stack].callers)
        *ARRAY_PUSH(builder->path) = stack;

    u32 node = builder->placed[stack].base == base ? builder->placed[stack].node : base;
    while (builder->path.count) {
        stack = builder->path.items[--builder->path.count];
        const u32 *frame = frames_at(&builder->tree->frames, builder->stacks[stack].location);
        for (; *frame; frame++)
            node = callee_of(builder, node, *frame);
        if (!builder->most_frames)
            builder->placed[stack] = (struct placed_stack){base, node};
    }
    return node;
}

/* The rows' positions, those of one context together. */
static u32 *rows_by_context(const struct tally *tally)
{
    u32 *starts = memory_new(tally->contexts.count + 1, sizeof *starts);
    u32 *order = memory_new(tally->rows.count, sizeof *order);
    for (size_t i = 0; i < tally->rows.count; i++)
        starts[tally->rows.items[i].context + 1]++;
    for (size_t i = 1; i < tally->contexts.count; i++)
        starts[i] += starts[i - 1];
    for (u32 i = 0; i < tally->rows.count; i++)
        order[starts[tally->rows.items[i].context]++] = i;
    free(starts);
    return order;
}

static void place_rows(struct builder *builder, const struct tally *tally, bool one_root)
{
    struct call_tree *tree = builder->tree;
    u32 *order = rows_by_context(tally);
    u32 root = 0;
    for (size_t i = 0; i < tally->rows.count; i++) {
        const struct tally_row *row = &tally->rows.items[order[i]];
        const struct tally_row *soon =
            &tally->rows.items[order[MINIMUM(i + 4, tally->rows.count - 1)]];
        __builtin_prefetch(&builder->stacks[soon->stack]);
        __builtin_prefetch(&builder->placed[soon->stack]);
        __builtin_prefetch(&tally->rows.items[order[MINIMUM(i + 8, tally->rows.count - 1)]]);
        struct call_root *context = &tree->roots.items[row->context];
        if (!root || (!context->node && !one_root)) {
            builder->root = root = add_node(tree, 0, row->context);
            table_free(&builder->other_nodes);
        }
        context->node = root;
        u32 base = context->context.cut ? callee_of(builder, root, FRAME_CUT) : root;
        u32 node = place_stack(builder, base, row->stack);
        weight_add(&tree->nodes.items[node].self, row->weight);
        tree->row_nodes[order[i]] = node;
    }
    free(order);
}

static void add_up(struct call_tree *tree)
{
    for (struct call_node *node = tree->nodes.items + tree->nodes.count - 1;
         node > tree->nodes.items; node--) {
        weight_add(&node->total, node->self);
        weight_add(&tree->nodes.items[node->caller].total, node->total);
    }
}

struct latest_name {
    u64 id;
    const struct capture *capture;
    const char *name;
};

static const char **latest_name(struct keyset *names, const struct capture *capture, u32 id)
{
    u32 position = keyset_add(names, &(struct latest_name){.id = id, .capture = capture});
    return &((struct latest_name *)names->items)[position].name;
}

/* A process or thread keeps one row across exec, under the name that it ended with. */
static void name_roots(struct call_tree *tree, const struct tally *tally)
{
    struct keyset processes = {.key_size = offsetof(struct latest_name, name),
                               .item_size = sizeof(struct latest_name)};
    struct keyset threads = processes;
    for (size_t i = 0; i < tally->contexts.count; i++) {
        const struct context *context = tally_context(tally, i);
        *latest_name(&processes, context->capture, context->pid) = context->process;
        *latest_name(&threads, context->capture, context->tid) = context->comm;
    }
    for (size_t i = 0; i < tally->contexts.count; i++) {
        struct call_root root = {.context = *tally_context(tally, i)};
        root.context.process = *latest_name(&processes, root.context.capture, root.context.pid);
        root.thread = *latest_name(&threads, root.context.capture, root.context.tid);
        *ARRAY_PUSH(tree->roots) = root;
    }
    keyset_free(&processes);
    keyset_free(&threads);
}

void call_tree_build(struct call_tree *tree, const struct tally *tally, struct symbols *symbols,
                     const struct call_tree_options *options)
{
    const struct stacks *stacks = &tally->profile->stacks;
    *tree = (struct call_tree){.frames = {.stacks = stacks,
                                          .symbols = symbols,
                                          .detail = options->detail,
                                          .inlined = options->inlined,
                                          .mangled = options->mangled},
                               .row_nodes = memory_new(tally->rows.count, sizeof(u32))};
    struct builder builder = {.tree = tree,
                              .stacks = stacks->nodes.items,
                              .most_frames = options->most_frames,
                              .placed =
                                  memory_cleared(stacks->nodes.count, sizeof *builder.placed)};
    ARRAY_RESERVE(tree->nodes, stacks->nodes.count);
    add_node(tree, 0, 0);
    name_roots(tree, tally);
    place_rows(&builder, tally, options->one_root);
    add_up(tree);
    free(builder.placed);
    free(builder.path.items);
    free(builder.first_nodes.items);
    frames_end(&tree->frames);
    table_free(&builder.other_nodes);
}

void call_tree_free(struct call_tree *tree)
{
    frames_free(&tree->frames);
    free(tree->roots.items);
    free(tree->nodes.items);
    free(tree->row_nodes);
    *tree = (struct call_tree){0};
}
