#include "platform/host/histogram/graph.h"

enum strand_kind {
    STRAND_UP,  /* goes on to the node's caller */
    STRAND_OWN, /* goes down to the entry's own samples */
    STRAND_REST /* goes down to all other samples */
};

/* Some of a branch's paths: those that are now at one node of the call tree. */
struct strand {
    u32 node;
    u32 frame; /* as the graph shows it */
    enum strand_kind kind;
    struct weight weight;
};

struct strands {
    ARRAY(struct strand) all;
};

struct fork {
    u32 frame;
    struct weight weight;
    struct strands next;
};

struct forks {
    ARRAY(struct fork) all;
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

static void add_strand(const struct builder *builder, struct strands *strands, u32 node,
                       enum strand_kind kind, struct weight weight)
{
    const struct frames *frames = &builder->tree->frames;
    if (!weight.samples)
        return;
    u32 frame = builder->tree->nodes.items[node].frame;
    if (frames->detail == DETAIL_LINE && !builder->options->by_line)
        frame = frames_get(frames, frame)->without_line;
    *ARRAY_PUSH(strands->all) = (struct strand){node, frame, kind, weight};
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
        add_strand(builder, strands, node, STRAND_UP,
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
            add_strand(builder, strands, node, STRAND_OWN, scratch->marks[node]);
    }
    for (u32 node = entry->first_node; node && histogram->options.accumulate;
         node = links[node].next)
        if (!links[node].outer)
            add_strand(builder, strands, node, STRAND_REST,
                       weight_less(nodes[node].total, scratch->marks[node]));
}

/* Adds to `next` where the strand is one frame on. */
static void advance(const struct builder *builder, const struct strand *strand,
                    struct strands *next)
{
    const struct call_node *nodes = builder->tree->nodes.items, *node = &nodes[strand->node];
    const struct weight *own = builder->scratch->marks;
    if (strand->kind == STRAND_UP) {
        if (!is_root(builder, node->caller))
            add_strand(builder, next, node->caller, STRAND_UP, strand->weight);
        return;
    }
    for (u32 callee = node->first_callee; callee; callee = nodes[callee].next)
        add_strand(builder, next, callee, strand->kind,
                   strand->kind == STRAND_OWN ? own[callee]
                                              : weight_less(nodes[callee].total, own[callee]));
}

static int compare_forks(const void *left, const void *right)
{
    const struct fork *a = left, *b = right;
    if (a->weight.period != b->weight.period)
        return COMPARE(b->weight.period, a->weight.period);
    return COMPARE(a->frame, b->frame);
}

static bool passes(const struct graph_options *options, u64 period, u64 above)
{
    return percent_of(period, options->relative ? above : options->whole) >= options->threshold;
}

/* One for each frame that the strands are at; returns the weight of all. */
static struct weight list_forks(const struct builder *builder, const struct strands *strands,
                                struct forks *forks)
{
    u32 *fork_of_frame = builder->scratch->fork_of_frame;
    struct weight sum = {0};
    for (size_t i = 0; i < strands->all.count; i++) {
        const struct strand *strand = &strands->all.items[i];
        if (!fork_of_frame[strand->frame]) {
            *ARRAY_PUSH(forks->all) = (struct fork){.frame = strand->frame};
            fork_of_frame[strand->frame] = (u32)forks->all.count;
        }
        weight_add(&forks->all.items[fork_of_frame[strand->frame] - 1].weight, strand->weight);
        weight_add(&sum, strand->weight);
    }
    return sum;
}

/* Keeps those that pass the threshold, heaviest first, each with its strands moved on. */
static void follow_forks(const struct builder *builder, const struct strands *strands,
                         struct forks *forks, u64 above)
{
    u32 *fork_of_frame = builder->scratch->fork_of_frame;
    size_t kept = 0;
    for (size_t i = 0; i < forks->all.count; i++) {
        struct fork fork = forks->all.items[i];
        bool keep = passes(builder->options, fork.weight.period, above);
        forks->all.items[kept] = fork;
        kept += keep;
        fork_of_frame[fork.frame] = keep ? (u32)kept : 0;
    }
    forks->all.count = kept;
    for (size_t i = 0; kept && i < strands->all.count; i++) {
        u32 fork = fork_of_frame[strands->all.items[i].frame];
        if (fork)
            advance(builder, &strands->all.items[i], &forks->all.items[fork - 1].next);
    }
    for (size_t i = 0; i < kept; i++)
        fork_of_frame[forks->all.items[i].frame] = 0;
    ARRAY_SORT(forks->all, compare_forks);
}

/* Sorts the strands, which it frees, into the forks of a branch, and goes on along each. */
static void grow(struct builder *builder, u32 number, struct strands strands)
{
    struct graph *graph = builder->graph;
    struct forks forks = {0};
    struct weight going_on = list_forks(builder, &strands, &forks);
    follow_forks(builder, &strands, &forks, going_on.period);
    free(strands.all.items);

    struct branch *branch = &graph->branches.items[number];
    u32 first = branch->first_fork = (u32)graph->branches.count;
    branch->fork_count = (u32)forks.all.count;
    branch->ending = weight_less(branch->weight, going_on);
    for (size_t i = 0; i < forks.all.count; i++)
        *ARRAY_PUSH(graph->branches) =
            (struct branch){.frame = frames_get(&builder->tree->frames, forks.all.items[i].frame),
                            .weight = forks.all.items[i].weight,
                            .from = number};
    for (u32 i = 0; i < forks.all.count; i++)
        grow(builder, first + i, forks.all.items[i].next);
    free(forks.all.items);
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
