/* The mappings are a treap whose nodes are shared, and copied only when one of their users changes
 * them. So a fork or an exec costs nothing, and a new mapping the logarithm of their number. */
#include "platform/host/machine/space.h"

struct mapping_tree {
    struct mapping mapping;
    struct mapping_tree *below;
    struct mapping_tree *above;
    u32 priority; /* no less than its branches' */
    u32 users;
};

static size_t mappings_held;

static struct mapping_tree *share(struct mapping_tree *tree)
{
    if (tree)
        tree->users++;
    return tree;
}

static void release(struct mapping_tree *tree)
{
    if (!tree || --tree->users)
        return;
    release(tree->below);
    release(tree->above);
    free(tree);
    mappings_held--;
}

static struct mapping_tree *new_node(struct mapping_tree node)
{
    node.users = 1;
    mappings_held++;
    return memory_copy(&node, sizeof node);
}

/* NULL for an empty mapping. */
static struct mapping_tree *new_leaf(const struct mapping *mapping)
{
    static u64 random;
    if (mapping->start >= mapping->end)
        return NULL;
    random = hash_mix(random, (size_t)&random);
    return new_node((struct mapping_tree){.mapping = *mapping, .priority = (u32)random});
}

/* Trades the caller's share of the node for one that it may change. */
static struct mapping_tree *own(struct mapping_tree *tree)
{
    if (tree->users == 1)
        return tree;
    tree->users--;
    share(tree->below);
    share(tree->above);
    return new_node(*tree);
}

/* Uses up the tree. What starts below the address goes to `*below`; the rest is returned. */
static struct mapping_tree *split(struct mapping_tree *tree, u64 address,
                                  struct mapping_tree **below)
{
    if (!tree)
        return *below = NULL;
    tree = own(tree);
    if (tree->mapping.start < address) {
        *below = tree;
        return split(tree->above, address, &tree->above);
    }
    tree->below = split(tree->below, address, below);
    return tree;
}

/* Uses up both. */
static struct mapping_tree *join(struct mapping_tree *below, struct mapping_tree *above)
{
    if (!below || !above)
        return below ? below : above;
    if (below->priority > above->priority) {
        below = own(below);
        below->above = join(below->above, above);
        return below;
    }
    above = own(above);
    above->below = join(below, above->below);
    return above;
}

static const struct mapping *find(const struct mapping_tree *tree, u64 address)
{
    while (tree && (address < tree->mapping.start || address >= tree->mapping.end))
        tree = address < tree->mapping.start ? tree->below : tree->above;
    return tree ? &tree->mapping : NULL;
}

void space_renew(struct address_space *space)
{
    static u32 versions;
    space->version = ++versions;
}

void space_reset(struct address_space *space, const struct address_space *from)
{
    struct mapping_tree *mappings = from ? share(from->mappings) : NULL;
    space_end_exec(space);
    release(space->mappings);
    space->mappings = mappings;
    space_renew(space);
}

void space_begin_exec(struct address_space *space)
{
    space_end_exec(space);
    space->before_exec = space->mappings;
    space->mappings = NULL;
}

void space_end_exec(struct address_space *space)
{
    if (!space->before_exec)
        return;
    release(space->before_exec);
    space->before_exec = NULL;
    space_renew(space);
}

const struct mapping *space_find(const struct address_space *space, u64 address)
{
    const struct mapping *mapping = find(space->mappings, address);
    return mapping ? mapping : find(space->before_exec, address);
}

bool space_left_by_exec(const struct address_space *space, u64 address)
{
    return find(space->before_exec, address) && !find(space->mappings, address);
}

void space_map(struct address_space *space, const struct mapping *mapping)
{
    if (mapping->start >= mapping->end)
        return;
    /* What is left of the mappings at its two ends; either may come out empty. */
    const struct mapping *first = find(space->mappings, mapping->start);
    const struct mapping *last = find(space->mappings, mapping->end - 1);
    struct mapping head = first ? *first : *mapping, tail = last ? *last : *mapping;
    head.end = mapping->start;
    tail.start = mapping->end;

    struct mapping_tree *below, *covered;
    struct mapping_tree *rest = split(space->mappings, head.start, &below);
    struct mapping_tree *above = split(rest, mapping->end, &covered);
    release(covered);
    below = join(join(below, new_leaf(&head)), new_leaf(mapping));
    space->mappings = join(below, join(new_leaf(&tail), above));
    space_renew(space);
}

size_t space_mappings_held(void)
{
    return mappings_held;
}
