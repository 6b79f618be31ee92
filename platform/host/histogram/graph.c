#include "platform/host/histogram/graph.h"

enum strand_kind {
    STRAND_UP,  /* goes on to the node's caller */
    STRAND_OWN, /* goes down to the entry's own samples */
    STRAND_REST /* goes down to all other samples */
};

/* Some of a branch's paths: those that are now at one node of the call tree. */
struct strand {
    u32 node;
    enum strand_kind kind;
    struct weight weight;
};

struct strands {
    ARRAY(struct strand) all;
};

struct fork {
    struct branch branch;
    u32 frame;
    struct strands strands;
};

struct graph_scratch {
    /* For each node. Going down: the entry's own samples at or below it. Going up: the samples in
     * which the entry comes again below it. Zero between entries. */
    struct weight *marks;
    ARRAY(u32) marked;
    u32 *fork_of_frame; /* from 1; zero between branches */
};

struct builder {
    struct graph *graph;
    struct graph_scratch *scratch;
    const struct call_tree *tree;
    const struct graph_options *options;
};

static void add_strand(struct strands *strands, u32 node, enum strand_kind kind,
                       struct weight weight)
{
    if (weight.samples)
        *ARRAY_PUSH(strands->all) = (struct strand){node, kind, weight};
}

static bool is_root(const struct builder *builder, u32 node)
{
    return !builder->tree->nodes.items[node].caller;
}

static void mark(struct graph_scratch *scratch, u32 node, struct weight weight)
{
    if (!scratch->marks[node].samples)
        *ARRAY_PUSH(scratch->marked) = node;
    weight_add(&scratch->marks[node], weight);
}

static void start_upward(struct builder *builder, const struct histogram *histogram,
                         const struct entry *entry, struct strands *strands)
{
    const struct call_node *nodes = builder->tree->nodes.items;
    const struct node_link *links = histogram->links;
    for (u32 node = entry->first_node; node; node = links[node].next)
        if (links[node].outer)
            mark(builder->scratch, links[node].outer, nodes[node].total);
    for (u32 node = entry->first_node; node; node = links[node].next)
        add_strand(strands, node, STRAND_UP,
                   histogram->options.accumulate
                       ? weight_less(nodes[node].total, builder->scratch->marks[node])
                       : nodes[node].self);
}

static void start_downward(struct builder *builder, const struct histogram *histogram,
                           const struct entry *entry, struct strands *strands)
{
    const struct call_node *nodes = builder->tree->nodes.items;
    const struct node_link *links = histogram->links;
    struct graph_scratch *scratch = builder->scratch;
    for (u32 node = entry->first_node; node; node = links[node].next) {
        for (u32 up = node; nodes[node].self.samples && !is_root(builder, up);
             up = nodes[up].caller)
            mark(scratch, up, nodes[node].self);
    }
    for (size_t i = 0; i < scratch->marked.count; i++) {
        u32 node = scratch->marked.items[i];
        if (is_root(builder, nodes[node].caller))
            add_strand(strands, node, STRAND_OWN, scratch->marks[node]);
    }
    for (u32 node = entry->first_node; node && histogram->options.accumulate;
         node = links[node].next)
        if (!links[node].outer)
            add_strand(strands, node, STRAND_REST,
                       weight_less(nodes[node].total, scratch->marks[node]));
}

/* Moves the strands one frame on. */
static struct strands advance(const struct builder *builder, const struct strands *strands)
{
    const struct call_node *nodes = builder->tree->nodes.items;
    const struct weight *own = builder->scratch->marks;
    struct strands next = {0};
    for (size_t i = 0; i < strands->all.count; i++) {
        const struct strand *strand = &strands->all.items[i];
        const struct call_node *node = &nodes[strand->node];
        if (strand->kind == STRAND_UP) {
            if (!is_root(builder, node->caller))
                add_strand(&next, node->caller, STRAND_UP, strand->weight);
            continue;
        }
        for (u32 callee = node->first_callee; callee; callee = nodes[callee].next)
            add_strand(&next, callee, strand->kind,
                       strand->kind == STRAND_OWN ? own[callee]
                                                  : weight_less(nodes[callee].total, own[callee]));
    }
    return next;
}

static int compare_forks(const void *left, const void *right)
{
    const struct fork *a = left, *b = right;
    if (a->branch.weight.period != b->branch.weight.period)
        return COMPARE(b->branch.weight.period, a->branch.weight.period);
    return COMPARE(a->frame, b->frame);
}

static bool passes(const struct graph_options *options, u64 period, u64 above)
{
    return percent_of(period, options->relative ? above : options->whole) >= options->threshold;
}

/* Sorts the strands, which it frees, into the forks of a branch, and goes on along each. */
static void grow(struct builder *builder, u32 number, struct strands strands)
{
    struct graph *graph = builder->graph;
    u32 *fork_of_frame = builder->scratch->fork_of_frame;
    ARRAY(struct fork) forks = {0};
    struct weight going_on = {0};
    for (size_t i = 0; i < strands.all.count; i++) {
        const struct strand *strand = &strands.all.items[i];
        u32 frame = builder->tree->nodes.items[strand->node].frame;
        if (!builder->options->by_line)
            frame = frames_get(&builder->tree->frames, frame)->without_line;
        if (!fork_of_frame[frame]) {
            *ARRAY_PUSH(forks) = (struct fork){
                .branch = {.frame = frames_get(&builder->tree->frames, frame), .from = number},
                .frame = frame};
            fork_of_frame[frame] = (u32)forks.count;
        }
        struct fork *fork = &forks.items[fork_of_frame[frame] - 1];
        *ARRAY_PUSH(fork->strands.all) = *strand;
        weight_add(&fork->branch.weight, strand->weight);
        weight_add(&going_on, strand->weight);
    }
    free(strands.all.items);
    ARRAY_SORT(forks, compare_forks);

    struct branch branch = graph->branches.items[number];
    branch.ending = weight_less(branch.weight, going_on);
    branch.first_fork = (u32)graph->branches.count;
    for (size_t i = 0; i < forks.count; i++) {
        fork_of_frame[forks.items[i].frame] = 0;
        if (passes(builder->options, forks.items[i].branch.weight.period, going_on.period)) {
            *ARRAY_PUSH(graph->branches) = forks.items[i].branch;
            branch.fork_count++;
        }
    }
    graph->branches.items[number] = branch;

    for (u32 i = 0; i < forks.count; i++) {
        bool kept = i < branch.fork_count;
        struct strands next =
            kept ? advance(builder, &forks.items[i].strands) : (struct strands){0};
        free(forks.items[i].strands.all.items);
        if (kept)
            grow(builder, branch.first_fork + i, next);
    }
    free(forks.items);
}

static struct graph_scratch *new_scratch(const struct call_tree *tree)
{
    struct graph_scratch *scratch = memory_new(1, sizeof *scratch);
    scratch->marks = memory_cleared(tree->nodes.count, sizeof *scratch->marks);
    scratch->fork_of_frame = memory_new(tree->frames.all.count, sizeof *scratch->fork_of_frame);
    return scratch;
}

void graph_build(struct graph *graph, const struct histogram *histogram, const struct entry *entry,
                 const struct graph_options *options)
{
    struct weight weight = entry->columns[0].total;
    graph->branches.count = 0;
    *ARRAY_PUSH(graph->branches) = (struct branch){.weight = weight};
    if (!passes(options, weight.period, weight.period))
        return;

    if (!graph->scratch)
        graph->scratch = new_scratch(histogram->linked);
    struct graph_scratch *scratch = graph->scratch;
    struct builder builder = {graph, scratch, histogram->linked, options};
    struct strands strands = {0};
    if (options->outermost_first)
        start_downward(&builder, histogram, entry, &strands);
    else
        start_upward(&builder, histogram, entry, &strands);
    grow(&builder, 0, strands);
    while (scratch->marked.count)
        scratch->marks[scratch->marked.items[--scratch->marked.count]] = (struct weight){0};
}

void graph_free(struct graph *graph)
{
    if (graph->scratch) {
        free(graph->scratch->marks);
        free(graph->scratch->marked.items);
        free(graph->scratch->fork_of_frame);
        free(graph->scratch);
    }
    free(graph->branches.items);
    *graph = (struct graph){0};
}
