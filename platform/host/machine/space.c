#include "platform/host/machine/space.h"

#include <string.h>

void space_renew(struct address_space *space)
{
    static u32 versions;
    space->version = ++versions;
}

void space_reset(struct address_space *space, const struct address_space *from)
{
    size_t count = from ? from->mappings.count : 0;
    ARRAY_RESERVE(space->mappings, count);
    if (count)
        memmove(space->mappings.items, from->mappings.items, count * sizeof(struct mapping));
    space->mappings.count = count;
    space->in_exec = from && from->in_exec;
    space_end_exec(space);
    space_renew(space);
}

void space_begin_exec(struct address_space *space)
{
    space_end_exec(space);
    for (size_t i = 0; i < space->mappings.count; i++)
        space->mappings.items[i].before_exec = true;
    space->in_exec = true;
}

void space_end_exec(struct address_space *space)
{
    if (!space->in_exec)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < space->mappings.count; i++)
        if (!space->mappings.items[i].before_exec)
            space->mappings.items[kept++] = space->mappings.items[i];
    space->mappings.count = kept;
    space->in_exec = false;
    space_renew(space);
}

/* The position of the first mapping that ends above the address. */
static size_t first_above(const struct address_space *space, u64 address)
{
    size_t low = 0, high = space->mappings.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (space->mappings.items[middle].end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct mapping *space_find(const struct address_space *space, u64 address)
{
    size_t at = first_above(space, address);
    if (at == space->mappings.count || space->mappings.items[at].start > address)
        return NULL;
    return &space->mappings.items[at];
}

void space_map(struct address_space *space, const struct mapping *mapping)
{
    if (mapping->start >= mapping->end)
        return;
    size_t count = space->mappings.count;
    ARRAY_RESERVE(space->mappings, count + 2);
    struct mapping *all = space->mappings.items;
    size_t first = first_above(space, mapping->start), last = first;
    while (last < count && all[last].start < mapping->end)
        last++;

    struct mapping parts[3];
    size_t part_count = 0;
    if (first < last && all[first].start < mapping->start) {
        parts[part_count] = all[first];
        parts[part_count++].end = mapping->start;
    }
    parts[part_count++] = *mapping;
    if (first < last && all[last - 1].end > mapping->end) {
        parts[part_count] = all[last - 1];
        parts[part_count++].start = mapping->end;
    }
    memmove(all + first + part_count, all + last, (count - last) * sizeof *all);
    memcpy(all + first, parts, part_count * sizeof *all);
    space->mappings.count = count - (last - first) + part_count;
    space_renew(space);
}
