#include "platform/host/histogram/histogram.h"

#include "platform/host/base/shortcuts.h"

/* What a frame comes to under the roots that are being walked. */
struct frame_entry {
    u32 group;
    u32 entry;
    bool hidden;
};

struct walk {
    struct histogram *histogram;
    const struct call_tree *tree;
    unsigned column;
    struct entry_key roots_key; /* what the roots of this group have in common */
    u32 group;                  /* from 1 */
    bool frames_are_new;        /* no two frames, or groups, share an entry */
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

static bool has_key(const struct histogram *histogram, enum field field)
{
    return histogram->options.keys & FIELD_BIT(field);
}

static void set_code(const struct histogram *histogram, struct entry_key *key,
                     const struct named_function *function, const char *line)
{
    if (has_key(histogram, FIELD_DSO))
        key->function.dso_name = function->dso_name;
    if (has_key(histogram, FIELD_SYMBOL))
        key->function = *function;
    if (has_key(histogram, FIELD_SRCLINE))
        key->line = line;
}

/* Keeps only the histogram's keys. */
static struct entry_key key_within(const struct histogram *histogram, const struct entry_key *all)
{
    struct entry_key key = {0};
    if (has_key(histogram, FIELD_COMM))
        key.comm = all->comm;
    if (has_key(histogram, FIELD_PID)) {
        key.pid = all->pid;
        key.process = all->process;
    }
    if (has_key(histogram, FIELD_TID)) {
        key.tid = all->tid;
        key.thread = all->thread;
    }
    if (has_key(histogram, FIELD_CPU))
        key.cpu = all->cpu;
    if (has_key(histogram, FIELD_SOCKET))
        key.socket = all->socket;
    if (has_key(histogram, FIELD_TIME))
        key.time = all->time;
    set_code(histogram, &key, &all->function, all->line);
    return key;
}

static struct entry *entry_for(struct histogram *histogram, const struct entry_key *key,
                               bool is_new)
{
    u32 number =
        is_new ? keyset_append(&histogram->entries, key) : keyset_add(&histogram->entries, key);
    struct entry *entry = keyset_item(&histogram->entries, number);
    entry->number = number;
    return entry;
}

struct entry *histogram_parent(struct histogram *histogram, const struct entry *part)
{
    struct entry_key key = key_within(histogram, &part->key);
    return entry_for(histogram, &key, false);
}

/* NULL for a frame that makes no entry. The entry may move at the next call. */
static struct entry *entry_of_frame(struct walk *walk, u32 number)
{
    struct histogram *histogram = walk->histogram;
    struct frame_entry *known = &walk->frame_entries[number];
    if (known->hidden || number == FRAME_CUT)
        return NULL;
    if (known->group == walk->group)
        return keyset_item(&histogram->entries, known->entry);

    const struct frame *frame = frames_get(&walk->tree->frames, number);
    struct filter *filter = histogram->options.filter;
    if (!known->group && filter && !filter_code(filter, frame->dso, frame->function.name)) {
        known->hidden = true;
        return NULL;
    }
    struct entry_key key = walk->roots_key;
    set_code(histogram, &key, &frame->function, frame->line);
    struct entry *entry = entry_for(histogram, &key, walk->frames_are_new);
    entry->dso = frame->dso;
    *known = (struct frame_entry){.group = walk->group, .entry = entry->number};
    return entry;
}

static u64 visit(struct walk *walk, u32 number, bool counted);

/* These return the period that was sampled in the kernel. `counted`: some caller has an entry. */
static u64 visit_callees(struct walk *walk, u32 number, bool counted)
{
    const struct call_node *nodes = walk->tree->nodes.items;
    u64 kernel = 0;
    walk->depth++;
    for (u32 callee = nodes[number].first_callee; callee; callee = nodes[callee].next) {
        const struct call_node *next = &nodes[nodes[callee].next];
        __builtin_prefetch(&nodes[next->next]);
        __builtin_prefetch(frames_get(&walk->tree->frames, next->frame));
        kernel += visit(walk, callee, counted);
    }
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

/* Roots that the histogram's keys do not tell apart. Positions count from 1. */
struct root_group {
    struct entry_key key;
    u32 first_root;
};

/* Returns each root's next in its group. */
static u32 *group_roots(const struct histogram *histogram, const struct call_tree *tree, u32 event,
                        struct keyset *groups)
{
    const u32 *only_pid = histogram->options.only_pid;
    u32 *next_roots = memory_new(tree->roots.count, sizeof *next_roots);
    for (size_t i = tree->roots.count; i--;) {
        const struct context *context = &tree->roots.items[i].context;
        if (context->event != event || (only_pid && context->pid != *only_pid))
            continue;
        struct entry_key key =
            key_within(histogram, &(struct entry_key){.time = context->time,
                                                      .pid = context->pid,
                                                      .tid = context->tid,
                                                      .cpu = context->cpu,
                                                      .socket = context->socket,
                                                      .comm = context->comm,
                                                      .process = context->process,
                                                      .thread = tree->roots.items[i].thread});
        u32 position = keyset_add(groups, &key);
        struct root_group *group = keyset_item(groups, position);
        next_roots[i] = group->first_root;
        group->first_root = (u32)i + 1;
    }
    return next_roots;
}

void histogram_add(struct histogram *histogram, unsigned column, const struct call_tree *tree,
                   u32 event)
{
    bool keys_tell_frames_apart =
        has_key(histogram, FIELD_SYMBOL) && !tree->frames.renamed &&
        (tree->frames.detail != DETAIL_LINE || has_key(histogram, FIELD_SRCLINE));
    struct walk walk = {.histogram = histogram,
                        .tree = tree,
                        .column = column,
                        .frames_are_new = keys_tell_frames_apart && !histogram->entries.count &&
                                          shortcut_allowed("entries"),
                        .frame_entries =
                            memory_cleared(tree->frames.all.count, sizeof *walk.frame_entries)};
    if (histogram->options.link && column == 0) {
        histogram->linked = tree;
        histogram->links = walk.links = memory_new(tree->nodes.count, sizeof *walk.links);
    }
    if (walk.frames_are_new)
        keyset_reserve(&histogram->entries, tree->frames.all.count);
    struct keyset groups = {.key_size = sizeof(struct entry_key),
                            .item_size = sizeof(struct root_group)};
    u32 *next_roots = group_roots(histogram, tree, event, &groups);
    for (walk.group = 1; walk.group <= groups.count; walk.group++) {
        const struct root_group *group = keyset_item(&groups, walk.group - 1);
        walk.roots_key = group->key;
        for (u32 root = group->first_root; root; root = next_roots[root - 1])
            visit_callees(&walk, tree->roots.items[root - 1].node, false);
    }
    keyset_free(&groups);
    free(next_roots);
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
