#include "platform/host/histogram/keyset.h"

#include <string.h>

#include "platform/host/base/memory.h"

void keyset_reserve(struct keyset *set, size_t count)
{
    if (count > set->capacity)
        set->items = memory_grow(set->items, &set->capacity, count, set->item_size);
}

u32 keyset_append(struct keyset *set, const void *key)
{
    keyset_reserve(set, set->count + 1);
    char *item = keyset_item(set, set->count);
    memcpy(item, key, set->key_size);
    memset(item + set->key_size, 0, set->item_size - set->key_size);
    return (u32)set->count++;
}

/* The slot that holds the key's position plus one, or else the empty one where it belongs. */
static u32 *slot_of(struct keyset *set, const void *key)
{
    for (u64 hash = hash_bytes(key, set->key_size);; hash++) {
        u32 *slot = table_slot(&set->by_hash, hash);
        if (!*slot || !memcmp(keyset_item(set, *slot - 1), key, set->key_size))
            return slot;
    }
}

u32 keyset_add(struct keyset *set, const void *key)
{
    for (size_t at = set->by_hash.count; at < set->count; at++)
        *slot_of(set, keyset_item(set, at)) = (u32)at + 1;
    u32 *slot = slot_of(set, key);
    if (!*slot)
        *slot = keyset_append(set, key) + 1;
    return *slot - 1;
}

void keyset_drop_index(struct keyset *set)
{
    table_free(&set->by_hash);
}

void keyset_free(struct keyset *set)
{
    free(set->items);
    table_free(&set->by_hash);
    *set = (struct keyset){.key_size = set->key_size, .item_size = set->item_size};
}
