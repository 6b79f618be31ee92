#include "core/stream/dictionary.h"

enum { MOST_TOTAL = 65535 };

/* The low bits that a new key leaves to even odds, and what each use adds to a key's weight. Blocks
 * go in and out of use faster than single addresses do, so they forget faster. */
static const u8 plain_bits[DICTIONARY_LEVELS] = {6, 6, 8, 12};
static const u8 weight_steps[DICTIONARY_LEVELS] = {4, 16, 64, 255};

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

static void set_weight(const struct view *view, u32 slot, u32 weight)
{
    u32 change = weight - view->entries[slot].weight;
    view->entries[slot].weight = (u16)weight;
    for (; slot <= view->size; slot += slot & (0 - slot))
        view->sums[slot] = (u16)(view->sums[slot] + change);
}

static u32 code_slot(struct coder *coder, const struct view *view, u32 slot)
{
    u32 unit = coder->range / view->sums[view->size];
    u32 below = 0;
    if (READING(coder)) {
        u32 target = MINIMUM(coder->low / unit, view->sums[view->size] - 1U);
        slot = 0;
        for (u32 step = view->size / 2; step; step /= 2) {
            u32 sum = view->sums[slot + step];
            u32 beyond = 0 - (u32)(below + sum <= target);
            below += sum & beyond;
            slot += step & beyond;
        }
        slot++;
    } else {
        for (u32 at = slot - 1; at; at &= at - 1)
            below += view->sums[at];
    }
    coder_narrow(coder, below * unit, view->entries[slot].weight * unit);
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
        set_weight(view, slot, 0);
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
    u32 slot = READING(coder) ? 0 : *link_to(&view, key);
    bool is_new = !level->used || code_bit(coder, &level->is_new[level->history], !slot);
    level->history = (level->history * 2 + is_new) % LENGTH_OF(level->is_new);

    if (is_new) {
        unsigned bits = plain_bits[depth];
        u64 block = key >> bits;
        if (depth + 1 == DICTIONARY_LEVELS)
            block = code_number(coder, &dictionary->top, block);
        else
            block = view.entries[view.size + code_key(coder, dictionary, depth + 1, block)].key;
        slot = insert(coder, &view, block << bits | code_plain(coder, bits, key));
    } else {
        slot = code_slot(coder, &view, slot);
        view.entries[slot].wanted = true;
    }

    if (view.sums[view.size] + weight_steps[depth] > MOST_TOTAL)
        for (u32 at = 1; at <= level->used; at++)
            set_weight(&view, at, (view.entries[at].weight + 1U) / 2);
    set_weight(&view, slot, (u32)view.entries[slot].weight + weight_steps[depth]);
    return slot;
}

u32 code_address(struct coder *coder, struct dictionary *dictionary, u64 address)
{
    return code_key(coder, dictionary, 0, address);
}
