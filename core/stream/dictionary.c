#include "core/stream/dictionary.h"

enum { MOST_TOTAL = 65535, BLOCK_BITS = 8, PART_BITS = 3, PARTS = 1 << PART_BITS, TREE_HEIGHT = 4 };

/* One level's part of the arrays. */
struct view {
    struct dictionary_level *level;
    struct dictionary_entry *entries;
    weight_sums *nodes;
    u16 *chains;
    u32 size;
};

static struct view view_of(struct dictionary *dictionary, unsigned depth)
{
    u32 size = (u32)DICTIONARY_SLOTS >> depth;
    u32 first = 2 * (DICTIONARY_SLOTS - size);
    return (struct view){&dictionary->levels[depth], dictionary->entries + first,
                         dictionary->nodes + first / PARTS + depth * DICTIONARY_INNER_NODES,
                         dictionary->chains + first, size};
}

void dictionary_reset(struct dictionary *dictionary)
{
    bytes_fill(dictionary, 0, offsetof(struct dictionary, entries));
}

static u16 *chain_of(const struct view *view, u64 key)
{
    return &view->chains[hash_address(key) >> 20 & (view->size - 1)];
}

/* The link that leads to the key's slot, or else the 0 that ends its chain. */
static u16 *link_to(const struct view *view, u64 key)
{
    u16 *link = chain_of(view, key);
    while (*link && view->entries[*link].key != key)
        link = &view->entries[*link].next;
    return link;
}

u32 dictionary_find(struct dictionary *dictionary, u64 address)
{
    struct view view = view_of(dictionary, 0);
    return *link_to(&view, address);
}

/* Here and below, branches would be mispredicted. */
static inline u32 before_part(const u16 *node, u32 part)
{
    return node[(part - 1) % PARTS] & (0 - (u32)(part != 0));
}

/* Written out, as a loop's steps would wait for each other. */
static inline u32 part_holding(const u16 *node, u32 weight)
{
    int low = (node[0] <= weight) + (node[1] <= weight) + (node[2] <= weight) + (node[3] <= weight);
    return (u32)(low + ((node[4] <= weight) + (node[5] <= weight) + (node[6] <= weight)));
}

static u32 weight_of(const struct view *view, u32 slot)
{
    const u16 *leaf = view->nodes[DICTIONARY_INNER_NODES + (slot - 1) / PARTS];
    return leaf[(slot - 1) % PARTS] - before_part(leaf, (slot - 1) % PARTS);
}

static u32 total_of(const struct view *view)
{
    return view->nodes[0][PARTS - 1];
}

/* Adds to the weight of a slot, or, if that is 0, of the one whose share holds `*below`. Returns
 * the slot, with the weight of those before it in `*below`. */
static inline u32 add_weight(const struct view *view, u32 slot, u32 *below, u32 change)
{
    /* With a mask, a PC changes a whole node in a few instructions. */
    static const u16 from_part[2 * PARTS - 1] = {
        [PARTS - 1] = 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff};
    u32 at = 0, left = *below;
    for (u32 shift = TREE_HEIGHT * PART_BITS; shift;) {
        u16 *node = view->nodes[at];
        shift -= PART_BITS;
        u32 part = slot ? ((slot - 1) >> shift) % PARTS : part_holding(node, left);
        left -= before_part(node, part);
        for (u32 i = ONLY_WRITING ? part : 0; i < PARTS; i++)
            node[i] =
                (u16)(node[i] + (ONLY_WRITING ? change : change & from_part[PARTS - 1 - part + i]));
        at = at * PARTS + 1 + part;
    }
    *below -= left;
    return at - DICTIONARY_INNER_NODES * PARTS;
}

static void halve_weights(const struct view *view)
{
    u32 count = DICTIONARY_INNER_NODES + view->size / PARTS;
    for (u32 at = count; at--;) {
        u16 *node = view->nodes[at];
        u32 sum = 0, old_sum = 0;
        for (u32 part = 0; part < PARTS; part++) {
            u32 child = at * PARTS + 1 + part;
            if (at >= DICTIONARY_INNER_NODES)
                sum += (node[part] - old_sum + 1) / 2;
            else if (child < count)
                sum += view->nodes[child][PARTS - 1];
            old_sum = node[part];
            node[part] = (u16)sum;
        }
    }
}

static u32 code_slot(struct coder *coder, const struct view *view, u32 slot, u32 step)
{
    u32 total = total_of(view);
    u32 unit = coder->range / total;
    u32 below = READING(coder) ? MINIMUM(coder->low / unit, total - 1) : 0;
    slot =
        READING(coder) ? add_weight(view, 0, &below, step) : add_weight(view, slot, &below, step);
    coder_narrow(coder, below * unit, (weight_of(view, slot) - step) * unit);
    view->entries[slot].wanted = true;
    return slot;
}

static u32 insert(const struct coder *coder, const struct view *view, u64 key)
{
    struct dictionary_level *level = view->level;
    u32 slot;
    if (level->used < view->size) {
        slot = ++level->used;
    } else {
        for (;; view->entries[slot].wanted = false) {
            slot = (level->hand++ & (view->size - 1)) + 1;
            if (!view->entries[slot].wanted)
                break;
        }
        if (!READING(coder))
            *link_to(view, view->entries[slot].key) = view->entries[slot].next;
    }
    view->entries[slot] = (struct dictionary_entry){.key = key};
    if (!READING(coder))
        *link_to(view, key) = (u16)slot;
    return slot;
}

static u32 code_key(struct coder *coder, struct dictionary *dictionary, unsigned depth, u64 key)
{
    struct view view = view_of(dictionary, depth);
    struct dictionary_level *level = view.level;
    /* Blocks go in and out of use faster than addresses do; a larger step forgets faster. */
    u32 step = 4U << 2 * depth;
    u32 slot = READING(coder) ? 0 : *link_to(&view, key);
    bool is_new = !level->used || code_bit(coder, &level->is_new[level->history], !slot);
    level->history = (level->history * 2 + is_new) % LENGTH_OF(level->is_new);

    if (is_new) {
        u64 block = key >> BLOCK_BITS;
        if (depth + 1 == DICTIONARY_LEVELS)
            block = code_number(coder, &dictionary->top, block);
        else
            block = view.entries[view.size + code_key(coder, dictionary, depth + 1, block)].key;
        u64 low = code_plain(coder, BLOCK_BITS, key);
        slot = insert(coder, &view, READING(coder) ? block << BLOCK_BITS | low : key);
        u32 below = 0;
        add_weight(&view, slot, &below, step - weight_of(&view, slot));
    } else {
        slot = code_slot(coder, &view, slot, step);
    }

    if (total_of(&view) + step > MOST_TOTAL)
        halve_weights(&view);
    return slot;
}

u32 code_address(struct coder *coder, struct dictionary *dictionary, u64 address)
{
    return code_key(coder, dictionary, 0, address);
}
