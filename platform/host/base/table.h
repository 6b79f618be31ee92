/* A hash table from 64-bit keys to non-zero 32-bit values, usually positions in an array plus one.
 * All zeroes is an empty table. */
#ifndef HOST_TABLE_H
#define HOST_TABLE_H

#include "core/types.h"

struct table_entry {
    u64 key;
    u32 value; /* 0 in an unused entry */
} __attribute__((packed, aligned(4)));

struct table {
    struct table_entry *entries;
    size_t capacity;
    size_t count;
};

/* 0 if the key is absent. */
u32 table_get(const struct table *table, u64 key);
/* The key's value, in place until the next change. If it is 0, the caller must make it non-zero. */
u32 *table_slot(struct table *table, u64 key);
/* Makes room for `count` keys in all, which spares growing step by step. */
void table_reserve(struct table *table, size_t count);
void table_remove(struct table *table, u64 key);
/* Leaves an empty table. */
void table_free(struct table *table);

static inline u64 hash_mix(u64 hash, u64 value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15ULL;
    return hash ^ hash >> 32;
}

u64 hash_bytes(const void *bytes, size_t size);

#endif
