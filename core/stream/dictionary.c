#include "core/stream/dictionary.h"

enum { MOST_TOTAL = 65535, BLOCK_BITS = 8 };

/* One level's part of the arrays. */
struct view {
    struct dictionary_level *level;
    struct dictionary_entry *entries;
    u16 *sums;
    u16 *chains;
    u32 size;
};

static struct view view_of(struct dictionary *dictionary, unsigned depth)
{
    u32 size = (u32)DICTIONARY_SLOTS >> depth;
    u32 first = 2 * (DICTIONARY_SLOTS - size);
    return (struct view){&dictionary->levels[depth], dictionary->entries + first,
                         dictionary->sums + first, dictionary->chains + first / 2, size};
}

void dictionary_reset(struct dictionary *dictionary)
{
    bytes_fill(dictionary, 0, offsetof(struct dictionary, entries));
}

static u16 *chain_of(const struct view *view, u64 key)
{
    return &view->chains[hash_address(key) >> 20 & (view->size / 2 - 1)];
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

/* Adds to the weight of a slot, or, if that is 0, of the one whose share holds `*below`. Returns
 * the slot, with the weight of those before it in `*below`. Branches would be mispredicted. */
static inline u32 add_weight(const struct view *view, u32 slot, u32 *below, u32 change)
{
    u32 at = 0, passed = 0;
    for (u32 step = view->size / 2; step; step /= 2) {
        u16 *sum = &view->sums[at + step];
        u32 beyond = 0 - (u32)(slot ? at + step < slot : passed + *sum <= *below);
        passed += *sum & beyond;
        at += step & beyond;
        *sum = (u16)(*sum + (change & ~beyond));
    }
    view->sums[view->size] = (u16)(view->sums[view->size] + change);
    view->entries[at + 1].weight = (u16)(view->entries[at + 1].weight + change);
    *below = passed;
    return at + 1;
}

static void set_weight(const struct view *view, u32 slot, u32 weight)
{
    u32 below = 0;
    if (weight != view->entries[slot].weight)
        add_weight(view, slot, &below, weight - view->entries[slot].weight);
}

static u32 code_slot(struct coder *coder, const struct view *view, u32 slot, u32 step)
{
    u32 total = view->sums[view->size];
    u32 unit = coder->range / total;
    u32 below = READING(coder) ? MINIMUM(coder->low / unit, total - 1) : 0;
    slot =
        READING(coder) ? add_weight(view, 0, &below, step) : add_weight(view, slot, &below, step);
    coder_narrow(coder, below * unit, (view->entries[slot].weight - step) * unit);
    view->entries[slot].wanted = true;
    return slot;
}

static u32 insert(const struct coder *coder, const struct view *view, u64 key)
{
    struct dictionary_level *level = view->level;
    u32 slot;
    if (level->used < view->size) {
        slot = ++level->used;
        view->entries[slot].weight = 0;
    } else {
        for (;; view->entries[slot].wanted = false) {
            slot = (level->hand++ & (view->size - 1)) + 1;
            if (!view->entries[slot].wanted)
                break;
        }
        if (!READING(coder))
            *link_to(view, view->entries[slot].key) = view->entries[slot].next;
    }
    view->entries[slot] =
        (struct dictionary_entry){.key = key, .weight = view->entries[slot].weight};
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
        set_weight(&view, slot, step);
    } else {
        slot = code_slot(coder, &view, slot, step);
    }

    if (view.sums[view.size] + step > MOST_TOTAL)
        for (u32 at = 1; at <= level->used; at++)
            set_weight(&view, at, (view.entries[at].weight + 1U) / 2);
    return slot;
}

u32 code_address(struct coder *coder, struct dictionary *dictionary, u64 address)
{
    return code_key(coder, dictionary, 0, address);
}
