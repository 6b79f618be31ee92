/* An array of distinct items, each found by its leading bytes. A key must hold no padding. */
#ifndef HOST_KEYSET_H
#define HOST_KEYSET_H

#include "platform/host/base/table.h"

/* Starts as all zeroes but for the two sizes. */
struct keyset {
    size_t key_size;
    size_t item_size;
    void *items; /* may move at each keyset_add() */
    size_t count;
    size_t capacity;
    struct table by_hash; /* of the first items; keyset_add() catches up */
};

/* The position of the item with this key; a new one is the key followed by zeroes. */
u32 keyset_add(struct keyset *set, const void *key);
/* The same, but quicker, for a key that is known to be new. */
u32 keyset_append(struct keyset *set, const void *key);
/* Makes room for `count` items in all. */
void keyset_reserve(struct keyset *set, size_t count);
/* Gives back the memory that only keyset_add() needs. */
void keyset_drop_index(struct keyset *set);
void keyset_free(struct keyset *set);

static inline void *keyset_item(const struct keyset *set, size_t position)
{
    return (char *)set->items + position * set->item_size;
}

#endif
