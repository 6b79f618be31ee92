/* Codes addresses by how often they came before. A new address is coded as its low bits and the
 * block that it lies in, which has a dictionary of its own, and so on upward. Fixed in size: an
 * address that has not been used for a while gives up its slot. */
#ifndef CORE_STREAM_DICTIONARY_H
#define CORE_STREAM_DICTIONARY_H

#include "core/stream/coder.h"

enum {
    DICTIONARY_LEVELS = 4,
    DICTIONARY_SLOTS = 4096, /* of whole addresses; each level above has half as many */
    DICTIONARY_ALL_SLOTS = 2 * DICTIONARY_SLOTS - (2 * DICTIONARY_SLOTS >> DICTIONARY_LEVELS),
    DICTIONARY_INNER_NODES = 1 + 8 + 64
};

struct dictionary_entry {
    u64 key;
    u16 next;    /* the writer's hash chain */
    bool wanted; /* used since the hand last passed */
} __attribute__((packed, aligned(4)));

/* A node in a tree of weights: for each of its eight parts, the weight of that and those before it.
 */
typedef u16 weight_sums[8];

struct dictionary_level {
    u32 used;
    u32 hand;
    u32 history;
    struct probability is_new[8];
};

/* Slots count from 1. Everything before `entries` starts as zeroes. */
struct dictionary {
    struct dictionary_level levels[DICTIONARY_LEVELS];
    struct number_model top;
    weight_sums nodes[DICTIONARY_ALL_SLOTS / 8 + DICTIONARY_LEVELS * DICTIONARY_INNER_NODES];
    u16 chains[DICTIONARY_ALL_SLOTS];
    struct dictionary_entry entries[DICTIONARY_ALL_SLOTS + 1];
};

void dictionary_reset(struct dictionary *dictionary);
/* For the writer: the address's slot, or 0. */
u32 dictionary_find(struct dictionary *dictionary, u64 address);
/* Returns the slot that now holds the address. */
u32 code_address(struct coder *coder, struct dictionary *dictionary, u64 address);

/* The address in a slot, which is then kept for longer. */
static inline u64 dictionary_use(struct dictionary *dictionary, u32 slot)
{
    dictionary->entries[slot].wanted = true;
    return dictionary->entries[slot].key;
}

#endif
