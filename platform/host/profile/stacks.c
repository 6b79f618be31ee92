#include "platform/host/profile/stacks.h"

enum { FIRST_INDEX_SIZE = 1024 };

void stacks_init(struct stacks *stacks)
{
    *stacks = (struct stacks){.node_index = memory_new(FIRST_INDEX_SIZE, sizeof(u32)),
                              .node_index_size = FIRST_INDEX_SIZE};
    *ARRAY_PUSH(stacks->locations) = (struct location){0};
    *ARRAY_PUSH(stacks->nodes) = (struct stack){0};
}

u32 stacks_location(struct stacks *stacks, const struct location *location)
{
    const struct place *place = &location->place;
    u64 kind = (u64)place->dso->number << 2 | (u64)location->kernel << 1 | location->is_return;
    for (u64 key = hash_mix(0, kind) + place->offset;; key += 1ULL << 47 | 1) {
        u32 *number = table_slot(&stacks->location_numbers, key);
        if (!*number) {
            *number = (u32)stacks->locations.count;
            *ARRAY_PUSH(stacks->locations) =
                (struct location){*place, location->kernel, location->is_return, 0};
        }
        const struct location *known = &stacks->locations.items[*number];
        if (known->place.dso == place->dso && known->place.offset == place->offset &&
            known->kernel == location->kernel && known->is_return == location->is_return)
            return *number;
    }
}

static u32 *home_slot(const struct stacks *stacks, struct stack node)
{
    u64 hash = hash_mix(0, (u64)node.callers << 32 | node.location);
    return &stacks->node_index[hash & (stacks->node_index_size - 1)];
}

static u32 *next_slot(const struct stacks *stacks, u32 *slot)
{
    return ++slot < stacks->node_index + stacks->node_index_size ? slot : stacks->node_index;
}

static bool is_node(const struct stacks *stacks, u32 number, struct stack node)
{
    const struct stack *known = &stacks->nodes.items[number];
    return known->callers == node.callers && known->location == node.location;
}

static void grow_index(struct stacks *stacks)
{
    u32 *old = stacks->node_index;
    size_t old_size = stacks->node_index_size;
    stacks->node_index_size *= 2;
    stacks->node_index = memory_cleared(stacks->node_index_size, sizeof(u32));
    for (size_t i = 0; i < old_size; i++) {
        if (!old[i])
            continue;
        u32 *slot = home_slot(stacks, stacks->nodes.items[old[i]]);
        while (*slot)
            slot = next_slot(stacks, slot);
        *slot = old[i];
    }
    free(old);
}

/* Most stacks directly follow their callers, as new frames come in runs, or are the first that end
 * in their location. Only the others are indexed. */
u32 stacks_push(struct stacks *stacks, u32 callers, u32 location)
{
    struct stack node = {callers, location};
    u32 number = (u32)stacks->nodes.count;
    if (callers + 1 < number && is_node(stacks, callers + 1, node))
        return callers + 1;
    u32 *first = &stacks->locations.items[location].first_stack;
    if (!*first) {
        *first = number;
    } else if (callers + 1 < number) {
        if (is_node(stacks, *first, node))
            return *first;
        u32 *slot = home_slot(stacks, node);
        for (; *slot; slot = next_slot(stacks, slot))
            if (is_node(stacks, *slot, node))
                return *slot;
        *slot = number;
        stacks->indexed_nodes++;
    }
    *ARRAY_PUSH(stacks->nodes) = node;
    if (stacks->indexed_nodes > stacks->node_index_size / 2)
        grow_index(stacks);
    return number;
}

void stacks_keep(struct stacks *stacks, u32 *const *kept, size_t count)
{
    struct stacks old = *stacks;
    u32 *renumbered = memory_new(old.nodes.count, sizeof(u32));
    for (size_t i = 0; i < count; i++)
        for (u32 at = *kept[i]; at && !renumbered[at]; at = old.nodes.items[at].callers)
            renumbered[at] = 1;

    stacks_init(stacks);
    for (u32 at = 1; at < old.nodes.count; at++) {
        struct stack node = old.nodes.items[at];
        if (renumbered[at])
            renumbered[at] =
                stacks_push(stacks, renumbered[node.callers],
                            stacks_location(stacks, &old.locations.items[node.location]));
    }
    for (size_t i = 0; i < count; i++)
        *kept[i] = renumbered[*kept[i]];
    free(renumbered);
    stacks_free(&old);
}

void stacks_free(struct stacks *stacks)
{
    free(stacks->locations.items);
    free(stacks->nodes.items);
    free(stacks->node_index);
    table_free(&stacks->location_numbers);
}
