#include "platform/host/histogram/histogram.h"

/* What a frame comes to under the root that is being walked. */
struct frame_entry {
    u32 root;
    u32 entry;
    bool hidden;
};

struct walk {
    struct histogram *histogram;
    const struct call_tree *tree;
    unsigned column;
    const struct call_root *root;
    struct frame_entry *frame_entries;
    struct node_link *links; /* or NULL */
    u32 depth;
};

enum frame_detail histogram_detail(u32 keys, const struct filter *filter)
{
    if (keys & FIELD_BIT(FIELD_SRCLINE))
        return DETAIL_LINE;
    bool by_function =
        keys & FIELD_BIT(FIELD_SYMBOL) || (filter && filter_has(filter, FILTER_SYMBOL));
    return by_function ? DETAIL_FUNCTION : DETAIL_DSO;
}

void histogram_init(struct histogram *histogram, const struct histogram_options *options)
{
    *histogram = (struct histogram){
        .options = *options,
        .entries = {.key_size = sizeof(struct entry_key),
                    .item_size =
                        sizeof(struct entry) + options->column_count * sizeof(struct figures)},
        .counted = memory_new(options->column_count, sizeof *histogram->counted)};
}

static struct entry *entry_for(struct histogram *histogram, const struct entry_key *all)
{
    u32 keys = histogram->options.keys;
    struct entry_key key = {0};
    if (keys & FIELD_BIT(FIELD_COMM))
        key.comm = all->comm;
    if (keys & FIELD_BIT(FIELD_PID)) {
        key.pid = all->pid;
        key.process = all->process;
    }
    if (keys & FIELD_BIT(FIELD_TID)) {
        key.tid = all->tid;
        key.thread = all->thread;
    }
    if (keys & FIELD_BIT(FIELD_CPU))
        key.cpu = all->cpu;
    if (keys & FIELD_BIT(FIELD_SOCKET))
        key.socket = all->socket;
    if (keys & FIELD_BIT(FIELD_TIME))
        key.time = all->time;
    if (keys & FIELD_BIT(FIELD_DSO))
        key.function.dso_name = all->function.dso_name;
    if (keys & FIELD_BIT(FIELD_SYMBOL))
        key.function = all->function;
    if (keys & FIELD_BIT(FIELD_SRCLINE))
        key.line = all->line;

    u32 number = keyset_add(&histogram->entries, &key);
    struct entry *entry = keyset_item(&histogram->entries, number);
    entry->number = number;
    return entry;
}

struct entry *histogram_parent(struct histogram *histogram, const struct entry *part)
{
    return entry_for(histogram, &part->key);
}

/* NULL for a frame that makes no entry. The entry may move at the next call. */
static struct entry *entry_of_frame(struct walk *walk, u32 number)
{
    struct histogram *histogram = walk->histogram;
    struct frame_entry *known = &walk->frame_entries[number];
    if (known->hidden || number == FRAME_CUT)
        return NULL;
    if (known->root == walk->root->node)
        return keyset_item(&histogram->entries, known->entry);

    const struct frame *frame = frames_get(&walk->tree->frames, number);
    struct filter *filter = histogram->options.filter;
    if (!known->root && filter && !filter_code(filter, frame->dso, frame->function.name)) {
        known->hidden = true;
        return NULL;
    }
    const struct context *context = &walk->root->context;
    struct entry *entry = entry_for(histogram, &(struct entry_key){.time = context->time,
                                                                   .pid = context->pid,
                                                                   .tid = context->tid,
                                                                   .cpu = context->cpu,
                                                                   .socket = context->socket,
                                                                   .function = frame->function,
                                                                   .comm = context->comm,
                                                                   .process = context->process,
                                                                   .thread = walk->root->thread,
                                                                   .line = frame->line});
    entry->dso = frame->dso;
    *known = (struct frame_entry){.root = walk->root->node, .entry = entry->number};
    return entry;
}

static u64 visit(struct walk *walk, u32 number, bool counted);

/* These return the period that was sampled in the kernel. `counted`: some caller has an entry. */
static u64 visit_callees(struct walk *walk, u32 number, bool counted)
{
    const struct call_node *nodes = walk->tree->nodes.items;
    u64 kernel = 0;
    walk->depth++;
    for (u32 callee = nodes[number].first_callee; callee; callee = nodes[callee].next)
        kernel += visit(walk, callee, counted);
    walk->depth--;
    return kernel;
}

static u64 visit(struct walk *walk, u32 number, bool counted)
{
    struct histogram *histogram = walk->histogram;
    const struct call_node *node = &walk->tree->nodes.items[number];
    bool accumulate = histogram->options.accumulate;
    u64 self_kernel =
        frames_get(&walk->tree->frames, node->frame)->function.kernel ? node->self.period : 0;
    struct entry *entry =
        accumulate || node->self.samples ? entry_of_frame(walk, node->frame) : NULL;
    if (!entry)
        return self_kernel + visit_callees(walk, number, counted);

    u32 position = entry->number, outer = entry->open_node;
    if (walk->links) {
        walk->links[number] = (struct node_link){entry->first_node, outer};
        entry->first_node = number;
    }
    if (!entry->depth || walk->depth < entry->depth)
        entry->depth = walk->depth;
    entry->open_node = accumulate ? number : 0;
    u64 kernel = self_kernel + visit_callees(walk, number, accumulate);
    entry = keyset_item(&histogram->entries, position);
    entry->open_node = outer;

    struct figures *figures = &entry->columns[walk->column];
    struct weight total = accumulate ? node->total : node->self;
    weight_add(&figures->self, node->self);
    figures->self_kernel += self_kernel;
    if (!outer) {
        weight_add(&figures->total, total);
        figures->total_kernel += accumulate ? kernel : self_kernel;
    }
    if (!counted)
        weight_add(&histogram->counted[walk->column], total);
    return kernel;
}

void histogram_add(struct histogram *histogram, unsigned column, const struct call_tree *tree,
                   u32 event)
{
    const u32 *only_pid = histogram->options.only_pid;
    struct walk walk = {.histogram = histogram,
                        .tree = tree,
                        .column = column,
                        .frame_entries =
                            memory_new(tree->frames.all.count, sizeof *walk.frame_entries)};
    if (histogram->options.link && column == 0) {
        histogram->linked = tree;
        histogram->links = walk.links = memory_new(tree->nodes.count, sizeof *walk.links);
    }
    for (size_t i = 0; i < tree->roots.count; i++) {
        walk.root = &tree->roots.items[i];
        const struct context *context = &walk.root->context;
        if (context->event == event && (!only_pid || context->pid == *only_pid))
            visit_callees(&walk, walk.root->node, false);
    }
    free(walk.frame_entries);
}

void histogram_free(struct histogram *histogram)
{
    keyset_free(&histogram->entries);
    free(histogram->counted);
    free(histogram->links);
    free(histogram->sorted.items);
    *histogram = (struct histogram){0};
}

u64 figures_value(const struct figures *figures, enum field field)
{
    switch (field) {
    case FIELD_SELF_KERNEL:
        return figures->self_kernel;
    case FIELD_SELF_USER:
        return figures->self.period - figures->self_kernel;
    case FIELD_CHILDREN:
        return figures->total.period;
    case FIELD_CHILDREN_KERNEL:
        return figures->total_kernel;
    case FIELD_CHILDREN_USER:
        return figures->total.period - figures->total_kernel;
    case FIELD_SAMPLES:
        return figures->self.samples;
    default:
        return figures->self.period;
    }
}
